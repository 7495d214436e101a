cimport cython
from navmesh_grid.kernels.graph.clearances cimport Clearances

cdef double STRETCH, FIT_REACH, ROOT_TWO, CELL_RADIUS, LEEWAY_LOST, SMALLER
cdef int NEARBY

cdef class OutlineFloor(Floor):
    cdef Graph cells
    cdef Walls walls
    cdef Clearances store
    cdef Shape wide
    cdef SizeRegions regions
    cdef Gauge gauge
    cdef double grain, needed

    cpdef double node_x(self, int node) except? -1
    cpdef double node_y(self, int node) except? -1
    @cython.locals(index=Py_ssize_t, node=int, places=list)
    cpdef list places_of(self, const int[::1] cells)
    @cython.locals(cell=int, best=int, node=int, under=int, least=double, is_on_cell=bint)
    cpdef int node_on_cell(self, double x, double y) except? -2
    cdef double leeway(self, int node) except -1
    @cython.locals(grazed=bint, is_clear=bint)
    cdef bint keeps_leeway(
        self, double x, double y, double to_x, double to_y, double leeway
    ) except -1
    @cython.locals(is_free=bint, limit=double)
    cpdef int locate(self, double x, double y) except? -2
    @cython.locals(is_new=bint, ring=int, down=int, across=int, node=int, best=int)
    cdef int _nearest(self, int u, int v, double x, double y, int region, double limit) except? -2
    @cython.locals(cell=int, limit=double)
    cdef double _limit_at(self, int node, double x, double y) except -1
    @cython.locals(down=int, across=int)
    cdef bint _has_other_region(self, int u, int v, int region) except -1
    @cython.locals(down=int, across=int, best=int, needed=double, wider=int)
    cdef int _widest(self, int u, int v, double x, double y) except? -2
    cdef bint _is_beside(self, int node, double x, double y) except -1
    cpdef int cell_of(self, int node, double x, double y) except? -2
    @cython.locals(cells="int[::1]", index=int, cell=int, x=double, y=double)
    cpdef tuple cells_along(self, list points, tuple hops)
    cpdef bint travel(self, int node, double x, double y, double dx, double dy) except -1
    cpdef bint sees(self, int node, double x, double y, double to_x, double to_y) except -1
    cpdef double measure(
        self, int node, double x, double y, double to_x, double to_y, Shape shape
    ) except? -1
    @cython.locals(count=int, part=int)
    cdef bint _sweep(self, double x, double y, double to_x, double to_y, Shape shape) except -1
    cdef add_walls(
        self, HalfPlanes planes, int node, double x, double y, double dx, double dy, Shape shape
    )
    cpdef bint fit(self, double x, double y, Shape shape) except -1
    cpdef bint fit_from(
        self, double from_x, double from_y, double x, double y, Shape shape
    ) except -1
