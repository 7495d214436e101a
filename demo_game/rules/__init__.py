"""The games themselves. Nothing here imports Arcade, so they run with no window."""

from collections.abc import Callable

from demo_game.rules.game import Game
from demo_game.rules.lab import Lab
from demo_game.rules.sandbox import Sandbox
from demo_game.rules.swarm import Swarm
from demo_game.rules.tactics import Tactics
from demo_game.rules.village import Village

GAMES: dict[str, Callable[[], Game]] = {
    "village": Village,
    "lab": Lab,
    "swarm": Swarm,
    "tactics": Tactics,
    "sandbox": Sandbox,
}
"""Each scene's game, by the name that --scene takes."""
