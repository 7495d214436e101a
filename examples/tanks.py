"""
Tanks

Click to send the squad. Tanks go round the slow sand, and the big one is too
wide for the gap in the trees. Press Space to see what the big one sees.

Artwork from https://kenney.nl

python examples/tanks.py
"""

import arcade

from navmesh_grid import Crowd, NavGrid, Navigator
from navmesh_grid.arcade import NavOverlay

WINDOW_WIDTH = 960
WINDOW_HEIGHT = 560
WINDOW_TITLE = "Tanks"
TILE_SIZE = 40
IMAGES = ":resources:images/topdown_tanks"

LEVEL = """
    ...........#............
    ...........#............
    ...........#....ssss....
    ........................
    ...........#...ssssss...
    ...........#...ssssss...
    ....##.....#...ssssss...
    ....##.....#....ssss....
    ...........#............
    ..ssss.....#.......##...
    .ssssss....#.......##...
    ..ssss..................
    ........................
    ........................
"""


class GameView(arcade.View):
    def __init__(self):
        super().__init__()
        grid = NavGrid.from_text(LEVEL, legend={"s": (3, "sand")}, cell_size=TILE_SIZE)

        self.sprites = arcade.SpriteList()
        for y in range(grid.height):
            for x in range(grid.width):
                terrain, center = grid.terrain_at((x, y)), grid.center_of((x, y))
                self.add_sprite("tileSand1" if terrain == "sand" else "tileGrass1", center)
                if terrain == "wall":
                    self.add_sprite("treeBrown_large", center)

        # One navigator for each kind of unit, shared by all the units of that kind
        small, big = Navigator(grid), Navigator(grid, size=2)
        self.crowd = Crowd()
        # The pictures point down. A tank goes only the way that it points, and has weight.
        driving = {"facing": "down", "forward_only": True, "terrain_speed": True}
        for cell in [(1, 1), (3, 1), (5, 1), (1, 3), (3, 3), (5, 3)]:
            tank = self.add_sprite("tank_blue", grid.center_of(cell))
            self.crowd.add(tank, small, speed=150, acceleration=300, turn_speed=180, **driving)
        tank = self.add_sprite("tank_red", big.geometry.center_of((7, 1)), scale=1.4)
        self.crowd.add(tank, big, speed=110, acceleration=150, turn_speed=90, **driving)

        self.overlay = NavOverlay(big, self.crowd)
        self.show_overlay = False
        self.text = arcade.Text("Click to send the squad. Space: debug view", 10, 10, font_size=14)

    def add_sprite(self, image, position, scale=TILE_SIZE / 64):
        sprite = arcade.Sprite(f"{IMAGES}/{image}.png", scale, *position)
        self.sprites.append(sprite)
        return sprite

    def on_draw(self):
        self.clear()
        self.sprites.draw(pixelated=True)
        if self.show_overlay:
            self.overlay.draw()
        self.text.draw()

    def on_update(self, delta_time):
        self.crowd.update(delta_time)

    def on_mouse_press(self, x, y, button, modifiers):
        for agent in self.crowd:
            agent.move_to((x, y))

    def on_key_press(self, key, modifiers):
        if key == arcade.key.SPACE:
            self.show_overlay = not self.show_overlay


def main():
    window = arcade.Window(WINDOW_WIDTH, WINDOW_HEIGHT, WINDOW_TITLE)
    window.show_view(GameView())
    arcade.run()


if __name__ == "__main__":
    main()
