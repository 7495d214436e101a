"""Where a player can stand: a breadth-first search over keys, on Arcade's own engine."""

from collections import deque

import arcade

HOLD, BUCKET = 8, 32  # Ticks for which keys are held, and pixels within which states are one.
WALK_TICKS = 360  # Enough to cross a generated level.
PHASES = 6  # Of a lift's lap. One who stands still may wait for any.


def press(engine, across, up, physics):
    """Play a tick with some keys held, as Arcade's tutorial does."""
    hero = engine.player_sprite
    hero.change_x = across * physics.speed
    if engine.is_on_ladder():
        hero.change_y = up * physics.speed
    elif up > 0 and engine.can_jump():
        hero.change_y = physics.jump
    engine.update()


def lap_of(level):
    """Return the states that a level's one lift goes through, or a single None."""
    if not level.lifts:
        return [None]
    (lift,), move, states = level.lifts, level.lift_mover(), {}
    for _ in range(2):  # The first lap may not be the one that repeats.
        states = {}
        while (state := (lift.position, lift.velocity)) not in states:
            states[state] = None
            move()
    return list(states)


def places(level, wall_jumps=True):
    """Return a position at which the hero stands on each tile that it can get on top of.

    A tick can end inside a wall, and `can_jump` is then true in mid-air. With `wall_jumps`, the
    hero makes use of that.
    """
    hero, lap = level.hero(), lap_of(level)
    engine, lowest = level.engine(hero), min(wall.bottom for wall in level.walls)
    for _ in range(100):
        engine.update()
    queue, seen, found = deque([(hero.position, 0, 0)]), set(), {}
    while queue:
        position, rise, phase = queue.popleft()
        hero.position = position
        ups = (-1, 0, 1) if engine.is_on_ladder() else (0, 1) if engine.can_jump() else (0,)
        for across, up in [(across, up) for across in (-1, 0, 1) for up in ups]:
            hero.position, hero.change_y = position, rise
            for lift in level.lifts:
                lift.position, lift.velocity = lap[phase]
            for _ in range(HOLD):
                is_barred = up > 0 and not wall_jumps and hero.collides_with_list(level.walls)
                press(engine, across, 0 if is_barred else up, level.physics)
                if hero.top < lowest or hero.collides_with_list(level.hazards):
                    break
            else:
                floor = _floor_under(hero, level)
                if floor and _off(hero.position, floor) < _off(found.get(floor, (1e9, 0)), floor):
                    found[floor] = hero.position
                later = (phase + HOLD) % len(lap)
                is_near = any(abs(lift.center_x - hero.center_x) < 480 for lift in level.lifts)
                waits = range(0, len(lap), -(-len(lap) // PHASES)) if floor else [later]
                for each in waits if is_near else [0]:
                    key = [*(at // BUCKET for at in hero.position), round(hero.change_y / 4)]
                    if (key := (*key, each * 2 * PHASES // len(lap))) not in seen:
                        seen.add(key)
                        queue.append((hero.position, hero.change_y, each))
    return sorted(found.values())


def walks(level, start):
    """Return, for left and for right, where holding that key takes a hero until it comes to harm.

    Each tick gives its position, and whether it is standing there. Lifts stand still meanwhile.
    """
    lowest, found = min(wall.bottom for wall in level.walls), []
    for across in (-1, 1):
        hero, ticks = level.hero(start), []
        solid = [level.walls, level.lifts]
        engine = arcade.PhysicsEnginePlatformer(hero, None, level.physics.gravity, None, solid)
        for _ in range(WALK_TICKS):
            press(engine, across, 0, level.physics)
            if hero.top < lowest or hero.collides_with_list(level.hazards):
                break
            ticks.append((hero.position, _floor_under(hero, level) is not None))
        found.append(ticks)
    return found


def _floor_under(hero, level):
    """Return the wall on which the hero rests, the nearest to its middle if there are several."""
    if hero.change_y or hero.collides_with_list(level.walls):
        return None
    position = hero.position
    hero.center_y -= 1
    floors = arcade.check_for_collision_with_list(hero, level.walls)
    hero.position = position
    return min(floors, key=lambda floor: _off(position, floor), default=None)


def _off(position, floor):
    return abs(position[0] - floor.center_x)
