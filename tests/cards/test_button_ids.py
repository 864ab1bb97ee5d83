"""Who acts, as the id of a turn's button says it."""

import pytest

from bot.cards.combat.button_ids import read_acting, write_acting
from bot.rules.engine.lookup import WholeGroup


@pytest.mark.parametrize(("acting", "text"), [(17, "17"), (WholeGroup(17), "-17")])
def test_a_whole_group_is_written_as_a_members_id_negated(acting, text):
    assert write_acting(acting) == text
    assert read_acting(text) == acting
