cimport cython
from libc cimport math
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef double BEYOND_LARGEST, FARTHEST_SHIFT
cdef int TILE_NODES, FORWARD, ALL_SIZES, PLACING, STEPPING, SUMMING_UP

@cython.final
cdef class Sampler:
    cdef Walls walls
    cdef Clearances store
    cdef Lattice lattice
    cdef Moves rule
    cdef Gauge solid, costly, hazardous
    cdef Shifter shifter
    cdef bint is_varied, near_ledge
    cdef double grain, door, play, block_x, block_y, loaded_for, x, y, dx, dy
    cdef readonly double reach

    @cython.locals(stage=int, margin=int, down=int, across=int, column=int, row=int, x=int, y=int,
        first=int)
    cpdef sample(self, int left, int top, int right, int bottom)
    @cython.locals(node=int)
    cdef int _sample_node(self, int x, int y, int stage) except -1
    cdef _load_block(self, int column, int row)
    cdef _load(self, Gauge gauge, double limit)
    cdef int _load_ground(self, double cost) except -1
    @cython.locals(size=int, cell=int, dx=double, dy=double)
    cdef int _place(self, Py_ssize_t node, double x, double y) except -1
    @cython.locals(doors=double)
    cdef inline int _size_of(self, double room) noexcept
    @cython.locals(beyond=Py_ssize_t)
    cdef inline int _aim(self, Py_ssize_t node, int direction) noexcept
    @cython.locals(direction=int)
    cdef void _shortlist(self, Gauge gauge, Py_ssize_t node, int directions) noexcept
    @cython.locals(
        own=int, size=int, direction=int, back=int, beyond=Py_ssize_t, is_near_wall=bint,
        is_near=bint,
    )
    cdef int _measure_steps(self, Py_ssize_t node) except -1
    cdef int _forbid(self, Py_ssize_t node, int direction, bint is_forbidden) except -1
    @cython.locals(own=int, costly=int, hazards=int)
    cdef int _measure_ground(self, Py_ssize_t node) except -1
    @cython.locals(own=int, least=int, size=int, by_walls=int, direction=int, beyond=int, is_nearer=bint)
    cdef int _clearance_from_hazards(self, Py_ssize_t node) noexcept
    cdef double _room_by_walls(self) noexcept
    @cython.locals(
        even=int, tangled=int, plain=int, ledges=int, side=int, around=Py_ssize_t, steps=int,
        direction=int, size=int, beyond=Py_ssize_t, ends=int, shut=int,
    )
    cdef void _sum_up(self, Py_ssize_t node) noexcept
