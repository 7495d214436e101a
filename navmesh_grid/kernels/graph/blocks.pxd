cimport cython
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef int BLOCK_SIDE, RECENT_SEAMS

@cython.final
cdef class Blocks:
    cdef Graph graph
    cdef Lattice lattice
    cdef int[::1] labels, pieces, seams, seam_counts, merged, final
    cdef int across, count, most_pieces, left, top, right, bottom, longest_step, up_right, earlier
    cdef int upward, leftward

    @cython.locals(x=int, y=int)
    cdef int block_of(self, int cell) noexcept
    cdef void select(self, int block) noexcept
    @cython.locals(block=int, below=int, touching=set)
    cdef refresh(self, set changed)
    @cython.locals(
        labels=pointers.Ints, costs=pointers.Doubles, line=int, lines=int, length=int, first=int,
        cell=Py_ssize_t,
        count=int, number=int, moves=int, is_open=bint, is_clear=bint, was_clear=bint,
        steps_out=pointers.Bytes, steps_in=pointers.Bytes, final=pointers.Ints, up_right=Py_ssize_t,
        is_square=bint,
    )
    cdef void _find_pieces(self, int block) noexcept
    cdef int _first_of(self, int line) noexcept
    @cython.locals(number=int, other=int)
    cdef inline int _merge_around(self, int cell, int moves) noexcept
    @cython.locals(inner_left=int, inner_top=int)
    cdef _find_seams(self, int block)
    @cython.locals(
        labels=pointers.Ints, x=int, y=int, cell=Py_ssize_t, own=int, other=int, moves=int,
        last_own=int,
        last_other=int,
    )
    cdef _join_outward(self, int block, int right, int bottom, int outward)
    @cython.locals(at=int, number=int, count=int)
    cdef _add_seam(self, int block, int label, int other)

cdef int root(int[::1] parents, int item) noexcept nogil
