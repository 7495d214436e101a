"""
Platformer

Collect the coins while a robot hunts you, up ladders and by lift, and a zombie
keeps its round. Move with the arrow keys. Space shows the robot's moves.

Artwork from https://kenney.nl

python examples/platformer.py
"""

import arcade

from navmesh_grid import Crowd
from navmesh_grid.arcade import NavOverlay, PlatformNavigator

WINDOW_WIDTH = 800
WINDOW_HEIGHT = 720
WINDOW_TITLE = "Platformer"
ZOOM = 0.625

# Pixels a tick, as Arcade's physics engine takes them
GRAVITY = 1
JUMP_SPEED = 20
PLAYER_SPEED = 7
ROBOT_SPEED = 4
ZOMBIE_SPEED = 2

START = (128, 128)
ROBOT_START = (1000, 1024)
ZOMBIE_ROUND = [(640, 704), (1000, 704)]
POSES = {
    "walk": [f"walk{frame}" for frame in range(8)],
    "climb": ["climb0", "climb1"],
    "jump": ["jump"],
    "fall": ["fall"],
    "stand": ["idle"],
    "ride": ["idle"],
}


class Character(arcade.Sprite):
    def __init__(self, name, position):
        stem = f":resources:images/animated_characters/{name}"
        super().__init__(f"{stem}_idle.png", 1, *position)
        self.frames = {}
        for action, poses in POSES.items():
            textures = [arcade.load_texture(f"{stem}_{pose}.png") for pose in poses]
            self.frames[action, "right"] = textures
            self.frames[action, "left"] = [texture.flip_left_right() for texture in textures]

    def show(self, action, direction):
        frames = self.frames[action, direction]
        self.texture = frames[int(self.center_x + self.center_y) // 16 % len(frames)]


class GameView(arcade.View):
    def __init__(self):
        super().__init__(background_color=arcade.color.CORNFLOWER_BLUE)
        self.camera = arcade.Camera2D(position=(640, 576), zoom=ZOOM)
        self.keys = set()
        self.show_moves = False
        self.text = arcade.Text("", 10, WINDOW_HEIGHT - 24, arcade.color.WHITE, 14)
        self.setup()

    def setup(self):
        """Start the game, or start it again."""
        tile_map = arcade.load_tilemap(":resources:tiled_maps/map_with_ladders.json", 0.5)
        self.scene = arcade.Scene.from_tilemap(tile_map)
        self.player = Character("female_adventurer/femaleAdventurer", START)
        self.scene.add_sprite("Player", self.player)

        self.physics_engine = arcade.PhysicsEnginePlatformer(
            self.player,
            walls=self.scene["Platforms"],
            platforms=self.scene["Moving Platforms"],
            ladders=self.scene["Ladders"],
            gravity_constant=GRAVITY,
        )
        self.crowd = Crowd()

        def add_enemy(name, position, speed):
            enemy = Character(name, position)
            self.scene.add_sprite("Enemies", enemy)
            engine = self.physics_engine
            nav = PlatformNavigator(enemy, engine, jump_speed=JUMP_SPEED, move_speed=speed)
            return self.crowd.add(enemy, nav)

        self.robot = add_enemy("robot/robot", ROBOT_START, ROBOT_SPEED)
        self.robot.chase(self.player)
        self.zombie = add_enemy("zombie/zombie", ZOMBIE_ROUND[0], ZOMBIE_SPEED)
        self.zombie.patrol(ZOMBIE_ROUND, pause=1)
        self.overlay = NavOverlay(self.robot.nav, self.crowd)

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.scene.draw()
            if self.show_moves:
                self.overlay.draw()
        self.text.text = f"Coins left: {len(self.scene['Coins'])}"
        self.text.draw()

    def on_update(self, delta_time):
        self.steer_player()
        self.physics_engine.update()
        self.crowd.update(delta_time)
        for agent in self.crowd:
            agent.body.show(agent.action, agent.direction)

        for coin in self.player.collides_with_list(self.scene["Coins"]):
            coin.remove_from_sprite_lists()
        for enemy in self.player.collides_with_list(self.scene["Enemies"]):
            if self.player.change_y >= 0 or self.player.bottom < enemy.center_y:
                self.setup()
                return
            # Landing on an enemy knocks it away.
            agent = self.robot if enemy is self.robot.body else self.zombie
            agent.push((150 if enemy.center_x > self.player.center_x else -150, 40))
            self.player.change_y = JUMP_SPEED
        if self.player.top < 0:
            self.setup()

    def steer_player(self):
        across = (arcade.key.RIGHT in self.keys) - (arcade.key.LEFT in self.keys)
        up = (arcade.key.UP in self.keys) - (arcade.key.DOWN in self.keys)
        self.player.change_x = across * PLAYER_SPEED
        if self.physics_engine.is_on_ladder():
            self.player.change_y = up * PLAYER_SPEED
        elif up > 0 and self.physics_engine.can_jump():
            self.player.change_y = JUMP_SPEED
        self.player.show("walk" if across else "stand", "left" if across < 0 else "right")

    def on_key_press(self, key, modifiers):
        self.keys.add(key)
        if key == arcade.key.SPACE:
            self.show_moves = not self.show_moves

    def on_key_release(self, key, modifiers):
        self.keys.discard(key)


def main():
    window = arcade.Window(WINDOW_WIDTH, WINDOW_HEIGHT, WINDOW_TITLE)
    window.show_view(GameView())
    arcade.run()


if __name__ == "__main__":
    main()
