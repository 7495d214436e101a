cimport cython

cdef double NARROW_GAP, DOORWAY_LENGTH, PATH_AHEAD, LONGEST_RETREAT, WELL_AWAY, PRESSED
cdef double HALF_ROOT_TWO, IN_THE_WAY, BAD_RESTING_PLACE, OUT_OF_RANGE
cdef int AXES_TRIED

@cython.locals(only_out=int, only_in=int, direction=int)
cdef bint is_on_ledge(Floor floor, int node) except -1
@cython.locals(axis=int, part=int, end=int, opens=bint)
cdef bint is_in_doorway(Floor floor, double x, double y, double radius, double tile) except -1
cdef bint _is_narrow(Floor floor, double x, double y, double dx, double dy) except -1
@cython.locals(count=int)
cdef bint _opens_out(Floor floor, double x, double y, double dx, double dy, double tile) except -1
cdef bint is_bad_resting_place(
    Floor floor, double x, double y, double radius, double tile
) except -1
cdef double ahead_of_leader(Range reach, double x, double y) noexcept
@cython.locals(is_near=bint, is_ahead=bint)
cdef bint is_in_the_way(Range reach, Floor floor, double x, double y) except -1
@cython.locals(is_ahead=bint)
cdef bint holds_back(Range reach, double x, double y) except -1
@cython.locals(is_met=bint)
cdef double demerit_of(Range reach, Floor floor, double x, double y, bint is_barred, bint touches) except? -1
