"""Random packs of real sprites under each engine, and proof that their referee can fail."""

from dataclasses import replace

import pytest

from navmesh_grid import Agent, AgentState

pytest.importorskip("arcade")
from tests.agents.sprite_scenes import FAULTS, KINDS, play, playing


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("kind", KINDS)
def test_the_game_agrees_and_all_come_to_rest(kind, seed):
    assert not play(KINDS[kind](seed))


def say(state):
    return lambda monkeypatch: monkeypatch.setattr(Agent, "state", state)


def after_each_frame(change):
    def sabotage(monkeypatch):
        frame = playing.Game.frame
        monkeypatch.setattr(playing.Game, "frame", lambda game: (frame(game), change(game)))

    return sabotage


def stop_a_pixel_short(monkeypatch):
    monkeypatch.setattr(Agent, "chase", lambda agent, body, **_: agent.approach(body, within=1))


def shove(game):
    game.target.center_x += 0.5


def fidget(game):
    game.agents[0].body.center_x += 3 * (-1) ** round(game.time * game.scene.fps)


SABOTAGES = {
    "false arrival": say(AgentState.ARRIVED),
    "no contact": stop_a_pixel_short,
    "shoved": after_each_frame(shove),
    "restless": after_each_frame(fidget),
    "unfinished": say(AgentState.STUCK),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_referee_notices(fault, monkeypatch):
    scene = KINDS["chase"](0)
    role = replace(scene.roles[0], options={}, facing=None)
    scene = replace(scene, engine="none", roles=[role], stops_at=0)
    assert not play(scene)
    SABOTAGES[fault](monkeypatch)
    assert fault in play(scene)
