cimport cython
from libc cimport math
from navmesh_grid.kernels.walkers cimport Walkers

cdef int MOST, CROWDED, EMPTY
cdef double RANGE

@cython.final
cdef class Neighbours:
    cdef Walkers walkers
    cdef int capacity, count, shift, most
    cdef double largest, scale
    cdef int[::1] slots, near, places, found, starts
    cdef double[::1] x, y, radius, nearness

    cdef reserve(self)
    @cython.locals(place=int)
    cdef void update(self) noexcept
    @cython.locals(slot=int, index=int, mask=int, bin_count=int, place=int)
    cdef void _sort(self) noexcept
    cdef int _line(self, double coordinate) noexcept
    @cython.locals(mask=int, left=int, bottom=int, columns=int, rows=int, row=int, first=int)
    cdef void _search(self, int place) noexcept
    @cython.locals(base=int, found=int, first=int, end=int, other=int, index=int)
    cdef void _scan(self, int place, int first_bin, int end_bin) noexcept
