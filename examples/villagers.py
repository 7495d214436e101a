"""
Villagers

A village in the style of Pokémon. Its people get up in their house, work in the
shop, meet by the well and go home, whether or not you are there to see it.
The ledge south of the well can only be jumped down.

Arrow keys move. Walk into a door to go through it.

Artwork from https://kenney.nl

python examples/villagers.py
"""

import arcade

from navmesh_grid import Crowd, MapSet, MapSetNavigator, NavGrid

TILE_SIZE = 64
WINDOW_TITLE = "Villagers"
SCALING = TILE_SIZE / 128
SECONDS_PER_PERIOD = 12

LEVELS = {
    "town": """
        ...............
        .####.....####.
        .####.....####.
        .##.#.....#.##.
        ...............
        .......#.......
        ...............
        ...............
        ...............
    """,
    "house": """
        ###############
        #####.....#####
        ###.........###
        ###.........###
        ###...###...###
        ###.........###
        ###.........###
        #######.#######
        ###############
    """,
    "shop": """
        ###############
        ##...........##
        ##...........##
        ##.#########.##
        ##...........##
        ##...........##
        ##...........##
        #######.#######
        ###############
    """,
}
DOORS = [(("town", (3, 3)), ("house", (7, 7))), (("town", (11, 3)), ("shop", (7, 7)))]
LEDGE = [(x, 7) for x in range(2, 13)]

PERIODS = ["Morning", "Evening", "Night"]
# For each villager, where it is in each period of the day
ROUNDS = {
    "female_person/femalePerson": [("shop", (7, 2)), ("town", (6, 5)), ("house", (5, 1))],
    "male_person/malePerson": [("shop", (7, 4)), ("town", (8, 5)), ("house", (7, 1))],
    "male_adventurer/maleAdventurer": [("town", (7, 8)), ("town", (7, 4)), ("house", (9, 1))],
}

DIRECTIONS = {
    arcade.key.LEFT: "left",
    arcade.key.RIGHT: "right",
    arcade.key.UP: "up",
    arcade.key.DOWN: "down",
}


class GameView(arcade.View):
    def __init__(self):
        super().__init__(background_color=arcade.color.AMAZON)
        grids = {
            name: NavGrid.from_text(text, cell_size=TILE_SIZE) for name, text in LEVELS.items()
        }
        self.maps = MapSet(grids)
        self.doors = {}
        for outside, inside in DOORS:
            self.maps.add_link(outside, inside)
            self.doors |= {outside: inside, inside: outside}
        for x, y in LEDGE:
            self.maps["town"].add_fence((x, y), (x, y - 1), one_way=True)
        self.scenery = {name: self.build(name) for name in self.maps}
        self.people = {name: arcade.SpriteList() for name in self.maps}

        self.nav = MapSetNavigator(self.maps, diagonals="never")
        self.crowd = Crowd(tile_locked=True)
        self.player = self.add("female_adventurer/femaleAdventurer", ("town", (7, 2)), speed=256)
        self.player.on_arrive = self.on_step
        self.villagers = {self.add(art, day[-1], speed=190): day for art, day in ROUNDS.items()}

        self.keys = []
        self.seconds = 0
        self.text = arcade.Text("", 10, 10, font_size=16, bold=True)

    def build(self, name):
        grid, sprites = self.maps[name], arcade.SpriteList()
        for y in range(grid.height):
            for x in range(grid.width):
                art = None
                if grid.terrain_at((x, y)) == "wall":
                    art = "waterTop_high" if (name, x, y) == ("town", 7, 5) else "brickGrey"
                elif (name, (x, y)) in self.doors:
                    art = "doorClosed_mid"
                elif name != "town":
                    art = "sandCenter"
                elif (x, y) in LEDGE:
                    art = "dirtHalf_mid"
                if art:
                    path = f":resources:images/tiles/{art}.png"
                    sprites.append(arcade.Sprite(path, SCALING, *grid.center_of((x, y))))
        return sprites

    def add(self, art, place, speed):
        name, cell = place
        path = f":resources:images/animated_characters/{art}_idle.png"
        sprite = arcade.Sprite(path, SCALING * 1.1, *self.maps[name].center_of(cell))
        self.people[name].append(sprite)
        agent = self.crowd.add(sprite, self.nav, speed=speed, map=name)
        agent.on_map_change = self.on_map_change
        return agent

    def on_map_change(self, agent):
        agent.body.remove_from_sprite_lists()
        self.people[agent.map].append(agent.body)

    def on_step(self, player):
        if beyond := self.doors.get((player.map, player.cell)):
            name, cell = beyond
            self.crowd.place(player, self.maps[name].center_of(cell), map=name)

    def on_draw(self):
        self.clear()
        self.scenery[self.player.map].draw()
        self.people[self.player.map].draw()
        self.text.draw()

    def on_update(self, delta_time):
        self.seconds += delta_time
        period = int(self.seconds / SECONDS_PER_PERIOD) % len(PERIODS)
        self.text.text = f"{PERIODS[period]} in the {self.player.map}"
        for villager, day in self.villagers.items():
            name, cell = day[period]
            villager.move_to(self.maps[name].center_of(cell), map=name)
        if self.keys:
            self.player.step(DIRECTIONS[self.keys[-1]])
        self.crowd.update(delta_time)

    def on_key_press(self, key, modifiers):
        if key in DIRECTIONS:
            self.keys.append(key)

    def on_key_release(self, key, modifiers):
        if key in self.keys:
            self.keys.remove(key)


def main():
    window = arcade.Window(15 * TILE_SIZE, 9 * TILE_SIZE, WINDOW_TITLE)
    window.show_view(GameView())
    arcade.run()


if __name__ == "__main__":
    main()
