cimport cython
from libc cimport math
from navmesh_grid.kernels.floor cimport Floor

cdef double INF
cdef object UNKNOWN
cdef int EMPTY, FIXED, RESTING, WALKING, LOST, SHIFTED, REMOVED, UNREADABLE

@cython.final
cdef class Goal:
    cdef public double x, y
    cdef public int quarry
    cdef public bint moving
    cdef readonly int revision
    cdef readonly bint fleeing
    cdef double area
    cdef int[::1] following
    cdef double[::1] costs

@cython.final
cdef class Walkers:
    cdef readonly int count, capacity
    cdef readonly double clock, frame
    cdef readonly list events, routes
    cdef list vacant, bodies, drivers, known, floors, goals, hops
    cdef public double[::1] speed, radius, clearance, anchor_x, anchor_y
    cdef public double[::1] art_angle, turn_speed, stop_distance
    cdef public unsigned char[::1] mode, terrain_speed, any_angle, axial, boxy
    cdef public unsigned char[::1] driven, listable, listed, hopped, settled, takes_turns
    cdef public double[::1] x, y, vx, vy, moved_x, moved_y, aim_x, aim_y, beyond
    cdef public int[::1] cell, cursor, revision, passage, quarry
    cdef public unsigned char[::1] aim_kind, on_track, alarms, queuing, caught
    cdef public double[::1] start_at, check_at, jostled_at, progress_at, mark_x, mark_y
    cdef public double[::1] want_x, want_y, pace, held_up, insist_until, luck, luck_until
    cdef public double[::1] patient_at, precedence

    @cython.locals(slot=int)
    cpdef int add(self, object body, Floor floor, object driver, double x, double y) except -1
    cdef _grow(self)
    cpdef remove(self, int slot)
    cpdef set_goal(self, int slot, Goal goal)
    @cython.locals(goal=Goal)
    cdef _unsettle(self, int slot)
    cpdef void rest(self, int slot) noexcept
    @cython.locals(slot=int, x=double, y=double)
    cpdef read(self)
    @cython.locals(floor=Floor, walked=bint, jumped=bint)
    cdef _place(self, int slot, double x, double y)
    @cython.locals(moved=bint)
    cpdef write(self, int slot)
    @cython.locals(angle=double)
    cdef _turn(self, int slot, object body, object driver)
    @cython.locals(slot=int)
    cpdef write_all(self)
    cpdef tuple position(self, int slot)
    cpdef int cell_of(self, int slot) noexcept
    cpdef tuple velocity(self, int slot)
    cpdef set_stop_distance(self, int slot, double distance)
    cpdef bint is_walking(self, int slot) noexcept
    cpdef double started_at(self, int slot) noexcept
