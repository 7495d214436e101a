"""The searches' priority queue: a ring of buckets (Dial, 1969) with a heap behind it.

A bucket holds the keys of one narrow range, newest first, so a push or pop is a few moves. Order
within a bucket is loose: searches re-expand a cell whose score improves, and stop by `lower_bound`,
which keeps them exact. Keys beyond the ring wait in the heap. When looseness or empty buckets waste
more than the ring saves, as with very uneven or nearly equal costs, everything moves to the heap.
Buckets wider than the cheapest step are instead made half as wide, and given another try.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, zeros
from navmesh_grid.kernels.core.heap import Heap
from navmesh_grid.kernels.core.numbers import INF

NEVER = 1 << 62
RING = 2048  # Buckets. A power of two.
# What the ring saves over a heap, counted like its waste in scans of an empty bucket.
SAVED_BY_POP = 16
CREDIT = 8 * RING  # What a search may waste before it has saved anything.


class BucketQueue:
    """Holds cells in order of their keys. The caller must not push more cells than `room`."""

    heads: memoryview[int]  # Per bucket, its newest entry; 0 for none.
    entries: memoryview[int]  # Pairs: a cell, and the next entry of its bucket or of the free list.

    def __init__(self) -> None:
        self.heap = Heap()
        self.capacity = self.heap.capacity
        self.heads = zeros(RING, np.int32)
        self.entries = zeros(2 * self.capacity + 2, np.int32)
        self.bucket = self.last_bucket = 0
        self.reset(1.0, 1.0)

    def reset(self, width: float, step: float) -> None:
        """Empty the queue, and make each bucket `width` wide. `step` is the least step cost."""
        for bucket in range(self.bucket, self.last_bucket + 1):
            self.heads[bucket & (RING - 1)] = 0
        self.heap.size = self.in_ring = self.free = self.used = self.bucket = self.last_bucket = 0
        self.heap_bucket = NEVER
        self.width, self.scale, self.step = width, 1.0 / width, step
        self.exact = False
        self.credit = CREDIT

    def room(self) -> int:
        return self.capacity - self.in_ring - self.heap.size

    def reserve(self, count: int) -> None:
        """Make room for `count` more cells."""
        if self.room() < count:
            self.heap.reserve(self.capacity + count)
            self.entries = grown(self.entries, 2 * self.heap.capacity + 2)
            self.capacity = self.heap.capacity

    def push(self, key: float, cell: int) -> None:
        bucket = int(key * self.scale)
        if bucket < self.bucket:
            self._rewind(bucket)
        if bucket >= self.bucket + RING or self.exact:
            self.defer(key, cell)
            return
        self.last_bucket = max(self.last_bucket, bucket)
        slot = bucket & (RING - 1)
        entry = self.free
        if entry:
            self.free = self.entries[entry + 1]
        else:
            self.used += 2
            entry = self.used
        self.entries[entry] = cell
        self.entries[entry + 1] = self.heads[slot]
        self.heads[slot] = entry
        self.in_ring += 1

    def defer(self, key: float, cell: int) -> None:
        """Push onto the heap. For a search's first cell this saves scanning up to its bucket."""
        self.heap.push(key, cell)
        self._watch_heap()

    def _rewind(self, bucket: int) -> None:
        """Go back to an earlier bucket. A search that delays some cells may need this."""
        if not self.in_ring:
            self.bucket = self.last_bucket = bucket
        elif self.last_bucket < bucket + RING:
            self.bucket = bucket
        else:
            self.use_heap()

    def lower_bound(self) -> float:
        """Return a bound below every key: the start of the first bucket, or the least key."""
        if self.in_ring and not self.heads[self.bucket & (RING - 1)]:
            self._next_bucket()
        if self.in_ring:
            return self.bucket * self.width
        return self.heap.keys[0] if self.heap.size else INF

    def pop(self, bound: float) -> int:
        """Take a cell from the first bucket, or return -1 if no key can be below `bound`."""
        self.credit += SAVED_BY_POP
        slot = self.bucket & (RING - 1)
        if self.heads[slot] and self.heap_bucket > self.bucket and self.bucket * self.width < bound:
            return self._take(slot)
        return self._pop_onward(bound)

    def upcoming(self) -> int:
        """Return the cell that is likely to be popped after the next."""
        return self.entries[self.entries[self.heads[self.bucket & (RING - 1)] + 1]]

    def _pop_onward(self, bound: float) -> int:
        """Do the work of `pop` when the cell is not in the present bucket."""
        if self.lower_bound() >= bound:
            return -1
        if self.in_ring and self.heap_bucket > self.bucket:
            return self._take(self.bucket & (RING - 1))
        if not self.in_ring:
            self.bucket = self.last_bucket = self.heap_bucket
        cell = self.heap.pop()
        self._watch_heap()
        return cell

    def waste(self, amount: int) -> None:
        """Count wasted work, in scans of an empty bucket. Past a limit, switch to the heap."""
        self.credit -= amount
        if self.credit < 0 and not self.exact:
            self.use_heap()
            if self.width > self.step:
                self._narrow()

    def _narrow(self) -> None:
        """Try the empty ring again, with buckets half as wide."""
        self.width, self.scale = self.width / 2, self.scale * 2
        self.bucket = self.last_bucket = 0
        self.exact, self.credit = False, CREDIT
        self._watch_heap()

    def use_heap(self) -> None:
        """Use only the heap until the next reset."""
        self.exact = True
        while self.in_ring:
            while self.heads[self.bucket & (RING - 1)]:
                self.defer(self.bucket * self.width, self._take(self.bucket & (RING - 1)))
            self.bucket += 1

    def _next_bucket(self) -> None:
        bucket = self.bucket
        while bucket < self.heap_bucket and not self.heads[bucket & (RING - 1)]:
            bucket += 1
        skipped, self.bucket = bucket - self.bucket, bucket
        self.waste(skipped)

    def _take(self, slot: int) -> int:
        entry = self.heads[slot]
        self.heads[slot] = self.entries[entry + 1]
        self.entries[entry + 1] = self.free
        self.free = entry
        self.in_ring -= 1
        return self.entries[entry]

    def _watch_heap(self) -> None:
        if self.heap.size:
            self.heap_bucket = int(self.heap.keys[0] * self.scale)
        else:
            self.heap_bucket = NEVER
