cdef extern from *:
    """
    #if defined(__GNUC__) || defined(__clang__)
    #define NAVMESH_PREFETCH(item, ahead) __builtin_prefetch(&(item) + (ahead))
    #elif defined(_M_X64) || defined(_M_IX86)
    #include <xmmintrin.h>
    #define NAVMESH_PREFETCH(item, ahead) _mm_prefetch((const char *)(&(item) + (ahead)), _MM_HINT_T0)
    #else
    #define NAVMESH_PREFETCH(item, ahead) ((void)0)
    #endif
    """
    void prefetch "NAVMESH_PREFETCH" (...) noexcept nogil
