cimport cython
from libc cimport math

cdef double INF, DEGREES_PER_RADIAN, FULL_TURN, FASTEST_TURN, ROUNDING, BALKED, PUT_BACK, LEAST_TILE, ROUNDED_BY, CONE_MARGIN
cdef int PLACE_NUMBERS
cdef object UNKNOWN

@cython.final
cdef class Gaze:
    cdef readonly object body
    cdef tuple position
    cdef bint was_listed, is_seen

@cython.final
cdef class BodyAdapter:
    cdef readonly object body, name, driver
    cdef readonly Pose pose
    cdef readonly bint present
    cdef public Gait gait
    cdef readonly ProgressMonitor progress
    cdef public object map, disc
    cdef HitBox hit_box
    cdef readonly Gaze look
    cdef tuple turns_to
    cdef object known, signature
    cdef bint listable, listed, steered, has_facing, is_turning
    cdef readonly double anchor_x, anchor_y
    cdef double art_angle, turn_speed, seconds, from_x, from_y

    cdef inline bint is_forward_only(self) noexcept
    @cython.locals(x=double, y=double, angle=double)
    cdef _turn_hull(self, bint has_driven)
    cpdef look_at(self, Gaze look)
    cdef keep_looking(self, object map_of)
    cpdef take_over(self, BodyAdapter old)
    cpdef attach(self, Pose pose)
    cpdef HitBox measure(self)
    @cython.locals(
        x=double, y=double, to_x=double, to_y=double, dx=double, dy=double, ahead_x=double,
        ahead_y=double, bearing=double, is_plain=bint,
    )
    cpdef bint has_in_cone(self, tuple position, tuple feet, object distance, object angle) except -1
    cpdef bint has_left(self) except -1
    @cython.locals(x=double, y=double, dx=double, dy=double, pose=Pose)
    cdef tuple read(self)
    @cython.locals(pose=Pose)
    cdef bint _is_rounded(self, double x, double y) noexcept
    @cython.locals(moved=bint, is_looking=bint, is_led=bint, is_on_course=bint, pose=Pose, gait=Gait, position=tuple)
    cpdef write(self, double seconds, bint again)
    cdef bint watch_progress(self, double now, double seconds, int bodies) noexcept
    @cython.locals(angle=double)
    cdef bint _turn(self, double dx, double dy, double pace) except -1
    cdef _set_angle(self, double angle)

@cython.locals(adapter=BodyAdapter, moved=list, gone=list)
cpdef tuple read_all(list adapters)
@cython.locals(adapter=BodyAdapter)
cpdef note_listed(list adapters)
@cython.locals(adapter=BodyAdapter, with_news=list, looking=list)
cpdef list write_all(list adapters, double now, double seconds, object map_of)
@cython.locals(adapter=BodyAdapter, near=list, is_near=bint)
cpdef list adapters_near(list adapters, double x, double y, double reach)
@cython.locals(
    x=double, y=double, feet_x=double, feet_y=double, ahead_x=double, ahead_y=double, least=double,
    index=Py_ssize_t, at=Py_ssize_t, found=list, is_behind=bint,
)
cpdef list nearest_first(
    double[::1] places, object body, double distance, BodyAdapter viewer, double angle
)
