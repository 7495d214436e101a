cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.pose cimport Pose

cdef double INF, DEGREES_PER_RADIAN, FULL_TURN, ROUNDING, BALKED
cdef object UNKNOWN

@cython.final
cdef class BodyLink:
    cdef readonly object body, name, driver
    cdef readonly Pose pose
    cdef readonly bint present
    cdef object known
    cdef bint listable, listed, steered, balked
    cdef double anchor_x, anchor_y, art_angle, turn_speed, seconds, from_x, from_y

    cpdef attach(self, Pose pose)
    cdef bint has_left(self) except -1
    @cython.locals(x=double, y=double)
    cdef tuple read(self)
    @cython.locals(moved=bint, pose=Pose, position=tuple)
    cpdef write(self, double seconds)
    @cython.locals(angle=double)
    cdef _turn(self, double dx, double dy, double pace)

@cython.locals(link=BodyLink, moved=list, gone=list)
cpdef tuple read_all(list links)
@cython.locals(link=BodyLink)
cpdef write_all(list links, double seconds)
