cimport cython

cdef double SHIFT, MARGIN, LEAD_IN, VERGE
cdef int BLOCK, MARGINS

@cython.final
cdef class Sampler:
    cdef Walls walls
    cdef Shape shape, wide, tall
    cdef double[::1] costs, shifts
    cdef unsigned char[::1] fences
    cdef public unsigned char[::1] forbidden
    cdef bint near_ledge
    cdef int width, height
    cdef double spacing, zero_x, zero_y
    cdef readonly double reach

    cpdef sample(self, int left, int top, int right, int bottom)
    @cython.locals(row=int, column=int, varied=bint)
    cdef _sample_block(self, int left, int top, int right, int bottom, bint steps)
    cdef _place(self, int column, int row, bint varied)
    cdef bint _fit_within(self, double x, double y, double limit) except -1
    cdef bint _fit(self, double x, double y) noexcept
    @cython.locals(here=Py_ssize_t, there=Py_ssize_t, hits=bint, near=bint, back=bint)
    cdef _test_step(
        self, int column, int row, int across, int down, int direction, bint varied
    )
    cdef void _forbid(self, Py_ssize_t position, int direction, bint is_forbidden) noexcept
    cdef double _x(self, int column) noexcept
    cdef double _y(self, int row) noexcept
    cdef bint _fit_shape(self, double x, double y, Shape shape) noexcept
    cdef bint _lines_up(self, double x, double y, Shape longer) noexcept
