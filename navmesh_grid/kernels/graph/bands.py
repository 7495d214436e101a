"""A *band* is a row of `Blocks` whose pieces are joined, so a split need not read every seam."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, zeros
from navmesh_grid.kernels.graph.blocks import Blocks, root


class Bands:
    """A *leader* is the piece that stands for all the pieces joined to it within its band.

    Attributes:
        leaders: By piece, its leader.
        ties: By band, pairs of leaders that are joined: one of its own, and one of the band above.
    """

    leaders: memoryview[int]

    def __init__(self, blocks: Blocks) -> None:
        self.blocks, self.leaders = blocks, zeros(1, np.int32)
        self.ties: list[set[tuple[int, int]]] = [set()] * (self.blocks.count // self.blocks.across)

    def refresh(self, changed: set[int]) -> None:
        """Catch up with blocks that have been read again."""
        blocks = self.blocks
        if len(self.leaders) < (blocks.most_pieces + 1) * blocks.count:
            self.leaders = grown(self.leaders, (blocks.most_pieces + 1) * blocks.count)
        bands: set[int] = set()
        for block in changed:
            bands.add(block // blocks.across)
        for band in bands:
            self._find_leaders(band * blocks.across)
        for band in bands:
            self.ties[band] = self._find_ties(band * blocks.across)
            if band + 1 < len(self.ties) and band + 1 not in bands:
                self.ties[band + 1] = self._find_ties((band + 1) * blocks.across)

    def _find_leaders(self, first: int) -> None:
        blocks, count = self.blocks, self.blocks.count
        for block in range(first, first + blocks.across):
            for number in range(1, blocks.pieces[block] + 1):
                self.leaders[number * count + block] = number * count + block
            for number in range(blocks.seam_counts[block]):
                at = 2 * (number * count + block)
                if blocks.seams[at + 1] % count >= first:
                    own = root(self.leaders, blocks.seams[at])
                    self.leaders[own] = root(self.leaders, blocks.seams[at + 1])
        for block in range(first, first + blocks.across):
            for number in range(1, blocks.pieces[block] + 1):
                self.leaders[number * count + block] = root(self.leaders, number * count + block)

    def _find_ties(self, first: int) -> set[tuple[int, int]]:
        blocks, count, ties = self.blocks, self.blocks.count, set()
        last_own = last_other = 0
        for block in range(first, first + blocks.across):
            for number in range(blocks.seam_counts[block]):
                at = 2 * (number * count + block)
                own, other = self.leaders[blocks.seams[at]], self.leaders[blocks.seams[at + 1]]
                if own != other and (own != last_own or other != last_other):
                    ties.add((own, other))
                    last_own, last_other = own, other
        return ties
