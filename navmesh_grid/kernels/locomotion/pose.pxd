cimport cython

@cython.no_gc
cdef class Pose:
    cdef public long long number, groups
    cdef public Handling handling
    cdef public double x, y, radius, pace, moved_x, moved_y, start_at
    cdef public double push_x, push_y, push_for, lag_x, lag_y, lag_for, rise, advanced_at
    cdef public int cell, cursor, map_id
    cdef public bint hopped, shoves, shoved, halted, balked, follows_plan, is_stuck
    cdef bint is_looking, is_on_course
    cdef double look_x, look_y
    cdef readonly int wait_reason
    cdef readonly long long waits_for

    @cython.final
    cdef inline bint meets(self, Pose other) noexcept
    @cython.final
    cdef void keep_course(self, double dx, double dy) noexcept
    @cython.final
    cdef inline double seconds_to_turn_back(self, double tile) noexcept
    @cython.final
    cdef void wait(self, int reason, long long waits_for) noexcept
    @cython.final
    cdef void stop_waiting(self, int reason) noexcept
    @cython.final
    cdef void share_progress(self, double moment) noexcept
    cdef bint has_reason_to_stand(self) noexcept
    cdef bint is_leaping(self) noexcept
    cpdef bint is_coming_in(self)
    cdef void leap(self, double x, double y, double seconds) noexcept
    cdef double glide(self, double seconds) noexcept
    @cython.final
    cdef double glide_by(self, double seconds, double share) noexcept
    cdef double share_of_push(self, double seconds, double whole) noexcept

@cython.locals(other=Pose, nearest=cython.longlong, least=double, is_behind=bint)
cpdef long long nearest_ahead(Pose pose, list others, double x, double y, double reach) except -2
@cython.locals(other=Pose, first=cython.longlong, touches=bint)
cpdef long long first_on_line(
    Pose pose, list others, double x, double y, double to_x, double to_y, double most
) except -2
