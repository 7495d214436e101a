cimport cython
from libc cimport math
from navmesh_grid.kernels.floor cimport Floor
from navmesh_grid.kernels.neighbours cimport Neighbours
from navmesh_grid.kernels.planes cimport Planes
from navmesh_grid.kernels.walkers cimport Goal, Walkers

cdef double CORE, FORESIGHT, WARNING, SQUEEZE, BRUSH, VEER, INERTIA, PASSED_ON
cdef int LONGEST_CHAIN, FIXED, RESTING, WALKING, TANGLED, TOUCHING, BY_SITTER, WITH_PARTY, BY_BODY

@cython.final
cdef class Avoidance:
    cdef Walkers walkers
    cdef Neighbours neighbours
    cdef double core, seconds, wish_x, wish_y
    cdef Planes planes
    cdef double[::1] borrowed, veer, choice_x, choice_y, rank, vx, vy
    cdef unsigned char[::1] hands, chain, tangled, company, cornered, firm

    cdef _reserve(self)
    @cython.locals(slot=int)
    cdef choose_all(self, double seconds)
    @cython.locals(landing=bint, recent=bint, floor=Floor)
    cdef void _ease(self, int slot, double before_x, double before_y) noexcept
    @cython.locals(hands=int, has_turn=bint)
    cdef void _announce(self, int place, int slot) noexcept
    @cython.locals(bodies=int, index=int, steady=bint)
    cdef void _choose(self, int place, int slot) noexcept
    @cython.locals(index=int)
    cdef void _keep_right(self, int place, int slot) noexcept
    @cython.locals(index=int)
    cdef void _do_utmost(self, int slot, double pace) noexcept
    @cython.locals(
        index=int, quarry=int, base=int, wants=bint, superior=bint, ahead=bint, moves=bint,
        follows=bint,
    )
    cdef void _survey(self, int place, int slot) noexcept
    @cython.locals(shared=bint)
    cdef bint _outranks(self, int other, int theirs, int place, int slot) noexcept
    cdef bint _is_ahead_in_queue(self, int slot, int theirs, double dx, double dy) noexcept
    cdef bint _is_behind(self, int slot, int theirs, double dx, double dy) noexcept
    @cython.locals(goal=Goal, rival=Goal, floor=Floor, fixed=bint)
    cdef void _meet(self, int slot, int theirs, double dx, double dy) noexcept
    @cython.locals(index=int)
    cdef void _untangle(self, int place, int slot) noexcept
    cdef void _borrow(self, int slot, int other, double urgency) noexcept
    @cython.locals(floor=Floor)
    cdef void _give_way(self, int slot, int other, double dx, double dy, double apart) noexcept
    @cython.locals(swerves=bint, overlaps=bint)
    cdef void _add_plane(
        self, int place, int other, double dx, double dy, double apart, double horizon,
        double share, bint firm,
    ) noexcept
    @cython.locals(floor=Floor, index=int)
    cdef void _add_walls(self, int slot) noexcept
