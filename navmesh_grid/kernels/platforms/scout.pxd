cimport cython
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.piece cimport LevelTile

cdef double TWIGS_PER_SPACING, JUMP_COST, LEAP_COST, CREEP_COST, TURN_COST, BRINK_COST
cdef double HURT_COST, ONWARD
cdef int THINNING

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

    @cython.locals(
        kind=int, is_on_ladder=bint, may_jump=bint, first=int, x=double, is_open=bint, climb=int,
    )
    cdef list explore(self, int source)
    cdef int half_rise(self)
    cdef bint _is_end(self, int sense)
    cdef _branch(self, int launch, int first, int climb)
    cdef bint attempt(self, Move move)
    cdef int _finish(self, Pilot pilot)
    cdef bint _note(self, Pilot pilot, int end, Move move)
    @cython.locals(
        column=int, level=Level, slots=list, x=double, y=double, tile=LevelTile, is_near=bint,
        other=LevelTile,
    )
    cdef list _slots(self)
