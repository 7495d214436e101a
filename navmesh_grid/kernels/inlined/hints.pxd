cdef extern from *:
    """
    #if defined(__GNUC__) || defined(__clang__)
    /* Without the empty asm, GCC deletes a call to a function that only prefetches. */
    #define NAVMESH_PREFETCH(item, ahead) do { __builtin_prefetch(&(item) + (ahead)); __asm__ volatile(""); } while (0)
    #elif defined(_M_X64) || defined(_M_IX86)
    #include <xmmintrin.h>
    #define NAVMESH_PREFETCH(item, ahead) _mm_prefetch((const char *)(&(item) + (ahead)), _MM_HINT_T0)
    #else
    #define NAVMESH_PREFETCH(item, ahead) ((void)0)
    #endif
    #define NAVMESH_PREFETCH_OBJECT(items, index, size) for (int at = 0; at < (size); at += 64) NAVMESH_PREFETCH(*(char *)PyList_GET_ITEM(items, index), at)
    """
    void prefetch "NAVMESH_PREFETCH" (...) noexcept nogil
    void prefetch_object "NAVMESH_PREFETCH_OBJECT" (list, Py_ssize_t, int) noexcept
