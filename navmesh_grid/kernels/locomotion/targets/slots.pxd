cimport cython
from libc cimport math

cdef double LAST_SQUARE, LEAST_PACKING, ALONGSIDE
cdef int LEAST_BUCKETS, ROW_SHUFFLE

@cython.final
@cython.no_gc
cdef class Slot:
    cdef readonly double x, y, radius, depth
    cdef double room, spacing, reach, walk, least_walk, neared_at, priority
    cdef readonly bint is_in_range, is_void, is_abandoned
    cdef bint is_detached, is_in_view
    cdef int look, index
    cdef long long groups
    cdef Slot following

    cdef void restart(self, double now) noexcept
    cdef inline double distance_to(self, double x, double y) noexcept

@cython.final
cdef class Slots:
    cdef readonly list claims
    cdef list buckets
    cdef double x, y, asked_x, asked_y, largest, busy_at, served_at, stirred_at, edited_at, packed, area, counted_at
    cdef bint is_manned, is_group
    cdef int fresh_starts, stirred_by, counted
    cdef object __weakref__

    cpdef add(self, Slot slot)
    @cython.locals(other=Slot, near=list)
    cdef remove(self, Slot slot, int look)
    cdef vacate(self, Slot slot)
    @cython.locals(slot=Slot)
    cdef start_afresh(self, double depth)
    cdef void count_in(self, Slot slot, double x, double y, double now, bint has_stayed) noexcept
    cdef bint is_packed_at(self, double x, double y) noexcept
    cdef follow_edit(self, double now)
    @cython.locals(slot=Slot)
    cdef clear(self)
    @cython.locals(slot=Slot, row=cython.longlong, column=cython.longlong, is_here=bint)
    cpdef gather(self, double x, double y, double reach, long long groups, list found)
    cdef _link(self, Slot slot)
    cdef inline long long _square(self, double coordinate) noexcept
    cdef inline Py_ssize_t _bucket(self, long long column, long long row) except -1
