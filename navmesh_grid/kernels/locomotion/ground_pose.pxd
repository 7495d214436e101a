cimport cython

cdef double THROUGH_CELL

@cython.no_gc
cdef class GroundPose(Pose):
    cdef readonly int mode
    cdef public int size
    cdef readonly Floor floor
    cdef readonly Goal goal
    cdef readonly Range range
    cdef public HitBox pursued
    cdef readonly BarrierSensor sensor
    cdef public SpeedMap speed_map
    cdef public double speed, full_speed, bulk, priority, home_x, home_y
    cdef public bint terrain_speed, keeps_home, is_rigid

    cpdef double remaining(self) except? -1
    @cython.final
    cdef bint has_target(self) noexcept
    cpdef bint pursues(self) except -1
    @cython.final
    cdef bint needs_sight(self) noexcept
    @cython.final
    cdef inline bint is_tank(self) noexcept
    cpdef bint may_face_target(self) except -1
    @cython.final
    cdef face_target(self)
    @cython.final
    @cython.locals(is_free=bint)
    cdef bint may_shove(self, GroundPose other) noexcept
    cdef bint has_zone(self) noexcept
    cpdef bint stops_short_of(self, GroundPose other) except -1
    cpdef bint gathers_with(self, GroundPose other) except -1
    @cython.final
    cdef bint has_point_of(self, GroundPose other) noexcept
    @cython.final
    cdef bint has_goal_of(self, GroundPose other) noexcept
    cpdef set_sensor(self, BarrierSensor sensor)
    @cython.final
    cdef bint waits_to_land(self, int node) except -1
    @cython.final
    cdef bint queues_at_barrier(self, GroundPose other) except -1
    cdef bint will_pass(self, double x, double y, double reach) except -1
    @cython.final
    cdef bint is_on_floor(self) noexcept

@cython.locals(pose=GroundPose, numbers=list)
cpdef list within_reach_of_threat(dict poses)
