cimport cython

cdef double APART
cdef int ALONG_U, ALONG_V

@cython.final
cdef class ReservationTable:
    cdef readonly Lattice lattice
    cdef Ray ray
    cdef bint avoids
    cdef readonly bint hexagonal
    cdef int planes
    cdef double now
    cdef int[::1] holders, corners, fixed
    cdef readonly int[::1] booked
    cdef readonly long long[::1] bookers
    cdef readonly list walkers
    cdef readonly TileWalker fixture
    cdef TileWalker booking

    cpdef reserve(self, object groups)
    @cython.locals(plane=int)
    cpdef count_fixed(self, long long groups, int cell, int change)
    @cython.locals(plane=int)
    cpdef bint is_fixed(self, TileWalker walker, int cell) noexcept
    cpdef add(self, TileWalker walker)
    @cython.locals(last=TileWalker)
    cpdef remove(self, TileWalker walker)
    cdef lift(self, TileWalker walker)
    cdef void put(self, TileWalker walker, int cell, int heading) noexcept
    @cython.locals(plane=int, at=Py_ssize_t, other=TileWalker)
    cdef begin(self, TileWalker walker, int cell, int heading, double seconds)
    @cython.locals(steps=int, back=int, other=TileWalker, is_leaving=bint)
    cdef bint may_turn_back(self, TileWalker walker) except -1
    @cython.locals(plane=int)
    cdef void turn_back(self, TileWalker walker) noexcept
    @cython.locals(before=int, after=int)
    cdef bint keeps_apart(self, Floor floor, int cell, int into, int out_of) except -1
    @cython.locals(is_safe=bint)
    cdef bint _may_trail(self, TileWalker walker, TileWalker other, int cell, int direction) except -1
    cdef finish(self, TileWalker walker)
    @cython.locals(direction=int, other=TileWalker)
    cdef _hand_back(self, TileWalker walker, int cell)
    @cython.locals(plane=int)
    cdef void _hold(self, TileWalker walker, int table_index) noexcept
    @cython.locals(plane=int, part=int, at=Py_ssize_t, is_own=bint)
    cdef void _cover(self, TileWalker walker, int cell, int table_index) noexcept
    cpdef int under(self, TileWalker walker, int cell, int part) noexcept
    cdef bint _is_diagonal(self, int direction) noexcept
    cdef int _flank(self, int cell, int direction) noexcept
    cpdef TileWalker holder(self, TileWalker walker, int cell)
    @cython.locals(plane=int, part=int, at=Py_ssize_t, is_own=bint, other=TileWalker)
    cdef TileWalker _holder(self, TileWalker walker, int cell, int direction)
    @cython.locals(plane=int, index=int)
    cdef inline TileWalker _walker_in(self, int[::1] holders, long long groups, int cell)
    cdef int nearest_unheld(self, TileWalker walker, int cell) except -2
    @cython.locals(target=int, other=TileWalker)
    cdef TileWalker blocker(self, TileWalker walker, int cell, int direction)
    @cython.locals(part=int, under=int)
    cdef bint _is_booked(self, TileWalker walker, int cell) noexcept
    @cython.locals(there=int, size=int, other=TileWalker, is_body=bint, is_held=bint, x=double, y=double, u=double, v=double, du=int, dv=int, gap=int, plane=int)
    cpdef bint touches(self, TileWalker walker, int cell, Goal goal) except -1
    @cython.locals(cell=int, is_same_place=bint)
    cpdef resume_step(self, TileWalker walker, TileWalker old, int start)
    @cython.locals(direction=int, cell=int)
    cdef _stir_neighbours(self, TileWalker walker)
    cpdef TileWalker walker_on(self, TileWalker walker, int cell)
    cpdef int cell_at(self, double x, double y) noexcept
    @cython.locals(is_diagonal=bint, cuts_corners=bint, part=int, under=int)
    cdef bint is_at_barrier(self, TileWalker walker, int cell, int direction) except -1
