"""What undo takes back, asks, refuses and tells, and which moves count toward its depth."""

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import handover, sessions, waiting
from bot.rules.checks import contests, focus, free_rolls
from bot.rules.engine.undo import ConfirmUndoError
from bot.rules.health import harm
from bot.rules.model.events import CheckChanged
from bot.rules.model.facts.table import SceneNotUndone, UndoneUnseen
from bot.rules.model.log import Past
from bot.runtime.moves import take_back
from tests.rules.game import GM, THREAD, Game, M, T, V, refused
from tests.rules.situations import PAUSING, PHRASE, throw_of


def past(g):
    return Past(g.outcome.entry, g.outcome.snapshot)


def undone(g, actor, past, confirmed=None, anywhere=False):
    play = g.play(actor)
    g.outcome = take_back(play, past, confirmed, anywhere)
    g.table = g.outcome.table
    return [type(getattr(event, "fact", event)) for event in play.events]


def test_with_no_move_there_is_nothing_to_undo(g):
    with refused("nothing left to undo"):
        undone(g, GM, None)


def test_a_player_cannot_take_back_a_die(g):
    with refused("only the GM can undo it"):
        undone(g, V, past(g.do(V, checks.check, "STR")))


def test_a_move_in_another_thread_needs_a_yes_for_that_very_move(g):
    hurt = past(g.do(V, harm.damage, "Vex", "Body", 3))
    with pytest.raises(ConfirmUndoError, match="another thread") as asked:
        undone(g.at(THREAD), V, hurt)
    with refused("no longer the latest move"):
        undone(g, V, past(g.do(V, harm.damage, "Vex", "Body", 1)), asked.value.token)
    undone(g, V, hurt, asked.value.token)
    assert g["Vex"].track("Body") == 12


def test_a_yes_to_undo_one_secret_move_does_not_undo_another(g):
    first = past(g.npc("Ghost", hidden=True))
    second = past(g.npc("Shade", hidden=True))
    with pytest.raises(ConfirmUndoError) as asked:
        undone(g.at(THREAD), GM, first)
    with refused("no longer the latest move"):
        undone(g, GM, second, asked.value.token)


def test_undo_asks_before_reaching_past_ones_own_lasting_move(g):
    hurt = past(g.do(V, harm.damage, "Vex", "Body", 3))
    assert g.do(V, waiting.set_away).outcome.snapshot is None
    hurt = Past(hurt.entry, hurt.before, (g.outcome.entry,))
    with pytest.raises(ConfirmUndoError, match=r"Undo this earlier one instead\? Vex") as asked:
        undone(g, V, hurt)
    undone(g, V, hurt, asked.value.token)
    assert g["Vex"].track("Body") == 12
    assert g.table.away == (V,)


def test_undoing_a_secret_move_tells_only_the_gm_what_it_was(g):
    assert UndoneUnseen in undone(g, GM, past(g.npc("Ghost", hidden=True)))
    assert "Ghost" in g.asides
    assert "Ghost" not in g.heard_by(V)


def test_undoing_a_roll_redraws_only_its_card(g):
    g.do(GM, checks.ask, "AGI", 50).do(GM, checks.ask, "STR", 50)
    assert undone(g, GM, past(g.do(V, checks.answer, g.check.id))).count(CheckChanged) == 1
    assert g.check.topic == "STR"
    assert g.check.seats[0].waiting is True


def test_undo_does_not_hand_back_a_character_whose_new_player_has_said_their_phrase(g):
    given = past(g.do(GM, handover.give, "Vex", T))
    g.do(T, killswitch.choose, PHRASE).do(T, killswitch.say, PHRASE)
    with refused("middle of a Kill Switch scene"):
        undone(g, GM, given)


def test_k4_undo_neither_unsays_a_phrase_nor_removes_its_bearer(g):
    made = past(g.pc(T, "Tam", "STR 1"))
    hurt = past(g.do(V, harm.damage, "Vex", "Body", 1))
    g.do(T, killswitch.choose, PHRASE).do(T, killswitch.say, PHRASE)
    assert SceneNotUndone in undone(g, GM, hurt)
    with refused("middle of a Kill Switch scene"):
        undone(g, GM, made)


def counts(g):
    assert g.outcome.snapshot is not None
    return not g.outcome.entry.minor


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
@pytest.mark.parametrize("private", [False, True])
def test_a_check_that_changes_nothing_does_not_count(ruleset, private):
    assert not counts(Game(ruleset).do(V, checks.check, "STR", private=private))


def test_a_private_free_roll_does_not_count(g):
    assert not counts(g.do(V, free_rolls.throw, throw_of(V), True))


def test_damage_counts(g):
    assert counts(g.do(GM, harm.damage, "Vex", "Body", 1))


def test_a_check_that_takes_an_action_counts(f):
    assert counts(f.do(V, checks.check, "STR"))


def test_an_ask_and_a_players_answer_to_it_count(g):
    assert counts(g.do(GM, checks.ask, "STR", 50))
    assert counts(g.do(V, checks.answer, g.check.id))


def test_the_end_of_a_session_counts(g):
    assert counts(g.do(GM, sessions.end))


@pytest.mark.parametrize(("spender", "counted"), [(V, True), (T, False)])
def test_focus_counts_unless_it_is_a_visitors(g, spender, counted):
    g.do(spender, checks.check, "Athletics", 20, bonus=15, stress=True, dice=[10])
    assert counts(g.do(spender, focus.focus)) is counted


def test_a_visitors_first_character_counts(g):
    assert counts(g.pc(T, "Tam", "STR 1"))


def test_a_player_cannot_undo_the_move_that_showed_the_roll_that_was_set_aside(d12):
    g = d12.do(M, focus.choose_offers, "never").do(V, contests.start, "Athletics", "Mara")
    g.do(M, contests.roll, dice=[8, 2, 2, 2, 2, 2]).do(V, contests.roll, dice=PAUSING)
    assert g.do(V, focus.focus, mind=0).check.done
    with refused("revealed something"):
        take_back(g.play(V), Past(g.outcome.entry, g.outcome.snapshot), None, False)
