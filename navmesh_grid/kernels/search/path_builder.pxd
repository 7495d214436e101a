cimport cython
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef int RUN_WORDS, CELL_BYTES

@cython.final
cdef class PathBuilder:
    cdef Graph graph
    cdef Lattice lattice
    cdef int count, capacity
    cdef int[::1] runs, pairs
    cdef bytearray storage
    cdef char* raw

    cpdef void clear(self) noexcept
    cpdef add(self, int target, int direction, int steps)
    cpdef add_step(self, int source, int target)
    @cython.locals(first=int, last=int, word=int, arrival=int, origin=int)
    cpdef add_trail(self, Nodes nodes, int cell, bint backward)
    @cython.locals(target=int)
    cpdef int add_descent(self, Descent descent, int cell) except -1
    @cython.locals(
        total=Py_ssize_t, index=Py_ssize_t, run=Py_ssize_t, at=Py_ssize_t, direction=int, x=int,
        y=int, dx=int, dy=int, offset=int, links=list, packed=object, _=int, even=bint, is_sized=bint,
        pairs=pointers.Ints, charges=pointers.Doubles,
    )
    cpdef tuple pack(self, int cell)
    cdef int _add_leg(self, int cell, int arrival, int steps, bint backward) except -1
    cdef _make_room(self, Py_ssize_t cells)
