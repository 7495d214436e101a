from libc cimport math

cdef double length_of(double dx, double dy) noexcept
cdef double nearest_share(double x, double y, double dx, double dy) noexcept
cdef double distance_to_line(
    double x, double y, double a_x, double a_y, double b_x, double b_y
) noexcept
cpdef bint crosses_ray(double x, double y, double a_x, double a_y, double b_x, double b_y) noexcept
