cimport cython

cdef double STUCK_SECONDS, MARK_TILES, MARK_SECONDS, SAME_PLACE
cdef int MOST_PASSES, REMEMBERED_MARKS

@cython.final
cdef class ProgressMonitor:
    cdef public double tile
    cdef double held_for, mark_x, mark_y
    cdef readonly bint is_stuck, has_advanced, is_running, is_retracing
    cdef int first, count
    cdef object circumstances
    cdef double[64] marks_x, marks_y

    cpdef void restart(self) noexcept
    cpdef void await_progress(self) noexcept
    cpdef void forget_ground(self) noexcept
    @cython.locals(is_first=bint)
    cdef bint begin_at(self, double x, double y) noexcept
    cpdef void stop(self) noexcept
    cpdef note_circumstances(self, object circumstances)
    cpdef void allow(self, double seconds) noexcept
    @cython.locals(was_stuck=bint, has_retraced=bint, index=int)
    cdef bint follow(self, Pose pose, double x, double y, double now, double seconds) noexcept
    @cython.locals(passes=int, mark=int, index=int)
    cdef bint _is_trodden(self, double x, double y, double spacing, int first) noexcept
