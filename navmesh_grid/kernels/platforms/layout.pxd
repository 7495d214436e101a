cimport cython
from libc cimport math
from navmesh_grid.kernels.platforms.level cimport Level

cdef double ROUNDING, SAME_HEIGHT, GRIP
cdef int FINE_STEPS, OBSTACLES

@cython.final
cdef class SpotLayout:
    cdef Spots spots
    cdef Level level
    cdef Pilot pilot
    cdef list found

    @cython.locals(tile=LevelTile, spot=Spot, kept=list, changed=list, kind=int)
    cpdef list lay(self, int column)
    @cython.locals(x=double, other=LevelTile, step=int, side=int, is_next=bint)
    cdef _stand_on(self, LevelTile tile, int column)
    @cython.locals(is_found=bint)
    cdef bint _try_standing(self, LevelTile tile, double x, double low, double high)
    cdef bint _is_in_way(self, LevelTile other, LevelTile tile, double low, double high)
    cdef double _height_on(self, LevelTile tile, double x)
    cdef bint _has_room(self, LevelTile tile, double x)
    @cython.locals(row=int, y=double, is_inner=int, other=LevelTile)
    cdef _hang_on(self, LevelTile tile)
    @cython.locals(is_near=bint)
    cdef bint _try_hanging(self, LevelTile tile, double x, double y)
    cdef _note(self, int kind, double x, double y)
    @cython.locals(x=double, depth=double, other_x=double, other_y=double, kind=int, kept=dict)
    cdef dict _distinct(self)
    @cython.locals(spot=Spot, changed=list, old=list, index=int, other=Spot)
    cpdef list link(self, int column)
    @cython.locals(other=Spot, best=Spot, is_after=bint)
    cdef Spot _next_to(self, Spot spot, int column)
    @cython.locals(column=int, tile=LevelTile)
    cdef bint _can_link(self, Spot spot, Spot other)
    cdef bint _can_stop(self, double x, Spot spot, Spot other)
    cdef bint _gets_to(self, double x, double y, Spot spot)
