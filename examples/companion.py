"""
Companion

The heart of an action RPG. Your robot follows you and fetches the key when you
are near it. Zombies leave their rounds when they see you, and go back to them.

Arrow keys move, Space knocks zombies back, F5 saves and F9 loads.

Artwork from https://kenney.nl

python examples/companion.py
"""

import json
import math

import arcade

from navmesh_grid import Crowd, NavGrid, Navigator

TILE_SIZE = 64
WINDOW_TITLE = "Companion"
SCALING = TILE_SIZE / 128

PLAYER_SPEED = 3  # Pixels a frame, as Arcade's physics engine takes it
SIGHT = 260
SWING_RANGE = 100
KNOCK_BACK = 110

LEVEL = """
    ###############
    #....#........#
    #....#..##....#
    #.............#
    #....#........#
    ##.####.#####.#
    ##.#..........#
    ##.#..........#
    ###############
"""
ROUNDS = {"north": [(7, 1), (12, 1), (12, 4)], "south": [(12, 7), (5, 7)]}

DIRECTIONS = {
    arcade.key.LEFT: (-1, 0),
    arcade.key.RIGHT: (1, 0),
    arcade.key.UP: (0, 1),
    arcade.key.DOWN: (0, -1),
}


class Character(arcade.Sprite):
    def __init__(self, folder, name, position):
        prefix = f":resources:images/animated_characters/{folder}/{name}"
        super().__init__(f"{prefix}_idle.png", SCALING * 0.8, *position)
        self.idle = self.texture
        self.strides = [arcade.load_texture(f"{prefix}_walk{frame}.png") for frame in range(8)]

    def animate(self, is_walking, direction, time):
        texture = self.strides[int(time * 12) % 8] if is_walking else self.idle
        self.texture = texture.flip_left_right() if direction == "left" else texture


class GameView(arcade.View):
    def __init__(self):
        super().__init__(background_color=arcade.color.AMAZON)
        self.grid = grid = NavGrid.from_text(LEVEL, cell_size=TILE_SIZE)
        nav = Navigator(grid)
        self.crowd = Crowd()
        self.keys = set()
        self.saved = None
        self.text = arcade.Text("Arrow keys, Space, F5 and F9", 10, 10, font_size=14)

        self.walls = arcade.SpriteList(use_spatial_hash=True)
        crate = ":resources:images/tiles/boxCrate_double.png"
        for y in range(grid.height):
            for x in range(grid.width):
                if grid.terrain_at((x, y)) == "wall":
                    self.walls.append(arcade.Sprite(crate, SCALING, *grid.center_of((x, y))))
        self.key = arcade.Sprite(
            ":resources:images/items/keyYellow.png", SCALING, *grid.center_of((4, 6))
        )

        self.player = Character("female_adventurer", "femaleAdventurer", grid.center_of((3, 2)))
        self.crowd.avoid(self.player, name="player")
        robot = Character("robot", "robot", grid.center_of((1, 2)))
        self.robot = self.crowd.add(robot, nav, speed=200, name="robot")
        self.robot.follow(self.player)
        self.robot.on_arrive = self.on_robot_arrive
        self.zombies = []
        for name, cells in ROUNDS.items():
            zombie = Character("zombie", "zombie", grid.center_of(cells[0]))
            agent = self.crowd.add(zombie, nav, speed=70, name=name)
            agent.patrol([grid.center_of(cell) for cell in cells], pause=1)
            self.zombies.append(agent)
        self.interrupted = {}  # For each zombie that is giving chase, the order that it left

        self.sprites = arcade.SpriteList()
        self.sprites.extend([self.key, self.player, *(agent.body for agent in self.crowd)])
        # The robot is solid to the player, and still never traps them.
        solid = arcade.SpriteList()
        solid.append(robot)
        self.physics_engine = arcade.PhysicsEngineSimple(self.player, [self.walls, solid])

    def on_draw(self):
        self.clear()
        self.walls.draw()
        self.sprites.draw()
        self.text.draw()

    def on_update(self, delta_time):
        self.player.change_x = PLAYER_SPEED * sum(DIRECTIONS[key][0] for key in self.keys)
        self.player.change_y = PLAYER_SPEED * sum(DIRECTIONS[key][1] for key in self.keys)
        self.physics_engine.update()

        if self.key.visible and self.robot.can_see(self.key, distance=SIGHT):
            self.robot.approach(self.key)
        for zombie in self.zombies:
            self.think(zombie)
        self.crowd.update(delta_time)

        for agent in self.crowd:
            agent.body.animate(agent.is_walking, agent.direction, self.window.time)
        direction = "left" if self.player.change_x < 0 else "right"
        self.player.animate(bool(self.keys), direction, self.window.time)

    def think(self, zombie):
        if zombie in self.interrupted:
            if not zombie.can_see(self.player, distance=2 * SIGHT):
                zombie.resume(self.interrupted.pop(zombie))
        elif zombie.can_see(self.player, distance=SIGHT, angle=120):
            self.interrupted[zombie] = zombie.order
            zombie.chase(self.player, stop_distance=50)

    def on_robot_arrive(self, robot):
        if self.key.visible and math.dist(robot.position, self.key.position) < TILE_SIZE:
            self.key.visible = False
            self.text.text = "The robot has the key!"
            robot.follow(self.player)

    def swing(self):
        for agent in self.crowd.near(self.player.position, SWING_RANGE):
            if agent in self.zombies:
                away = arcade.Vec2(*agent.position) - self.player.position
                agent.push(away.normalize() * KNOCK_BACK)

    def save(self):
        # Zombies are saved on their rounds, and see the player again if they should.
        while self.interrupted:
            zombie, order = self.interrupted.popitem()
            zombie.resume(order)
        state = {
            "crowd": self.crowd.save(),
            "player": self.player.position,
            "key": self.key.visible,
        }
        self.saved = json.dumps(state)  # A real game would write this to a file.

    def load(self):
        state = json.loads(self.saved)
        self.crowd.restore(state["crowd"])
        self.player.position, self.key.visible = tuple(state["player"]), state["key"]
        self.interrupted.clear()

    def on_key_press(self, key, modifiers):
        if key in DIRECTIONS:
            self.keys.add(key)
        elif key == arcade.key.SPACE:
            self.swing()
        elif key == arcade.key.F5:
            self.save()
        elif key == arcade.key.F9 and self.saved:
            self.load()

    def on_key_release(self, key, modifiers):
        self.keys.discard(key)


def main():
    window = arcade.Window(15 * TILE_SIZE, 9 * TILE_SIZE, WINDOW_TITLE)
    window.show_view(GameView())
    arcade.run()


if __name__ == "__main__":
    main()
