cimport cython
from libc cimport math
from navmesh_grid.kernels.graph.lattice cimport Lattice
from navmesh_grid.queries.path_search cimport PathSearch
from navmesh_grid.queries.world cimport World

cdef int _NOT_SEEN, _IS_COMPILED

@cython.final
cdef class Gateway:
    cdef readonly object finder, settings, vision, bodies
    cdef object _log
    cdef QuickLock _lock
    cdef long long _version
    cdef Lattice _lattice
    cdef PathSearch _paths
    cdef World _world

    cpdef Path find_path(self, object start, object goal, bint closest)
    cdef Path _find_path(self, int source, int target, bint closest)
    @cython.locals(source=int, target=int, path=Path)
    cpdef Path find_world_path(self, object start, object goal, bint closest)
    cpdef ask(self, object question)
    cpdef int index(self, object cell, str what, str advice=*) except -1
    cdef _catch_up(self)
    cdef _recover_from(self, object error)

@cython.locals(x=double, y=double)
cdef tuple _as_point(object value, str what)
