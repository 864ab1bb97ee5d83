"""Importing a whole game into a table."""

import pytest

from bot.rules import checks
from bot.rules.campaign import tables
from bot.rules.combat import vehicles
from bot.rules.model.facts.table import Imported
from bot.rules.model.lineups import Placement
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from tests.rules import situations
from tests.rules.game import CHANNEL, GM, Game, V, refused


def test_an_import_waits_for_a_yes_and_then_replaces_the_campaign(g):
    other = Game(combat_base=30).npc("Truck", "Body 9", kind="vehicle").do(V, vehicles.board, "Truck")
    token = g.npc().do(GM, checks.ask, "STR", 50).do(GM, tables.offer_import, other.table).table.staged.serial
    with refused("no longer waiting"):
        g.do(GM, tables.accept_import, token - 1)
    table = g.do(GM, tables.accept_import, token).table
    assert [c.name for c in table.characters.values()] == ["Vex", "Mara", "Truck"]
    assert g["Vex"].aboard == g["Truck"].id
    assert g["Mara"].aboard is None
    assert table.active[V] == g["Vex"].id
    assert table.house.combat_base == 30
    assert table.checks == {}
    assert table.staged is None
    assert min(table.characters) > token
    assert g.reported(Imported) == [Imported("d100", 2)]


def test_an_empty_table_takes_an_import_at_once(g):
    game = g.table
    g.table = Table(CHANNEL, 1, gms=(GM,))
    assert len(g.do(GM, tables.offer_import, game).table.characters) == 2


@pytest.mark.parametrize("situation", [situations.opened, situations.doomed])
def test_nothing_is_imported_during_an_encounter_or_a_kill_switch_scene(situation):
    g = situation()
    with refused("End it, then import"):
        g.do(GM, tables.offer_import, g.table)


@pytest.mark.parametrize("kept", ["saved", "pregens", "prepared"])
def test_an_import_asks_before_it_replaces_what_the_gm_has_prepared(g, kept):
    held = {"Dog": (Placement("Dog"),) if kept == "prepared" else Profile(Sheet(), "Dog")}
    g.table = replace(g.table, characters={}, active={}, **{kept: held})
    assert getattr(g.do(GM, tables.offer_import, Table(0, 0)).table, kept) == held
    assert getattr(g.do(GM, tables.accept_import, g.table.staged.serial).table, kept) == {}
