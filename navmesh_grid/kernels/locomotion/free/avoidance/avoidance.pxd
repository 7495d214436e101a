cimport cython
from libc cimport math

cdef double CORE, SQUEEZE, ARMS_LENGTH, DEEP_OVERLAP, FORESIGHT, WARNING, OVERLAP_HASTE, UTMOST
cdef double IMMOVABLE_RANK, INSISTING, HAS_TURN, BY_PRIORITY, IN_WALL, IN_PLAN_RANK, PASSED_ON
cdef double VEER, MOST_VEER, VEER_SECONDS, LEAST_VEER
cdef int LONGEST_CHAIN, HEAP

@cython.final
cdef class Avoidance:
    cdef Clock clock
    cdef Arrival arrival
    cdef Manoeuvres manoeuvres
    cdef Neighbours neighbours
    cdef double seconds, wish_x, wish_y, horizon, strongest
    cdef int overlaps
    cdef bint is_held
    cdef HalfPlanes planes
    cdef Dodge dodge
    cdef unsigned char[::1] firm

    @cython.locals(walker=Walker)
    cdef choose_all(self, list walkers, double seconds)
    @cython.locals(chain=int, has_turn=bint, escapes=bint)
    cdef _announce(self, Walker walker)
    cdef bint _defers(self, Walker walker) noexcept
    @cython.locals(index=int, is_steady=bint, is_wedged=bint)
    cdef _choose(self, Walker walker)
    cdef _keep_right(self, Walker walker)
    cdef void _do_utmost(self, double pace) noexcept
    @cython.locals(index=int, wants=bint, is_target=bint, is_chaser=bint)
    cdef _survey(self, Walker walker)
    cdef void _note_overlap(self, Walker walker, Walker other, double squared, bint wants) noexcept
    cdef _queue_behind(self, Walker walker, Walker other)
    @cython.locals(is_superior=bint, stays=bint, shares=bint, walks_up=bint)
    cdef _avoid(self, Walker walker, Walker other, double apart, bint wants)
    cdef _make_way(self, Walker walker, Walker other, double apart)
    @cython.locals(is_shared=bint)
    cdef bint _outranks(self, Walker other, Walker walker) noexcept
    cdef bint _is_ahead_in_queue(self, Walker walker, Walker other, double dx, double dy) noexcept
    cdef bint _is_behind(self, Walker walker, Walker other, double dx, double dy) noexcept
    cdef void _borrow(self, Walker walker, Walker other, double rank, double urgency) noexcept
    cdef _step_aside(self, Walker walker, Walker other, double apart)
    @cython.locals(swerves=bint, overlaps=bint)
    cdef void _add_plane(
        self, Walker walker, Walker other, double apart, double horizon, double share, bint firm
    ) noexcept
    cdef _add_walls(self, Walker walker)

cdef bint _are_in_front_row(Walker walker, Walker other) noexcept
