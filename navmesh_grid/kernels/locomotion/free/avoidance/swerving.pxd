cimport cython

cdef double INERTIA, RECENT_STEPS, LANDING, SETTLED_SWERVE

cdef void ease_swerve(Walker walker, bint avoids, double now, double seconds) noexcept
@cython.locals(is_recent=bint)
cdef bint _is_swerving(Walker walker, double vx, double vy, double now, double seconds) noexcept
