site_name: navmesh_grid
site_description: Pathfinding and NPC movement for Arcade games, on the Tiled map you already have
strict: true
use_directory_urls: false # So that the built site can be opened from disk.

theme:
  name: material
  font: false
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections

nav:
  - Start:
      - Overview: index.md
      - Install: install.md
      - Tutorial: tutorial.md
      - add-to-your-game.md
      - recipes.md
      - demo.md
  - Guides:
      - mark-up-your-map.md
      - loading.md
      - finding-paths.md
      - changing-the-map.md
      - one-way-ground.md
      - moving-npcs.md
      - my-npc-does-not-move.md
      - motion.md
      - guards.md
      - several-maps.md
      - saving.md
      - Physics, sprites and the overlay: arcade.md
      - algorithms.md
      - shipping.md
  - Genres:
      - tower-defence.md
      - rpg.md
      - roguelike.md
      - tile-locked.md
      - platformer.md
  - Switching:
      - From Arcade's A*: from-arcade-astar.md
      - from-python-pathfinding.md
  - Reference:
      - reference.md
      - agent-details.md
      - map-details.md
      - arcade-details.md
      - command-line.md
      - performance.md
      - call-times.md
      - architecture.md

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
