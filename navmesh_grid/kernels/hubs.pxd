cimport cython
from navmesh_grid.kernels.graph cimport Graph
from navmesh_grid.kernels.lattice cimport Lattice
from navmesh_grid.kernels.nodes cimport Nodes
from navmesh_grid.kernels.search cimport Search

cdef double INF
cdef int SIDE, SLOTS, DEGREE

cdef class CorridorSearch(Search)

@cython.final
cdef class Hubs:
    cdef Graph graph
    cdef Lattice lattice
    cdef int across, down, sectors
    cdef unsigned char[::1] slots
    cdef int[::1] cells, degrees, edge_cells, members
    cdef float[::1] edge_costs
    cdef readonly set outdated

    cdef int sector_of(self, int cell) noexcept nogil
    cdef int number_of(self, int cell) noexcept nogil
    cpdef int hub_of(self, int cell) noexcept
    cpdef touch(self, int cell)
    cpdef touch_all(self)
    @cython.locals(x=int, y=int)
    cdef list around(self, int sector, int reach)
    @cython.locals(sector=int, slot=int)
    cpdef refresh(self, CorridorSearch search)
    @cython.locals(left=int, top=int, x=int, y=int, cell=int, slot=int, used=int, wiping=int)
    cdef _place(self, int sector)
    @cython.locals(
        head=int, tail=int, cell=int, moves=int, neighbour=int, hub=int, dx=int, dy=int,
        offside=int, least_offside=int,
    )
    cdef int _gather(self, int first, int sector, int slot) noexcept
    @cython.locals(other=int, slot=int, hub=int, degree=int, edges=list)
    cdef _connect(self, int number, CorridorSearch search)

cdef class CorridorSearch(Search):
    cdef Hubs hubs
    cdef long long[::1] marks
    cdef long long mark
    cpdef void forget(self) noexcept
    @cython.locals(row=int, column=int)
    cdef void allow(self, int cell, int reach) noexcept
    cpdef follow_hubs(self, int hub)
    @cython.locals(moves=int, direction=int, neighbour=int, inside=bint)
    cdef void _expand(self, Py_ssize_t cell) noexcept nogil

cdef class HubSearch(Search):
    cdef Hubs hubs
    @cython.locals(number=int, edge=int)
    cdef void _expand(self, Py_ssize_t cell) noexcept nogil
