cimport cython

cdef double WAIT_STEPS, STALL, LOOKS_AGAIN, ASKS_AGAIN
cdef int MOST_SIDESTEPS, CATCHES_UP

cdef bint _has_zone(TileWalker walker) noexcept

@cython.final
cdef class TileStepper:
    cdef Clock clock
    cdef readonly ReservationTable table
    cdef Sidestep sidestep
    cdef Ranging ranging
    cdef KnockBack knock_back
    cdef int depth

    @cython.locals(is_free=bint)
    cpdef int vacancy(self, TileWalker walker, int cell, int purpose) except -2
    cpdef int cell_for(self, TileWalker walker, double x, double y) except? -2
    cpdef put(self, TileWalker walker, double x, double y)
    cpdef follow(self, TileWalker walker, object request)
    cpdef rest(self, TileWalker walker, Goal goal, Range reach)
    cdef _aim(self, TileWalker walker, Goal goal, Range reach, int mode)
    @cython.locals(first=int, index=int, before=double)
    cpdef double cost_ahead(self, TileWalker walker) except -1
    cdef double _left_of_route(self, TileWalker walker) except -1
    @cython.locals(cell=int, beyond=int, direction=int)
    cdef double _leg_cost(self, TileWalker walker, int index) except -1
    @cython.locals(direction=int, is_legal=bint)
    cdef int _direction(self, TileWalker walker, int cell, int beyond) noexcept
    @cython.locals(way=list, cell=int, index=int, hops=bint)
    cpdef list cells_ahead(self, TileWalker walker, int most)
    @cython.locals(is_taken=bint)
    cdef bint _may_end(self, TileWalker walker, int cell) except -1
    cpdef release(self, TileWalker walker)
    cpdef bint may_step(self, TileWalker walker, int direction) noexcept
    @cython.locals(is_short=bint)
    cpdef double spare_time(self, TileWalker walker) noexcept
    cpdef bint step(self, TileWalker walker, int direction, double spare) except -1
    @cython.locals(is_due=bint)
    cpdef bint catch_up(self, TileWalker walker) except -1
    @cython.locals(table_index=int, walker=TileWalker)
    cpdef run(self, double seconds)
    @cython.locals(direction=int, cell=int, walker=TileWalker, leader=TileWalker, file=list)
    cpdef list lead_on(self, TileWalker first)
    @cython.locals(is_free=bint, direction=int)
    cdef bint _trails(self, TileWalker walker) except -1
    @cython.locals(is_on_step=bint)
    cdef _play(self, TileWalker walker, double left)
    cdef double _glide(self, TileWalker walker, double seconds) noexcept
    cdef bint _go_on(self, TileWalker walker, double moment) except -1
    @cython.locals(is_link=bint, escapes=bint, target=int, direction=int)
    cdef bint _walk(self, TileWalker walker, double moment) except -1
    cdef TileWalker _blocker_in_turn(self, TileWalker walker, int direction, double moment)
    @cython.locals(direction=int, cell=int)
    cdef _stir_neighbours(self, TileWalker walker)
    cdef bint _end(self, TileWalker walker, double moment) except -1
    @cython.locals(goes_on=bint, is_met=bint)
    cdef bint _arrive(self, TileWalker walker, double moment) except -1
    cdef _lose(self, TileWalker walker)
    cdef _begin(self, TileWalker walker, int cell, int direction, double seconds)
    cdef bint _leap(self, TileWalker walker, int target, bint is_link) except -1
    cdef bint _obey(self, TileWalker walker) except -1
    @cython.locals(is_due=bint, direction=int)
    cdef bint _retreats(self, TileWalker walker) except -1
    cdef bint _is_free(self, TileWalker walker, int direction) except -1
    @cython.locals(is_barred=bint)
    cdef bint _waits_at_barrier(self, TileWalker walker, int direction) except -1
    cdef _look_for_better_cell(self, TileWalker walker)
    cdef _note_progress(self, TileWalker walker)
    cdef bint _steps_aside(self, TileWalker walker, int purpose) except -1
    @cython.locals(goes=bint)
    cdef bint _goes_round(self, TileWalker walker) except -1
    @cython.locals(is_leaving=bint, should_yield=bint, at_point=bint)
    cdef bint _wait(self, TileWalker walker, TileWalker other, int target, double moment) except -1
    cdef _complain(self, TileWalker walker, TileWalker other, double moment)
    @cython.locals(home=int, at_point=bint)
    cdef _watch(self, TileWalker walker)
    @cython.locals(cell=int, is_standing=bint)
    cdef _shove(self, TileWalker walker, TileWalker other, double moment)
    @cython.locals(other=TileWalker)
    cdef bint _goes_on_with_push(self, TileWalker walker, double moment) except -1
