cimport cython

cdef double VERGE, SQUEEZE

@cython.final
cdef class Clearances:
    cdef readonly Lattice lattice
    cdef int[8] offsets
    cdef readonly unsigned char[::1] of_nodes, of_steps, from_costly, from_hazards, forbidden
    cdef readonly unsigned char[::1] even, plain
    cdef readonly double[::1] costs, shifts
    cdef readonly float[::1] hazard_costs
    cdef readonly int[::1] cells, tangled
    cdef readonly set ledges
    cdef CostRange cost_range

    cpdef copy_from(self, Clearances other)
    @cython.locals(mask=int, direction=int)
    cdef int steps(self, Py_ssize_t node, int size) noexcept nogil
    @cython.locals(mask=int, direction=int, theirs=int)
    cdef int forbidden_into(self, Py_ssize_t node) noexcept nogil

@cython.final
cdef class Threshold:
    cdef readonly Clearances clearances
    cdef readonly int size, preferred
    cdef int bit

    cdef bint is_open(self, Py_ssize_t node) noexcept nogil
    cdef double cost(self, Py_ssize_t node) noexcept nogil
    @cython.locals(lack=int)
    cdef double squeeze(self, Py_ssize_t node) noexcept nogil
    @cython.locals(steps=int, is_even=bint)
    cdef int pattern(self, Py_ssize_t node) noexcept nogil
