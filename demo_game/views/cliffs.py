"""The Cliffs' scene."""

from __future__ import annotations

import math
from typing import Any

import arcade

from demo_game.rules.cliffs import Cliffs
from demo_game.rules.game import Outcome
from demo_game.views import art
from demo_game.views.canvas import GOLD, GREEN, RED, TEXT, WHITE, Color, faded
from demo_game.views.hud import Control
from demo_game.views.scene import Scene
from navmesh_grid import Agent, AgentState, Point
from navmesh_grid.arcade import NavOverlay

_WASD = arcade.key.A, arcade.key.D, arcade.key.S, arcade.key.W
_ORANGE = 255, 138, 61
_COLORS: dict[str, Color] = {
    "red imp": (232, 80, 74),
    "pink imp": (238, 114, 196),
    "beetle": (53, 196, 192),
    "rabbit": WHITE,
}
_FIGURE_HEIGHT = 34
_SWAY, _SWAY_RATE = 7, 16  # Degrees, and radians a second.
_BLINKS = 6  # A second.
_FAINT, _SOLID = 110, 255


class CliffsScene(Scene[Cliffs]):
    title = "Cliffs"
    about = (
        "Collect every gem. Imps and the beetle knock you back, and spikes and the saw send you to "
        "the start. Only the lift reaches the top right."
    )

    def __init__(self, game: Cliffs) -> None:
        super().__init__(game)
        # A body in the crowd must keep its hit box, so what sways is a separate picture.
        self._hero = art.figure("climber", _FIGURE_HEIGHT)
        self._dwellers = {
            each: art.figure(each.name.replace(" ", "_"), _FIGURE_HEIGHT) for each in game.dwellers
        }
        self._figures: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._figures.extend([*self._dwellers.values(), self._hero])
        self._overlay = NavOverlay(game.hero.nav, game.crowd, paths=False, radii=False)
        self._show_moves = False

    def agents_near(self, point: Point, reach: float) -> list[Agent[Any]]:
        return self.game.crowd.near(point, reach)

    def press(self, point: Point) -> None:
        self.game.send(point)

    def right_click(self, point: Point) -> None:
        self.game.toggle_crate(point)

    def controls(self) -> list[Control]:
        return [
            Control("WASD", "Run, jump twice, climb, drop"),
            Control("Click", "Go there"),
            Control("Right-click", "Add or remove a crate"),
            Control("V", "Show spots and moves", self._toggle_moves, lit=self._show_moves),
        ]

    def _toggle_moves(self) -> None:
        self._show_moves = not self._show_moves

    def on_update(self, delta_time: float) -> None:
        if any(push := self.held_direction(_WASD)):
            self.game.autopilot = False
        self.game.steer(*push)
        super().on_update(delta_time)

    def draw_world(self) -> None:
        game, world = self.game, self.world
        for layer in (*game.level.layers.values(), game.level.crates):
            layer.draw()
        if self._show_moves:
            self._overlay.draw()
            for layer in (game.level.lifts, game.level.gems):  # The arcs would hide these.
                layer.draw()
        for gem in game.level.gems:
            color = RED if gem in game.cut_off else faded(GOLD, 0.6)
            world.ring(gem.position, 17 + 1.5 * math.sin(4 * game.time), color, 2.5)
        for dweller in game.dwellers:
            if self._show_moves or dweller.order == "chase":
                world.trail(dweller.agent.waypoints, _COLORS[dweller.name], 2.5)
        if game.hero.agent:
            world.trail(game.hero.agent.waypoints, _ORANGE, 3.5)
        self.mark_pointer(faded(WHITE, 0.5))
        world.flush()
        self._pose_figures()
        self._figures.draw()

    def _pose_figures(self) -> None:
        game, hero = self.game, self.game.hero
        for dweller, figure in self._dwellers.items():
            self._pose(figure, dweller.body, dweller.agent.action, _heading(dweller.agent))
        heading = _heading(hero.agent) if hero.agent else hero.keys[0]
        self._pose(self._hero, hero.body, hero.action, heading)
        self._hero.alpha = _FAINT if game.is_safe and game.time * _BLINKS % 1 < 0.5 else _SOLID

    def _pose(self, figure: arcade.Sprite, body: arcade.Sprite, action: str, right: float) -> None:
        figure.position = body.center_x, body.bottom + _FIGURE_HEIGHT / 2
        if right:
            figure.scale_x = math.copysign(figure.scale_x, right)
        sways = action in ("walk", "climb") and self.game.outcome is Outcome.PLAYING
        figure.angle = _SWAY * math.sin(self.game.time * _SWAY_RATE) if sways else 0

    def fill_panel(self) -> None:
        game, hud, hero = self.game, self.hud, self.game.hero
        hud.heading("Your goal")
        hud.figure("Gems", game.score, GOLD)
        cut_off = sum(gem in game.level.gems for gem in game.cut_off)
        hud.figure("Out of reach", str(cut_off), RED if cut_off else TEXT)
        hud.figure("Times caught", str(game.catches))
        hud.figure("Times on spikes", str(game.spikings))
        hud.heading("State and action")
        if hero.agent:
            self._agent_row("You (move_to)", hero.agent, _ORANGE)
        else:
            hud.figure("You (engine)", hero.action, dot=_ORANGE)
        for each in game.dwellers:
            name = f"{each.name.capitalize()} ({each.order})"
            self._agent_row(name, each.agent, _COLORS[each.name])
        hud.next_row(4)
        hud.paragraph(
            "The keys drive Arcade's own platformer engine. A click hands you to the crowd, "
            "until the next key."
        )
        if game.outcome is Outcome.WON:
            hud.banner("Every gem!", "Press R to play again.", GREEN)

    def _agent_row(self, name: str, agent: Agent, dot: Color) -> None:
        is_lost = agent.state in (AgentState.NO_PATH, AgentState.STUCK)
        state = agent.state.name.lower().replace("_", " ")
        self.hud.figure(name, f"{state}, {agent.action}", RED if is_lost else TEXT, dot)


def _heading(agent: Agent) -> int:
    return {"left": -1, "right": 1}.get(agent.direction, 0)
