cimport cython

cdef double ON_END, STILL

@cython.final
@cython.no_gc
cdef class Walker(GroundPose):
    cdef readonly RouteState route
    cdef readonly ProgressState progress
    cdef ArrivalState arrival
    cdef readonly AvoidanceState avoidance
    cdef readonly PassageState passage
    cdef readonly PlaceState place
    cdef long long target_number
    cdef double rank, shown_x, shown_y
    cdef double want_x, want_y, vx, vy, drive_x, drive_y, lead_x, lead_y, from_x, from_y, clearing_for
    cdef readonly int index
    cdef int neighbour_count, from_cell
    cdef public bint keeps_to_lanes, any_angle, is_driven
    cdef public Shape shape
    cdef public CellFloor cells

    cpdef void rest(self) noexcept
    cdef void halt(self) noexcept
    cpdef set_goal(self, Goal goal, Range reach)
    cpdef void lead_to(self, double x, double y) noexcept
    cdef bint is_target(self) noexcept
    cdef bint is_queuing(self) noexcept
    cdef bint lacks_slot(self) noexcept
    cdef bint stands(self) noexcept
    cdef bint awaits_others(self) noexcept
    cdef inline bint is_escaping(self) noexcept
    cdef bint is_clearing(self) noexcept
    cdef bint is_standing_fast(self, double now) noexcept
    cdef bint bars(self, Walker other) noexcept
    cdef bint stands_for(self, Walker other) noexcept
    @cython.locals(is_fellow=bint)
    cdef bint squeezes_by(self, Walker other, double now) noexcept
    cdef bint is_hemmed_in(self) except -1
    cdef bint sees(self, Walker other) except -1
    cdef bint is_on_end_of(self, Walker other) noexcept
    cdef bint sits_on_end_of(self, Walker other, double now) noexcept
    cdef bint is_at_home_on_end(self) noexcept
    cdef double to_goal(self) noexcept
    cdef double to_aim(self) noexcept
    cdef inline double swing(self) noexcept
    cdef inline double stopping_distance(self) noexcept
    cdef inline double extra_seconds(self) noexcept
    cpdef double to_place(self) noexcept
    cdef double to_threat(self) except? -1
    cdef bint closes_on_hit_box(self) noexcept
    cdef bint presses_in(self) noexcept
    cdef bint is_in_range(self) noexcept
