cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.free.arrival cimport Arrival
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.avoidance.manoeuvres cimport Manoeuvres
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours
from navmesh_grid.kernels.locomotion.free.walker cimport Walker
from navmesh_grid.kernels.floors.half_planes cimport HalfPlanes
from navmesh_grid.kernels.inlined cimport codes

cdef double CORE, FORESIGHT, WARNING, SQUEEZE, BRUSH, VEER, PASSED_ON, IMMOVABLE_RANK, INSISTING
cdef double HAS_TURN, BY_PRIORITY, IN_WALL, IN_PLAN_RANK, ARMS_LENGTH, DEEP_OVERLAP, MOST_VEER, VEER_SECONDS
cdef double LEAST_VEER, UTMOST, OVERLAP_HASTE
cdef int LONGEST_CHAIN, HEAP

@cython.final
cdef class Avoidance:
    cdef Clock clock
    cdef Arrival arrival
    cdef Manoeuvres manoeuvres
    cdef Neighbours neighbours
    cdef double seconds, wish_x, wish_y
    cdef HalfPlanes planes
    cdef unsigned char[::1] firm

    @cython.locals(walker=Walker)
    cdef choose_all(self, list walkers, double seconds)
    @cython.locals(chain=int, has_turn=bint, escapes=bint)
    cdef void _announce(self, Walker walker) noexcept
    @cython.locals(bodies=int, index=int, steady=bint)
    cdef _choose(self, Walker walker)
    @cython.locals(index=int, counts=bint)
    cdef _keep_right(self, Walker walker)
    @cython.locals(index=int)
    cdef void _do_utmost(self, Walker walker, double pace) noexcept
    @cython.locals(
        overlaps=int, index=int, target_number=cython.longlong, wants=bint, superior=bint, ahead=bint, moves=bint,
        follows=bint, is_held=bint, walks_up=bint,
    )
    cdef _survey(self, Walker walker)
    @cython.locals(shared=bint)
    cdef bint _outranks(self, Walker other, Walker walker) noexcept
    cdef bint _is_ahead_in_queue(self, Walker walker, Walker other, double dx, double dy) noexcept
    cdef bint _is_behind(self, Walker walker, Walker other, double dx, double dy) noexcept
    @cython.locals(is_news=bint)
    cdef bint _waits_for(self, Walker walker, Walker other) except -1
    cdef void _borrow(self, Walker walker, Walker other, double urgency) noexcept
    cdef _give_way(self, Walker walker, Walker other, double dx, double dy, double apart)
    @cython.locals(swerves=bint, overlaps=bint)
    cdef void _add_plane(
        self, Walker walker, Walker other, double dx, double dy, double apart, double horizon,
        double share, bint firm,
    ) noexcept
    @cython.locals(index=int)
    cdef _add_walls(self, Walker walker)
    @cython.locals(behind=bint)
    cdef bint _defers(self, Walker walker) noexcept
    cdef double _rank_over(self, Walker other, Walker walker) noexcept
