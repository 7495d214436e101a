cimport cython

cdef double WAIT_STEPS, STALL
cdef int MOST_SIDESTEPS

@cython.final
cdef class Blocking:
    cdef Clock clock
    cdef ReservationTable table
    cdef TileArrival arrival
    cdef Sidestep sidestep
    cdef Walks walks

    @cython.locals(is_leaving=bint, should_yield=bint, at_point=bint)
    cdef bint wait(self, TileWalker walker, TileWalker other, int target, double moment) except -1
    @cython.locals(goes=bint)
    cdef bint _goes_round(self, TileWalker walker) except -1
    cdef _complain(self, TileWalker walker, TileWalker other, double moment)
    cdef bint leap(self, TileWalker walker, int target, bint is_link) except -1
