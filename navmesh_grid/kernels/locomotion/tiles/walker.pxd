cimport cython

@cython.final
cdef class TileWalker(GroundPose):
    cdef readonly list aside
    cdef list route, totals
    cdef tuple hops
    cdef readonly int home, heading, left
    cdef public int firm_cell, table_index
    cdef int escapes, pressed_from, sidesteps
    cdef readonly double gained_at
    cdef double best, retry_at, stalled_at, blocked_at
    cdef double set_off_at, due_at, trails_until
    cdef bint has_played, is_lost, gathers, retreats, is_settled
    cdef public bint is_pushed

    @cython.locals(had_arrived=bint)
    cdef bint unsettle(self) noexcept
    cpdef bint is_busy(self) noexcept
    @cython.locals(is_free=bint)
    cpdef bint is_movable_by(self, TileWalker other) noexcept
