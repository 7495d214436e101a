"""Drawing and input: one scene for each game in `demo_game.rules`."""
