cimport cython
from navmesh_grid.kernels.platforms.level cimport Level

cdef double LEEWAY, FINICKY, AS_GOOD
cdef int BOTH

@cython.final
cdef class Surveyor:
    cdef Spots spots
    cdef Level level
    cdef readonly Scout scout
    cdef Pilot pilot

    @cython.locals(move=Move)
    cpdef survey(self, Spot spot)
    @cython.locals(level=Level, column=int, has_ground=bint, other=Spot)
    cdef bint _has_anywhere_to_go(self, Spot spot)
    @cython.locals(found=list, kept=list, finicky=list, move=Move, failures=int)
    cpdef list moves_from(self, Spot spot, double x, double y)
    @cython.locals(move=Move)
    cdef bint _leads_to_chain(self, list moves, int chain)
    @cython.locals(spot=Spot, rival=Move, other=Spot)
    cdef bint _is_needless(self, Move move, list kept)
    @cython.locals(
        side=int, pilot=Pilot, spot=Spot, kinds=int, failures=int, end=int, x=double, y=double,
    )
    cdef int _failures(self, Move move)
    @cython.locals(tries=list, is_near=bint, results=list, move=Move, level=Level, works=bint, jump=Move, leap=Move)
    cpdef list boardings(self, Spot spot, double x, double y, Lift lift)
    cpdef bint meets_prize(self, Spot spot, double x, double y)
    cpdef list trace(self, Move move)
