cimport cython
from libc cimport math

cdef double HALF_TURN, PLANNED_SHARE, LANDING_SHARE, CREEPING, HAIRPIN, TIGHTER, SPARE_ROOM, LEGS_OF_REVERSAL

@cython.final
cdef class Corner:
    cdef double x, y, until, speed, lead, next_x, next_y, costliest, turn_within
    cdef bint has_next

@cython.final
@cython.no_gc
cdef class Handling:
    cdef Corner corner
    cdef readonly double acceleration, turn_speed
    cdef public double vx, vy, heading_x, heading_y
    cdef double grip, withheld_x, withheld_y
    cdef readonly bint is_forward_only
    cdef bint has_turned, is_nudged, is_steered, is_clear

    cdef inline double speed(self) noexcept
    cdef inline double braking(self) noexcept
    cdef inline double stopping_distance(self, double speed) noexcept
    cdef double approach_speed(self, double distance, double end_speed, double seconds) noexcept
    cdef inline double landing_speed(self, double seconds) noexcept
    cdef inline double least_speed(self, double top_speed, double seconds) noexcept
    cdef double turning_speed(self, double cosine, double distance, double swing) noexcept
    cdef double run_for_turn(self, double speed, double cosine) noexcept
    cdef inline double turning_radius(self, double speed) noexcept
    cpdef double seconds_to_turn_back(self, double distance) noexcept
