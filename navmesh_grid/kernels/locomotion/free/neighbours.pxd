cimport cython
from libc cimport math

cdef double LAST_LINE, RANGE, LONGEST_RANGE
cdef int MOST_NEIGHBOURS, MAP_SHIFT, CACHED, PLACE_BYTES, WALKER_BYTES, PREFETCH_AHEAD, CROWDED

@cython.final
cdef class Neighbours:
    cdef list walkers
    cdef bint is_outdated
    cdef int capacity, shift
    cdef double largest, total, scale
    cdef int[::1] indexes, bins, counts, near, maps, starts, noticed
    cdef long long[::1] groups
    cdef double[::1] x, y, radius, sights, gaps

    @cython.locals(place=int, walker=Walker)
    cdef find(self)
    cdef refresh(self)
    @cython.locals(index=int, number=int)
    cdef prefetch(self, Walker walker, int size)
    cdef inline Walker of(self, Walker walker, int number)
    cdef _reserve(self, object count)
    @cython.locals(index=int, mask=int, bin_count=int, place=int, count=int, row=int, walker=Walker)
    cdef _sort(self)
    cdef int _line(self, double coordinate) noexcept
    cdef int _search(self, int place) noexcept
    @cython.locals(meets=bint)
    cdef inline int _scan(self, int place, int first_bin, int end_bin, int count) noexcept
    cdef inline int _keep_nearest(self, int place, int count) noexcept
