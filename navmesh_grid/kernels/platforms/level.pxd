cimport cython
from libc cimport math

cdef double STEPS_PER_SPOT, LEDGE_SPACINGS, LONG_FALL, OUTERMOST
cdef int ROWS

@cython.final
cdef class Level:
    cdef readonly Outline body
    cdef readonly double gravity, jump, speed, climb, width, height, spacing, bucket_size, rise
    cdef readonly double jump_length, least_jump, max_fall, depth, air_time
    cdef readonly int jumps
    cdef bint has_one_way
    cdef public double bottom, top
    cdef readonly dict buckets, columns
    cdef readonly list lifts, saws
    cdef public list shown
    cdef list near_saws, nothing, last_bucket
    cdef long long last_key
    cdef public set loose
    cdef double span

    cpdef add(self, LevelTile tile)
    cpdef remove(self, LevelTile tile)
    cpdef add_lift(self, Lift lift)
    cpdef remove_lift(self, Lift lift)
    cpdef copy_tiles(self, Level other)
    @cython.locals(tile=LevelTile)
    cpdef hide_loose(self, bint hides)
    cpdef int column_of(self, double x) noexcept
    cpdef object columns_of(self, LevelTile tile)
    cdef int _line_of(self, double place) noexcept
    cdef long long _key_of(self, long long column, int row) noexcept
    cdef list _keys_of(self, LevelTile tile)
    cpdef list near(self, double x, double y)
    @cython.locals(kinds=int, tile=LevelTile)
    cpdef int sense(self, double x, double y) except? -2
    @cython.locals(tile=LevelTile)
    cdef LevelTile first(self, int kinds, double x, double y)
    cpdef bint is_blocked(self, double x, double y) except -1
    @cython.locals(lift=Lift)
    cdef Lift lift_at(self, double x, double y)
    @cython.locals(tile=LevelTile, is_one_way=bint)
    cdef LevelTile one_way_at(self, double x, double y, double from_x, double from_y)
    cdef bint has_floor(self, double x, double y, double depth) except -1
    cdef bint can_drop(self, double x, double y, double depth) except -1
    cdef bint has_track_in(self, double left, double bottom, double right, double top) except -1
    cdef bint is_on_track(self, double x, double y) except -1
    @cython.locals(saw=Lift, reach=double)
    cdef show_saws_near(self, double x, double y)
    @cython.locals(lift=Lift)
    cdef show_lifts_near(self, double x, double y)
    @cython.locals(lift=Lift)
    cpdef show_all_lifts(self)
    cpdef bint is_clear(self, double x, double y, double to_x, double to_y)
    @cython.locals(start=double, run=double, looks=int, look=int, lift=Lift, tile=LevelTile)
    cpdef bint crosses(self, int kinds, double x, double y, double to_x, double to_y)
    cdef bint is_far_above(self, double y, double vy) noexcept

@cython.locals(mover=Lift)
cdef Lift _hitter_of(list movers, double left, double bottom, double right, double top)

@cython.locals(mover=Lift)
cdef bint will_hit(list movers, double x, double y, double ticks, double haste) except -1
