cimport cython
from navmesh_grid.kernels.locomotion.ring cimport Ring
from navmesh_grid.kernels.search.descent cimport Descent

@cython.final
cdef class Goal:
    cdef public double zone, zone_x, zone_y
    cdef Goal host
    cdef public double x, y, near_x, near_y, target_radius, area, safe, hopeless
    cdef public Ring ring
    cdef int count
    cdef public long long target_number
    cdef public bint moving, visible_from_edge, is_exact
    cdef readonly bint fleeing
    cdef readonly object field
    cdef Descent descent
    cdef inline int following(self, int cell) noexcept nogil
    cdef inline double cost_from(self, int cell) noexcept nogil
    cdef Goal pool(self)
    cdef share_with(self, Goal other)
