cimport cython

cdef double CLOSE

@cython.final
cdef class Ranging:
    cdef Clock clock
    cdef TileArrival arrival
    cdef Sidestep sidestep
    cdef ReservationTable table

    cdef bint needs_better_cell(self, TileWalker walker) except -1
    @cython.locals(is_better=bint, is_blocked=bint, cell=int)
    cdef bint finds_better_cell(self, TileWalker walker) except -1
    @cython.locals(direction=int, other=TileWalker)
    cdef _press_fellows(self, TileWalker walker)
    cdef bint waits(self, TileWalker walker) except -1
    @cython.locals(is_in_range=bint)
    cdef watch(self, TileWalker walker)
    @cython.locals(is_close=bint, direction=int, cell=int, leader=TileWalker)
    cdef int _way_to_leader(self, TileWalker walker) except -2
    cdef bint is_at_heel(self, TileWalker walker) except -1
    @cython.locals(direction=int, cell=int, leader=TileWalker)
    cdef int way_after_leader(self, TileWalker walker) except -2
