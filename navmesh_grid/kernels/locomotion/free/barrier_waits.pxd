cimport cython

cdef double IN_QUEUE

@cython.locals(is_held=bint, was_waiting=bint, is_barred=bint)
cdef wait_at_barriers(Walker walker, Neighbours neighbours, double now)
@cython.locals(other=Walker, index=int)
cdef bint _joins_queue(Walker walker, Neighbours neighbours) except -1
