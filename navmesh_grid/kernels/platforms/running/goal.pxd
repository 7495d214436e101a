cimport cython
from libc cimport math
from navmesh_grid.kernels.platforms.spots cimport Spots

cdef double LAST_STEPS, BEHIND_WALL

@cython.final
cdef class PlatformGoal:
    cdef public Lift lift
    cdef public double share
    cdef public long long subject
    cdef Level level
    cdef Hull hull
    cdef readonly HitBox body
    cdef public double x, y
    cdef readonly bint is_body, is_threat
    cdef public bint is_turn
    cdef public Field field
    cdef public dict fallbacks
    cdef public double pace, aloft

    cdef double distance_from(self, double x, double y) noexcept
    cdef double gap_from(self, double x, double y, double most) except? -1
    @cython.locals(hull=Hull)
    cdef bint is_seen_from(self, double x, double y) except -1
    @cython.locals(hull=Hull, body=HitBox)
    cdef (double, double) nearest_point(self, double x, double y) except *
    @cython.locals(hull=Hull, to_x=double, to_y=double)
    cdef bint has_side_seen_from(self, double x, double y) except -1
    @cython.locals(hull=Hull, x=double, y=double)
    cdef double last_step_from(self, Spot spot, double within) except? -1
    @cython.locals(level=Level, spots=Spots, body=HitBox, spot=Spot)
    cpdef seed_sides(self, Field field, Pilot pilot, double within)
    @cython.locals(before=double)
    cdef bint _comes_up(self, Pilot pilot, Spot spot, double within) except -1
