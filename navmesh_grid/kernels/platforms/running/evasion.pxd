cimport cython
from navmesh_grid.kernels.platforms.level cimport Level

cdef int IN_REFUGE, ON_TRACK, HIT, LONGEST_WALK, LONGEST_STAND, SHORTEST_STAY, BREATHER, HOPS_EVERY

@cython.final
cdef class Evasion:
    cdef Spots spots
    cdef Level level
    cdef Pilot start, walker, trial
    cdef Move hop
    cdef int notice, hit_at
    cdef bint is_trapped

    cdef bint matters(self, Pilot runner, Spot spot, double place) except -1
    cdef double choose(
        self, Pilot runner, Spot spot, double place, double doubt, long long age
    ) except? -1
    cdef bint is_safe_landing(self, Pilot landed, Spot spot) except -1
    @cython.locals(start=Pilot, is_on_track=bint, is_sure=bint, hop=Move)
    cdef bint _goes_on(self, Pilot runner, Spot spot, double place, double doubt, int phase) except -1
    @cython.locals(start=Pilot, walker=Pilot, here=double, way_out=double)
    cdef double _give_way(self, Spot spot, double place) except? -1
    cdef _head(self, Pilot pilot, Spot spot, double place)
    @cython.locals(tick=int, has_entered=bint, is_there=bint)
    cdef int _walk(self, Pilot pilot, Spot spot, double place, int ticks) except -1
    @cython.locals(_=int)
    cdef bint _stands(self, Pilot pilot, Spot spot, int ticks) except -1
    @cython.locals(walker=Pilot, end=int, stays=bint)
    cdef bint _passes(self, Spot spot, double place) except -1
    @cython.locals(best=double, ticks=int, end=double)
    cdef double _way_out(self, Pilot pilot, Spot spot) except? -1
    @cython.locals(walker=Pilot, is_due=bint)
    cdef bint _hops_later(self, Spot spot, double place, int phase) except -1
    cdef bint _may_hop(self, Spot spot) except -1
    @cython.locals(hop=Move, end=double)
    cdef Move _hop_from(self, Pilot pilot, Spot spot, double place, bint is_desperate)
    @cython.locals(level=Level, hop=Move, is_full=int, is_fast=int)
    cdef Move _hop_to(self, Pilot pilot, Spot spot, double aim)
    @cython.locals(trial=Pilot, end=int)
    cdef bint _hop_works(self, Pilot pilot, Move hop, Spot spot) except -1
    @cython.locals(start=Pilot, is_sure=bint, landing=int)
    cdef bint _is_sure(self, Move hop, Spot spot, double doubt) except -1
    @cython.locals(best=double, least=int, place=double, _=int)
    cdef double _least_harm(self, Spot spot, double here) except? -1
