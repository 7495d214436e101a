"""The games themselves. They run with no window, and all but the Cliffs with no Arcade."""

from collections.abc import Callable

from demo_game.rules.game import Game
from demo_game.rules.lab import Lab
from demo_game.rules.sandbox import Sandbox
from demo_game.rules.swarm import Swarm
from demo_game.rules.tactics import Tactics
from demo_game.rules.town import Town
from demo_game.rules.village import Village


def _cliffs() -> Game:
    """It is made of Arcade's sprites, so it is imported only when it is played."""
    from demo_game.rules.cliffs import Cliffs

    return Cliffs()


GAMES: dict[str, Callable[[], Game]] = {
    "village": Village,
    "lab": Lab,
    "swarm": Swarm,
    "tactics": Tactics,
    "town": Town,
    "cliffs": _cliffs,
    "sandbox": Sandbox,
}
"""Each scene's game, by the name that --scene takes."""
