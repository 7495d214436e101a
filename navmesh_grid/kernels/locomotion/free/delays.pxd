cimport cython

cdef double IMMOVABLE_DELAY, AT_REST, HELD_UP, AHEAD_AT_DOOR, FACING_AT_DOOR

@cython.locals(other=Walker, near=list)
cpdef list walkers_near(list walkers, Walker walker, double reach)
@cython.locals(other=Walker, delays=list, passage=int, cell=int, outside=int, along=bint)
cpdef list delays_near(list walkers, Walker walker, double reach)
