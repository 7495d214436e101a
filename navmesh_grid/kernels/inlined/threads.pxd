cdef extern from "pythread.h":
    unsigned long current "PyThread_get_thread_ident" () noexcept nogil
