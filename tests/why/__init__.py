"""Tests of `agent.why` and `nav.explain`."""
