"""Tests of the navmesh-grid command."""
