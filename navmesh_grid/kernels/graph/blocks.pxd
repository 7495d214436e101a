cimport cython
from navmesh_grid.kernels.graph.graph cimport Graph
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef int SIDE, LONGEST_STEP

@cython.final
cdef class Blocks:
    cdef Graph graph
    cdef Lattice lattice
    cdef int[::1] labels, pieces, seams, seam_counts, merged, final
    cdef int across, count, most_pieces, left, top, right, bottom

    @cython.locals(x=int, y=int)
    cdef int block_of(self, int cell) noexcept
    cdef void select(self, int block) noexcept
    @cython.locals(block=int, below=int, touching=set)
    cdef refresh(self, set changed)
    @cython.locals(x=int, y=int, cell=int, count=int, number=int)
    cdef void _find_pieces(self, int block) noexcept
    @cython.locals(number=int, other=int, moves=int)
    cdef inline int _merge_around(self, int cell) noexcept
    @cython.locals(x=int, y=int, inner_left=int, inner_right=int)
    cdef _find_seams(self, int block)
    @cython.locals(label=int, other=int, moves=int)
    cdef _join_outward(self, int block, int cell)
    @cython.locals(at=int, last=int)
    cdef _add_seam(self, int block, int label, int other)

cdef int root(int[::1] parents, int item) noexcept nogil
