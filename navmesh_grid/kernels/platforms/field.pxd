cimport cython
from libc cimport math
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.spots cimport Move

cdef double LOOKS_BEYOND, PULL, DANGER, CORNERED, KEEP_OUT
cdef int QUEUED, SETTLED

@cython.final
cdef class Field:
    cdef Spots spots
    cdef Heap heap
    cdef double[::1] costs
    cdef int[::1] following, ends
    cdef unsigned char[::1] marks
    cdef int size, end
    cdef bint backward
    cdef readonly list settled
    cdef readonly bint is_done
    cdef public bint reaches, has_sides
    cdef public double end_x, end_y
    cdef readonly double safe
    cdef double threat_x
    cdef list threats

    cpdef seed(self, int index, double cost)
    @cython.locals(level=Level, spot=Spot)
    cpdef seed_away_from(self, list threats, double safe)
    @cython.locals(is_known=bint)
    cpdef double cost(self, int index) noexcept
    cpdef int next_to(self, int index) noexcept
    cdef bint is_seed(self, int index) noexcept
    cdef int end_of_walk(self, int index) noexcept
    cpdef bint advance(self, int limit, double most)
    @cython.locals(index=int, move=Move, toll=double)
    cdef _spread(self, Spot spot)
    @cython.locals(other=Spot, closes=bint)
    cdef _reach(self, Spot spot, int index, double cost, int end)
    cdef _offer(self, int index, double cost, int following, int end)
    @cython.locals(x=double, y=double, least=double)
    cdef double _from_threat(self, Spot spot)
    @cython.locals(index=int, best=int, spot=Spot)
    cpdef int nearest_to(self, double x, double y)
