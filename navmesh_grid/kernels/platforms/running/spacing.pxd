cimport cython
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.outline cimport Outline

cdef double USUAL_OVERLAP, MOST_OVERLAP, WORTH_A_MOVE
cdef int LOOKS_EVERY

@cython.final
cdef class Stance:
    cdef Pose pose
    cdef Spots spots
    cdef object goal
    cdef long long subject
    cdef public long long identity
    cdef readonly double middle
    cdef public double priority
    cdef double x, y, offset, size, cost, pace
    cdef int kind, chain, index, sense, claim, purpose
    cdef long long since
    cdef bint is_waiting, is_done, is_cut_off

    @cython.locals(level=Level, body=Outline, place=double)
    cdef put(self, double x, double y, Spot spot, bint is_flying)
    cdef inline double gap_to(self, Stance other, double overlap) noexcept
    @cython.locals(body=Outline, index=int)
    cdef bint shares_chain(self, Stance other) except -1
    @cython.locals(level=Level)
    cdef double off_track(self, double place, int way) except? -1
    cdef bint lets_lead(self, Stance other, bint is_ahead) noexcept
    @cython.locals(is_apart=bint)
    cdef bint yields_to(self, Stance other) noexcept

@cython.final
cdef class Spacing:
    cdef bint keeps_apart
    cdef list stances
    cdef Stance holder
    cdef double widest
    cdef long long now, frame_began

    cpdef add(self, Stance stance)
    cpdef remove(self, Stance stance)
    cpdef begin_frame(self)
    @cython.locals(stance=Stance, index=int)
    cpdef begin_tick(self)
    cdef inline Stance _at(self, int index)
    cdef bint has_stayed(self, Stance other) noexcept
    @cython.locals(
        side=int, way=int, index=int, other=Stance, room=double, apart=double, is_held=bint,
        is_in_file=bint, backs_off=bint,
    )
    cdef double room_ahead(self, Stance me, double step) except? -1
    @cython.locals(index=int, other=Stance, is_near=bint)
    cdef Stance holder_at(self, Stance me, double place)
    @cython.locals(has_slot=bint)
    cdef double slot_near(self, Stance me, double place, double low, double high) except? -1
    cdef double _nearest_slot(
        self, Stance me, double place, double low, double high, double overlap
    ) except? -1
    @cython.locals(last=double)
    cdef double _next_slot(self, Stance me, double place, int way, double overlap) except? -1
    @cython.locals(index=int, other=Stance, is_near=bint, middle=double)
    cdef double _next_gap(self, Stance me, double place, int way, double overlap) except? -1
    @cython.locals(low=int, high=int, half=int)
    cdef int _first_from(self, double middle) except -1
    @cython.locals(level=Level, first=Stance, other=Stance, count=int, is_ahead=bint)
    cdef Stance filler_of(self, Stance me, Spot spot)
    @cython.locals(other=Stance)
    cdef bint has_flying_fellow(self, Stance me) except -1
    @cython.locals(pose=Pose, way=int, other=Stance, free=double, is_level=bint, is_hit=bint)
    cdef shove(self, Stance me, double stride)
