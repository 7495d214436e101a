cimport cython
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.piece cimport Lift

cdef double DOUBT, LEAST_DOUBT, UNKNOWN
cdef int RIDES_ON, LONGEST_RIDE, WARNING

@cython.final
cdef class Rehearsal:
    cdef readonly Spots spots
    cdef Level level
    cdef Pilot pilot
    cdef Scout scout
    cdef public int allowance
    cdef int landing
    cdef bint saw_lifts

    cdef Pilot _look_ahead(self, Pilot runner, double haste)
    cdef bint works(
        self, Pilot runner, Move move, int source, Field field, double most, bint is_eager
    )
    cdef bint is_on_course(self, Pilot runner, bint after_edit)
    cdef bint gets_to(self, Pilot runner, int index)
    cpdef list trace(self, Pilot runner)
    cdef bint _ends_well(self, Field field, double most)
    cdef bint _stays_on(self, int index, int ticks, Move leaves)
    cdef bint is_due(self, Pilot rider, Move move)
    cdef bint is_safe_to_ride(self, Pilot runner, int index, int ticks)
    cdef bint is_struck(self, Pilot runner, double x)
    @cython.locals(pilot=Pilot, _=int, lift=Lift)
    cdef bint _meets_lift(self, double x)
    @cython.locals(found=list, move=Move, best=Move, landing=int, is_better=bint)
    cdef Move improvise(self, Pilot runner, int source, Field field, double most, bint dodges)
    cdef bint _is_sound(self, Pilot runner, Move move, int source, bint dodges)
