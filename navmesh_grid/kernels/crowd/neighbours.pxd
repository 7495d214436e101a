cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.walker cimport Walker
from navmesh_grid.kernels.inlined cimport hints

cdef double LAST_LINE, RANGE
cdef int MOST, MAP_SHIFT, CROWDED, CACHED, CACHE_LINE, SHARED_LINES

@cython.final
cdef class Neighbours:
    cdef list walkers
    cdef int capacity, shift, found
    cdef double largest, scale
    cdef int[::1] indexes, bins, near, counts, maps, starts
    cdef double[::1] x, y, radius, nearness

    @cython.locals(place=int, index=int, count=int, walker=Walker)
    cdef update(self)
    @cython.locals(index=int, number=int, other=int, line=int)
    cdef void fetch_for_next(self, Walker walker) noexcept
    cdef inline Walker of(self, Walker walker, int number)
    cdef _reserve(self, object count)
    @cython.locals(walker=Walker, index=int, mask=int, bin_count=int, place=int)
    cdef _sort(self)
    cdef int _line(self, double coordinate) noexcept
    @cython.locals(mask=int, left=int, bottom=int, columns=int, rows=int, row=int, first=int)
    cdef int _search(self, int place) noexcept
    @cython.locals(base=int, found=int, first=int, end=int, other=int, index=int)
    cdef void _scan(self, int place, int first_bin, int end_bin) noexcept
