cimport cython
from libc cimport math

@cython.final
cdef class KnockBack:
    cdef Clock clock
    cdef ReservationTable table

    cdef double glide(self, TileWalker walker, double seconds) noexcept
    @cython.locals(is_firm=bint)
    cdef interrupt(self, TileWalker walker)
    @cython.locals(is_firm=bint, is_last=bint, other=TileWalker, cell=int, direction=int)
    cdef bint steps(self, TileWalker walker) except -1
    cdef bint waits(self, TileWalker walker, double seconds) except -1
    @cython.locals(other=TileWalker, attempt=int, way=int, direction=int, beyond=int)
    cdef clear_way(self, TileWalker walker)
    @cython.locals(other=TileWalker)
    cdef bint _is_making_room(self, TileWalker walker) except -1
    @cython.locals(other=TileWalker, direction=int)
    cdef TileWalker _victim(self, TileWalker walker)
    @cython.locals(best=int, direction=int, beyond=int, is_far=bint)
    cdef int _direction(self, TileWalker walker) except -2
    cdef double _take_time(self, TileWalker walker, double length) noexcept
    cdef double _share_of_time(self, TileWalker walker, double length, double extra) noexcept
    cdef _note_pushed(self, TileWalker walker)
