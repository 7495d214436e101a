cimport cython
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.arrival cimport Arrival

cdef double PEACE, SWEPT

@cython.final
cdef class Homing:
    cdef Clock clock
    cdef Aiming aiming
    cdef Arrival arrival
    cdef Progress progress

    @cython.locals(is_content=bint, is_near=bint)
    cdef bint is_returning(self, Walker walker) except -1
    @cython.locals(is_home=bint, is_at_point=bint)
    cdef after_step(self, Walker walker, double seconds)
    cdef bint _is_swept_along(self, Walker walker) noexcept
    @cython.locals(is_away=bint)
    cdef _give_up(self, Walker walker)
    cdef _leave_walls(self, Walker walker)
