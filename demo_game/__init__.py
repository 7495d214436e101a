"""The demo of navmesh_grid: `rules` holds the games, and `views` draws them with Arcade."""
