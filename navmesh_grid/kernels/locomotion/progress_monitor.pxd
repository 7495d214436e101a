cimport cython

cdef double STUCK_SECONDS, LONGEST_WAIT, WAIT_PER_BODY, MARK_TILES, MARK_SECONDS, SAME_PLACE, UNDONE
cdef double MOST_HALF_TURNS
cdef int REMEMBERED_MARKS, NO_MARK

@cython.final
cdef class ProgressMonitor:
    cdef public double tile
    cdef readonly double held_for, undone_ago
    cdef double turned_for
    cdef double own_held_for, hindered_for, free_for, lag_for, mark_x, mark_y, target_x, target_y
    cdef readonly bint is_stuck, has_advanced, is_running, is_retracing
    cdef int began, first, count, leaps
    cdef long long revision
    cdef double[128] marks_x, marks_y

    cpdef void restart(self) noexcept
    cpdef void await_progress(self) noexcept
    cpdef void forget_ground(self) noexcept
    @cython.locals(is_first=bint)
    cdef bint begin_at(self, double x, double y) noexcept
    cpdef void stop(self) noexcept
    cpdef void note_circumstances(
        self, long long revision, double target_x, double target_y
    ) noexcept
    cdef void note_shift(self, Pose pose, double dx, double dy) noexcept
    cpdef void allow(self, double seconds) noexcept
    @cython.locals(was_stuck=bint, has_retraced=bint, is_on_its_way=bint, is_turning=bint, index=int)
    cdef bint follow(
        self, Pose pose, double x, double y, double now, double seconds, int bodies
    ) noexcept
    @cython.locals(walks=bint, is_free=bint)
    cdef void _count_hindrance(self, Pose pose, double seconds) noexcept
    @cython.locals(mark=int, index=int)
    cdef int _last_pass(self, double x, double y, double spacing, int before) noexcept
