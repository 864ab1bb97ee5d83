import pytest

from tests.rules.game import equipped
from tests.rules.helpers import PACK, start_prepared


@pytest.fixture
def ambush(g):
    """A hidden Guard and Sniper are left over outside a fight with Guard 1 to 4 and Sniper 2."""
    g.npc(hidden=True).npc("Sniper", hidden=True)
    return start_prepared(g, "4 Guard together, Sniper hidden", answer="Show the name")


@pytest.fixture
def packed():
    return equipped(*PACK)
