cimport cython
from libc cimport math
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.piece cimport LevelTile

cdef double TWIGS_PER_SPACING, JUMP_COST, LEAP_COST, CREEP_COST, TURN_COST, BRINK_COST
cdef double HURT_COST, ONWARD, HEADROOM, EARLY, LEVEL, LATE
cdef int THINNING, LOWER_JUMPS

@cython.final
cdef class Scout:
    cdef Spots spots
    cdef Level level
    cdef readonly Pilot start
    cdef Pilot trunk, twig
    cdef Spot extent
    cdef list found
    cdef int gap, source
    cdef readonly int met
    cdef double ceiling

    @cython.locals(
        kind=int, is_on_ladder=bint, may_jump=bint, first=int, x=double, is_open=bint, climb=int,
        is_grounded=bint,
    )
    cdef list explore(self, int source)
    cdef int rising_ticks(self, double share)
    cdef bint _is_end(self, int sense)
    cdef Move _plain(self, int launch, int first, int climb)
    @cython.locals(level=Level, is_leap=bint, _=int, more=int, power=double)
    cdef _jump(self, Move plain)
    @cython.locals(to_top=int, more=int)
    cdef _jump_in_air(self, Move plain, bint is_grounded)
    cdef double _power_under(self, double height)
    @cython.locals(
        trunk=Pilot, twig=Pilot, first=int, second=int, due=int, gap=int, end=int, landing=int,
        aim=double, was_rising=bint, hazard=LevelTile,
    )
    cdef _branch(self, Move plain)
    cdef bint attempt(self, Move move)
    cdef int _finish(self, Pilot pilot)
    cdef bint _note(self, Pilot pilot, int end, Move move)
    @cython.locals(
        column=int, level=Level, middles=list, x=double, y=double, tile=LevelTile, is_near=bint,
        other=LevelTile,
    )
    cdef list _tight_gaps(self)
