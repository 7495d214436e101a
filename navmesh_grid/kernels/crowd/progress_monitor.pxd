cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.pose cimport Pose

cdef double STUCK_SECONDS, MARK_TILES, MARK_SECONDS, WORN_TILES, TILE_WRAP
cdef int REMEMBERED_TILES

@cython.final
cdef class ProgressMonitor:
    cdef public double tile
    cdef double held_for, mark_x, mark_y
    cdef public bint is_stuck
    cdef readonly bint is_running, is_retracing
    cdef int count
    cdef object circumstances
    cdef int[32] tiles
    cdef double[32] walked

    cpdef void restart(self, double delay) noexcept
    cpdef void stop(self) noexcept
    cpdef note_circumstances(self, object circumstances)
    cpdef void allow(self, double seconds) noexcept
    @cython.locals(was_stuck=bint, has_news=bint)
    cdef bint follow(self, Pose pose, double x, double y, double now, double seconds) noexcept
    @cython.locals(tile=int, index=int)
    cdef double _wear(self, double x, double y, double distance) noexcept
    @cython.locals(line=double)
    cdef double _wrapped(self, double coordinate) noexcept
