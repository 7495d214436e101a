cdef int PASSES

cdef class StringPuller:
    cdef int pull_taut(self, int count) except -1
    cdef start_from(self, int anchor)
    cdef bint try_line(self, int start, int anchor, int end, bint is_last) except -1
    cdef keep(self, int end, int index)
