cimport cython

cdef double TIE
cdef int CORNERS

@cython.final
cdef class Nearest:
    cdef Graph graph
    cdef Blocks blocks
    cdef Lattice lattice
    cdef object regions, labels
    cdef list cells
    cdef double x, y
    cdef readonly double least

    @cython.locals(first=int, width=int, block=int, y=int, gap=double, candidates=list)
    cpdef list find(self, object xs, object ys)
    @cython.locals(number=int)
    cdef bint _may_hold_any(self, int block) except -1
    cdef bint _is_wanted(self, int piece) except -1
    @cython.locals(
        corner=int, cell=int, u=int, v=int, left=double, right=double, bottom=double, top=double
    )
    cdef double _gap_to(self, int block) noexcept
    @cython.locals(u=int, v=int)
    cdef double _squared(self, int cell) noexcept
    @cython.locals(x=int, cell=int, known=int, is_wanted=bint)
    cdef _scan(self, int y, int left, int right)
