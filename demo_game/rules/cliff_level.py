"""The Cliffs map as Arcade's sprites and physics engines, none of which needs a window."""

from __future__ import annotations

import math
from pathlib import Path

import arcade
from arcade import PhysicsEnginePlatformer, Sprite, SpriteList
from arcade.hitbox import HitBox, algo_bounding_box

from demo_game.assets import TILEMAPS
from navmesh_grid import Point
from navmesh_grid.arcade import PlatformNavigator

__all__ = ["GRAVITY", "JUMP_SPEED", "LOW_JUMP", "Level", "Sprite", "SpriteList", "make_body"]

GRAVITY, JUMP_SPEED = 0.5, 9.5  # In pixels and ticks. A jump clears two tiles, but not three.
LOW_JUMP = 0.45  # The share of its speed that a jump keeps when the key is let go.

_HALF_WIDTH, _HALF_SOLE = 9, 5
_HEADROOM = 128  # Pixels above the map, for jumps from its highest ledges.
_OFF_THE_MAP = -1000, -1000


def make_body(position: Point, height: int) -> Sprite:
    """Return a sprite that is only a hit box. Its corners are cut, so that it hugs a slope."""
    body = arcade.SpriteSolidColor(2 * _HALF_WIDTH, height, *position)
    top, ankle = height / 2, _HALF_WIDTH - _HALF_SOLE - height / 2
    right = [(_HALF_SOLE, -top), (_HALF_WIDTH, ankle), (_HALF_WIDTH, top)]
    body.hit_box = HitBox([*right, *((-x, y) for x, y in reversed(right))], position)
    return body


class Level:
    """What is solid, climbed, feared and collected.

    Attributes:
        layers: The map's sprites by layer, from back to front.
        walls: All that is solid and still: the ground, the crates and a frame round the map.
    """

    def __init__(self, file: Path) -> None:
        tile_map = arcade.load_tilemap(
            file,
            layer_options={"Platforms": {"use_spatial_hash": True}},
            hit_box_algorithm=algo_bounding_box,
            lazy=True,
        )
        self.layers, self._tile = tile_map.sprite_lists, int(tile_map.tile_width)
        self.ladders, self.lifts = self.layers["Ladders"], self.layers["Moving Platforms"]
        self.hazards, self.gems = self.layers["Hazards"], self.layers["Coins"]
        self.planks, self.saws = self.layers["Planks"], self.layers["Saws"]
        self.crates: SpriteList[Sprite] = SpriteList(lazy=True)
        width, height = (int(side) * self._tile for side in (tile_map.width, tile_map.height))
        frame = _frame(width, height + _HEADROOM, self._tile)
        self.walls = [self.layers["Platforms"], self.crates, frame]
        self._crate = arcade.load_texture(
            TILEMAPS / "figures" / "crate.png", hit_box_algorithm=algo_bounding_box
        )
        self._navigators: dict[tuple[float, float, int], PlatformNavigator] = {}
        nobody = make_body(_OFF_THE_MAP, self._tile)
        self._winch = PhysicsEnginePlatformer(nobody, self.lifts, gravity_constant=0)
        self._saw_winch = PhysicsEnginePlatformer(nobody, self.saws, gravity_constant=0)

    def navigator(self, body: Sprite, speed: float, jumps: int) -> PlatformNavigator:
        """Return the navigator that all bodies of this height, speed and number of jumps share."""
        if (kind := (body.height, speed, jumps)) not in self._navigators:
            self._navigators[kind] = PlatformNavigator(
                body,
                self.engine(body),
                hazards=[self.hazards, self.saws],
                one_way=self.planks,
                move_speed=speed,
                jump_speed=JUMP_SPEED if jumps else 0,
                min_jump_speed=LOW_JUMP * JUMP_SPEED if jumps else None,
                jumps=jumps or 1,
            )
        return self._navigators[kind]

    def engine(self, body: Sprite) -> PhysicsEnginePlatformer:
        """Return an engine for a body. Each of its updates also moves the lifts."""
        return PhysicsEnginePlatformer(body, self.lifts, GRAVITY, self.ladders, self.walls)

    def move_lifts(self) -> None:
        """Move the lifts, in a tick in which no other engine does."""
        self._winch.update()

    def move_saws(self) -> None:
        self._saw_winch.update()

    def toggle_crate(self, center: Point, keep_clear: list[Sprite]) -> None:
        """Take away the crate on a cell, or put one there if nothing needs the room."""
        if present := arcade.get_sprites_at_point(center, self.crates):
            self.crates.remove(present[0])
            return
        crate = Sprite(self._crate, self._tile / self._crate.width, *center)
        lists = [*self.walls, self.planks, self.ladders, self.hazards, self.gems]
        if not (
            arcade.check_for_collision_with_lists(crate, lists)
            or any(map(crate.collides_with_sprite, keep_clear))
            or any(_is_in_shaft(crate, lift) for lift in (*self.lifts, *self.saws))
        ):
            self.crates.append(crate)


def _frame(width: int, height: int, thickness: int) -> SpriteList[Sprite]:
    """Return two sides and a lid, which are never drawn. An engine knows no edge of the map."""
    frame: SpriteList[Sprite] = SpriteList(lazy=True)
    for x in (-thickness / 2, width + thickness / 2):
        frame.append(arcade.SpriteSolidColor(thickness, height, x, height / 2))
    frame.append(arcade.SpriteSolidColor(width, thickness, width / 2, height - thickness / 2))
    return frame


def _is_in_shaft(sprite: Sprite, lift: Sprite) -> bool:
    is_in_line = sprite.left < lift.right and lift.left < sprite.right
    bottom, top = lift.boundary_bottom or -math.inf, (lift.boundary_top or math.inf) + sprite.height
    return is_in_line and sprite.top > bottom and sprite.bottom < top
