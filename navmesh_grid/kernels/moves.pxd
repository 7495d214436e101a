cimport cython

cdef int HOP

@cython.final
cdef class Moves:
    cdef readonly int flanks, directions
    cdef readonly bint hexagonal
    cdef readonly unsigned char[::1] legal, lowest
    cdef readonly unsigned short[::1] onward
    cdef int[::1] steps, toward

    @cython.locals(mask=int, direction=int, arrival=int, kept=int)
    cdef _tabulate(self)
    @cython.locals(passable=int)
    cdef bint _allows(self, int opened, int spot, int direction) noexcept
    cdef bint _is_open(self, int opened, int spot) noexcept
    @cython.locals(first=int, last=int, parent=int, target=int, middle=int, rival=int, own=int)
    cdef bint _is_bettered(self, int opened, int arrival, int direction) noexcept
    cdef bint _is_beside_parent(self, int arrival, int direction) noexcept
    cdef int _length(self, int direction) noexcept
    cdef int _rank(self, int direction) noexcept
