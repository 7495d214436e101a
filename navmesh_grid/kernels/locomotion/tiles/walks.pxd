cimport cython

cdef double LOOKS_AGAIN, ASKS_AGAIN

@cython.final
cdef class Walks:
    cdef Clock clock
    cdef ReservationTable table
    cdef TileArrival arrival
    cdef Sidestep sidestep
    cdef Ranging ranging

    cpdef put(self, TileWalker walker, double x, double y)
    cpdef follow(self, TileWalker walker, object request)
    cpdef rest(self, TileWalker walker, Goal goal, Range reach)
    cdef _aim(self, TileWalker walker, Goal goal, Range reach, int mode)
    cpdef release(self, TileWalker walker)
    cdef begin(self, TileWalker walker, int cell, int direction, double seconds)
    cdef bint is_free(self, TileWalker walker, int direction) except -1
    @cython.locals(is_barred=bint)
    cdef bint waits_at_barrier(self, TileWalker walker, int direction) except -1
    cdef note_progress(self, TileWalker walker)
    cdef bint steps_aside(self, TileWalker walker, int purpose) except -1
    cdef look_for_better_cell(self, TileWalker walker)
    cdef end(self, TileWalker walker, double moment)
    @cython.locals(goes_on=bint, is_met=bint)
    cdef arrive(self, TileWalker walker, double moment)
    cdef lose(self, TileWalker walker)
    @cython.locals(home=int, at_point=bint)
    cdef watch(self, TileWalker walker)
