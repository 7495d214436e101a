cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.ring cimport Ring

cdef double SLACK, TOUCH, PACKING, TIGHT_PACKING, LOOSE_TOUCH, COVERED, OUTSKIRTS
cdef double OUTSKIRTS_OF_ZONE, LOST_AT_CORNER

@cython.final
cdef class Arrival:
    cdef Clock clock
    cdef Neighbours neighbours
    cdef bint avoids

    @cython.locals(covered=bint, solid=bint)
    cdef double range_of(self, Walker walker) noexcept
    cdef double short_of_end(self, Walker walker) noexcept
    cdef bint is_in_range(self, Walker walker, double slack) except -1
    cdef bint is_in_zone(self, Walker walker, double slack) noexcept
    cdef bint stops_in_zone(self, Walker walker) except -1
    cdef double share_to_zone(self, Walker walker, double dx, double dy) noexcept
    cdef bint _zone_has_room(self, Walker walker) except -1
    @cython.locals(is_jostled=bint)
    cdef bint is_near_enough(self, Walker walker) except -1
    @cython.locals(is_cornered=bint)
    cdef bint may_give_up(self, Walker walker) except -1
    cpdef arrive(self, Walker walker, double moment)
    cdef assume(self, Walker walker)
    cdef _settle(self, Walker walker)
    @cython.locals(walker=Walker, has_left=bint, ring=Ring)
    cdef bint watch_all(self, list walkers) except -1
    cdef _watch(self, Walker walker)
    cdef bint _is_in_group(self, Walker walker, bint joining) except -1
    @cython.locals(index=int, same=bint)
    cdef bint _has_company(self, Walker walker) except -1
    cdef bint is_home_taken(self, Walker walker) except -1
    cdef bint _is_by_end(self, Walker walker, double radii) noexcept
    cdef bint _is_deeper(self, Walker other, Walker walker) noexcept
    @cython.locals(is_still=bint)
    cdef bint _holds_place(self, Walker walker, double slack) except -1
    @cython.locals(shares_goal=bint, is_firm=bint)
    cdef meet(self, Walker walker, Walker other)
    @cython.locals(nearer=bint)
    cdef bint _is_before(self, Walker other, Walker walker) noexcept
    @cython.locals(index=int, near=bint)
    cdef bint touches_immovable(self, Walker walker) except -1
