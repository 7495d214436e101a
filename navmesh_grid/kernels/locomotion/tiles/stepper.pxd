cimport cython

@cython.final
cdef class TileStepper:
    cdef Clock clock
    cdef readonly ReservationTable table
    cdef readonly TileArrival arrival
    cdef readonly Sidestep sidestep
    cdef readonly Walks walks
    cdef Blocking blocking
    cdef Ranging ranging
    cdef KnockBack knock_back
    cdef int depth

    cpdef bint may_step(self, TileWalker walker, int direction) noexcept
    @cython.locals(is_short=bint)
    cpdef double spare_time(self, TileWalker walker) noexcept
    cpdef bint step(self, TileWalker walker, int direction, double spare) except -1
    @cython.locals(is_due=bint)
    cpdef bint catch_up(self, TileWalker walker) except -1
    @cython.locals(table_index=int, walker=TileWalker)
    cpdef run(self, double seconds)
    @cython.locals(direction=int, cell=int, walker=TileWalker, leader=TileWalker, file=list)
    cpdef list lead_on(self, TileWalker first)
    @cython.locals(is_free=bint, direction=int)
    cdef bint _trails(self, TileWalker walker) except -1
    @cython.locals(is_on_step=bint)
    cdef _play(self, TileWalker walker, double left)
    cdef double _glide(self, TileWalker walker, double seconds) noexcept
    cdef bint _go_on(self, TileWalker walker, double moment) except -1
    @cython.locals(is_link=bint, escapes=bint, target=int, direction=int)
    cdef bint _walk(self, TileWalker walker, double moment) except -1
    cdef TileWalker _blocker_in_turn(self, TileWalker walker, int direction, double moment)
    cdef bint _obey(self, TileWalker walker) except -1
    @cython.locals(is_due=bint, direction=int)
    cdef bint _retreats(self, TileWalker walker) except -1
    @cython.locals(cell=int, is_standing=bint)
    cdef _shove(self, TileWalker walker, TileWalker other, double moment)
    @cython.locals(other=TileWalker)
    cdef bint _goes_on_with_push(self, TileWalker walker, double moment) except -1
