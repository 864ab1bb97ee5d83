"""Setting a table up: its GMs and its ruleset."""

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import sessions, tables
from bot.rules.combat import encounters
from bot.rules.model.facts.table import GmsChanged, RulesetChanged, TableTaken
from bot.rules.model.table import Table
from bot.rules.model.values import ConfirmationNeededError
from tests.rules import situations
from tests.rules.game import CHANNEL, GM, THREAD, M, T, V, refused


def test_the_first_to_set_a_table_up_runs_it(g):
    g.table = Table(CHANNEL, 1)
    assert g.do(T, tables.setup, "d12").table.gms == (T,)
    assert g.table.house.ruleset == "d12"
    assert len(g.reported(TableTaken)) == 1
    assert g.reported(RulesetChanged) == [RulesetChanged("d12", True)]


@pytest.mark.parametrize("move", [(tables.setup, None), (tables.set_gm, T, "add")])
def test_a_table_that_is_taken_over_is_no_longer_orphaned(move):
    table = situations.orphaned().do(T, *move, True).table
    assert table.gms == (T,)
    assert table.orphaned is False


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


def test_a_new_ruleset_needs_a_yes_and_drops_waiting_checks_and_stress(g):
    g.do(GM, checks.ask, "STR", 50).do(GM, sessions.set_stress, True)
    with refused("Change the ruleset"):
        g.do(GM, tables.setup, "d12")
    table = g.do(GM, tables.configure, {"ruleset": "d12"}, confirmed=True).table
    assert table.checks == {}
    assert table.stress is False
    assert g.reported(RulesetChanged) == [RulesetChanged("d12", False)]


def test_a_thread_with_an_encounter_or_a_scene_open_cannot_become_a_table(g):
    g.gather().do(V, killswitch.choose, situations.PHRASE).do(GM, checks.ask, "STR", 50)
    g.at(THREAD).do(V, checks.check, "STR", private=True).do(GM, tables.require_separable, False)
    g.do(V, killswitch.say, situations.PHRASE)
    for channel in (CHANNEL, THREAD):
        g.at(channel)
        with refused("End that before"):
            g.do(GM, tables.require_separable, True)


def test_changing_the_ruleset_warns_and_waits_for_the_encounter(g):
    with pytest.raises(ConfirmationNeededError):
        g.do(GM, tables.setup, "d12")
    with refused("during an encounter"):
        g.fight().do(GM, tables.configure, {"ruleset": "d12"}, confirmed=True)
    assert (
        g.do(GM, encounters.end)
        .do(GM, tables.configure, {"ruleset": "d12"}, confirmed=True)
        .table.house.ruleset
        == "d12"
    )
