cimport cython

cdef int CELL, PATTERN, UNWALLED, STEPS_OUT, STEPS_IN, JOURNAL_WORDS

@cython.final
cdef class BlockedOverlay:
    cdef Graph graph
    cdef int count
    cdef int[::1] journal
    cdef double[::1] costs

    @cython.locals(cell=int, index=int, needed=Py_ssize_t)
    cpdef bint cover(self, list cells, int spared) except -1
    @cython.locals(cell=int, index=int, first=int)
    cpdef void lift(self) noexcept
    @cython.locals(index=int, cell=int, cells=list)
    cpdef list walls(self)
    @cython.locals(direction=int)
    cdef inline void _shut(self, int cell) noexcept
    @cython.locals(apart=int)
    cdef inline void _mark_lines(self, int cell, bint marked) noexcept
    @cython.locals(first=int, last=int)
    cdef inline void _mark(self, int entry, int along, bint marked) noexcept
    @cython.locals(first=int)
    cdef inline void _note(self, int cell) noexcept
    @cython.locals(direction=int, opened=int, legal=int, is_plain=bint)
    cdef inline void _restrict(self, int cell) noexcept
    @cython.locals(cell=int, found=list)
    cpdef list in_the_way(self, list cells, const int[::1] path)
    @cython.locals(cell=int, index=int, last=int, direction=int)
    cdef void _mark_path(self, const int[::1] path, int mark) noexcept
