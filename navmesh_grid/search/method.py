"""What every algorithm provides."""

from __future__ import annotations

from typing import Protocol

from navmesh_grid.kernels.heuristic import Heuristic
from navmesh_grid.kernels.landmarks import Landmarks
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.route import Packed
from navmesh_grid.kernels.search import Search
from navmesh_grid.search.board import Board, Edit

TO_THE_END = 1 << 60


class Engine(Protocol):
    """Runs one search at a time between two different cells; `Search` is the model."""

    @property
    def found(self) -> bool: ...
    @property
    def expanded(self) -> int: ...
    def start(self, source: int, target: int) -> None: ...
    def advance(self, limit: int) -> bool: ...
    def route(self) -> Packed: ...


class Method:
    """An algorithm's tables for one board, and the maker of its engines. By itself, plain A*.

    Attributes:
        revision: Grows when `engine` would return something different from before.
    """

    def __init__(self, board: Board) -> None:
        self.board, self.graph = board, board.graph
        self.landmarks: Landmarks | None = None
        self.revision = 0

    def engine(self, nodes: Nodes) -> Engine:
        return Search(self.graph, nodes, self.heuristic())

    def heuristic(self) -> Heuristic:
        return Heuristic(self.graph, self.landmarks)

    def searches(self, engine: Engine) -> tuple[Search, ...]:
        """Return the searches that an engine is made of, the one that moved last first."""
        assert isinstance(engine, Search)
        return (engine,)

    def prepare(self) -> None:
        """Build whatever makes later searches faster."""

    def follow(self, edit: Edit) -> None:
        """Bring the tables up to date."""

    def repair(self, limit: int) -> bool:
        """Spend up to `limit` cells on what `follow` put off. Return whether any is left."""
        if self.landmarks is None:
            return False
        self.landmarks.repair(limit)
        return self.landmarks.sound_lanes() < 16

    def vet(self) -> None:
        """Raise if the algorithm is the wrong choice for a new navigator."""
        self.check()

    def check(self) -> None:
        """Raise if the algorithm cannot be right on the board as it is."""
