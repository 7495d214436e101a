cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.arrival cimport Arrival
from navmesh_grid.kernels.crowd.clock cimport Clock
from navmesh_grid.kernels.crowd.steering.aiming cimport Aiming
from navmesh_grid.kernels.crowd.walker cimport Walker
from navmesh_grid.kernels.inlined cimport codes

cdef double INF, PROGRESS_SECONDS, HESITATION, SETTLING, PATIENCE, JAM, BRACE, RETRY_LASTS, CALM
cdef double FRESH_START, PEACE, SWEPT, SLOW, TOLERANCE, MOST_HELD_UP, FORGIVENESS, INSIST
cdef double LEAST_LUCK, LUCK_PER_LOT, LUCK_LASTS, TURN, CLEAR, LANE, INSIDE, FULL_TURN, SLIGHT
cdef int LOT_FACTOR, LOT_MODULUS, FEW, PLACES, ROWS

@cython.final
cdef class Progress:
    cdef Clock clock
    cdef Aiming aiming
    cdef Arrival arrival
    cdef readonly list stalled
    cdef int lot

    @cython.locals(calm=bint)
    cdef watch(self, Walker walker)
    cdef void feel_resistance(self, Walker walker, double seconds) noexcept
    @cython.locals(is_alone=bint)
    cdef bint is_returning(self, Walker walker) except -1
    cdef go_on_returning(self, Walker walker, double seconds)
    @cython.locals(away=bint)
    cdef _give_up(self, Walker walker)
    cdef _make_room(self, Walker walker)
    @cython.locals(gained=bint)
    cdef bint _has_gained(self, Walker walker) noexcept
    cdef _free(self, Walker walker)
    @cython.locals(hesitant=bint, wedges=bint)
    cdef _complain(self, Walker walker)
    @cython.locals(involved=bint, held=bint)
    cdef bint _is_behind_ring(self, Walker walker) noexcept
    @cython.locals(attempt=int, near=bint)
    cdef bint _goes_round(self, Walker walker, double bearing, double reach, int sense) except -1
    @cython.locals(row=int)
    cdef bint _has_room(self, Walker walker, double bearing, double reach) except -1
    @cython.locals(fits=bint)
    cdef bint _is_free(self, Walker walker, double angle, double distance) noexcept
    cdef bint _is_swept_along(self, Walker walker) noexcept
    cdef double _circuit(self, Walker walker, double reach) noexcept
    cdef void _brace(self, Walker walker) noexcept
