cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.avoidance cimport Avoidance
from navmesh_grid.kernels.crowd.clock cimport Clock
from navmesh_grid.kernels.crowd.goal cimport Goal
from navmesh_grid.kernels.crowd.half_planes cimport HalfPlanes
from navmesh_grid.kernels.crowd.neighbours cimport Neighbours
from navmesh_grid.kernels.crowd.passage_locks cimport PassageLocks
from navmesh_grid.kernels.crowd.steering cimport Steering
from navmesh_grid.kernels.crowd.walker cimport Walker
from navmesh_grid.kernels.crowd.wall_collider cimport WallCollider
from navmesh_grid.kernels.inlined cimport codes

cdef double INF, STEPS_PER_SECOND, STEPS_PER_RADIUS, MOST_STEPS_FOR_SPEED, MOST_STEPS
cdef double STRIDES_PER_LOOK, LONGEST_LOOK, SHORTEST_PERIOD, PERIOD_STEP, PROGRESS_SECONDS
cdef double SETTLING, PATIENCE, PEACE, NEAR_GOAL, OFF_GOAL, BOX_NEAR_GOAL, SLOW, TOLERANCE
cdef double INSIST, INSIST_AGAINST_ENGINE, LEAST_LUCK, LUCK_PER_LOT, LUCK_LASTS, TOUCH, GIVE
cdef double PACKING, ONE_BODY, LONGEST_WALK, SLIGHT, ROUNDING, TINY
cdef int PERIODS, PERIOD_SHUFFLE, LOT_FACTOR, LOT_MODULUS

@cython.final
cdef class Motion:
    cdef readonly Clock clock
    cdef readonly Steering steering
    cdef list walkers
    cdef Neighbours neighbours
    cdef Avoidance avoidance
    cdef bint avoids
    cdef int chance
    cdef double seconds, step_end, frame_end
    cdef PassageLocks locks
    cdef HalfPlanes limits

    cpdef add(self, Walker walker)
    @cython.locals(last=Walker)
    cpdef remove(self, Walker walker)
    @cython.locals(walker=Walker)
    cpdef doubt_routes(self, WallCollider walls)
    @cython.locals(walked=bint, jumped=bint)
    cpdef place(self, Walker walker, double x, double y)
    @cython.locals(walker=Walker, steps=int, step=int)
    cpdef run(self, double seconds)
    @cython.locals(free=bint)
    cpdef bint catch_up(self, Walker walker) except -1
    cpdef double touching_distance(self, double radius, double other_radius) noexcept
    @cython.locals(walker=Walker)
    cdef _step(self, bint is_last)
    @cython.locals(waits=bint)
    cdef _wish(self, Walker walker)
    @cython.locals(goal=Goal, outdated=bint)
    cdef _look(self, Walker walker)
    @cython.locals(company=int, beside=bint, pinned=bint)
    cdef _watch_progress(self, Walker walker, Goal goal)
    @cython.locals(goal=Goal, alone=bint)
    cdef bint _is_returning(self, Walker walker) except -1
    @cython.locals(walks=bint, free=bint, walled=bint, stopped=bint, alone=bint)
    cdef _move(self, Walker walker)
    cdef _stay(self, Walker walker, bint misses_goal)
    cdef bint _is_at(self, Walker walker, double tolerance) noexcept
    cdef void _feel_resistance(self, Walker walker) noexcept
    cdef double _stop_distance(self, Walker walker) noexcept
    @cython.locals(goal=Goal, company=int)
    cdef bint _is_near_enough(self, Walker walker) except -1
    @cython.locals(goal=Goal)
    cdef _arrive(self, Walker walker, double moment)
    cdef _reach_aim(self, Walker walker, double moment)
    @cython.locals(ends=bint, exact=bint, finished=bint, varies=bint)
    cdef _walk(self, Walker walker, double seconds, bint alone)
    @cython.locals(index=int)
    cdef void _list_neighbours(self, Walker walker) noexcept
    cdef void _slide(self, Walker walker, double dx, double dy) noexcept
