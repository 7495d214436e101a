cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.free.arrival cimport Arrival
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.encircling cimport Encircling
from navmesh_grid.kernels.locomotion.free.steering.aiming cimport Aiming
from navmesh_grid.kernels.locomotion.free.walker cimport Walker
from navmesh_grid.kernels.inlined cimport codes

cdef double PROGRESS_SECONDS, HESITATION, SETTLING, PATIENCE, BRACE, RETRY_LASTS, CALM
cdef double FRESH_START, SLOW, TOLERANCE, MOST_HELD_UP, FORGIVENESS, INSIST
cdef double LEAST_TIE_BREAK, TIE_BREAK_PER_LOT, TIE_BREAK_LASTS
cdef int LOT_FACTOR, LOT_MODULUS

@cython.final
cdef class Progress:
    cdef Clock clock
    cdef Aiming aiming
    cdef Arrival arrival
    cdef Encircling encircling
    cdef int lot

    @cython.locals(calm=bint)
    cdef watch(self, Walker walker)
    cdef void feel_resistance(self, Walker walker, double seconds) noexcept
    @cython.locals(gained=bint)
    cdef bint _has_gained(self, Walker walker) noexcept
    @cython.locals(hesitant=bint, wedges=bint, is_penned=bint)
    cdef _complain(self, Walker walker)
    cdef bint _is_hemmed_in(self, Walker walker) except -1
    @cython.locals(other=Walker)
    cdef _brace(self, Walker walker)
