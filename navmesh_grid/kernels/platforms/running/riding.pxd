cimport cython
from navmesh_grid.kernels.platforms.level cimport Level

cdef int UNHARMED, MOST_HOPS, RIDES_ON, LONGEST_RIDE, EXITS_EVERY

@cython.final
cdef class Riding:
    cdef Spots spots
    cdef Level level
    cdef Pilot mark, trial

    @cython.locals(until=int, harm=int, _=int)
    cdef bint stays_on(self, Pilot rider, Lift lift, int ticks, Move leaves) except -1
    @cython.locals(tick=int)
    cdef int ticks_to_harm(self, Pilot rider, Lift lift, int ticks, Move leaves) except -2
    @cython.locals(is_on=bint)
    cdef bint rides_on(self, Pilot rider, Lift lift) except -1
    @cython.locals(rider=Pilot, passes=bint)
    cpdef bint can_pass(self, Lift lift, double x, double y, double distance) except -1
    cdef bint is_due(self, Lift lift, Move move) except -1
    @cython.locals(longest=int, left=int)
    cdef bint hops_later(self, Pilot rider, Lift lift, int harm) except -1
    @cython.locals(level=Level, trial=Pilot, is_full=int, hop=Move, is_past=bint, ride=int)
    cdef Move hop(self, Pilot rider, Lift lift, int harm)
    @cython.locals(end=int)
    cdef bint _gets_off(self, Pilot rider, Lift lift, Move leaves, int tick) except -1
