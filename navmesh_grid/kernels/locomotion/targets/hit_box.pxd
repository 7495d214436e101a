cimport cython
from libc cimport math

cdef double LONGEST_PARTING, EXACT_PARTING, ENGINE_ROUNDING, STEADY
cdef int PROBE_FRAMES

@cython.final
cdef class HitBox:
    cdef readonly double x, y, extent
    cdef public double anchor_x, anchor_y, blur
    cdef double seen_x, seen_y, seen_at, last_x, last_y, lead_x, lead_y, heading_x, heading_y, step
    cdef readonly list hulls
    cdef readonly Hull bounds
    cdef Hull nearest
    cdef readonly int revision
    cdef int since_contact
    cdef bint is_exact, is_wanted, is_steady
    cdef public bint is_solid

    @cython.locals(hull=Hull)
    cpdef reshape(self, list hulls, Hull bounds, bint is_exact)
    @cython.locals(has_moved=bint)
    cpdef void follow(self, double x, double y, double now) noexcept
    cdef void expect(self, double dx, double dy) noexcept
    cpdef void move_to(self, double x, double y) noexcept
    cdef void note_contact(self) noexcept
    cdef bint must_be_spared(self) noexcept
    cdef bint _may_have_been_parted(self) noexcept
    @cython.locals(hull=Hull)
    cpdef double gap_to(self, Hull other, double x, double y) except? -1
    @cython.locals(hull=Hull)
    cpdef double distance_to(self, double x, double y) except? -1
