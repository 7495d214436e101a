"""Multi-agent pathfinding: paths for many agents that never collide."""
