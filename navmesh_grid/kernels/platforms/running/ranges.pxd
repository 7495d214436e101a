cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.targets.hit_box cimport HitBox
from navmesh_grid.kernels.locomotion.targets.hull cimport Hull
from navmesh_grid.kernels.platforms.level cimport Level

cdef double STEPS_CLEAR

@cython.final
cdef class RunnerRange:
    cdef readonly PlatformGoal goal
    cdef Level level
    cdef int kind
    cdef bint stops_short
    cdef double nearest, farthest

    @cython.locals(ours=Hull, theirs=Hull, body=HitBox)
    cdef double _distance_at(self, double gap) except? -1
    cdef bint pursues(self) noexcept
    @cython.locals(goal=PlatformGoal, is_near=bint)
    cdef bint is_met(self, double x, double y, bint stays) except -1
    cdef bint is_too_near(self, double x, double y) noexcept
    @cython.locals(keeps_distance=bint)
    cdef bint is_nearby(self, double x, double y) noexcept
    cdef bint will_land_by(self, double x, double y) except -1
    @cython.locals(goal=PlatformGoal, hull=Hull)
    cdef int side_of(self, Spot spot, double x, double y) except? 0
    @cython.locals(goal=PlatformGoal)
    cdef double ring(self, Spot spot, double x, double y, int side) except? -1
    @cython.locals(goal=PlatformGoal, ours=Hull, theirs=Hull, edge=double)
    cdef double inner_slot(self, Spot spot, int side) except? -1
    cdef double longest_step(self, double x, double y) except? -1
