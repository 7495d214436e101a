"""
Maze Builder

The heart of a tower defense game. Slimes head for the flag; click to place or
remove crates, each of which shoots, and make their walk as long as you can. A
crate that would land on a slime, or shut one in, is refused.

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
SLIME_HEALTH = 8  # Seconds under fire from one crate
SECONDS_BETWEEN_SLIMES = 2
CRATE_RANGE = 80
MUD = [(x, y) for x in (14, 15) for y in range(ROWS)]


class GameView(arcade.View):
    def __init__(self):
        super().__init__(background_color=arcade.color.AMAZON)
        self.grid = NavGrid([[1] * COLUMNS] * ROWS, cell_size=TILE_SIZE)
        self.grid.set_costs(MUD, 1, terrain="mud")
        self.nav = Navigator(self.grid)
        self.crowd = Crowd()

        self.sprites = arcade.SpriteList()
        self.add_sprite("tiles/signRight.png", ENTRANCE)
        self.add_sprite("items/flagRed1.png", FLAG)
        self.crates = {}  # For each cell with a crate, its sprite and its obstacle
        self.countdown = 0
        self.escaped = 0
        self.shots = []  # The ends of each beam in this frame
        self.mouse_cell = None
        self.text = arcade.Text("", 10, 10, font_size=14)

    def add_sprite(self, image, cell):
        sprite = arcade.Sprite(f":resources:images/{image}", SCALING, *self.grid.center_of(cell))
        self.sprites.append(sprite)
        return sprite

    def square(self, cell):
        return arcade.XYWH(*self.grid.center_of(cell), TILE_SIZE, TILE_SIZE)

    def may_build(self, cell):
        """Ask what a crate would do, without building it."""
        starts = {ENTRANCE} | {self.grid.cell_at(agent.position) for agent in self.crowd}
        if cell not in self.grid or cell in starts:
            return False
        return all(self.nav.connected(start, FLAG, blocked=[cell]) for start in starts)

    def on_draw(self):
        self.clear()
        for cell in MUD:
            arcade.draw_rect_filled(self.square(cell), arcade.color.COFFEE)
        # The navigator's cache answers this until a crate changes the answer.
        path = self.nav.find_path(ENTRANCE, FLAG)
        arcade.draw_line_strip(path.points, arcade.color.ASPARAGUS, 4)
        self.sprites.draw()
        if self.shots:
            arcade.draw_lines(self.shots, arcade.color.YELLOW, 3)
        if self.mouse_cell and self.mouse_cell not in self.crates:
            color = arcade.color.WHITE if self.may_build(self.mouse_cell) else arcade.color.RED
            arcade.draw_rect_outline(self.square(self.mouse_cell), color, 3)
        self.text.text = f"Click to build. Length: {path.cost:.1f}. Escaped: {self.escaped}"
        self.text.draw()

    def on_update(self, delta_time):
        self.countdown -= delta_time
        if self.countdown <= 0:
            self.countdown = SECONDS_BETWEEN_SLIMES
            slime = self.add_sprite("enemies/slimeBlock.png", ENTRANCE)
            slime.health = SLIME_HEALTH
            # Mud slows the slimes, but they do not know to avoid it.
            agent = self.crowd.add(slime, self.nav, speed=SLIME_SPEED, terrain_speed={"mud": 0.5})
            agent.move_to(self.grid.center_of(FLAG))
            agent.on_arrive = self.on_escape
        self.crowd.update(delta_time)

        self.shots = []
        for crate, _ in self.crates.values():
            if in_range := self.crowd.near(crate.position, CRATE_RANGE):
                slime = min(in_range, key=lambda agent: agent.distance_left).body
                self.shots += [crate.position, slime.position]
                slime.health -= delta_time
                if slime.health <= 0:
                    slime.remove_from_sprite_lists()

    def on_escape(self, agent):
        self.escaped += 1
        agent.body.remove_from_sprite_lists()  # This takes it out of the crowd too.

    def on_mouse_motion(self, x, y, dx, dy):
        self.mouse_cell = self.grid.cell_at((x, y))

    def on_mouse_press(self, x, y, button, modifiers):
        cell = self.grid.cell_at((x, y))
        if cell in self.crates:
            crate, obstacle = self.crates.pop(cell)
            crate.remove_from_sprite_lists()
            obstacle.remove()
        elif self.may_build(cell):
            # The slimes find new paths by themselves.
            obstacle = self.grid.add_obstacle([cell])
            self.crates[cell] = self.add_sprite("tiles/boxCrate_double.png", cell), obstacle


def main():
    window = arcade.Window(COLUMNS * TILE_SIZE, ROWS * TILE_SIZE, WINDOW_TITLE)
    window.show_view(GameView())
    arcade.run()


if __name__ == "__main__":
    main()
