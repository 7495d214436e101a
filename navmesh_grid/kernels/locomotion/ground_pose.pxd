cimport cython

@cython.final
cdef class KeepOutBox:
    cdef Pose body
    cdef double dx, dy, half_x, half_y

@cython.no_gc
cdef class GroundPose(Pose):
    cdef readonly int mode
    cdef readonly Floor floor
    cdef readonly Goal goal
    cdef public SpeedMap speed_map
    cdef public KeepOutBox keep_out
    cdef public double speed, priority
    cdef public bint terrain_speed, keeps_home

    cpdef bint gathers_with(self, GroundPose other) except -1
    @cython.final
    cdef bint has_goal_of(self, GroundPose other) noexcept
    @cython.final
    cdef bint is_on_floor(self) noexcept
