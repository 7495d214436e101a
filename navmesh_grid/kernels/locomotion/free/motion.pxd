cimport cython
from navmesh_grid.kernels.floors.half_planes cimport HalfPlanes

cdef double STEPS_PER_SECOND, STEPS_PER_RADIUS, MOST_STEPS_FOR_SPEED, MOST_STEPS, PINNED
cdef double LONGEST_WALK, TAKEN_BACK, INSIST_AGAINST_ENGINE, TREMBLE

@cython.final
cdef class Motion:
    cdef Clock clock
    cdef readonly list walkers
    cdef list targets
    cdef readonly SlotAssigner assigner
    cdef Retreat retreat
    cdef readonly Steering steering
    cdef Progress progress
    cdef readonly Stepper stepper
    cdef readonly Arrival arrival
    cdef Avoidance avoidance
    cdef Homing homing
    cdef Cornering cornering
    cdef Drive drive
    cdef Knocking knocking
    cdef Neighbours neighbours
    cdef PassageLocks locks
    cdef bint avoids
    cdef double seconds, step_end

    cpdef add(self, Walker walker)
    @cython.locals(last=Walker)
    cpdef remove(self, Walker walker)
    @cython.locals(walker=Walker)
    cpdef follow_edit(self, Floor floor)
    cpdef stop(self, Walker walker, Goal goal, Range reach)
    cpdef release(self, Walker walker)
    @cython.locals(limits=HalfPlanes, has_walked=bint, has_jumped=bint, is_walking=bint)
    cpdef place(self, Walker walker, double x, double y)
    @cython.locals(is_noticed=bint)
    cdef void _lose_speed(self, Walker walker, double dx, double dy, bint has_jumped) noexcept
    cdef _rehome(self, Walker walker)
    cdef _carry_on(self, Walker walker, double dx, double dy, bint has_jumped)
    @cython.locals(walker=Walker, steps=int, step=int)
    cpdef run(self, double seconds)
    @cython.locals(is_back=bint, is_exact=bint)
    cdef void _steady(self, Walker walker, double seconds) noexcept
    @cython.locals(walker=Walker, any_displaced=bint, any_arrived=bint)
    cdef _step(self, bint is_first, bint is_last)
    cdef _prepare(self, Walker walker, bint is_first)
    @cython.locals(has_stopped=bint)
    cdef _move(self, Walker walker)
    cdef _glide(self, Walker walker)
    cdef _knock_back(self, Walker walker)
    cdef void _deflect(self, Walker walker) noexcept
    @cython.locals(goes=bint, escapes=bint, is_free=bint, is_pinned=bint, has_range=bint)
    cdef _steer(self, Walker walker)
    cdef _give_ground(self, Walker walker)
    @cython.locals(is_ready=bint)
    cdef bint _goes(self, Walker walker) except -1
