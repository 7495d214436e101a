cimport cython

cdef double FREE_LEAD, EASING, LAGS, STRAGGLES, SLOWEST
cdef int STAGES_TRIED

@cython.final
cdef class Marcher:
    cdef GroundPose pose
    cdef double offset_x, offset_y, along
    cdef int stage
    cdef bint is_marching

@cython.final
cdef class Pacing:
    cdef double tile
    cdef int count
    cdef double[::1] xs, ys, lengths
    cdef readonly dict marchers

    @cython.locals(marcher=Marcher, pose=GroundPose, count=int, pace=double, is_held=bint)
    cpdef set_speeds(self)
    @cython.locals(first=int, last=int, stage=int)
    cdef void _measure(self, Marcher marcher) noexcept
