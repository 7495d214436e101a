cimport cython

cdef double AT_BARRIER, STILL_AT_BARRIER, LEAST_SLIDE, PERMIT_RANGE, BOX_REACH

@cython.final
cdef class Barriers:
    cdef readonly Lattice lattice
    cdef Segments segments
    cdef Walls walls
    cdef double stride
    cdef readonly int[::1] numbers
    cdef readonly unsigned char[::1] is_partial, fences
    cdef list found_numbers, found_cells

    @cython.locals(cell=int)
    cdef int number_at(self, double x, double y) except -1
    @cython.locals(walls=Walls, u=int, v=int, cell=int, number=int, has_fence=bint)
    cdef bint gather(
        self, double x, double y, double to_x, double to_y, double reach, set permits,
        bint permitted,
    ) except -1
    @cython.locals(walls=Walls, side=int, beyond=int, number=int)
    cdef _gather_outline(self, int cell, double middle_x, double middle_y)
    @cython.locals(walls=Walls, side=int, beyond=int, u=int, v=int)
    cdef _gather_fences(self, int cell, double middle_x, double middle_y, double x, double y)
    @cython.locals(segment=int)
    cdef _gather_segments(self, int cell, bint are_fences)
    cdef _label(self, int number, int cell)

@cython.final
cdef class BarrierSensor:
    cdef Barriers barriers
    cdef Walls walls
    cdef Shape shape
    cdef HalfPlanes planes
    cdef readonly set permits
    cdef bint has_entered
    cdef readonly int number, cell
    cdef double extent, x, y, clear_x, clear_y, asked_x, asked_y, failed_x, failed_y

    cpdef permit(self, int number, double x, double y)
    @cython.locals(number=int)
    cpdef review_permits(self, double x, double y)
    cdef limit(self, HalfPlanes planes, double x, double y, double reach)
    @cython.locals(is_near=bint)
    cdef bint hides(self, double x, double y, double to_x, double to_y) except -1
    @cython.locals(walls=Walls)
    cdef bint find_clear_place(self, Floor floor, Shape shape, double x, double y) except -1
    @cython.locals(walls=Walls, is_waiting=bint, has_failed=bint, crossed=int, faced=int, index=int, cell=int)
    cdef bint bars_way(
        self, Floor floor, int node, Shape shape, double x, double y, double to_x, double to_y
    ) except -1
    cdef void note_failure(self, double x, double y) noexcept
    @cython.locals(is_covered=bint)
    cdef bint bars_point(self, double x, double y) except -1
    cdef bint is_still_barred(self) except -1
    @cython.locals(number=int)
    cdef bint _bars_cell(self, int cell) except -1
    @cython.locals(beyond=int, turn=int, first=int, second=int, flank=int)
    cdef bint bars_step(self, int cell, int direction, bint is_diagonal, bint cuts_corners) except -1
    cdef bint _is_fenced(self, int cell, int direction) except -1
    cdef bint queue_behind(
        self, double x, double y, BarrierSensor other, double at_x, double at_y
    ) except -1
    @cython.locals(u=int, v=int)
    cdef bint _note(self, int number, int cell) except -1
    cdef bint _gather(self, double x, double y, double to_x, double to_y, double gap) except -1
    @cython.locals(index=int)
    cdef double _least_gap(self, double x, double y) noexcept
    @cython.locals(planes=HalfPlanes)
    cdef bint _is_wedged(
        self, Floor floor, int node, Shape shape, double x, double y, double dx, double dy
    ) except -1
