cimport cython

@cython.final
cdef class Goal:
    cdef public double x, y, near_x, near_y, asked_x, asked_y, berth, hopeless
    cdef public HitBox body, cover
    cdef public Slots slots
    cdef public int node, target_size
    cdef public object shown_field, corners
    cdef public long long target_number
    cdef public bint moving, visible_from_edge, is_in_wall, is_exact, is_body, has_many_ends
    cdef readonly bint fleeing
    cdef readonly object field, lengths
    cdef Descent descent
    cpdef int following(self, int cell) noexcept
    cpdef list nodes_until(self, int cell, dict stops)
    cpdef double cost_from(self, int cell) noexcept
