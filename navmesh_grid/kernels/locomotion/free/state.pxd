cimport cython

cdef double EVICTION_MEMORY

@cython.final
@cython.no_gc
cdef class RouteState:
    cdef readonly double aim_x, aim_y, end_x, end_y
    cdef double beyond, deflected_at, review_at, seen_x, seen_y
    cdef int aim_kind, escapes
    cdef bint is_strict, on_track, may_overlap_wall
    cdef readonly tuple points, hops
    cdef tuple segment_costs
    cdef object seen_field

    cdef void set_home(self, double x, double y, double deflected_at) noexcept
    cdef forget_goal(self)
    cdef void note_deflection(self, double now) noexcept
    cdef void leave_track(self) noexcept
    cdef void doubt_walls(self) noexcept
    cdef void note_edit(self) noexcept
    cdef void review_soon(self) noexcept
    cdef void finish_at_aim(self) noexcept

@cython.final
cdef class AvoidanceState:
    cdef double borrowed, choice_x, choice_y, veer
    cdef int chain, borrowed_chain, tangled
    cdef bint is_spreading, is_backing
    cdef public HitBox spared, own

    cdef void stop_spreading(self) noexcept

@cython.final
cdef class PassageState:
    cdef public bint takes_turns
    cdef int way_out
    cdef double precedence

    cdef void leave(self) noexcept

@cython.final
cdef class ProgressState:
    cdef readonly double gained_at
    cdef double held_up, insist_until, best, mark_x, mark_y, stalled_at
    cdef double detour_at, evicted_at
    cdef bint is_stalled, is_contested

    cdef void set_off(self, double x, double y, double moment) noexcept
    cdef void measure_from(self, double remaining) noexcept
    cdef void note_gain(self, double now) noexcept
    cdef void insist(self, double until) noexcept
    cdef void forget_resistance(self) noexcept
    cdef void relax(self) noexcept
    cdef void start_afresh(self, double now) noexcept
    cdef void note_eviction(self, double now) noexcept
    cdef bint was_evicted(self, double now) noexcept

@cython.final
cdef class ArrivalState:
    cdef int company
    cdef bint is_settled, is_displaced, is_crossed

    cdef void unsettle(self) noexcept
    cdef void displace(self) noexcept
    cdef void rest(self) noexcept
    cdef void forget_company(self) noexcept

@cython.final
@cython.no_gc
cdef class PlaceState:
    cdef readonly Slot slot
    cdef Slots slots
    cdef readonly bint is_set, is_retreating, holds_back
    cdef bint is_backed, has_joined, is_excused, is_swapped
    cdef readonly double x, y
    cdef double looked_at, chose_at, retreated_at
    cdef readonly int failures
    cdef int fresh_starts

    cdef void note_eviction(self, bint was_at_peace) noexcept
    cdef void move_to(self, double x, double y) noexcept
    cdef leave(self)
