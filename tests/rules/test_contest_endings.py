"""A contest closes when a side falls or its encounter ends, and says how."""

import pytest

from bot.rules import killswitch
from bot.rules.campaign import characters
from bot.rules.checks import contests
from bot.rules.combat import encounters
from bot.rules.health import harm
from tests.rules.game import CHANNEL, GM, THREAD, Game, M, V, refused


def contest(ruleset="d100", social=False):
    return Game(ruleset).fight(social).do(V, contests.start, "STR", "Guard")


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
def test_whoever_falls_loses_the_contest(ruleset):
    g = contest(ruleset).do(GM, harm.damage, "Guard", "Body", 99)
    assert g.card().result == "Vex wins: Guard has fallen"
    assert "Guard has fallen, and loses the contest to Vex." in g.notes
    assert g.table.checks == {}


def test_the_winner_can_start_the_next_contest():
    g = contest().do(GM, harm.damage, "Guard", "Body", 99)
    assert not g.do(V, contests.start, "STR", "Mara").check.over


def test_a_fall_pays_the_stakes_of_a_social_encounter():
    g = contest(social=True).do(GM, harm.damage, "Guard", "Body", 99)
    assert g["Guard"].wounds == {"Body": 10, "Mind": 1, "Soul": 1}
    assert g.do(GM, encounters.end)["Vex"].wounds == {"Mind": -1}


def test_the_dead_lose_too_but_pay_nothing():
    g = contest(social=True).do(GM, characters.fate, "Guard", True)
    assert g.check.winner == 0
    assert g["Guard"].wounds == {}


def test_nobody_wins_when_both_fall_at_once():
    g = contest(social=True).do(GM, harm.damage, "Guard, Vex", "Body", 99)
    assert g.card().result == "No winner: both have fallen"
    assert g.encounter.winners == ()


def test_a_death_by_the_kill_switch_is_no_defeat():
    g = contest(social=True).do(V, killswitch.choose, "the lanterns remember us")
    g.do(V, killswitch.fire, phrase_id=g.table.phrases[V].id).do(GM, killswitch.finish, V)
    assert g.card().result == "No winner: Vex has fallen"


def test_a_contest_ends_with_its_encounter_and_nobody_wins():
    g = contest(social=True).do(GM, encounters.end)
    assert g.card().result == "No winner: the encounter is over"
    assert "Nobody wins the contest between Vex and Guard: the encounter is over." in g.notes
    assert g["Guard"].wounds == {}
    assert g.table.checks == {}


def test_a_roll_that_was_set_aside_is_never_shown():
    g = contest().do(V, contests.roll, dice=[77]).do(GM, encounters.end)
    assert [seat.roll for seat in g.check.seats] == [None, None]


def test_a_contest_ends_when_a_side_leaves_the_encounter():
    g = contest().do(GM, encounters.remove, "Guard")
    assert g.card().result == "No winner: Guard has left the encounter"


def test_an_encounter_ends_no_contest_of_those_who_were_not_in_it(g):
    g.do(V, contests.start, "STR", "Mara").do(GM, encounters.start).do(GM, encounters.end)
    assert contests.open_in(g.table, CHANNEL)


def test_an_encounter_ends_no_contest_in_another_channel(g):
    g.at(THREAD).do(V, contests.start, "STR", "Mara").at(CHANNEL).gather().do(GM, encounters.end)
    assert contests.open_in(g.table, THREAD)


def test_a_fall_elsewhere_is_told_in_the_contests_channel(g):
    g.at(THREAD).do(V, contests.start, "STR", "Mara").at(CHANNEL).do(M, harm.damage, "Mara", "Body", 99)
    told = next(note for note in g.outcome.entry.notes if "has fallen" in note.text)
    assert told.channel == THREAD


def test_no_contest_starts_against_someone_who_is_down(g):
    g.do(GM, harm.damage, "Mara", "Body", 99)
    with refused("Mara is down"):
        g.do(V, contests.start, "STR", "Mara")
