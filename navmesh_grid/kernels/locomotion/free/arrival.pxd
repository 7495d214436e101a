cimport cython
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours

cdef double TOUCH, LOOSE_TOUCH, COVERS, OVERHANGS, FORGIVEN_AFTER, WAITS_BEHIND

@cython.final
cdef class Arrival:
    cdef Clock clock
    cdef Steering steering
    cdef Neighbours neighbours
    cdef list doubtful
    cdef bint avoids

    @cython.locals(is_seen=bint)
    cdef double share_to_range(self, Walker walker, double dx, double dy) except? -1
    cdef bint is_in_range(self, Walker walker, bint stays) except -1
    @cython.locals(is_closing=bint, seeks_side=bint)
    cdef after_step(self, Walker walker, double moment)
    cdef _report_in_range(self, Walker walker)
    cdef bint _may_stop(self, Walker walker) except -1
    cdef bint _is_near_enough(self, Walker walker) except -1
    @cython.locals(is_cornered=bint, is_safe=bint)
    cdef bint may_give_up(self, Walker walker) except -1
    @cython.locals(is_at_end=bint, is_alone=bint)
    cdef bint is_kept_off_by_corners(self, Walker walker) except -1
    @cython.locals(is_at_point=bint)
    cpdef arrive(self, Walker walker, double moment)
    cdef assume(self, Walker walker)
    @cython.locals(is_due=bint, walker=Walker, has_left=bint)
    cdef bint watch_all(self, list walkers, bint is_last_step) except -1
    @cython.locals(walker=Walker, doubtful=list, has_turned=bint, stays=bint)
    cpdef watch_written(self)
    @cython.locals(is_still=bint)
    cdef _watch_range(self, Walker walker)
    @cython.locals(is_waiting=bint, is_for_point=bint)
    cdef bint _has_no_place_to_regain(self, Walker walker) except -1
    @cython.locals(is_pushed=bint)
    cdef _watch_fleer(self, Walker walker)
    @cython.locals(is_pushed=bint)
    cdef _displace(self, Walker walker)
    @cython.locals(shares_goal=bint, is_firm=bint, company=int)
    cdef meet(self, Walker walker, Walker other)
    cdef bint _sits(self, Walker other, Walker walker) except -1
    @cython.locals(index=int, near=bint)
    cdef bint touches_immovable(self, Walker walker) except -1
    @cython.locals(index=int)
    cdef bint is_home_taken(self, Walker walker) except -1
    cdef bint may_stay_off_home(self, Walker walker) noexcept
    cdef bint _is_by_end(self, Walker walker, double radii) noexcept
    @cython.locals(index=int)
    cdef bint _is_in_middle(self, Walker walker) except -1
    @cython.locals(is_counted=bint, is_inside=bint)
    cdef bint is_at_point(self, Walker walker) except -1
    @cython.locals(index=int)
    cdef bint _is_beside_sitter(self, Walker walker) except -1
    @cython.locals(index=int, is_new=bint, stays=bint)
    cdef Walker backer_of(self, Walker walker, double depth)

cdef bint _is_within(Walker walker, Walker other, double share) noexcept
