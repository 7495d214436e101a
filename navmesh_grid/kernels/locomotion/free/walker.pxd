cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.goal cimport Goal
from navmesh_grid.kernels.locomotion.pose cimport Pose
from navmesh_grid.kernels.floors.cell_floor cimport CellFloor
from navmesh_grid.kernels.floors.floor cimport Floor, SpeedMap
from navmesh_grid.kernels.floors.shape cimport Shape
from navmesh_grid.kernels.inlined cimport codes

cdef double ON_END, STILL, AGAIN

@cython.final
cdef class KeepOutBox:
    cdef Pose body
    cdef double dx, dy, half_x, half_y

@cython.final
@cython.no_gc
cdef class Walker(Pose):
    # What neighbours read comes first, so that it shares few cache lines.
    cdef readonly unsigned char mode, settled, queuing, waiting, company
    cdef unsigned char aim_kind, on_track, caught, alarmed, displaced, spreading, circling
    cdef unsigned char chain, borrowed_chain, tangled, cornered, in_range, closes_in, strict, may_overlap_wall
    cdef public double speed
    cdef readonly Floor floor
    cdef public Shape shape
    cdef readonly int passage, index
    cdef int neighbours
    cdef public bint boxy
    cdef readonly long long target_number
    cdef readonly Goal goal
    cdef public double priority
    cdef double rank, shown_x, shown_y, want_x, want_y
    cdef readonly double vx, vy, progress_at
    cdef double patient_at
    # Then what each step reads.
    cdef readonly double aim_x, aim_y, held_up
    cdef double beyond, check_at, jostled_at, insist_until, borrowed, choice_x, choice_y, veer
    cdef double clearing, from_x, from_y, seen_x, seen_y
    cdef public double stop_distance
    cdef int from_cell
    cdef public bint axial, terrain_speed, driven
    cdef unsigned char contested, backs, sighted, in_zone, presses, crossed, shut_out, meets_pack
    cdef bint braced
    cdef public KeepOutBox keep_out
    cdef readonly tuple route
    cdef object field
    # Then the rest.
    cdef readonly double end_x, end_y, lead_x, lead_y
    cdef int escapes, departures, most_places, sense, bound_for
    cdef public bint takes_turns, any_angle, keeps_home
    cdef bint counted
    cdef double mark_x, mark_y, best, hindered_at, alarm_at, wonders_at
    cdef double tie_break, tie_break_until, precedence, behind_at, counts_at, scouts_at, retry_at, evicted_at
    cdef public CellFloor cells
    cdef public SpeedMap speed_map
    cdef readonly tuple hops
    cdef tuple costs

    cpdef void rest(self) noexcept
    cpdef set_goal(self, Goal goal)
    cpdef settle(self)
    cdef void unsettle(self) noexcept
    @cython.locals(change=int)
    cdef count_in(self, bint counted)
    cdef void evict(self, double now) noexcept
    @cython.locals(walks=bint)
    cdef bint is_clearing(self) noexcept
    cdef bint bars(self, Walker other) noexcept
    cdef inline bint is_on_floor(self) noexcept
    cdef inline bint stands(self) noexcept
    cdef bint is_standing_fast(self, double now) noexcept
    cdef bint was_evicted(self, double now) noexcept
    cpdef bint is_walking(self) noexcept
    cdef bint has_goal_of(self, Walker other) noexcept
    cpdef bint is_on_end_of(self, Walker other) noexcept
    cdef bint sits_on_end_of(self, Walker other, double now) noexcept
    cdef bint is_at_home_on_end(self) noexcept
    cpdef void lead_to(self, double x, double y) noexcept
    cdef double to_goal(self) noexcept
    cdef double to_aim(self) noexcept
    cpdef double remaining(self) noexcept
