cimport cython
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.steering.aiming cimport Aiming
from navmesh_grid.kernels.locomotion.free.steering.by_field cimport ByField
from navmesh_grid.kernels.locomotion.free.steering.by_route cimport ByRoute
from navmesh_grid.kernels.locomotion.free.walker cimport Walker
from navmesh_grid.kernels.inlined cimport codes

@cython.final
cdef class Steering:
    cdef Clock clock
    cdef readonly Aiming aiming
    cdef readonly ByRoute by_route
    cdef ByField by_field

    @cython.locals(route=tuple)
    cpdef follow(self, Walker walker, object course)
    @cython.locals(x=double, y=double)
    cdef choose(self, Walker walker)
    @cython.locals(is_last_leg=bint)
    cdef end_escape(self, Walker walker)
    @cython.locals(route=tuple)
    cdef advance(self, Walker walker)
