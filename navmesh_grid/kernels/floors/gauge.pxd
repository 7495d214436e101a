cimport cython
from libc cimport math

cdef double DISC_OPPOSED, AXIAL
cdef int SEGMENT_FLOATS, FIRST_GAUGE_CAPACITY, MOST_FACES, FACE_FLOATS

@cython.final
cdef class Gauge:
    cdef double half_x, half_y, most, steepest, ridge_x, ridge_y, out_x, out_y, widest
    cdef bint boxy
    cdef int count, listed_count
    cdef double[::1] segments, rooms, faces
    cdef int[::1] listed

    cdef _make_room(self, int count)
    @cython.locals(index=int, at=int)
    cdef load(self, Walls walls)
    cdef double room_at(self, double x, double y) noexcept
    @cython.locals(index=int, least=double, room=double)
    cdef inline double _room_over(self, double x, double y, double lead_x, double lead_y) noexcept
    @cython.locals(index=int)
    cdef void shortlist(self, double below) noexcept
    cdef void shortlist_for_steps(self, double x, double y, double longest) noexcept
    @cython.locals(place=int, index=int, at=int, least=double)
    cdef double room_along(self, double x, double y, double dx, double dy) noexcept
    @cython.locals(
        count=int, first=int, second=int, ours=int, theirs=int, is_x=bint, lowest_x=double,
        lowest_y=double, facing=double,
    )
    cdef double find_ridge(
        self, double x, double y, double lead_x, double lead_y, double reach
    ) noexcept
    @cython.locals(count=int, kept=int, place=int, nearest=int, at=int, half=double)
    cdef int _find_faces(self, double x, double y, double lead_x, double lead_y) noexcept
    @cython.locals(at=int)
    cdef inline double _farthest(self, int index, double axis_x, double axis_y) noexcept
    @cython.locals(at=int)
    cdef inline double _room_from(
        self, int index, double x, double y, double lead_x, double lead_y
    ) noexcept
    @cython.locals(at=int)
    cdef double _box_room(self, int index, double x, double y, double dx, double dy) noexcept
    cdef inline void _part(
        self, double axis_x, double axis_y, double start, double span, double moved
    ) noexcept
