"""NPCs and imports, where they meet the rest of the game."""

import pytest

from bot.rules.campaign import npcs, tables
from bot.rules.combat import encounters
from bot.rules.model.lineups import Placement
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from tests.rules.game import GM, THREAD


def test_adding_an_npc_never_takes_the_one_who_is_fighting_in_another_thread(f):
    f.at(THREAD).do(GM, encounters.start).do(GM, npcs.add, "Guard")
    assert [f.table.characters[key].name for key in f.encounter.combatants] == ["Guard 2"]


@pytest.mark.parametrize("kept", ["saved", "pregens", "prepared"])
def test_an_import_asks_before_it_replaces_what_the_gm_has_prepared(g, kept):
    held = {"Dog": (Placement("Dog"),) if kept == "prepared" else Profile(Sheet(), "Dog")}
    g.table = replace(g.table, characters={}, active={}, **{kept: held})
    assert getattr(g.do(GM, tables.offer_import, Table(0, 0)).table, kept) == held
    assert getattr(g.do(GM, tables.accept_import, g.table.staged.serial).table, kept) == {}
