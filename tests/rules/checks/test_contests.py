"""Opening a contest, whose roll it is, and its stakes."""

import pytest

from bot.rules import checks
from bot.rules.campaign import characters, sessions
from bot.rules.checks import contests, focus
from bot.rules.combat import actions, encounters
from bot.rules.health import harm
from bot.rules.model.facts.checks import BackedOut, ContestBegan, ContestWon
from bot.rules.model.facts.health import StakesMoved
from tests.rules.game import CHANNEL, GM, THREAD, Game, M, T, V, equipped, refused


def test_a_contest_needs_two_living_sides_that_are_in_no_other_here(g):
    with refused("cannot be both sides"):
        g.do(V, contests.start, "STR", "Vex")
    assert g.npc().do(V, contests.start, "STR", "Mara").reported(ContestBegan)[0].what == "STR"
    with refused("Mara is already in a contest"):
        g.do(GM, contests.start, "STR", "Mara", None, "Guard")
    assert len(g.at(THREAD).do(V, contests.start, "STR", "Mara").table.checks) == 2
    g.do(GM, characters.fate, "Guard", True)
    with refused("Guard is dead"):
        g.do(V, contests.oppose, "STR", "Guard")


def test_c4_the_down_neither_start_a_contest_nor_roll_in_one(g):
    g.do(V, contests.start, "STR", "Mara").do(GM, harm.damage, "Vex", "Body", 99)
    with refused("No contest is open"):
        g.do(V, contests.roll)
    with refused("Vex is down"):
        g.do(V, contests.start, "STR", "Mara")
    with refused("Vex is down"):
        g.do(V, contests.oppose, "STR", "Mara")


@pytest.mark.parametrize(("rank", "pool"), [(0, 1), (9, 1), (10, 2), (20, 3)])
def test_s2_in_d100_a_pool_is_one_and_a_tenth_of_the_modifier(rank, pool):
    g = Game(mara=f"STR 1, Art {rank}").do(V, contests.start, "Athletics", "Mara", "Art")
    assert g.check.goals == (pool, 2)


def test_s1_each_side_rolls_once_an_exchange_and_an_old_button_not_at_all(g):
    card = g.do(V, contests.start, "Athletics", "Mara", "Charm").check.id
    g.do(V, contests.roll, None, card, 1, dice=[90])
    with refused("Vex has rolled"):
        g.do(V, contests.roll)
    g.do(M, contests.roll, dice=[10])
    with refused("exchange is over"):
        g.do(V, contests.roll, None, card, 1)
    check = g.do(V, contests.roll, None, card, 2).check
    assert (check.exchange, check.lead) == (2, 1)


def test_s1_a_check_of_the_contests_skill_is_its_roll(g):
    card = g.do(V, contests.start, "Athletics", "Mara").check.id
    assert (g.do(V, checks.check, "Athletics", bonus=3, dice=[40]).check.id, g.roll.score) == (card, 58)


def test_s1_a_contests_roll_is_due_on_ones_turn_or_fired_delay_and_takes_the_action(f):
    def due():
        return [contests.due(f.table, CHANNEL, f[name]) for name in ("Vex", "Mara", "Guard")]

    f.do(V, contests.start, "Athletics", "Mara", "Charm")
    assert due() == ["Athletics", None, None]
    f.do(V, actions.delay, "she speaks")
    assert due() == [None, None, None]
    f.next().do(V, actions.trigger)
    assert due() == ["Athletics", "Charm", None]
    assert f.do(M, contests.roll).combatant("Mara").primary == "contest"


def test_the_gm_rolls_the_npcs_side_of_the_only_contest(g):
    g.npc().npc("Dog").do(V, contests.start, "STR", "Guard").do(GM, contests.roll)
    assert [seat.waiting for seat in g.check.seats] == [True, False]
    g.do(M, contests.start, "STR", "Dog")
    with refused("No contest is open for that character"):
        g.do(GM, contests.roll)


def test_a_player_rolls_for_whichever_of_their_characters_is_in_a_contest(g):
    g.do(V, contests.start, "STR", "Mara").pc(M, "Kit", "STR 1")
    assert g.do(M, contests.roll, dice=[40]).roll.score == 43


def test_s1_a_result_that_is_set_aside_takes_no_focus_and_is_never_shown_if_one_backs_out(g):
    g.do(GM, sessions.set_stress, True).do(V, contests.start, "STR", "Mara").do(V, contests.roll, dice=[5])
    with refused("can no longer take Focus"):
        g.do(V, focus.rescue, g.check.seats[0].id)
    assert g.do(M, contests.withdraw).reported(BackedOut)[0].who.name == "Mara"
    assert (g.check.withdrawn, [seat.roll for seat in g.check.seats]) == (1, [None, None])
    assert g.table.checks == {}


def test_d10_focus_is_kept_when_the_roll_would_lose_anyway(g):
    g.do(GM, sessions.set_stress, True).do(V, contests.oppose, "STR", "Mara", dice=[5])
    g.do(M, checks.answer, g.check.id, dice=[90])
    with refused("loses even without"):
        g.do(V, focus.focus)


def test_s3_the_loser_pays_only_from_the_tracks_that_it_has(g):
    g.pc(T, "Tam", "STR 1, INT 3").gather(social=True).do(T, contests.start, "STR", "Vex")
    g.do(T, contests.roll, dice=[1]).do(V, contests.roll, dice=[99])
    assert [fact.winner for fact in g.reported(ContestWon)] == [1]
    assert [(fact.tracks, fact.returned) for fact in g.reported(StakesMoved)] == [(("Mind",), False)]
    assert (g["Tam"].wounds, g.do(GM, encounters.end)["Vex"].track("Mind")) == ({"Mind": 1}, 9)
    assert g["Vex"].health == "unhurt"
    assert g.do(V, harm.damage, "Vex", "Mind", 1)["Vex"].track("Mind") == 8


def test_s3_stakes_that_focus_gives_back_stop_at_the_maximum(g):
    g.pc(T, "Tam", "STR 1, INT 3").gather(social=True).do(GM, sessions.set_stress, True)
    g.do(T, contests.start, "STR", "Vex").do(V, contests.roll, dice=[50])
    g.do(T, contests.roll, bonus=90, dice=[1])
    assert g["Tam"].wounds == {"Mind": 1}
    g.do(GM, harm.heal, "Tam", "Mind", 1).do(T, focus.focus)
    assert (g.reported(StakesMoved)[0].returned, g["Tam"].wounds) == (True, {})


def test_t3_a_trait_counts_in_the_exchange_that_names_it_unless_the_contest_began_with_it():
    g = equipped("talent Grip: +5 Athletics when wet", "talent Grit: +7 Athletics when angry")
    g.do(V, contests.start, "Athletics", "Mara", "Charm", using="Grip")
    first = g.do(V, checks.check, "Athletics", using="Grit", dice=[40]).roll.score
    g.do(M, contests.roll, dice=[10])
    assert (first, g.do(V, contests.roll, dice=[40]).roll.score) == (67, 60)
