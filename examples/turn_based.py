"""
Turn Based

A roguelike with fog of war. Find the gem before the zombies reach you. Click a
lit cell to move; then each zombie takes a few steps. Red cells are in reach of
one that you can see. There is no Crowd here: the game asks a Navigator about
cells, and moves its own sprites.

Artwork from https://kenney.nl

python examples/turn_based.py
"""

import arcade

from navmesh_grid import NavGrid, Navigator

WINDOW_WIDTH = 896
WINDOW_HEIGHT = 576
WINDOW_TITLE = "Turn Based"
TILE_SIZE = 64
SCALING = TILE_SIZE / 128

PLAYER_MOVES = 4
SIGHT = 6
ZOMBIE_STEPS = 2
SECONDS_PER_STEP = 0.12

LEVEL = """
    ......#.......
    ..##..#..~~...
    ..#......~~.#.
    ..#..~~.....#.
    .....~~~.##...
    .##...~~..#...
    ..#.#.....#.#.
    ....#..#......
    .......#......
"""
TILES = {"wall": "tiles/boxCrate_double.png", "water": "tiles/water.png"}


class GameView(arcade.View):
    def __init__(self):
        super().__init__(background_color=arcade.color.AMAZON)
        self.grid = NavGrid.from_text(LEVEL, legend={"~": (2, "water")}, cell_size=TILE_SIZE)
        self.player_nav = Navigator(self.grid, diagonals="never")
        # Zombies do not mind water.
        self.zombie_nav = Navigator(self.grid, diagonals="never", costs={"water": 1})

        self.sprites = arcade.SpriteList()
        for y in range(self.grid.height):
            for x in range(self.grid.width):
                if image := TILES.get(self.grid.terrain_at((x, y))):
                    self.add_sprite(image, (x, y))
        self.gem = self.add_sprite("items/gemBlue.png", (13, 0))
        self.player = self.add_sprite("animated_characters/robot/robot_idle.png", (0, 8))
        self.zombies = [
            self.add_sprite("animated_characters/zombie/zombie_idle.png", cell)
            for cell in [(8, 0), (13, 7)]
        ]

        self.steps = []  # The (sprite, cell) moves that are still to be shown
        self.countdown = 0
        self.mouse_cell = None
        self.explored = set()
        self.text = arcade.Text("Click a lit cell to move", 10, WINDOW_HEIGHT - 24, font_size=14)
        self.look()
        self.start_turn()

    def add_sprite(self, image, cell):
        sprite = arcade.Sprite(f":resources:images/{image}", SCALING, *self.grid.center_of(cell))
        self.sprites.append(sprite)
        return sprite

    def cell_of(self, sprite):
        return self.grid.cell_at(sprite.position)

    def look(self):
        self.in_view = self.player_nav.field_of_view(self.cell_of(self.player), SIGHT)
        self.explored |= self.in_view
        for zombie in self.zombies:
            zombie.visible = self.cell_of(zombie) in self.in_view

    def start_turn(self):
        self.taken = [self.cell_of(zombie) for zombie in self.zombies]
        moves = self.player_nav.reachable(
            self.cell_of(self.player), PLAYER_MOVES, blocked=self.taken
        )
        self.in_range = moves.keys() & self.explored
        self.in_danger = set()
        for cell in self.in_view.intersection(self.taken):
            self.in_danger.update(self.zombie_nav.reachable(cell, ZOMBIE_STEPS))

    def path_to(self, goal):
        return self.player_nav.find_path(self.cell_of(self.player), goal, blocked=self.taken)

    def tint(self, cell, color, size=TILE_SIZE):
        arcade.draw_rect_filled(arcade.XYWH(*self.grid.center_of(cell), size, size), color)

    def on_draw(self):
        self.clear()
        self.sprites.draw()
        for cell in self.in_range:
            color = (255, 0, 0, 90) if cell in self.in_danger else (255, 255, 255, 50)
            self.tint(cell, color, TILE_SIZE - 4)
        for y in range(self.grid.height):
            for x in range(self.grid.width):
                if (x, y) not in self.in_view:
                    self.tint((x, y), (0, 0, 0, 140 if (x, y) in self.explored else 255))
        if self.mouse_cell in self.in_range:
            arcade.draw_line_strip(self.path_to(self.mouse_cell).points, arcade.color.YELLOW, 4)
        self.text.draw()

    def on_mouse_motion(self, x, y, dx, dy):
        self.mouse_cell = self.grid.cell_at((x, y))

    def on_mouse_press(self, x, y, button, modifiers):
        goal = self.grid.cell_at((x, y))
        if goal not in self.in_range:
            return
        self.in_range = set()
        self.steps = [(self.player, cell) for cell in self.path_to(goal)]

        # One search from the player's new cell serves every zombie.
        field = self.zombie_nav.distance_field([goal])
        for zombie in self.zombies:
            path = field.path_from(self.cell_of(zombie))
            self.steps += [(zombie, cell) for cell in path.cells[1 : 1 + ZOMBIE_STEPS]]

    def on_update(self, delta_time):
        self.countdown -= delta_time
        if not self.steps or self.countdown > 0:
            return
        self.countdown = SECONDS_PER_STEP
        sprite, cell = self.steps.pop(0)
        sprite.position = self.grid.center_of(cell)
        self.look()

        if self.player.position == self.gem.position:
            self.text.text, self.steps = "You win!", []
        elif any(zombie.position == self.player.position for zombie in self.zombies):
            self.text.text, self.steps = "Caught!", []
        elif not self.steps:
            self.start_turn()


def main():
    window = arcade.Window(WINDOW_WIDTH, WINDOW_HEIGHT, WINDOW_TITLE)
    window.show_view(GameView())
    arcade.run()


if __name__ == "__main__":
    main()
