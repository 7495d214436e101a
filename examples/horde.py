"""
Horde

A thousand monsters of three sizes hunt you. The big ones cannot use the narrow
gaps, but they smash crates. Move with the arrow keys, and press Space for a
blast. New monsters appear where you cannot see them.

Artwork from https://kenney.nl

python examples/horde.py
"""

import math
import random

import arcade

from navmesh_grid import COMPILED, Crowd, Navigator
from navmesh_grid.arcade import SpriteObstacles, grid_from_sprites

WINDOW_WIDTH = 1280
WINDOW_HEIGHT = 720
WINDOW_TITLE = "Horde"
TILE_SIZE = 40
WORLD = arcade.LBWH(0, 0, 64 * TILE_SIZE, 48 * TILE_SIZE)
IMAGES = ":resources:images"
SQUARE = arcade.hitbox.algo_bounding_box

HORDE_SIZE = 1000 if COMPILED else 40
SPAWNS_A_FRAME = 10
SPAWN_DISTANCE = 500
# For each kind of monster: its picture, its width, and its speed in pixels a second
FLY = "enemies/fly.png", 18, 110
SLIME = "enemies/slimeGreen.png", 28, 80
BRUTE = "enemies/slimeBlock.png", 60, 60
ODDS = {FLY: 50, SLIME: 47, BRUTE: 3}

PLAYER_SPEED = 4  # Pixels a frame, as Arcade's physics engine takes it
FULL_HEALTH = 100
DAMAGE = 2  # A second, for each monster that has caught the player
BLAST_RADIUS = 220
KILL_RADIUS = 130
RELOAD_TIME = 0.8

DIRECTIONS = {
    arcade.key.LEFT: (-1, 0),
    arcade.key.RIGHT: (1, 0),
    arcade.key.UP: (0, 1),
    arcade.key.DOWN: (0, -1),
}


def make_sprite(image, width, position):
    """Make a sprite whose hit box has a width."""
    sprite = arcade.Sprite(f"{IMAGES}/{image}", 1, *position)
    sprite.scale = width / (sprite.right - sprite.left)
    return sprite


def make_tile(image, position):
    """Make a sprite that fills a tile. Agents are quickest among walls that do."""
    texture = arcade.texture.default_texture_cache.load_or_get_texture(
        f"{IMAGES}/tiles/{image}", hit_box_algorithm=SQUARE
    )
    return arcade.Sprite(texture, TILE_SIZE / texture.width, *position)


class GameView(arcade.View):
    def __init__(self):
        super().__init__(background_color=arcade.color.DARK_SLATE_GRAY)
        self.keys = set()
        self.camera = arcade.Camera2D()
        self.text = arcade.Text("", 10, 10, font_size=16)
        self.setup()

    def setup(self):
        """Start the game, or start it again."""
        self.walls = arcade.SpriteList(use_spatial_hash=True)
        self.crates = arcade.SpriteList(use_spatial_hash=True)
        self.build_rooms()
        self.player = make_sprite("animated_characters/robot/robot_idle.png", 24, (1120, 800))
        self.physics_engine = arcade.PhysicsEngineSimple(self.player, [self.walls, self.crates])
        self.health, self.kills, self.blast_age = FULL_HEALTH, 0, RELOAD_TIME

        grid = grid_from_sprites(self.walls, WORLD, cell_size=TILE_SIZE)
        self.obstacles = SpriteObstacles(grid, self.crates, terrain="crate")
        self.nav = Navigator(grid)
        # To a brute, a crate is as bad as a walk of three tiles
        self.brute_nav = Navigator(grid, costs={"crate": 3})
        self.crowd = Crowd()
        self.crowd.avoid(self.player)
        self.monsters = arcade.SpriteList()

    def build_rooms(self):
        """Each wall of a room has a narrow gap, and a wide gap that is full of crates."""
        for x in range(64):
            for y in range(48):
                center = (x + 0.5) * TILE_SIZE, (y + 0.5) * TILE_SIZE
                is_edge = x in (0, 63) or y in (0, 47)
                is_wall = x % 16 == 0 or y % 16 == 0
                along = x % 16 + y % 16
                if is_edge or (is_wall and along not in (3, 9, 10, 11)):
                    self.walls.append(make_tile("brickGrey.png", center))
                elif is_wall and along != 3:
                    self.crates.append(make_tile("boxCrate.png", center))

    def spawn(self):
        (kind,) = random.choices(list(ODDS), list(ODDS.values()))
        image, width, speed = kind
        nav = self.brute_nav if kind == BRUTE else self.nav
        position = nav.random_point(
            self.player.position, min_distance=SPAWN_DISTANCE, radius=width / 2, hidden=True
        )
        if position is None:
            return
        sprite = make_sprite(image, width, position)
        self.monsters.append(sprite)
        agent = self.crowd.add(sprite, nav, speed=speed, radius=width / 2)
        if kind == BRUTE:
            agent.priority = 1  # The small monsters make way
            agent.on_obstacle = self.smash
        agent.chase(self.player)

    def smash(self, agent, cell):
        """A brute has walked up to a crate."""
        for crate in arcade.get_sprites_at_point(self.nav.grid.center_of(cell), self.crates):
            crate.remove_from_sprite_lists()
        self.obstacles.update()

    def blast(self):
        """Kill the nearest monsters, and knock the others back."""
        self.blast_age = 0
        x, y = self.player.position
        for agent in self.crowd.near((x, y), BLAST_RADIUS):
            dx, dy = agent.body.center_x - x, agent.body.center_y - y
            if math.hypot(dx, dy) < KILL_RADIUS:
                agent.body.remove_from_sprite_lists()  # It then leaves the crowd too
                self.kills += 1
            else:
                agent.push((dx / 3, dy / 3))

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.walls.draw()
            self.crates.draw()
            self.monsters.draw()
            arcade.draw_sprite(self.player)
            if self.blast_age < 0.2:
                radius = BLAST_RADIUS * self.blast_age / 0.2
                arcade.draw_circle_outline(*self.player.position, radius, arcade.color.YELLOW, 6)
        self.text.draw()

    def on_update(self, delta_time):
        self.player.change_x = PLAYER_SPEED * sum(DIRECTIONS[key][0] for key in self.keys)
        self.player.change_y = PLAYER_SPEED * sum(DIRECTIONS[key][1] for key in self.keys)
        self.physics_engine.update()
        self.camera.position = self.player.position
        self.blast_age += delta_time

        for _ in range(min(SPAWNS_A_FRAME, HORDE_SIZE - len(self.monsters))):
            self.spawn()
        self.crowd.update(delta_time)

        # A chaser has arrived when it touches its target
        nearby = self.crowd.near(self.player.position, 2 * TILE_SIZE)
        self.health -= DAMAGE * delta_time * sum(agent.state == "arrived" for agent in nearby)
        self.text.text = f"Arrows: move. Space: blast. Health {self.health:.0f}, kills {self.kills}"
        if self.health <= 0:
            self.setup()

    def on_key_press(self, key, modifiers):
        if key in DIRECTIONS:
            self.keys.add(key)
        elif key == arcade.key.SPACE and self.blast_age >= RELOAD_TIME:
            self.blast()

    def on_key_release(self, key, modifiers):
        self.keys.discard(key)


def main():
    window = arcade.Window(WINDOW_WIDTH, WINDOW_HEIGHT, WINDOW_TITLE)
    window.show_view(GameView())
    arcade.run()


if __name__ == "__main__":
    main()
