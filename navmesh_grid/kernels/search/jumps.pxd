cimport cython

cdef int SWEEP, SWEEP_FORESIGHT, NARROW, LANDINGS, LANDING_WORDS, STEPS_PER_LANDING, STEPS_PER_UNEVEN_LANDING

@cython.final
cdef class Jumps:
    cdef Graph graph
    cdef readonly unsigned char[::1] table, sides
    cdef long long leapt, landings
    @cython.locals(direction=int, size=int, sweeping=int, downward=bint, first=int, stride=int)
    cpdef rebuild(self)
    @cython.locals(direction=int, around=int, center=int)
    cpdef repair(self, int edited)
    @cython.locals(direction=int, back=int, rest=int, entry=Py_ssize_t)
    cdef void _repair_sweeps(self, Py_ssize_t cell, int side) noexcept
    @cython.locals(even=bint, price=int)
    cpdef bint pays_off(self) noexcept
    @cython.locals(
        table=pointers.Bytes, unwalled=pointers.Bytes, patterns=pointers.Shorts,
        onward=pointers.Shorts, cell=Py_ssize_t, ahead=Py_ssize_t, step=Py_ssize_t, entry=int,
        before=int, sides=int, one=int, other=int, turns=int, pattern=int, leapt=cython.longlong,
        landings=cython.longlong, goes_on=bint,
    )
    cdef void _measure(
        self, Py_ssize_t first, int direction, Py_ssize_t stride, int count, bint spreads
    ) noexcept

cdef class JumpSearch(Search):
    cdef int target_u, target_v, landed, offered
    cdef bint hexagonal
    cdef int[8] sides, step_u, step_v
    cdef unsigned char[::1] table
    cdef int[::1] landings
    cdef double[::1] landing_scores
    cpdef start(self, int source, int target)
    cpdef begin(self, int target, bint backward)
    @cython.locals(onward=int, direction=int, du=int, dv=int, earlier=int, is_wide=bint)
    cdef bint expand(self, Py_ssize_t cell) noexcept nogil
    cdef bint offer_the_rest(self) noexcept nogil
    @cython.locals(cell=Py_ssize_t, direction=int, landing=int, steps=int, first=int, next_row=int)
    cdef void _offer_landings(self, int until) noexcept nogil
    @cython.locals(entry=int, steps=int, along=int, end=Py_ssize_t)
    cdef inline void _jump(
        self, Py_ssize_t cell, double score, int direction, int du, int dv, int swept
    ) noexcept nogil
    @cython.locals(entry=int, sides=int, steps=int, swept=int, reach=int, level=int, pause=int, end=Py_ssize_t)
    cdef inline void _sweep(
        self, Py_ssize_t cell, double score, int direction, int du, int dv
    ) noexcept nogil
    @cython.locals(side_u=int, side_v=int, turn=int)
    cdef inline int _steps_to_line(self, int direction, int side, int du, int dv) noexcept nogil
    @cython.locals(steps=int)
    cdef inline void _fetch_ahead(self, Py_ssize_t cell, int direction, int first) noexcept nogil
    @cython.locals(u=int, v=int, sense=int, entry=int, along=int, first=int, last=int, steps=int)
    cdef int _steps_to_overlay(
        self, Py_ssize_t cell, int direction, int most, int du, int dv
    ) noexcept nogil
    @cython.locals(u=int, v=int, entry=int, steps=int)
    cdef int _steps_to_overlaid_line(self, int direction, int most, int du, int dv) noexcept nogil
    @cython.locals(first=int)
    cdef inline void _land(
        self, Py_ssize_t cell, double score, int direction, int steps, int swept
    ) noexcept nogil
    @cython.locals(even=bint)
    cdef inline double _cost(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
