cimport cython

@cython.final
cdef class TileWalker(GroundPose):
    cdef readonly list aside
    cdef list route, totals
    cdef tuple hops
    cdef readonly int home, heading
    cdef public int size, firm_cell, table_index
    cdef int left, escapes, sidesteps
    cdef readonly double gained_at
    cdef double within, best, retry_at, stalled_at, blocked_at
    cdef bint is_lost, gathers, is_settled, is_pushed

    cpdef bint is_busy(self) noexcept
    @cython.locals(is_free=bint)
    cpdef bint is_movable_by(self, TileWalker other) noexcept
