cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.free.arrival cimport Arrival
from navmesh_grid.kernels.locomotion.free.avoidance.avoidance cimport Avoidance
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours
from navmesh_grid.kernels.locomotion.free.avoidance.passage_locks cimport PassageLocks
from navmesh_grid.kernels.locomotion.free.progress cimport Progress
from navmesh_grid.kernels.locomotion.free.steering.steering cimport Steering
from navmesh_grid.kernels.locomotion.free.stepper cimport Stepper
from navmesh_grid.kernels.locomotion.free.walker cimport Walker
from navmesh_grid.kernels.floors.floor cimport Floor
from navmesh_grid.kernels.inlined cimport codes, hints

cdef double STEPS_PER_SECOND, STEPS_PER_RADIUS, MOST_STEPS_FOR_SPEED, MOST_STEPS
cdef double STRIDES_PER_LOOK, LONGEST_LOOK, SHORTEST_PERIOD, PERIOD_STEP, PINNED, LONGEST_WALK
cdef double FLOURISH, TAKEN_BACK, INSIST_AGAINST_ENGINE, TREMBLE
cdef int PERIODS, PERIOD_SHUFFLE, LOOKAHEAD

@cython.final
cdef class Motion:
    cdef readonly Clock clock
    cdef readonly Steering steering
    cdef readonly Arrival arrival
    cdef readonly Progress progress
    cdef readonly list walkers
    cdef Neighbours neighbours
    cdef Avoidance avoidance
    cdef bint avoids
    cdef double seconds, step_end
    cdef PassageLocks locks
    cdef readonly Stepper stepper

    cpdef add(self, Walker walker)
    @cython.locals(last=Walker)
    cpdef remove(self, Walker walker)
    @cython.locals(walker=Walker)
    cpdef doubt_routes(self, Floor floor)
    cpdef settle(self, Walker walker)
    cpdef release(self, Walker walker)
    @cython.locals(walked=bint, jumped=bint)
    cpdef place(self, Walker walker, double x, double y)
    @cython.locals(walker=Walker, steps=int, step=int)
    cpdef run(self, double seconds)
    @cython.locals(walker=Walker, displaced=bint, any_arrived=bint)
    cdef _step(self, bint is_first, bint is_last)
    @cython.locals(waits=bint, escapes=bint, in_wall=bint)
    cdef _wish(self, Walker walker)
    @cython.locals(moved=bint, outdated=bint)
    cdef _look(self, Walker walker)
    cdef void _steady(self, Walker walker, double seconds) noexcept
    @cython.locals(walker=Walker, displaced=bint)
    cdef bint _watch_arrived(self) except -1
    cdef _glide(self, Walker walker)
    cdef _shove(self, Walker walker)
    @cython.locals(walker=Walker)
    cdef _fetch_ground(self, Py_ssize_t index)
