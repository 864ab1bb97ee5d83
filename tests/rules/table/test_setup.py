"""A table's GMs, its house rules, and importing a game."""

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import sessions, tables
from bot.rules.combat import vehicles
from bot.rules.model.facts.table import (
    GmsChanged,
    HouseRulesChanged,
    HouseRulesIdle,
    Imported,
    RulesetChanged,
    TableTaken,
)
from bot.rules.model.table import Table
from tests.rules import situations
from tests.rules.game import CHANNEL, GM, THREAD, Game, M, T, V, refused


def test_the_first_to_set_a_table_up_runs_it(g):
    g.table = Table(CHANNEL, 1)
    assert (g.do(T, tables.setup, "d12").table.gms, g.table.house.ruleset) == ((T,), "d12")
    assert (len(g.reported(TableTaken)), g.reported(RulesetChanged)) == (1, [RulesetChanged("d12", True)])


@pytest.mark.parametrize("move", [(tables.setup, None), (tables.set_gm, T, "add")])
def test_a_table_that_is_taken_over_is_no_longer_orphaned(move):
    table = situations.orphaned().do(T, *move, True).table
    assert (table.gms, table.orphaned) == ((T,), False)


def test_gms_are_added_removed_and_replaced(g):
    def gms(actor, player, action):
        return g.do(actor, tables.set_gm, player, action, False).reported(GmsChanged)[0].gms

    assert [gms(GM, V, "add"), gms(V, GM, "remove"), gms(V, M, "replace")] == [(GM, V), (V,), (M,)]
    with refused("changes nothing"):
        gms(M, M, "add")
    with refused("would have no GM"):
        gms(M, M, "remove")


def test_a_table_has_ten_gms_at_most(g):
    for user in range(10, 19):
        g.do(GM, tables.set_gm, user, "add", False)
    with refused("10 GMs at most"):
        g.do(GM, tables.set_gm, 19, "add", False)


def test_zero_turns_off_only_a_house_rule_that_can_be_off(g):
    house = g.do(GM, tables.configure, {"initiative_cap": 0, "nudge_hours": 0, "combat_base": 0}).table.house
    assert (house.initiative_cap, house.nudge_hours, house.combat_base) == (None, None, 0)
    assert (len(g.reported(HouseRulesChanged)), g.reported(HouseRulesIdle)) == (1, [])


def test_a_house_rule_of_another_ruleset_is_said_to_do_nothing(d12):
    d12.do(GM, tables.configure, {"combat_base": 40, "nudge_hours": 2})
    assert d12.reported(HouseRulesIdle) == [HouseRulesIdle(("combat_base",))]


def test_a_new_ruleset_needs_a_yes_and_drops_waiting_checks_and_stress(g):
    g.do(GM, checks.ask, "STR", 50).do(GM, sessions.set_stress, True)
    with refused("Change the ruleset"):
        g.do(GM, tables.setup, "d12")
    table = g.do(GM, tables.configure, {"ruleset": "d12"}, confirmed=True).table
    assert (table.checks, table.stress) == ({}, False)
    assert g.reported(RulesetChanged) == [RulesetChanged("d12", False)]


def test_an_import_waits_for_a_yes_and_then_replaces_the_campaign(g):
    other = Game(combat_base=30).npc("Truck", "Body 9", kind="vehicle").do(V, vehicles.board, "Truck")
    token = g.npc().do(GM, checks.ask, "STR", 50).do(GM, tables.offer_import, other.table).table.staged.serial
    with refused("no longer waiting"):
        g.do(GM, tables.accept_import, token - 1)
    table = g.do(GM, tables.accept_import, token).table
    assert [c.name for c in table.characters.values()] == ["Vex", "Mara", "Truck"]
    assert (g["Vex"].aboard, g["Mara"].aboard, table.active[V]) == (g["Truck"].id, None, g["Vex"].id)
    assert (table.house.combat_base, table.checks, table.staged) == (30, {}, None)
    assert (min(table.characters) > token, g.reported(Imported)) == (True, [Imported("d100", 2)])


def test_an_empty_table_takes_an_import_at_once(g):
    game, g.table = g.table, Table(CHANNEL, 1, gms=(GM,))
    assert len(g.do(GM, tables.offer_import, game).table.characters) == 2


@pytest.mark.parametrize("situation", [situations.opened, situations.doomed])
def test_nothing_is_imported_during_an_encounter_or_a_kill_switch_scene(situation):
    g = situation()
    with refused("End it, then import"):
        g.do(GM, tables.offer_import, g.table)


def test_a_thread_with_an_encounter_or_a_scene_open_cannot_become_a_table(g):
    g.gather().do(V, killswitch.choose, situations.PHRASE).do(GM, checks.ask, "STR", 50)
    g.at(THREAD).do(V, checks.check, "STR", private=True).do(GM, tables.require_separable, False)
    g.do(V, killswitch.say, situations.PHRASE)
    for channel in (CHANNEL, THREAD):
        g.at(channel)
        with refused("End that before"):
            g.do(GM, tables.require_separable, True)
