cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours

cdef double SPARED_BY

@cython.final
cdef class Contacts:
    cdef Steering steering
    cdef Clock clock
    cdef Neighbours neighbours
    cdef HalfPlanes limits
    cdef bint avoids

    @cython.locals(escapes=bint)
    cdef limit_move(self, Walker walker, double dx, double dy, double seconds)
    cdef _list_neighbours(self, Walker walker, double reach, double seconds)
    cdef inline void keep_from(self, Walker walker, Walker other, double reach) noexcept
    cdef int spare_player(self, Walker walker, double reach) except -1
    cdef _keep_off_hit_box(self, Walker walker, Walker other, double reach)
    @cython.locals(is_solid=bint, may_coast=bint)
    cdef keep_out_of_target(self, Walker walker, double step, double seconds)

cdef inline double _coasting(Walker walker, double normal_x, double normal_y, double seconds) noexcept
