cimport cython
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours
from navmesh_grid.kernels.locomotion.free.steering.steering cimport Steering

cdef double CLAIMS_WITHIN, HEADWAY, DRIFT, NEARLY_ON, TRIES_FOR, SETTLES_IN, QUIET, SERVED_FOR, SIMILAR, TRIES_PER_SECOND, TRIES_AT_ONCE
cdef int WIDE_TRIES, LAST_TRY, MOST_TRIES

@cython.final
cdef class SlotAssigner:
    cdef Clock clock
    cdef Arrival arrival
    cdef Steering steering
    cdef SlotFinder finder
    cdef Neighbours neighbours
    cdef bint avoids

    @cython.locals(slot=Slot)
    cdef bint _takes_opening(self, Walker walker) except -1
    @cython.locals(slots=Slots)
    cdef bint _looks_now(self, Walker walker, int look) except -1
    cdef bint _has_tried_enough(self, Walker walker) noexcept
    @cython.locals(is_touching=bint)
    cdef bint _is_barred(self, Walker walker) except -1
    @cython.locals(depth=double)
    cdef bint _is_behind_pack(self, Walker walker) except -1
    cdef void begin_step(self, double seconds) noexcept
    @cython.locals(is_there=bint, has_stayed=bint, is_behind=bint)
    cdef tend(self, Walker walker)
    @cython.locals(walk=double, is_jostled=bint, is_near=bint, has_turned=bint)
    cdef bint _is_on_slot(self, Walker walker) except -1
    @cython.locals(is_worn_out=bint)
    cdef review(self, Walker walker)
    cdef bint goes_on_at_end(self, Walker walker) except -1
    cdef drop(self, Walker walker, bint steps_off)
    @cython.locals(is_far=bint)
    cpdef give_up(self, Walker walker)
    @cython.locals(is_in_range=bint)
    cdef bint _gives_up(self, Walker walker) except -1
    cdef bint _has_target_left(self, Walker walker) noexcept
    @cython.locals(had_slot=bint)
    cdef _replace(self, Walker walker)
    cdef bint _may_claim(self, Walker walker) except -1
    @cython.locals(index=int, has_company=bint, is_fellow=bint, is_there=bint)
    cdef bint _is_near_pack(self, Walker walker) except -1
    @cython.locals(index=int, is_fellow=bint)
    cdef _share_slots(self, Walker walker)
    cdef Slots _slots_of(self, Walker walker)
    cdef bint _looks(self, Walker walker, int look) except -1
    cdef bint _finds_slot(self, Walker walker, int look) except -1
    cdef _claim_here(self, Walker walker)
    @cython.locals(slot=Slot, near=list, is_beaten=bint)
    cdef _claim(self, Walker walker, Slot claim)
    cdef _hold(self, Walker walker, Slot slot)
    cdef _set_off(self, Walker walker)
    @cython.locals(is_in_range=bint)
    cdef _stop_on_slot(self, Walker walker)
    @cython.locals(has_turned_away=bint, is_apart=bint)
    cdef bint _has_yet_to_touch(self, Walker walker) except -1
    cdef _review_wait(self, Walker walker)
    @cython.locals(index=int)
    cdef bint _waits_behind_another(self, Walker walker) except -1
    @cython.locals(index=int, best=Walker)
    cdef _swap(self, Walker walker)
    @cython.locals(stays=bint, we_are_in=int, they_are_in=int)
    cdef bint _may_swap(self, Walker walker, Walker other) except -1
    @cython.locals(is_shifted=bint)
    cdef bint _may_take(self, Walker walker, Slot slot) except -1
    cdef _take_over(self, Walker walker, Slot slot)
    cdef inline bint _avoids_others(self, Walker walker) noexcept
