"""An agent arrives, whichever features its errand combines."""

import pytest

from tests.agents.errands import make_errand, play

SAMPLE = range(200)
# In these, an agent is held up just short of a barrier, or goes by a link among outlines, or
# moves four ways close to its target. A sample meets each only once in about a thousand.
RARE = [1827, 2530, 3043, 3215, 3502, 4684, 5033, 6313, 8480, 8653, 9085, 9955, 10218, 11641]
BETWEEN_CORNERS = [5424, 10941, 902940]  # A wall stops the agent just short of a barrier's corner.


@pytest.mark.parametrize("seed", [*SAMPLE, *RARE, *BETWEEN_CORNERS])
def test_agent_arrives_and_stays(seed):
    errand = make_errand(seed)
    assert play(errand) == {}, errand.traits
