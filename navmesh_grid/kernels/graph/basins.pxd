cimport cython
from navmesh_grid.kernels.graph.clearances cimport Clearances
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef int PASS_WORDS, LABEL_BITS

@cython.final
cdef class Basins:
    cdef Graph graph
    cdef Clearances store
    cdef Lattice lattice
    cdef Blocks blocks
    cdef set changed
    cdef unsigned char[::1] peaks, widths, heights
    cdef int[::1] passes, pass_counts, parents, firsts, nexts, stack
    cdef int corner

    cpdef copy_from(self, Basins other)
    @cython.locals(down=int, across=int)
    cpdef note(self, int left, int top, int right, int bottom)
    @cython.locals(block=int, below=int, touching=set)
    cpdef settle(self)
    cdef int region(self, int basin, int size) noexcept
    cdef inline int _two_way(self, Py_ssize_t node) noexcept
    @cython.locals(size=int, down=int, across=int, place=int, label=int)
    cdef _find_basins(self, int block)
    cdef inline int _node(self, int place) noexcept
    @cython.locals(
        width=int, height=int, count=int, node=Py_ssize_t, beyond=Py_ssize_t, two_way=int,
        direction=int, across=int, down=int, size=int, is_wide=bint,
    )
    cdef void _flood(self, int place, int label) noexcept
    @cython.locals(
        known=dict, last_own=int, last_other=int, at=int, x=int, y=int, node=int, own=int,
        other=int, direction=int, size=int, its_block=int, is_ours=bint,
    )
    cdef _find_passes(self, int block)
    cdef inline int _width(self, int step) noexcept
    @cython.locals(pair=object, at=int)
    cdef int _pass_between(self, int block, long long own, int other, dict known) except -1
    @cython.locals(count=int, labels=int, size=int, block=int, number=int, basin=int, at=int)
    cdef _join_all(self)
    @cython.locals(lower=int, higher=int)
    cdef void _join(self, int at, int size) noexcept

@cython.final
cdef class SizeRegions:
    cdef Basins basins
    cdef readonly Graph graph
    cdef readonly Blocks blocks
    cdef readonly frozenset changed

    cpdef int of(self, int node) noexcept
    cpdef int of_piece(self, int basin) noexcept
    @cython.locals(numbers="int[::1]", renamed="int[::1]", node=int, label=int, count=int)
    cpdef numbered(self)
