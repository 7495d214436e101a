cimport cython

cdef double FREE_LEAD, EASING, LAGS, STRAGGLES, SLOWEST

@cython.final
cdef class Pacing:
    cdef double tile
    cdef readonly dict poses

    @cython.locals(pose=GroundPose, count=int, pace=double)
    cpdef set_speeds(self)

@cython.locals(is_held=bint)
cdef bint _is_marching(GroundPose pose) noexcept
