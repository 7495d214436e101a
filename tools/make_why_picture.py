"""Takes the overlay's picture for "My NPC does not move". Run it from the repository's root."""

import arcade

from navmesh_grid import Crowd, Navigator, load_tiled
from navmesh_grid.arcade import NavOverlay

MAP, PICTURE = "docs/maps/meadow.tmx", "docs/images/why-overlay.png"
TRIPS = [  # A start, a goal and a radius.
    ((112, 304), (230, 200), 20),
    ((250, 230), (330, 320), 10),
    ((400, 40), (600, 40), 14),
    ((530, 200), (580, 350), 10),
]


def main() -> None:
    arcade.Window(640, 384, "Why").clear()
    tile_map, sprites = arcade.load_tilemap(MAP), arcade.SpriteList[arcade.Sprite]()
    grid, crowd = load_tiled(MAP), Crowd(deterministic=True)
    for link in grid.links:
        link.remove()
    nav, guard = Navigator(grid), arcade.SpriteCircle(14, arcade.color.DARK_BLUE)
    guard.position = 480, 80
    crowd.avoid(guard, name="the guard")
    for start, goal, radius in TRIPS:
        sprites.append(arcade.SpriteCircle(radius, arcade.color.DARK_BROWN))
        sprites[-1].position = start
        crowd.add(sprites[-1], nav, speed=120, radius=radius).move_to(goal)
    for _ in range(600):
        crowd.update(1 / 60)
    sprites.append(guard)
    arcade.Scene.from_tilemap(tile_map).draw()
    sprites.draw()
    NavOverlay(nav, crowd).draw()
    arcade.get_image().convert("RGB").save(PICTURE)


if __name__ == "__main__":
    main()
