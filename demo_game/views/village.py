"""The Village's scene."""

from __future__ import annotations

import math
from typing import Any

import arcade

from demo_game.rules.crates import BREAKING_TIME
from demo_game.rules.game import Body, Outcome
from demo_game.rules.guard import LOW_TERRAINS, SIGHT, VIEW, Guard, Mode
from demo_game.rules.village import OPEN_TIME, SHUT_TIME, Gate, Village
from demo_game.views import art
from demo_game.views.canvas import BLUE, GOLD, GREEN, INK, RED, TEXT, WHITE, Color, faded, mixed
from demo_game.views.hud import Control
from demo_game.views.scene import Scene
from navmesh_grid import Agent, AgentState, Point

_WASD = arcade.key.A, arcade.key.D, arcade.key.S, arcade.key.W
_PURPLE, _LAMP = (190, 150, 255), (255, 190, 40)
_SLIDE_TIME = 0.25
_SHAKE, _SHAKE_SPEED = 12, 25  # Of a crate: degrees, and radians a second.
_RAYS = 40  # Of a guard's view.


class VillageScene(Scene[Village]):
    title = "Village"
    about = (
        "Steal the three gems, then get to the jetty. A guard who sees you calls the others, but "
        "they give up if you hide. Roads are fast and mud is slow."
    )

    def __init__(self, game: Village) -> None:
        super().__init__(game)
        self._layers = art.load_layers(game.file, game.grid.geometry)
        self._people: dict[Body, arcade.Sprite] = {game.player: art.figure("player", 42)}
        self._people |= {guard.body: art.figure("guard", 42) for guard in game.guards}
        for index, villager in enumerate(game.villagers):
            self._people[villager.body] = art.figure(f"villager_{index % 3 + 1}", 35)
        self._vehicles = {"cart": art.figure("cart", 66), "boat": art.figure("boat", 38)}
        self._crowd: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._crowd.extend([*self._people.values(), self._vehicles["cart"]])
        self._gem, self._flag = art.figure("gem", 32), art.figure("flag", 36)
        self._leaf, self._crate = art.figure("gate", 32), art.figure("crate", 32)
        self._show_paths = False
        self._place_sprites()

    def agents_near(self, point: Point, reach: float) -> list[Agent[Any]]:
        return self.game.crowd.near(point, reach)

    def press(self, point: Point) -> None:
        self.game.walk_to(point)

    def drag(self, start: Point, end: Point) -> None:
        self.game.walk_to(end)

    def controls(self) -> list[Control]:
        return [
            Control("Click", "Walk there"),
            Control("WASD", "Walk"),
            Control(
                "Space", "Drop a crate", self.game.drop_crate, f"{self.game.crates.carried} left"
            ),
            Control("V", "Show everyone's path", self._toggle_paths, lit=self._show_paths),
        ]

    def _toggle_paths(self) -> None:
        self._show_paths = not self._show_paths

    def on_update(self, delta_time: float) -> None:
        if any(push := self.held_direction(_WASD)):
            self.game.autopilot = False
            self.game.steer(*push)
        super().on_update(delta_time)
        self._place_sprites()

    def _place_sprites(self) -> None:
        for name, agent in self.game.vehicles.items():
            sprite = self._vehicles[name]
            sprite.position, sprite.angle = agent.position, agent.body.angle
        for body, sprite in self._people.items():
            art.pose(sprite, body.position, self.game.time)

    def draw_world(self) -> None:
        game, world = self.game, self.world
        for name, layer in self._layers.items():
            if name == "Bridges":
                arcade.draw_sprite(self._vehicles["boat"])
            layer.draw()
        for guard in game.guards:
            self._draw_view(guard)
        self._draw_paths()
        pulse = math.sin(4 * game.time)
        for point in game.gems or [game.jetty]:
            world.disc(point, 20 + 2 * pulse, faded(WHITE, 0.35))
            world.ring(point, 20 + 2 * pulse, GOLD, 3.5)
        world.disc(game.player.position, 14, faded(_PURPLE, 0.6))
        world.ring(game.player.position, 14, WHITE, 3)
        world.flush()
        for x, y in game.gems:
            self._gem.position = x, y + 2 * pulse
            arcade.draw_sprite(self._gem)
        self._flag.position = game.jetty[0] + 4, game.jetty[1] + 12
        arcade.draw_sprite(self._flag)
        for gate in game.gates:
            self._draw_gate(gate)
        self._draw_crates()
        self._crowd.sort(key=lambda sprite: -sprite.center_y)
        self._crowd.draw()
        self._draw_moods()

    def _draw_view(self, guard: Guard) -> None:
        """Draw a guard's field of view, each ray ending at the first thing that hides."""
        eye, nav = guard.body.position, self.game.nav
        ends = (guard.ahead(SIGHT, VIEW * (ray / _RAYS - 0.5)) for ray in range(_RAYS + 1))
        fan = [eye, *(nav.raycast(eye, end, see_through=LOW_TERRAINS) or end for end in ends), eye]
        alarm = {Mode.CHASE: 1, Mode.SEARCH: 0.6}.get(guard.mode, guard.suspicion)
        self.world.polygon(fan, faded(mixed(_LAMP, RED, alarm), 0.42))
        self.world.line(fan, faded(RED, 0.8), 2.8)

    def _draw_paths(self) -> None:
        game = self.game
        walkers = [(game.walker, _PURPLE)]
        for guard in game.guards:
            if self._show_paths or guard.mode is not Mode.PATROL:
                walkers.append((guard.agent, RED))
        if self._show_paths:
            walkers += [(each.agent, WHITE) for each in game.villagers]
            walkers += [(game.vehicles["cart"], GOLD), (game.vehicles["boat"], BLUE)]
        for agent, color in walkers:
            self.world.trail(agent.waypoints, color, 4)

    def _draw_gate(self, gate: Gate) -> None:
        """Draw two leaves that slide out from the posts."""
        left, right, bottom, top = gate.edges
        slid = min(((SHUT_TIME if gate.shut else OPEN_TIME) - gate.time_left) / _SLIDE_TIME, 1)
        closed = 0.15 + 0.85 * (slid if gate.shut else 1 - slid)
        upright, leaf = top - bottom > right - left, self._leaf
        half = max(top - bottom, right - left) / 2
        leaf.width, leaf.angle = half * closed, 90 * upright
        for side in (-1, 1):
            shift = side * (half - leaf.width / 2)
            x, y = (left + right) / 2, (bottom + top) / 2
            leaf.position = (x, y + shift) if upright else (x + shift, y)
            arcade.draw_sprite(leaf)

    def _draw_crates(self) -> None:
        """A crate shakes and fades as it is broken."""
        for cell, crate in self.game.crates.dropped.items():
            self._crate.position = self.game.grid.center_of(cell)
            self._crate.angle = _SHAKE * math.sin(_SHAKE_SPEED * crate.damage)
            self._crate.alpha = round(255 * (1 - crate.damage / BREAKING_TIME / 2))
            arcade.draw_sprite(self._crate)

    def _draw_moods(self) -> None:
        if self.game.walker.state is AgentState.IDLE:
            self._bubble(self.game.player, "You", _PURPLE, INK)
        for guard in self.game.guards:
            if guard.mode is Mode.CHASE:
                self._bubble(guard.body, "!", RED, WHITE)
            elif guard.mode is Mode.SEARCH or guard.suspicion:
                self._bubble(guard.body, "?", GOLD, INK)
        for villager in self.game.villagers:
            if villager.fleeing:
                self._bubble(villager.body, "!!", WHITE, INK)

    def _bubble(self, body: Body, mark: str, paper: Color, ink: Color) -> None:
        x, y = self.camera.to_screen((body.position[0], body.position[1] + 32))
        width, _ = self.labels.text(mark, x, y + 11, 11, ink, bold=True, align="center", key=body)
        width = max(width + 12, 20)
        self.labels.box(x - width / 2 - 1.5, y - 1.5, width + 3, 23, INK, 11.5)
        self.labels.box(x - width / 2, y, width, 20, paper, 10)

    def fill_panel(self) -> None:
        game, hud = self.game, self.hud
        hud.heading("Your goal")
        hud.figure("Gems", f"{game.gem_count - len(game.gems)} of {game.gem_count}", GOLD)
        hud.figure("Next", "find a gem" if game.gems else "run for the flag on the jetty")
        hud.heading("Guards")
        for guard in game.guards:
            color = {Mode.CHASE: RED, Mode.SEARCH: GOLD}.get(guard.mode, TEXT)
            hud.figure(guard.route.name.capitalize(), guard.mode.value, color)
        hud.heading("Around the village")
        for gate in game.gates:
            change = f"{'opens' if gate.shut else 'shuts'} in {math.ceil(gate.time_left)}"
            hud.figure(gate.name.capitalize(), change, RED if gate.shut else GREEN)
        hud.figure("Villagers fleeing", str(sum(each.fleeing for each in game.villagers)))
        hud.next_row(4)
        hud.paragraph(
            "The cart is two cells wide, so it takes the long way by the north bridge. "
            "The boat keeps to the water."
        )
        if game.outcome is Outcome.WON:
            hud.banner(
                "You got away!", f"In {game.time:.0f} seconds. Press R to play again.", GREEN
            )
        elif game.outcome is Outcome.LOST:
            hud.banner("Caught!", "Hide behind walls and hedges. Press R to try again.", RED)
