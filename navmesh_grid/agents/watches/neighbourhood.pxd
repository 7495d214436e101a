cimport cython
from libc cimport math

cdef int SCANS
cdef double LEAST_SIDE, MOST_SIDE, OUTERMOST, ROW

@cython.final
cdef class Neighbourhood:
    cdef readonly list adapters
    cdef long long _asked
    cdef dict _by_side

    @cython.locals(side=double, is_listed=bint, found=list, candidates=list, adapter=BodyAdapter, at_x=double, at_y=double, distance=double, each=tuple)
    cpdef list near(self, double x, double y, double reach, object map_name)
    @cython.locals(squares=dict, listed=list, left=int, right=int, row=int, column=int)
    cdef list _listed_near(self, double x, double y, double reach, double side)
    @cython.locals(squares=dict, adapter=BodyAdapter, x=double, y=double)
    cdef dict _squares(self, double side)

@cython.locals(line=double)
cdef int _line_at(double place, double side) noexcept
