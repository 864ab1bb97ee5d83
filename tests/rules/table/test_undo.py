"""What undo asks, refuses and tells."""

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import handover, waiting
from bot.rules.engine.undo import ElsewhereError
from bot.rules.health import harm
from bot.rules.model.events import CheckChanged
from bot.rules.model.facts.table import SceneNotUndone, UndoneUnseen
from bot.rules.model.log import Past
from bot.runtime.moves import take_back
from tests.rules.game import GM, THREAD, T, V, refused
from tests.rules.situations import PHRASE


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
    with pytest.raises(ElsewhereError, match="another thread") as asked:
        undone(g.at(THREAD), V, hurt)
    with refused("no longer the latest move"):
        undone(g, V, past(g.do(V, harm.damage, "Vex", "Body", 1)), asked.value.token)
    undone(g, V, hurt, asked.value.token)
    assert g["Vex"].track("Body") == 12


def test_a_yes_to_undo_one_secret_move_does_not_undo_another(g):
    first, second = past(g.npc("Ghost", hidden=True)), past(g.npc("Shade", hidden=True))
    with pytest.raises(ElsewhereError) as asked:
        undone(g.at(THREAD), GM, first)
    with refused("no longer the latest move"):
        undone(g, GM, second, asked.value.token)


def test_undo_asks_before_reaching_past_ones_own_lasting_move(g):
    hurt = past(g.do(V, harm.damage, "Vex", "Body", 3))
    assert g.do(V, waiting.set_away).outcome.snapshot is None
    hurt = Past(hurt.entry, hurt.before, (g.outcome.entry,))
    with pytest.raises(ElsewhereError, match=r"Undo this earlier one instead\? Vex") as asked:
        undone(g, V, hurt)
    undone(g, V, hurt, asked.value.token)
    assert (g["Vex"].track("Body"), g.table.away) == (12, (V,))


def test_undoing_a_secret_move_tells_only_the_gm_what_it_was(g):
    assert UndoneUnseen in undone(g, GM, past(g.npc("Ghost", hidden=True)))
    assert ("Ghost" in g.asides, "Ghost" in g.heard_by(V)) == (True, False)


def test_undoing_a_roll_redraws_only_its_card(g):
    g.do(GM, checks.ask, "AGI", 50).do(GM, checks.ask, "STR", 50)
    assert undone(g, GM, past(g.do(V, checks.answer, g.check.id))).count(CheckChanged) == 1
    assert (g.check.topic, g.check.seats[0].waiting) == ("STR", True)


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
