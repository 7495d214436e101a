"""Moves bodies along a navigator's paths."""

from navmesh_grid.agents.agent import Agent, AgentState
from navmesh_grid.agents.bodies import Body, Driver
from navmesh_grid.agents.crowd import Crowd

__all__ = ["Agent", "AgentState", "Body", "Crowd", "Driver"]
