cimport cython
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.piece cimport LevelTile

cdef double OFF_CENTRE, THERE, SHORT_STEP, HAIR, UNDERFOOT, LEVEL_WITH
cdef int LONGEST_MOVE, SPARE_TICKS, SETTLING_TICKS

cdef class Pilot(PlatformBody):
    cdef Spots spots
    cdef Lift boarded
    cdef Move move
    cdef int launch, air_jumps, beat, spare, aloft, chain, ticks, elapsed, patience, future
    cdef int met, hurt, hits
    cdef public double pace
    cdef double aim, speed, lowest, through, haste, pressed
    cdef bint from_ladder, is_escaping, minds_falls

    cdef stand_at(self, double x, double y)
    cdef begin(self, Move move, int source)
    cpdef copy(self, Pilot other)
    cdef look_ahead(self, Pilot runner, double haste)
    @cython.locals(lift=Lift, x=double, y=double, kinds=int)
    cdef go(self, double vx)
    cdef bint _comes_clear(self) except -1
    cdef double towards(self, double x, double most) noexcept
    cdef steer(self, double x, double y)
    cdef steer_along(self, Spot spot, double place)
    @cython.locals(is_off_centre=bint, gains=bint)
    cdef bint ride(self, Lift lift, double x) except -1
    cdef bint is_at(self, double x, double y) noexcept
    @cython.locals(x=double, y=double, kinds=int, support=LevelTile, is_safe=bint, is_held=bint, beneath=int)
    cdef bint can_halt(self, double lowest) except -1
    @cython.locals(_=int)
    cdef bint reaches(self, double x, double y) except -1
    cdef bint reaches_spot(self, Spot spot) except -1
    @cython.locals(is_harmed=bint, end=int, is_held=bint, x=double, y=double, is_stalled=bint)
    cdef int fly(self) except? -2
    cdef bint _takes_off(self) except -1
    @cython.locals(move=Move, level=Level, is_early=bint, was_rising=bint)
    cdef _press_keys(self)
    cdef bint _falls_too_far(self, bint is_held) noexcept
    @cython.locals(level=Level)
    cdef bint _is_on_one_way(self) except -1
    cdef int finish(self) except? -2
    cdef list trace_rest(self)
    cdef bint _runs_on(self, double step) except -1
    cdef int _footing(self) except? -2
