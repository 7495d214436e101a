cimport cython
from libc cimport math

cdef double NEARER
cdef int MOST_HOLDERS, MOST_OUTSIDE, FLOATS, SHOVING

@cython.final
cdef class Ring:
    cdef double claimed_at, held_at, covered_at, extent
    cdef int count, holders, departures, evictions
    cdef object __weakref__
    cdef double[::1] places
    @cython.locals(at=int, has_room=bint)
    cdef void claim(self, double x, double y, double radius, double now, bint is_outside) noexcept
    cdef void note_departure(self) noexcept
    cdef void start_afresh(self) noexcept
    cdef bint is_tight(self) noexcept
    cdef bint is_free(
        self, double x, double y, double radius, double squeeze, double away
    ) noexcept
