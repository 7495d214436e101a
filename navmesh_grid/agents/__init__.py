"""Moves bodies along a navigator's paths."""

from navmesh_grid.agents.agent import Agent
from navmesh_grid.agents.crowd import Crowd
from navmesh_grid.agents.orders.order import Order
from navmesh_grid.agents.protocols import Body, Driver
from navmesh_grid.agents.states import AgentState

__all__ = ["Agent", "AgentState", "Body", "Crowd", "Driver", "Order"]
