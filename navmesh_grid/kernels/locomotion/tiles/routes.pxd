cimport cython

cdef int CATCHES_UP

@cython.locals(index=int)
cdef set_route(TileWalker walker, object points)
@cython.locals(first=int, index=int, before=double)
cpdef double route_cost_ahead(TileWalker walker) except -1
cdef double cost_after_cursor(TileWalker walker) except -1
@cython.locals(cell=int, beyond=int, direction=int)
cdef double _cost_to_next(TileWalker walker, int index) except -1
@cython.locals(direction=int, is_legal=bint)
cdef int legal_direction(TileWalker walker, int cell, int beyond) noexcept
