cimport cython
from libc cimport math

cdef double PARALLEL
cdef int CAPACITY

@cython.final
cdef class HalfPlanes:
    cdef int count
    cdef double x, y
    cdef double[::1] normal_x, normal_y, bounds

    cdef void add(self, double normal_x, double normal_y, double bound) noexcept
    cdef bint allows(self, int index, double x, double y) noexcept
    cdef bint all_allow(self, double x, double y) noexcept
    cdef bint solve(self, double wish_x, double wish_y, double longest) noexcept
    cdef bint _slide(self, int index, double wish_x, double wish_y, double longest) noexcept
    @cython.locals(index=int)
    cdef double share_allowed(self, double x, double y) noexcept
