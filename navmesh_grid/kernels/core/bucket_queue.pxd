cimport cython

cdef long long NEVER
cdef int RING, SAVED_BY_POP, CREDIT

@cython.final
cdef class BucketQueue:
    cdef Heap heap
    cdef int[::1] entries
    cdef Py_ssize_t free, used, in_ring, capacity
    cdef long long bucket, last_bucket, heap_bucket, credit
    cdef double width, scale, step
    cdef bint exact
    cdef int[2048] heads

    @cython.locals(bucket=cython.longlong)
    cdef void reset(self, double width, double step) noexcept nogil
    cdef inline int room(self) noexcept nogil
    cdef reserve(self, int count)
    @cython.locals(bucket=cython.longlong)
    cdef inline void push(self, double key, int cell) noexcept nogil
    cdef void defer(self, double key, int cell) noexcept nogil
    cdef void _rewind(self, long long bucket) noexcept nogil
    cdef double lower_bound(self) noexcept nogil
    @cython.locals(slot=Py_ssize_t)
    cdef inline int pop(self, double bound) noexcept nogil
    cdef inline Py_ssize_t upcoming(self) noexcept nogil
    cdef int _pop_onward(self, double bound) noexcept nogil
    cdef void waste(self, int amount) noexcept nogil
    cdef void _narrow(self) noexcept nogil
    cpdef void use_heap(self) noexcept nogil
    cdef void _next_bucket(self) noexcept nogil
    cdef inline int _take(self, int slot) noexcept nogil
    cdef void _watch_heap(self) noexcept nogil
