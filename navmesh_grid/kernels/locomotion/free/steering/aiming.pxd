cimport cython
from libc cimport math

cdef double UNSETTLED, VACANT, ON_AXIS, IN_LANE
cdef int LANDINGS

@cython.final
cdef class Aiming:
    cdef Clock clock
    cdef list bodies

    @cython.locals(nearer=bint)
    cpdef find_end(self, Walker walker)
    cdef end_here(self, Walker walker)
    cdef bint moves_off_barriers(self, Walker walker, double x, double y) except -1
    cdef bint is_direct(self, Walker walker, double x, double y) except -1
    cpdef bint is_open_to(self, Walker walker, double x, double y) except -1
    cdef bint can_run(
        self, Walker walker, int node, double x, double y, double to_x, double to_y
    ) except -1
    cdef bint step_aside(self, Walker walker, double x, double y) except -1
    cdef bint steps_clear(self, Walker walker) except -1
    cdef bint check_walls_at_rest(self, Walker walker) except -1
    cdef bint _finds_room(self, Walker walker) except -1
    cdef limit_at_rest(self, Walker walker)
    cdef bint has_hazards(self, Walker walker) noexcept
    cdef bint fits(self, Walker walker, double x, double y) except -1
    cdef bint fits_exactly(self, Walker walker, double x, double y) except -1
    cdef double _overlap(self, Walker walker, double x, double y) except -1
    cdef bint is_held(self, Walker walker) noexcept
    @cython.locals(direction=int, ahead=int, begun=bint)
    cpdef int node_ahead(self, Walker walker) except? -2
    cdef bint hop(self, Walker walker, int entrance, int landing) except -1
    cdef double measure(self, Walker walker, double to_x, double to_y) except? -1
    @cython.locals(clear=bint, touches=bint, is_reacting=bint)
    cdef bint head_for(self, Walker walker, double x, double y, int kind) except -1
    @cython.locals(x=double, y=double)
    cdef bint _rejoin(self, Walker walker) except -1
    @cython.locals(
        attempt=int, along_u=bint, in_row=bint, in_column=bint, is_new=bint, must_slide=bint,
        is_rolling=bint,
    )
    cdef _square_off(self, Walker walker)
    cdef _line_up(self, Walker walker, double dx, double dy)
    cdef set_aim(self, Walker walker, double x, double y, int kind, bint on_track)
    cdef give_up(self, Walker walker, bint report)
    cpdef land(self, Walker walker)
    @cython.locals(other=Walker, meets=bint)
    cdef bint _is_vacant(self, Walker walker, double x, double y) except -1
    cdef bint is_unsettled(self, Walker walker) noexcept
