"""Runs a game's clock."""


def play(game, seconds, until=lambda: False, rate=30):
    """Run until something holds or the time is up, and tell whether it held."""
    for _ in range(round(seconds * rate)):
        game.update(1 / rate)
        if until():
            return True
    return False
