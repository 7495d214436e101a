cimport cython
from libc cimport math

cdef double PULL, DANGER, WINDING, PLAIN, NO_NEARER

cdef class FlightFlood(Flood):
    cdef double[::1] threats
    cdef int threat_count
    cdef double keep_out, safe, reach, step
    cdef readonly double hopeless
    cpdef aim(self, double[::1] threats, double keep_out, double safe, double reach, double step)
    @cython.locals(x=int, cell=int)
    cpdef seed_row(self, int left, int right, int y)
    @cython.locals(onward=int, direction=int, behind=Py_ssize_t, closes=bint, barred=bint)
    cdef bint expand(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(index=int, least=double)
    cdef double _distance(self, int cell) noexcept nogil
