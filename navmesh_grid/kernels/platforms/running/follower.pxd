cimport cython
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.running.evasion cimport Evasion

cdef double AS_CHEAP, LAPS_WAITED, ANY_EXIT, LET_DOWN, MOST_PENALTY, LONGEST_STEP
cdef int LOOKS_AHEAD, TRIES_EVERY, GIVES_UP, PATIENCE, FORESIGHT, LAST_MOMENT

cdef class FieldFollower(Footing):
    cdef Spacing spacing
    cdef readonly Stance stance
    cdef readonly Field field
    cdef int idle, futile, barred_from, farthest
    cdef double least, last_landing
    cdef Move boarding
    cdef bint waits_in_vain
    cdef public bint has_complaint

    cdef drop_field(self)
    cpdef forget_wait(self)
    @cython.locals(is_passing=bint, is_fellow=bint, is_excused=bint)
    cdef wait_for(self, Stance other)
    @cython.locals(stance=Stance, evasion=Evasion, step=double, is_near_track=bint)
    cdef walk_to(self, Spot spot, double place, double across)
    cdef bint _is_on_any_track(self, double x, double y) except -1
    @cython.locals(spacing=Spacing, sense=int)
    cdef double _in_file(self, Spot spot, double here, double place) except? -1
    @cython.locals(index=int, x=double, y=double)
    cdef _step_to(self, Spot spot, double place, double across)
    @cython.locals(is_there=bint, is_near=bint, is_eager=bint, each=Move, move=Move, level=Level)
    cdef bint takes_off(self, Spot spot, int target) except -1
    @cython.locals(onward=Move)
    cdef bint _tries(self, Move move, double most, bint is_eager) except -1
    cdef bint _finds_another(self, double most) except -1
    cdef double _onward_x(self, int index) except? -1
    @cython.locals(lift=Lift, is_eager=bint, harm=int, is_on=bint)
    cdef ride_to(self, Spot spot, double x, bint leaves)
    @cython.locals(lift=Lift, target=int, to_edge=double)
    cdef double _best_start(self, Spot spot) except? -1
    cdef int _ticks_off(self, Lift lift) noexcept
    @cython.locals(move=Move, is_due=bint)
    cdef bint _gets_off(self, Spot spot, bint is_eager) except -1
    @cython.locals(is_due=bint, escapes=bint, hop=Move)
    cdef bint _escapes(self, Spot spot, int harm, bint leaves) except -1
    cdef watch_progress(self, bint is_content)
    cdef Move _move_never_made(self)
    cdef _complain(self, Move move)
    @cython.locals(penalty=double)
    cdef _add_penalty(self, dict penalties, object key)
    @cython.locals(lift=Lift, lifts=list)
    cdef double _lap(self) except? -1
    cpdef int longest_wait(self)
    cdef bint _is_fed_up(self) except -1
