"""
Maze Builder

The heart of a tower defense game. Slimes head for the flag; click to place or
remove crates and make their walk as long as you can. A crate that would land on
a slime, or shut one in, is refused.

Artwork from https://kenney.nl

python examples/maze_builder.py
"""

import arcade

from navmesh_grid import Crowd, NavGrid, Navigator

COLUMNS = 20
ROWS = 11
TILE_SIZE = 48
WINDOW_TITLE = "Maze Builder"
SCALING = TILE_SIZE / 128

ENTRANCE = (0, 5)
FLAG = (19, 5)
SLIME_SPEED = 140
SECONDS_BETWEEN_SLIMES = 2


class GameView(arcade.View):
    def __init__(self):
        super().__init__(background_color=arcade.color.AMAZON)
        self.grid = NavGrid([[1] * COLUMNS] * ROWS, cell_size=TILE_SIZE)
        self.nav = Navigator(self.grid)
        self.crowd = Crowd()

        self.sprites = arcade.SpriteList()
        self.add_sprite("tiles/signRight.png", ENTRANCE)
        self.add_sprite("items/flagRed1.png", FLAG)
        self.crates = {}  # For each cell with a crate, its sprite and its obstacle
        self.countdown = 0
        self.escaped = 0
        self.text = arcade.Text("", 10, 10, font_size=14)

    def add_sprite(self, image, cell):
        sprite = arcade.Sprite(f":resources:images/{image}", SCALING, *self.grid.center_of(cell))
        self.sprites.append(sprite)
        return sprite

    def on_draw(self):
        self.clear()
        # The navigator's cache answers this until a crate changes the answer.
        path = self.nav.find_path(ENTRANCE, FLAG)
        arcade.draw_line_strip(path.points, arcade.color.ASPARAGUS, 4)
        self.sprites.draw()
        self.text.text = f"Click to build. Length: {path.cost:.1f}. Escaped: {self.escaped}"
        self.text.draw()

    def on_update(self, delta_time):
        self.countdown -= delta_time
        if self.countdown <= 0:
            self.countdown = SECONDS_BETWEEN_SLIMES
            slime = self.add_sprite("enemies/slimeBlock.png", ENTRANCE)
            agent = self.crowd.add(slime, self.nav, speed=SLIME_SPEED)
            agent.move_to(self.grid.center_of(FLAG))
            agent.on_arrive = self.on_escape
        self.crowd.update(delta_time)

    def on_escape(self, agent):
        self.escaped += 1
        agent.body.remove_from_sprite_lists()  # This takes it out of the crowd too.

    def on_mouse_press(self, x, y, button, modifiers):
        cell = self.grid.cell_at((x, y))
        if cell in self.crates:
            crate, obstacle = self.crates.pop(cell)
            crate.remove_from_sprite_lists()
            obstacle.remove()
            return

        starts = [ENTRANCE] + [self.grid.cell_at(agent.position) for agent in self.crowd]
        if cell not in self.grid or cell in starts:
            return
        # Try the crate. If it stays, the slimes find new paths by themselves.
        obstacle = self.grid.add_obstacle([cell])
        if all(self.nav.connected(start, FLAG) for start in starts):
            self.crates[cell] = self.add_sprite("tiles/boxCrate_double.png", cell), obstacle
        else:
            obstacle.remove()


def main():
    window = arcade.Window(COLUMNS * TILE_SIZE, ROWS * TILE_SIZE, WINDOW_TITLE)
    window.show_view(GameView())
    arcade.run()


if __name__ == "__main__":
    main()
