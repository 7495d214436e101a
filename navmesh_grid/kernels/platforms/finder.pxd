cimport cython
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.piece cimport LevelTile, Lift

cdef double CLEAR
cdef int NUDGES

@cython.final
cdef class Finder:
    cdef Spots spots
    cdef Level level
    cdef readonly Pilot pilot
    cdef readonly double x, y

    @cython.locals(level=Level, plank=LevelTile, index=int)
    cpdef int beneath(self, double x, double y)
    @cython.locals(is_standing=bint, index=int, lift=Lift)
    cpdef int landing(self, double x, double y, double vx, double vy)
    cdef int _come_down(self, double x, double y, double vx, double vy)
    cdef bint _fit(self, double x, double y, double vy)
    cdef bint _try(self, double x, double y, double vy)
    cdef _settle(self, int index)
