cimport cython
from navmesh_grid.kernels.locomotion.free.arrival cimport Arrival
from navmesh_grid.kernels.floors.half_planes cimport HalfPlanes
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours
from navmesh_grid.kernels.locomotion.free.progress cimport Progress
from navmesh_grid.kernels.locomotion.free.steering.steering cimport Steering

cdef double CREEP, SHORTEST_COURSE

@cython.final
cdef class Stepper:
    cdef Clock clock
    cdef SlotAssigner assigner
    cdef Steering steering
    cdef Progress progress
    cdef Homing homing
    cdef Arrival arrival
    cdef Neighbours neighbours
    cdef Contacts contacts
    cdef HalfPlanes limits
    cdef bint avoids
    cdef double seconds, step_end, frame_end

    @cython.locals(walks=bint, free=bint, is_as_steered=bint, alone=bint, is_on_route=bint, is_due=bint)
    cdef move(self, Walker walker)
    @cython.locals(is_free=bint)
    cdef _roll(self, Walker walker, double dx, double dy, bint walks)
    @cython.locals(is_route=bint)
    cdef inline bint _is_on_course(self, Walker walker) noexcept
    cdef _go_straight(self, Walker walker, double dx, double dy, bint ends)
    cpdef bint catch_up(self, Walker walker) except -1
    cdef _reach_aim(self, Walker walker, double moment)
    cdef _pass_aim(self, Walker walker, bint walks)
    @cython.locals(ends=bint, finished=bint, varies=bint, tile=int)
    cdef _walk(self, Walker walker, double seconds, bint alone)
    @cython.locals(whole=bint, is_meant=bint)
    cdef slide(self, Walker walker, double dx, double dy, bint wanted)
