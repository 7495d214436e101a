cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.steering.aiming cimport Aiming
from navmesh_grid.kernels.locomotion.free.steering.steering cimport Steering

cdef double SLOWER, RUN_IN, STEPS_TO_PASS
cdef int MOST_CORNERS, SPEEDS_TRIED, NODES_AHEAD

@cython.final
cdef class Cornering:
    cdef Arrival arrival
    cdef Clock clock
    cdef Steering steering
    cdef Aiming aiming
    cdef double seconds, early, next_x, next_y
    cdef int cursor

    @cython.locals(is_past=bint)
    cdef pass_corner(self, Walker walker)
    cdef double speed_towards(self, Walker walker, double dx, double dy) except -1
    cdef double _speed_of_target(self, Walker walker, double dx, double dy) noexcept
    cdef bint _moves_with_target(self, Walker walker) noexcept
    cdef double _speed_to_range(self, Walker walker, double dx, double dy, double away) except -1
    cdef double _closing_speed(self, Walker walker, double distance, double away) noexcept
    cdef double _reach(self, Walker walker) noexcept
    cdef bint _is_near_corner(self, Walker walker, double distance) except -1
    @cython.locals(
        count=int, out_x=double, out_y=double, cosine=double, speed=double, length=double,
        slowing=double, x=double, y=double, in_x=double, in_y=double, along=double,
    )
    cdef _survey(self, Walker walker, double distance)
    cdef _note_first(self, Walker walker, double speed, double cosine, double length)
    cdef double _costliest(self, Walker walker, double x, double y) except -1
    @cython.locals(is_weighted=bint, tries=int)
    cdef double _speed_round(
        self, Walker walker, double x, double y, double in_x, double in_y, double cosine,
        double length,
    ) except -1
    cdef _begin(self, Walker walker)
    @cython.locals(is_link=bint)
    cdef bint _finds_next(self, Walker walker, double x, double y) except -1
    @cython.locals(steps=int, taken=int, start=int)
    cdef bint _finds_next_on_field(self, Walker walker, double x, double y) except -1
