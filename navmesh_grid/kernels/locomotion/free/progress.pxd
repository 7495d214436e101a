cimport cython

cdef double HESITATION, SETTLING, PATIENCE, GAIN_SECONDS, CALM
cdef double SLOW, TOLERANCE, MOST_HELD_UP, FORGIVENESS, INSIST

@cython.final
cdef class Progress:
    cdef Clock clock
    cdef Arrival arrival

    @cython.locals(is_content=bint, is_calm=bint, is_overdue=bint)
    cdef watch(self, Walker walker)
    cdef void feel_resistance(self, Walker walker, double seconds) noexcept
    @cython.locals(has_gained=bint)
    cdef bint _has_gained(self, Walker walker) except -1
    @cython.locals(hesitates=bint)
    cdef _ask_for_help(self, Walker walker)
    @cython.locals(may_wedge=bint)
    cdef bint _is_jammed(self, Walker walker) noexcept
