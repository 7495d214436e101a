cimport cython
from libc cimport math
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef int SLOPE_WORDS, BEAM_WORDS, LAST_STAMP

@cython.final
cdef class Shadowcaster:
    cdef Sight sight
    cdef Lattice lattice
    cdef int[::1] sectors, stamps, widths, beams
    cdef int stamp, span, origin, u, v, out_u, out_v, along_u, along_v, end
    cdef double radius
    cdef bint is_one_of_many
    cdef list seen, xs, ys

    @cython.locals(sector=int, depth=int)
    cpdef list look_from(self, list cells, double radius)
    @cython.locals(first=int, last=int, following=int, depth=int)
    cdef _scan(self, int outward, int along)
    @cython.locals(
        low=cython.longlong, low_rows=cython.longlong, high=cython.longlong,
        high_rows=cython.longlong, first=int, last=int, column=int, du=int, dv=int, position=int,
        lit=bint, is_wall=bint,
    )
    cdef _scan_row(self, int depth, int beam)
    cdef inline void _add_slope(self, int columns, int rows) noexcept
    @cython.locals(rims=bint)
    cdef inline _reveal(self, int position, int du, int dv, bint is_wall)
    cdef _add_rim(self, int position, int du, int dv)
    cdef inline bint _is_in_range(self, int du, int dv) noexcept
    cdef bint _is_fenced(self, int du, int dv) except -1
    cdef inline int _position(self, int du, int dv) noexcept
    cdef _add(self, int position)
    @cython.locals(depth=int, width=int, column=int, du=int, position=int)
    cdef bint _has_unseen(self) noexcept
