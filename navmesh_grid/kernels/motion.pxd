cimport cython
from libc cimport math
from navmesh_grid.kernels.avoidance cimport Avoidance
from navmesh_grid.kernels.floor cimport Floor
from navmesh_grid.kernels.neighbours cimport Neighbours
from navmesh_grid.kernels.planes cimport Planes
from navmesh_grid.kernels.steering cimport Steering
from navmesh_grid.kernels.turns cimport Turns
from navmesh_grid.kernels.walkers cimport Goal, Walkers

cdef double INF, PATIENCE, GIVE, PACKING
cdef int FIXED, RESTING, RETURNING, WALKING, NO_AIM, ESCAPE, FINISH
cdef int ENDED, STALLED, JAMMED, FREED, DISPLACED
cdef int TANGLED, TOUCHING, WITH_PARTY, BY_BODY

@cython.final
cdef class Motion:
    cdef Walkers walkers
    cdef Steering steering
    cdef Neighbours neighbours
    cdef Avoidance avoidance
    cdef bint avoids
    cdef int chance
    cdef double seconds, step_end, frame_end
    cdef Turns turns
    cdef Planes limits

    @cython.locals(slot=int, steps=int, step=int)
    cpdef run(self, double seconds)
    @cython.locals(alone=bint, free=bint)
    cpdef catch_up(self, int slot)
    @cython.locals(slot=int)
    cdef _step(self)
    @cython.locals(waits=bint)
    cdef _wish(self, int slot, Floor floor)
    @cython.locals(goal=Goal, outdated=bint)
    cdef _look(self, int slot, Floor floor)
    @cython.locals(company=int, beside=bint, pinned=bint)
    cdef _watch_progress(self, int slot, Floor floor, Goal goal)
    cdef double _remaining(self, int slot) noexcept
    @cython.locals(goal=Goal, alone=bint)
    cdef bint _is_returning(self, int slot, Floor floor) except -1
    @cython.locals(floor=Floor, walks=bint, free=bint, walled=bint, alone=bint)
    cdef _move(self, int slot)
    cdef _stay(self, int slot, bint misses_goal)
    cdef bint _is_at(self, int slot, double tolerance) noexcept
    cdef void _feel_resistance(self, int slot) noexcept
    cdef double _stop_distance(self, int slot) noexcept
    @cython.locals(goal=Goal, company=int)
    cdef bint _is_near_enough(self, int slot, Floor floor) except -1
    @cython.locals(goal=Goal)
    cdef _arrive(self, int slot, double moment)
    cdef _reach_aim(self, int slot, Floor floor, double moment)
    @cython.locals(ends=bint, exact=bint, finished=bint, varies=bint)
    cdef _walk(self, int slot, Floor floor, double seconds, bint alone)
    @cython.locals(index=int)
    cdef void _list_neighbours(self, int slot) noexcept
    cdef void _slide(self, int slot, Floor floor, double dx, double dy) noexcept
