cimport cython

cdef double SLACK, STILL_TOUCHING, BITE, WALKING_BITE, RIGID_BITE, SHORT, WALKED_IN, MOST_INSIDE
cdef int NEWTON_STEPS

@cython.final
cdef class Range:
    cdef public HitBox driven_box
    cdef readonly int kind
    cdef int revision
    cdef readonly Goal goal
    cdef HitBox own
    cdef Hull hull
    cdef public double farthest, nearest, widest_gap, clearance, path_width
    cdef readonly double distance
    cdef public double tolerance
    cdef double slack, tile, wanted_gap, gap, met_x, met_y
    cdef double lead_x, lead_y, normal_x, normal_y
    cdef public object sees, sees_across
    cdef public BarrierSensor sensor
    cdef public bint is_met, is_rigid, is_on_tiles
    cdef bint has_touched, is_cornered, is_left_behind, was_met, has_turned

    cdef inline bint is_driven(self) noexcept
    cpdef bint is_about_body(self) noexcept
    cpdef bint presses(self) noexcept
    @cython.locals(leads=bint, keeps_pace=bint)
    cdef begin_step(self, double x, double y, bint is_first)
    @cython.locals(is_kept_out=bint)
    cdef bint must_collide(self) noexcept
    cdef double least_gap(self) noexcept
    cdef void choose_gap(self) noexcept
    cpdef measure(self, double x, double y)
    cdef measure_ahead(self, double x, double y)
    cdef double excess(self, double x, double y, double deeper) except? -1
    cdef void point_away(self, double x, double y) noexcept
    cdef double stop_distance(self) noexcept
    cdef bint is_content(self, double x, double y) except -1
    @cython.locals(_=int)
    cdef double share_along(self, double x, double y, double dx, double dy) except? -1
    cpdef bint is_near(self, double x, double y, bint stays) except -1
    @cython.locals(is_stopped=bint, is_over=bint, is_final=bint)
    cdef note_contact(self, double x, double y)
    cdef bint is_too_near(self) noexcept
    cpdef bint is_in_view(self, Floor floor, int node, double x, double y) except -1
    cdef bint is_at_side(self, double x, double y) except -1
    cdef double deepest(self) noexcept
    cpdef tuple look_from(self, double x, double y)
    cdef void note_met(self) noexcept
    cdef bint has_target_moved(self) noexcept
    cdef bint falls_behind(self, double x, double y, bint is_shoved) except -1
    cdef bint keeps_distance(self) noexcept
    @cython.locals(ours=Hull, theirs=Hull)
    cdef double box_gap(self, double x, double y, double scale) noexcept
