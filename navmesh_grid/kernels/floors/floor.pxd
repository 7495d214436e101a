cimport cython
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef double LEAST_SLOWNESS, MOST_SLOWNESS

@cython.final
cdef class SpeedMap:
    cdef double[::1] slowness

cdef class Floor:
    cdef public object link_between
    cdef readonly Graph graph
    cdef Lattice lattice
    cdef Ray ray
    cdef HalfPlanes planes
    cdef readonly Shape point
    cdef public dict locks
    cdef readonly double stride, room, spacing, costliest, fit_x, fit_y
    cdef readonly int reached
    cdef readonly bint cuts_corners, grazed
    cdef bint may_graze, prefers_room
    cdef double[::1] lengths, ground

    cpdef bint is_open(self, int node) except -1
    cpdef list nodes_under(self, double x, double y, double radius)
    cpdef double node_x(self, int node) except? -1
    cpdef double node_y(self, int node) except? -1
    cpdef int locate(self, double x, double y) except? -2
    cpdef int cell_of(self, int node, double x, double y) except? -2
    cpdef bint travel(self, int node, double x, double y, double dx, double dy) except -1
    cpdef bint is_one_way(self, double x, double y, double to_x, double to_y) except -1
    cpdef bint sees(self, int node, double x, double y, double to_x, double to_y) except -1
    cpdef double measure(
        self, int node, double x, double y, double to_x, double to_y, Shape shape
    ) except? -1
    @cython.final
    cdef double measure_clear(
        self, int node, double x, double y, double to_x, double to_y, Shape shape
    ) except? -1
    cdef add_walls(
        self, HalfPlanes planes, int node, double x, double y, double dx, double dy, Shape shape
    )
    cpdef bint fit(self, double x, double y, Shape shape) except -1
    cdef double leeway(self, int node) except -1
    cdef bint keeps_leeway(
        self, double x, double y, double to_x, double to_y, double leeway
    ) except -1
    cdef double slowness(self, int cell, SpeedMap speed_map) noexcept
    @cython.locals(ended=bint)
    cdef double share_within(
        self, int cell, double x, double y, double dx, double dy, double effort, SpeedMap speed_map
    ) noexcept
    cdef double steps_between(self, double x, double y, double to_x, double to_y) noexcept
    cpdef double distance(self, int node, double x, double y) except? -1
