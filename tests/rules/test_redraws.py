"""A move redraws every card that it changes, and few others."""

import random

import pytest

from bot.cards import redraws
from bot.cards.combat import turn_card as turn_card_layout
from bot.cards.combat.views import turn_card
from bot.cards.common.outbox import WELCOME
from bot.rules import checks
from bot.rules.campaign import waiting
from bot.rules.combat import encounters, turn_taking
from bot.rules.health import harm
from bot.rules.model.events import CheckChanged
from bot.rules.model.values import RuleError, replace
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import CHANNEL, GM, THREAD, Game
from tests.rules.test_properties import any_move, random_game


def live_cards(table):
    keys = [e.card for e in table.encounters.values()] + [c.id for c in table.checks.values() if not c.over]
    return {key: redraws.live(table, key) for key in keys}


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
@pytest.mark.parametrize("seed", range(6))
def test_no_card_changes_without_being_redrawn(ruleset, seed):
    pick = random.Random(seed)
    g = random_game(ruleset)
    g.at(THREAD).gather().do(GM, turn_taking.begin)
    for _ in range(250):
        before = g.at(pick.choice([CHANNEL, THREAD])).table
        try:
            g.do(*any_move(pick, g))
        except RuleError:
            continue
        old = live_cards(before)
        new = live_cards(g.table)
        shown = {event.check.id for event in g.outcome.events if isinstance(event, CheckChanged)}
        drawn = shown | {job.key for job in redraws.between(before, g.table, shown)}
        assert {key for key in new if new[key] != old.get(key)} <= drawn


def test_damage_redraws_only_the_cards_that_show_it():
    g = Game().fight().do(GM, checks.ask, "STR", 9)
    g.at(THREAD).do(GM, encounters.start).at(CHANNEL)
    before = g.table
    g.do(GM, harm.damage, "Vex", "Body", 1)
    assert g.encounter.card in {job.key for job in redraws.between(before, g.table)}
    assert not {job.key for job in redraws.between(before, g.table)} & g.table.checks.keys()
    before = g.table
    g.do(GM, harm.damage, "Guard", "Body", 1)
    assert [job.key for job in redraws.between(before, g.table)] == [g.encounter.card]


def test_a_new_name_redraws_the_cards_that_wait_for_its_bearer():
    g = Game().do(GM, checks.ask, "STR", 9)
    renamed = replace(g.table, characters=g.table.characters | {g["Vex"].id: replace(g["Vex"], name="Wex")})
    assert [job.key for job in redraws.between(g.table, renamed)] == [g.check.id, WELCOME]


def test_a_long_order_is_cut_before_its_rows_are_written_and_looks_the_same(monkeypatch):
    g = Game().gather().npc(count=12).npc("Spy", hidden=True).npc("Thug", count=12).npc("Van", kind="vehicle")
    g.do(GM, turn_taking.begin)
    for _ in range(30):
        cut = turn_card.view(g.table, g.encounter, PUBLIC, whole=False)
        assert len(cut.rows) <= turn_card.MAX_ROWS
        with monkeypatch.context() as unlimited:
            unlimited.setattr(turn_card, "MAX_ROWS", 100)
            uncut = turn_card.view(g.table, g.encounter, PUBLIC, whole=False)
        assert len(uncut.rows) > len(cut.rows)
        assert turn_card_layout.card(cut) == turn_card_layout.card(uncut)
        g.next()


def test_skipping_changes_each_card_once():
    g = Game().do(GM, checks.ask, "STR", 9).do(GM, checks.ask, "AGI", 9).do(GM, waiting.skip)
    assert len(g.reported(CheckChanged)) == 2
    assert g.notes.count("Skipped") == 4
    assert g.table.checks == {}
