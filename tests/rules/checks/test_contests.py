"""Contests: how one opens, whose roll it is, how it ends, and its stakes."""

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import characters, sessions, tables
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
    with refused("round of the contest is over"):
        g.do(V, contests.roll, None, card, 1)
    check = g.do(V, contests.roll, None, card, 2).check
    assert check.exchange == 2
    assert check.lead == 1


def test_s1_a_check_of_the_contests_skill_is_its_roll(g):
    card = g.do(V, contests.start, "Athletics", "Mara").check.id
    assert g.do(V, checks.check, "Athletics", bonus=3, dice=[40]).check.id == card
    assert g.roll.score == 58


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
    assert g.check.withdrawn == 1
    assert [seat.roll for seat in g.check.seats] == [None, None]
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
    assert g["Tam"].wounds == {"Mind": 1}
    assert g.do(GM, encounters.end)["Vex"].track("Mind") == 9
    assert g["Vex"].health == "unhurt"
    assert g.do(V, harm.damage, "Vex", "Mind", 1)["Vex"].track("Mind") == 8


def test_s3_stakes_that_focus_gives_back_stop_at_the_maximum(g):
    g.pc(T, "Tam", "STR 1, INT 3").gather(social=True).do(GM, sessions.set_stress, True)
    g.do(T, contests.start, "STR", "Vex").do(V, contests.roll, dice=[50])
    g.do(T, contests.roll, bonus=90, dice=[1])
    assert g["Tam"].wounds == {"Mind": 1}
    g.do(GM, harm.heal, "Tam", "Mind", 1).do(T, focus.focus)
    assert g.reported(StakesMoved)[0].returned is True
    assert g["Tam"].wounds == {}


def test_t3_a_trait_counts_in_the_exchange_that_names_it_unless_the_contest_began_with_it():
    g = equipped("talent Grip: +5 Athletics when wet", "talent Grit: +7 Athletics when angry")
    g.do(V, contests.start, "Athletics", "Mara", "Charm", using="Grip")
    first = g.do(V, checks.check, "Athletics", using="Grit", dice=[40]).roll.score
    g.do(M, contests.roll, dice=[10])
    assert first == 67
    assert g.do(V, contests.roll, dice=[40]).roll.score == 60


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


def exchange(g, vex, mara):
    return g.do(V, contests.roll, dice=vex).do(M, contests.roll, dice=mara).card()


def test_s1_the_first_result_is_set_aside_until_the_second_is_in(g):
    g.do(V, contests.start, "Athletics", "Mara").do(M, contests.roll, dice=[77])
    assert "77" not in repr(g.card()) + g.notes
    with refused("hidden for now"):
        g.do(M, contests.roll)
    assert "77" in repr(g.do(V, contests.roll, dice=[3]).card())


def test_s1_in_an_encounter_each_rolls_on_its_own_turn(f):
    with refused("Vex's turn"):
        f.do(V, contests.start, "Athletics", "Mara").do(M, contests.roll)
    assert f.do(V, contests.roll).turn_card().budget == "You can still move. So far: contest."


def test_s2_the_lead_must_reach_the_opponents_pool(g):
    g.do(GM, tables.configure, {"contests": "tug"})
    assert g.do(V, contests.start, "Athletics", "Mara").card().tug.goals == (1, 2)
    assert exchange(g, [5], [90]).tug.lead == -1
    assert exchange(g, [90], [5]).tug.lead == 0
    assert exchange(g, [90], [5]).result == "Vex wins"


def test_s2_in_d12_an_exchange_moves_the_lead_by_the_difference_in_net(d12):
    d12.do(GM, tables.configure, {"contests": "tug"})
    assert d12.do(V, contests.start, "CHA", "Mara").card().tug.goals == (3, 3)
    assert exchange(d12, [1, 1, 1], [1, 1, 12, 2]).tug.lead == -3
    assert d12.card().result == "Mara wins"


def social(g, stress=False):
    g.do(GM, sessions.set_stress, stress).do(GM, encounters.start, True)
    return g.do(V, contests.start, "CHA", "Mara")


def test_s2_backing_out_is_not_losing(g):
    assert social(g).do(M, contests.withdraw).card().result == "Mara backs out"
    assert [g.do(GM, encounters.end)["Vex"].wounds, g["Mara"].wounds] == [{}, {}]


def test_s3_the_loser_pays_at_once_and_the_winner_gains_once_at_the_end(g):
    exchange(social(g), [90], [5])
    exchange(g.do(V, contests.start, "CHA", "Mara"), [90], [5])
    assert g["Vex"].wounds == {}
    assert g["Mara"].wounds == {"Mind": 2, "Soul": 2}
    assert g.do(GM, encounters.end, "Vex")["Vex"].track("Mind") == 9


def test_s3_the_gm_can_name_a_winner_and_combat_has_no_stakes(g):
    assert g.do(GM, encounters.start, True).do(GM, encounters.end, "Mara")["Mara"].wounds == {"Mind": -1}
    exchange(g.do(GM, encounters.start).do(V, contests.start, "CHA", "Mara"), [5], [90])
    assert g["Vex"].wounds == {}


def test_s3_focus_that_overturns_a_contest_gives_the_stakes_back():
    g = Game(vex="CHA 9, INT 5, SPI 5")
    assert exchange(social(g, stress=True), [10], [11]).result == "Mara wins"
    assert g.do(V, focus.focus).card().result == "Vex wins"
    g.do(GM, encounters.end)
    assert g["Vex"].wounds == {"Mind": -1}
    assert g["Mara"].wounds == {"Mind": 1, "Soul": 1}


def test_g4_a_social_encounter_may_have_several_winners(g):
    g.fight(social=True).do(GM, encounters.end, "party")
    assert [g[name].wounds for name in ("Vex", "Mara")] == [{"Mind": -1}] * 2
