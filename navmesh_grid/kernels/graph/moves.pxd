cimport cython

cdef double CLEARLY_LESS
cdef int CENTER

@cython.final
cdef class Moves:
    cdef readonly int flanks, directions
    cdef readonly bint hexagonal
    cdef readonly unsigned char[::1] legal, inward, lowest, ranked
    cdef readonly unsigned short[::1] onward
    cdef int[::1] beyond, toward
    cdef double diagonal

    @cython.locals(mask=int, direction=int, arrival=int, kept=int, costs="double[::1]")
    cdef _tabulate(self)
    cdef void _fill_both_ways(self, int row, int arrival, int entry) noexcept
    cdef int _beyond(self, int place, int direction) noexcept
    cdef int _toward(self, int place, int other) noexcept
    @cython.locals(opened=int, direction=int, arrival=int, kept=int, backward=int, bettered=bint)
    cdef void fill_row(self, unsigned short[::1] onward, int row, double[::1] costs) noexcept
    @cython.locals(passable=int)
    cdef bint _allows(self, int opened, int place, int direction) noexcept
    @cython.locals(
        first=int, last=int, parent=int, middle=int, even=bint, own=double, rival=double
    )
    cdef bint _is_bettered(
        self, double[::1] costs, int opened, int arrival, int direction, bint backward
    ) noexcept
    cdef double _length(self, int direction) noexcept
    cdef int _rank(self, int direction) noexcept
