cimport cython

@cython.locals(from_x=double, from_y=double, to_x=double, to_y=double)
cpdef bint runs_into(object points, double x, double y, double radius) except -1
