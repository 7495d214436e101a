cimport cython

@cython.final
cdef class Goal:
    cdef public double zone, zone_x, zone_y
    cdef Goal host
    cdef public double x, y, near_x, near_y, target_radius, area, safe, berth, hopeless
    cdef public Ring ring
    cdef int count
    cdef public int node
    cdef public object shown_field
    cdef public long long target_number
    cdef public bint moving, visible_from_edge, is_exact
    cdef readonly bint fleeing
    cdef readonly object field, lengths
    cdef Descent descent
    cpdef int following(self, int cell) noexcept
    cpdef double cost_from(self, int cell) noexcept
    cdef Goal pool(self)
    cdef count_arrival(self, double radius, int change)
    cdef share_with(self, Goal other)
