cimport cython

@cython.final
cdef class Bands:
    cdef Blocks blocks
    cdef int[::1] leaders
    cdef list ties

    @cython.locals(block=int, band=int, bands=set)
    cdef refresh(self, set changed)
    @cython.locals(block=int, number=int, at=int, own=int)
    cdef void _find_leaders(self, int first) noexcept
    @cython.locals(
        block=int, number=int, at=int, own=int, other=int, last_own=int, last_other=int, ties=set
    )
    cdef set _find_ties(self, int first)
