cimport cython
from navmesh_grid.kernels.search.invalidator cimport CacheEntry

cdef long long _WHOLE
cdef int _EXPANSIONS_PER_UPKEEP

@cython.final
cdef class PathSearch:
    cdef object _unit, _geometry, _strategy, _nodes, _connectivity, _engine
    cdef dict _engines
    cdef PathCache _cache
    cdef Regions _regions
    cdef bint _upkeep, _may_refuse
    cdef int _source, _target
    cdef long long _unreported, _report_at
    cdef readonly Path path

    cpdef Path find(self, int source, int target)
    @cython.locals(entry=CacheEntry, search=Search, is_joined=bint)
    cpdef bint start(self, int source, int target) except -1
    @cython.locals(search=Search, ended=bint, expanded=cython.longlong, route=tuple, path=Path)
    cpdef bint advance(self, long long limit) except -1
