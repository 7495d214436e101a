cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.goal cimport Goal
from navmesh_grid.kernels.crowd.pose cimport Pose
from navmesh_grid.kernels.crowd.wall_collider cimport WallCollider
from navmesh_grid.kernels.inlined cimport codes

cdef double INF

@cython.final
@cython.no_gc
cdef class Walker(Pose):
    # What neighbours read comes first, so that it shares few cache lines.
    cdef public bint boxy, axial, takes_turns, terrain_speed, any_angle, driven
    cdef unsigned char mode, aim_kind, on_track, settled, caught, alarms, queuing
    cdef unsigned char chain, borrowed_chain, tangled, company, cornered
    cdef int passage, index, neighbours
    cdef long long quarry
    cdef Goal goal
    cdef double rank, shown_x, shown_y, want_x, want_y, vx, vy, progress_at, patient_at
    cdef double aim_x, aim_y, beyond, check_at, mark_x, mark_y, jostled_at, held_up, insist_until
    cdef double luck, luck_until, precedence, borrowed, choice_x, choice_y, veer
    cdef public double speed, clearance, stop_distance
    cdef WallCollider walls
    cdef tuple route, hops
    cdef object field

    cpdef void rest(self) noexcept
    cpdef void set_goal(self, Goal goal) noexcept
    cpdef void settle(self) noexcept
    cdef void unsettle(self) noexcept
    cpdef bint is_walking(self) noexcept
    cdef double to_aim(self) noexcept
    cdef double remaining(self) noexcept
