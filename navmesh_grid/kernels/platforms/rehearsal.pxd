cimport cython
from navmesh_grid.kernels.inlined cimport platforms
from navmesh_grid.kernels.platforms.field cimport Field
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.piece cimport Lift
from navmesh_grid.kernels.platforms.pilot cimport Pilot
from navmesh_grid.kernels.platforms.scout cimport Scout
from navmesh_grid.kernels.platforms.spots cimport Move, Spot, Spots

cdef double INF, SLOWER, FASTER, UNKNOWN
cdef int RIDES_ON, LONGEST_RIDE

@cython.final
cdef class Rehearsal:
    cdef readonly Spots spots
    cdef Level level
    cdef Pilot pilot
    cdef Scout scout
    cdef public int allowance
    cdef int landing
    cdef bint saw_lifts

    @cython.locals(works=bint)
    cdef bint works(self, Pilot runner, Move move, int source, Field field, double most)
    @cython.locals(is_alone=bint, works=bint)
    cdef bint is_on_course(self, Pilot runner)
    @cython.locals(points=list)
    cpdef list trace(self, Pilot runner)
    @cython.locals(pilot=Pilot, lift=Lift, spot=Spot)
    cdef bint _ends_well(
        self, Pilot runner, Move move, int source, Field field, double most, double haste
    )
    @cython.locals(leaves=Move, tick=int, pilot=Pilot, lift=Lift)
    cdef bint _rides_on(self, int index, Field field)
    cdef bint is_due(self, Pilot rider, Move move)
    @cython.locals(pilot=Pilot, lift=Lift)
    cdef bint is_safe_to_ride(self, Pilot runner, int index, int ticks)
    @cython.locals(start=Pilot, found=list, move=Move, best=Move)
    cdef Move improvise(self, Pilot runner, int source, Field field, double most)
