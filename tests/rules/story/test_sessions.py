"""Sessions, what they remember for the recap, and the scene's stress."""

import pytest

from bot.cards.story.recap import recap
from bot.rules import checks
from bot.rules.campaign import characters, sessions
from bot.rules.checks import contests, focus
from bot.rules.combat import actions, encounters
from bot.rules.health import harm
from bot.rules.model.facts.encounters import EncounterEnded
from bot.rules.model.facts.table import SessionBegan, SessionEnded, StressSet
from bot.rules.model.session import Session
from tests.rules import situations
from tests.rules.game import CHANNEL, GM, THREAD, M, V, refused
from tests.rules.helpers import calm_d12


def test_a_new_session_ends_the_open_one_and_starts_afresh(g):
    with refused("already open"):
        g.do(GM, sessions.start, unless_open=True)
    g.do(V, checks.check, "STR").do(GM, sessions.start)
    assert [fact.session.number for fact in g.reported(SessionEnded)] == [1]
    assert g.reported(SessionBegan) == [SessionBegan(2)]
    assert g.table.session == Session(2)
    g.do(GM, sessions.end)
    with refused("No session is open"):
        g.do(GM, sessions.end)


def test_d7_the_chance_to_focus_ends_when_a_session_ends_or_begins(g):
    for move in (sessions.end, sessions.start):
        g.do(V, checks.check, "Athletics", 20, stress=True, dice=[10]).do(GM, move)
        with refused("no automatic failure"):
            g.do(V, focus.focus)


def test_the_tally_counts_dice_and_keeps_the_first_best_and_worst(g):
    for what, die in (("STR", 100), ("AGI", 1), ("END", 100), ("INT", 1), ("PER", 40)):
        g.do(V, checks.check, what, dice=[die])
    tally = g.do(V, checks.check, "Athletics", 5).table.session.tallies[V]
    assert tally.dice == 5
    assert tally.rolled == 242
    assert tally.expected == 252.5
    assert [(roll.what, roll.luck) for roll in (tally.best, tally.worst)] == [("STR", 1), ("AGI", -1)]


def test_the_recap_ranks_pools_by_their_successes():
    g = (
        calm_d12()
        .do(V, checks.check, "INT", dice=[11, 7])
        .do(V, checks.check, "Athletics", dice=[8, 8, 8, 2, 2, 2])
    )
    assert dict(recap(g.table, g.table.session).parts)["Rolls"] == (
        "Best: Vex rolled 8, 8, 8, 2, 2, 2 for Athletics (3 successes)",
        "Worst: Vex rolled 11, 7 for Intelligence (1 success)",
    )


def test_the_tally_counts_mind_spent():
    g = situations.paused().do(V, focus.focus, mind=1)
    tally = g.table.session.tallies[V]
    assert tally.dice == 6
    assert tally.rolled == 17
    assert tally.expected == 39
    assert tally.mind == 1


@pytest.mark.parametrize(("spender", "counts"), [(V, (1, 0)), (M, (0, 1))])
def test_the_tally_tells_own_focus_from_lent_and_counts_the_die_once(spender, counts):
    tallies = situations.failed().do(spender, focus.focus, V).table.session.tallies
    assert (tallies[spender].focus_own, tallies[spender].focus_lent) == counts
    assert tallies[V].dice == 1


def test_s1_a_contests_dice_are_tallied_when_both_are_in(g):
    g.do(V, contests.start, "Athletics", "Mara").do(V, contests.roll, dice=[30])
    assert g.table.session.tallies == {}
    tallies = g.do(M, contests.roll, dice=[60]).table.session.tallies
    assert tallies[V].rolled == 30
    assert tallies[M].rolled == 60


def test_each_who_falls_is_remembered_once(g):
    g.do(V, harm.damage, "Vex", "Body", 11)
    assert g.table.session.fallen == ()
    g.do(GM, characters.fate, "Mara", True).do(V, harm.damage, "Vex", "Body", 1)
    fallen = g.do(GM, characters.fate, "Vex", True).table.session.fallen
    assert [who.name for who in fallen] == ["Mara", "Vex"]


@pytest.mark.parametrize(
    ("last", "rounds"),
    [((checks.check, "STR", None, 0, None, None, None, "Mara"), 1), ((actions.other, "wave", "Vex"), 2)],
)
def test_a_round_counts_once_something_is_done_in_it(f, last, rounds):
    f.next(3).do(GM, *last).do(GM, encounters.end)
    assert f.reported(EncounterEnded) == [EncounterEnded(rounds)]
    assert f.table.session.encounters == (rounds,)


def test_a_session_counts_only_its_own_rounds_of_an_encounter(f):
    f.next(6).do(GM, sessions.start).do(GM, harm.damage, "Guard", "Body", 1).do(GM, encounters.end)
    assert f.table.session.encounters == (1,)


def test_d5_a_thread_has_its_own_stress_until_the_channel_sets_all(g):
    def stress(channel, on):
        table = g.at(channel).do(GM, sessions.set_stress, on).table
        return [table.stressed(each) for each in (CHANNEL, THREAD, THREAD + 1)]

    assert stress(THREAD, True) == [False, True, False]
    assert g.reported(StressSet) == [StressSet(True, 10)]
    assert stress(THREAD + 1, True) == [False, True, True]
    assert stress(THREAD, False) == [False, False, True]
    assert stress(CHANNEL, False) == [False, False, False]
    assert stress(CHANNEL, True) == [True, True, True]


def test_fifty_threads_have_their_own_stress_at_most(g):
    for thread in range(THREAD, THREAD + 50):
        g.at(thread).do(GM, sessions.set_stress, True)
    g.at(THREAD + 50)
    with refused("50 threads"):
        g.do(GM, sessions.set_stress, True)
