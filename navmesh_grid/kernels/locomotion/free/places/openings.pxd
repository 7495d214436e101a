cimport cython
from libc cimport math

cdef double FARTHEST, STRIDE

@cython.locals(other=Walker, near=list, best=Slot, is_other=bint, _=int, least=double, length=double)
cdef Slot find_opening(SlotFinder finder, Walker walker)
@cython.locals(other=Walker)
cdef double _room_along(Walker walker, list near, double dx, double dy, double most) except? -1
