"""
Guards

Collect the coins in a Tiled map. Bees patrol it, chase you on sight, and give
up once they have looked where they last saw you. Move with the arrow keys.
Point at a bee to read why it does what it does.

Artwork from https://kenney.nl

python examples/guards.py
"""

import arcade

from navmesh_grid import Crowd, Navigator, load_tiled

WINDOW_WIDTH = 800
WINDOW_HEIGHT = 640
WINDOW_TITLE = "Guards"
SCALING = 0.25

PLAYER_SPEED = 3  # Pixels a frame, as Arcade's physics engine takes it
BEE_SPEED = 110  # Pixels a second
SIGHT = 200
POINTER_REACH = 30

# Cells, as Tiled's status bar shows them
START = (2, 17)
COINS = [(3, 2), (14, 2), (19, 6), (9, 12), (19, 17), (11, 17)]
ROUTES = [[(3, 6), (18, 6)], [(19, 15), (10, 12)]]

DIRECTIONS = {
    arcade.key.LEFT: (-1, 0),
    arcade.key.RIGHT: (1, 0),
    arcade.key.UP: (0, 1),
    arcade.key.DOWN: (0, -1),
}


class GameView(arcade.View):
    def __init__(self):
        super().__init__(background_color=arcade.color.SKY_BLUE)
        self.keys = set()
        self.mouse = 0, 0
        self.text = arcade.Text("", 10, 10, arcade.color.BLACK, 14)
        self.setup()

    def setup(self):
        """Start the game, or start it again."""
        tile_map = arcade.load_tilemap(
            ":resources:tiled_maps/level_2.json", SCALING, use_spatial_hash=True
        )
        self.scene = arcade.Scene.from_tilemap(tile_map)
        grid = load_tiled(tile_map)
        self.nav = Navigator(grid)

        def add_sprite(layer, image, cell):
            sprite = arcade.Sprite(f":resources:images/{image}", SCALING, *grid.center_of(cell))
            self.scene.add_sprite(layer, sprite)
            return sprite

        for cell in COINS:
            add_sprite("Coins", "items/coinGold.png", cell)
        self.player = add_sprite("Player", "enemies/fly.png", START)
        self.physics_engine = arcade.PhysicsEngineSimple(self.player, self.scene["Platforms"])

        self.crowd = Crowd()
        for cells in ROUTES:
            bee = add_sprite("Bees", "enemies/bee.png", cells[0])
            agent = self.crowd.add(bee, self.nav, speed=BEE_SPEED)
            agent.patrol([grid.center_of(cell) for cell in cells], pause=1)
            agent.chase_on_sight(self.player, distance=SIGHT)

    def on_draw(self):
        self.clear()
        self.scene.draw()
        self.text.draw()

    def on_update(self, delta_time):
        self.player.change_x = PLAYER_SPEED * sum(DIRECTIONS[key][0] for key in self.keys)
        self.player.change_y = PLAYER_SPEED * sum(DIRECTIONS[key][1] for key in self.keys)
        self.physics_engine.update()
        self.player.right = min(self.player.right, WINDOW_WIDTH)

        self.crowd.update(delta_time)
        for agent in self.crowd:
            agent.body.color = arcade.color.RED_ORANGE if agent.target else arcade.color.WHITE

        for coin in self.player.collides_with_list(self.scene["Coins"]):
            coin.remove_from_sprite_lists()
        left = len(self.scene["Coins"])
        self.text.text = f"Arrow keys to move. Coins left: {left}" if left else "You win!"
        for agent in self.crowd.near(self.mouse, POINTER_REACH):
            self.text.text = str(agent.why)
        if left and self.player.collides_with_list(self.scene["Bees"]):
            self.setup()

    def on_mouse_motion(self, x, y, dx, dy):
        self.mouse = x, y

    def on_key_press(self, key, modifiers):
        if key in DIRECTIONS:
            self.keys.add(key)

    def on_key_release(self, key, modifiers):
        self.keys.discard(key)


def main():
    window = arcade.Window(WINDOW_WIDTH, WINDOW_HEIGHT, WINDOW_TITLE)
    window.show_view(GameView())
    arcade.run()


if __name__ == "__main__":
    main()
