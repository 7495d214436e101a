cimport cython
from navmesh_grid.kernels.platforms.level cimport Level

cdef double DOUBT, LEAST_DOUBT, UNKNOWN
cdef int SLOWER_TRIES

@cython.final
cdef class Rehearsal:
    cdef readonly Spots spots
    cdef Level level
    cdef Pilot pilot
    cdef Scout scout
    cdef public int allowance
    cdef int landing
    cdef bint met_movers, minds_saws, may_hop_later
    cdef Evasion evasion
    cdef Riding riding

    cdef Pilot _look_ahead(self, Pilot runner, double haste)
    @cython.locals(works=bint)
    cdef bint works(
        self, Pilot runner, Move move, int source, Field field, double most, bint is_eager
    )
    cdef bint _works_at(
        self, double haste, Pilot runner, Move move, int source, Field field, double most
    ) except -1
    @cython.locals(landing=Spot, share=int, slow=Move, leap=Move, sense=int)
    cdef Move slowed(self, Pilot runner, Move move, int source, Field field)
    @cython.locals(works=bint)
    cdef bint _lands_by(self, Pilot runner, Move move, int source, Field field, Spot spot) except -1
    @cython.locals(pilot=Pilot, is_clear=bint)
    cdef bint clears(self, Pilot runner, Move move, PlatformGoal goal) except -1
    cdef bint is_on_course(self, Pilot runner, bint after_edit)
    cdef bint gets_to(self, Pilot runner, int index)
    cpdef list trace(self, Pilot runner)
    @cython.locals(move=Move, leaves=Move, is_jump=bint, is_perilous=bint)
    cdef bint _ends_well(self, Field field, double most)
    cdef int ticks_to_harm(self, Pilot runner, Lift lift, int ticks) except -2
    @cython.locals(riding=Riding, hop=Move, is_sure=bint, side=int, pilot=Pilot)
    cdef Move hop_on(self, Pilot runner, Lift lift, int harm)
    @cython.locals(found=list, move=Move, best=Move, landing=int, is_better=bint, way_on=Field)
    cdef Move improvise(
        self, Pilot runner, int source, Field field, double most, int shunned, double lowest
    )
