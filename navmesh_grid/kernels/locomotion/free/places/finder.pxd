cimport cython
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours
from navmesh_grid.kernels.locomotion.free.steering.aiming cimport Aiming

cdef double SPACED, SNUG, SQUEEZED, LEEWAY, TURN_COSINE, TURN_SINE
cdef double WALK_WEIGHT, NOT_IN_RANGE, AT_CORNER, BAD_PLACE, HIDDEN, GLANCE, TRIES_PER_LOOK
cdef int BEARINGS, PROJECTIONS, DOORWAY_STEPS

cdef double _spacing_of(Walker walker) except -1

@cython.final
cdef class SlotFinder:
    cdef Clock clock
    cdef Arrival arrival
    cdef Neighbours neighbours
    cdef Aiming aiming
    cdef list near, fixtures
    cdef Slot best
    cdef double tries, least, x, y, tile, reach
    cdef bint avoids, is_local, is_in_file

    @cython.locals(parent=Slot, parents=list, enough=double, is_beside=bint)
    cdef Slot find(self, Walker walker, Slots slots, int look)
    @cython.locals(slot=Slot)
    cdef Slot slot_at(self, Walker walker, Slots slots, double x, double y)
    @cython.locals(is_here=bint, is_close=bint)
    cdef bint is_in_range_at(self, Walker walker, double x, double y) except -1
    cdef bint must_yield(self, Slot slot, Slot claim) noexcept
    cdef bint overlap(self, Slot slot, Slot claim) noexcept
    @cython.locals(index=int, other=Walker)
    cdef _begin(self, Walker walker, Slots slots)
    @cython.locals(stays=bint)
    cdef _note_fixture(self, Walker walker, Slots slots, Walker other)
    cdef _try_straight_on(self, Walker walker, Slots slots)
    cdef _try_alone(self, Walker walker, Slots slots, double x, double y)
    @cython.locals(_=int)
    cdef _project(self, Walker walker, double x, double y, bint always)
    @cython.locals(is_enclosed=bint)
    cdef bint _is_promising(self, Walker walker, Slot parent) noexcept
    @cython.locals(_=int, may_be_in_range=bint, has_room=bint)
    cdef _try_beside(self, Walker walker, Slots slots, Slot parent)
    @cython.locals(slot=Slot)
    cdef bint _is_taken(self, Walker walker, double x, double y) except -1
    @cython.locals(_=int)
    cdef _try_along_edge(self, Walker walker, Slots slots, Slot parent, double sense)
    @cython.locals(_=int, count=int)
    cdef _try_out_of_doorway(self, Walker walker, Slots slots, Slot bad)
    @cython.locals(is_here=bint, is_allowed=bint)
    cdef _try(self, Walker walker, Slots slots, double x, double y, Slot parent)
    cdef bint is_in_the_way(self, Walker walker, double x, double y) except -1
    cdef bint is_too_near(self, Walker walker, double x, double y) except -1
    @cython.locals(slot=Slot, other=Walker)
    cdef bint _is_free(self, Walker walker, Slot claim, bint is_here) except -1
    @cython.locals(side=int)
    cdef bint _is_beyond_middle(self, Walker walker, Slots slots, double x, double y) except -1
    cdef double depth_at(self, Walker walker, Slots slots, double x, double y) except? -1
    cdef bint sees_goal(self, Walker walker, Slots slots, double x, double y) except -1
    cdef double _cost(self, Walker walker, Slot slot) noexcept
    cdef double _penalty(self, Walker walker, Slot slot) except? -1
    cdef bint _is_bad(self, Walker walker, Slot slot) except -1
