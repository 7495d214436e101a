cimport cython
from libc cimport math

cdef int LONGEST_FILE

@cython.final
cdef class KnockBack:
    cdef Clock clock
    cdef ReservationTable table

    cdef double glide(self, TileWalker walker, double seconds) noexcept
    cdef interrupt(self, TileWalker walker)
    @cython.locals(is_firm=bint, is_trailer=bint, other=TileWalker)
    cdef bint _turns_back(self, TileWalker walker, TileWalker shover, int depth) except -1
    cdef _push_to_cell(self, TileWalker walker, double longest)
    cdef double _lag_of(self, TileWalker walker) noexcept
    @cython.locals(is_firm=bint, is_last=bint, other=TileWalker, cell=int, direction=int)
    cdef bint steps(self, TileWalker walker) except -1
    @cython.locals(direction=int)
    cdef TileWalker in_way_of(self, TileWalker walker)
    cdef pass_on(self, TileWalker walker, TileWalker other)
    @cython.locals(way=int, direction=int, beyond=int)
    cdef knock_aside(self, TileWalker walker, TileWalker other)
    @cython.locals(is_free=bint)
    cdef bint may_shove(self, TileWalker walker, TileWalker other, int depth) noexcept
    @cython.locals(best=int, direction=int, beyond=int, is_far=bint)
    cdef int _direction(self, TileWalker walker) except -2
    cdef double _share_of_time(self, TileWalker walker, double extra, double length) noexcept
    cdef _note_pushed(self, TileWalker walker)
