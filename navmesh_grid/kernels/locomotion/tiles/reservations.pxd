cimport cython

cdef int ALONG_U, ALONG_V

@cython.final
cdef class ReservationTable:
    cdef readonly Lattice lattice
    cdef Ray ray
    cdef bint avoids
    cdef readonly bint hexagonal
    cdef int[::1] holders, corners
    cdef readonly int[::1] fixed, booked
    cdef readonly list walkers
    cdef readonly TileWalker fixture
    cdef TileWalker booking

    cpdef add(self, TileWalker walker)
    @cython.locals(last=TileWalker)
    cpdef remove(self, TileWalker walker)
    cdef void lift(self, TileWalker walker) noexcept
    cdef void put(self, TileWalker walker, int cell, int heading) noexcept
    cdef void finish(self, TileWalker walker) noexcept
    cdef void _hold(self, TileWalker walker, int table_index) noexcept
    cdef void _cover(self, TileWalker walker, int cell, int table_index) noexcept
    cpdef int under(self, TileWalker walker, int cell, int part) noexcept
    cdef bint _is_diagonal(self, int direction) noexcept
    cdef int _flank(self, int cell, int direction) noexcept
    cpdef TileWalker holder(self, TileWalker walker, int cell)
    cdef int nearest_unheld(self, TileWalker walker, int cell) except -2
    @cython.locals(target=int, other=TileWalker)
    cdef TileWalker blocker(self, TileWalker walker, int cell, int direction)
    cdef bint _is_booked(self, TileWalker walker, int cell) noexcept
    @cython.locals(there=int, size=int, other=TileWalker, is_held=bint, du=int, dv=int, gap=int)
    cpdef bint touches(self, TileWalker walker, int cell, double x, double y) except -1
    cpdef TileWalker walker_on(self, int cell)
    cpdef int cell_at(self, double x, double y) noexcept
    @cython.locals(is_diagonal=bint, cuts_corners=bint, part=int, under=int)
    cdef bint is_at_barrier(self, TileWalker walker, int cell, int direction) except -1
