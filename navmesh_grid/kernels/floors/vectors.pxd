from libc cimport math

cdef double length_of(double dx, double dy) noexcept
cdef double nearest_share(double x, double y, double dx, double dy) noexcept
