cimport cython
from libc cimport math

cdef double LAST_SQUARE, ALONGSIDE
cdef int LEAST_BUCKETS, ROW_SHUFFLE

@cython.final
@cython.no_gc
cdef class Slot:
    cdef readonly double x, y, radius, depth
    cdef double room, reach, walk, priority
    cdef readonly bint is_in_range, is_void, is_abandoned
    cdef bint is_detached
    cdef int look, index
    cdef Slot following

    cdef inline double distance_to(self, double x, double y) noexcept

@cython.final
cdef class Slots:
    cdef readonly list claims
    cdef list buckets
    cdef double x, y, largest, served_at, edited_at
    cdef int fresh_starts
    cdef object __weakref__

    cpdef add(self, Slot slot)
    @cython.locals(other=Slot, near=list)
    cdef remove(self, Slot slot)
    cdef vacate(self, Slot slot)
    @cython.locals(slot=Slot)
    cdef start_afresh(self, double depth)
    cdef follow_edit(self, double now)
    @cython.locals(slot=Slot)
    cdef clear(self)
    @cython.locals(slot=Slot, row=cython.longlong, column=cython.longlong, is_here=bint)
    cpdef gather(self, double x, double y, double reach, list found)
    cdef _link(self, Slot slot)
    cdef inline long long _square(self, double coordinate) noexcept
    cdef inline Py_ssize_t _bucket(self, long long column, long long row) except -1
