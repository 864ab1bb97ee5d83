"""What `/forget` erases, and what closes with a deleted channel."""

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import erasure, handover, sessions, tables, waiting
from bot.rules.checks import assists, focus, free_rolls
from bot.rules.combat import abilities
from bot.rules.health import harm
from bot.rules.model.facts.table import ChannelLeft
from bot.rules.model.table import Table
from tests.rules.game import CHANNEL, GM, THREAD, Game, M, T, V
from tests.rules.situations import PHRASE, throw_of

HEX = "INT 9; ability Hex: damages Body 3 resist END"


def test_forget_erases_ones_private_free_rolls(g):
    g.do(V, free_rolls.throw, throw_of(V), True).do(M, free_rolls.throw, throw_of(M), True)
    assert [throw.player for throw in g.do(V, erasure.forget).table.throws] == [M]


@pytest.mark.parametrize(("user", "character"), [(V, None), (T, None), (GM, "Mara")])
def test_forget_erases_ones_private_checks_whoever_rolled_them(g, user, character):
    g.do(user, checks.check, "STR", character=character, private=True)
    g.do(M, checks.check, "STR", private=True)
    assert [check.caller for check in g.do(user, erasure.forget).table.checks.values()] == [M]


def test_a_helpers_forget_leaves_the_roller_their_focus(g):
    g.do(M, assists.assist, V).do(V, checks.check, "Athletics", 20, stress=True, dice=[50, 10])
    assert "Mara" not in repr(g.do(M, erasure.forget).table.checks)
    assert g.do(V, focus.focus).roll.passed


@pytest.mark.parametrize(("user", "helpers", "focus_by"), [(M, 0, T), (T, 1, V), (99, 1, T)])
def test_forget_leaves_an_asked_roll_as_it_came_out_without_ones_help_or_focus(g, user, helpers, focus_by):
    card = g.do(GM, checks.ask, "Athletics", 20, f"Vex, <@{GM}>", stress=True).check.id
    g.do(M, assists.assist, V).do(V, checks.answer, card, dice=[50, 10]).do(T, focus.focus, V)
    roll = g.table.checks[card].seats[1].roll
    other, seat = g.do(user, erasure.forget).table.checks[card].seats
    assert seat.roll == roll
    assert len(seat.helpers) == helpers
    assert seat.focus_by == focus_by
    assert other.waiting is True


def test_forget_spares_nobody_else_their_save(g):
    g.pc(T, "Tam", "INT 9; ability Hex: damages Body 3 resist END")
    g.do(T, abilities.activate, "Hex", None, "Vex, Mara").do(V, checks.check, "END", dice=[1])
    (card,) = g.do(V, erasure.forget).table.checks.values()
    assert [seat.who.name for seat in card.seats] == ["Mara"]
    assert "Vex" not in repr(card)
    assert g.do(M, checks.check, "END", dice=[1])["Mara"].wounds == {"Body": 3}


def test_forget_erases_a_players_character_phrase_tally_and_help(f):
    f.do(V, killswitch.choose, PHRASE).do(M, killswitch.choose, "orange goat piano")
    f.do(M, killswitch.share, V).do(M, killswitch.share, T).do(V, waiting.set_away)
    f.do(V, checks.check, "Athletics", 20, stress=True, dice=[10]).do(V, focus.focus)
    f.do(M, checks.check, "STR").do(M, assists.assist, V).do(V, assists.assist, M)
    f.do(GM, harm.damage, "Vex", "Body", 99).do(GM, harm.damage, "Guard", "Body", 99)
    table = f.do(V, erasure.forget).table
    assert [c.name for c in table.characters.values()] == ["Mara", "Guard"]
    assert f.turn == "Mara"
    assert list(table.active) == [M]
    assert list(table.session.tallies) == [M]
    assert {owner: phrase.shared_with for owner, phrase in table.phrases.items()} == {M: (T,)}
    assert [who.name for who in table.session.fallen] == ["Guard"]
    assert table.focus_spent == {}
    assert table.away == ()
    assert table.assists == ()
    assert table.orphaned is False
    assert f.encounter.gm == GM


def test_a_table_is_orphaned_only_when_its_last_gm_is_forgotten(f):
    f.do(GM, tables.set_gm, T, "add", False).do(GM, erasure.forget)
    assert f.table.gms == (T,)
    assert f.table.orphaned is False
    assert f.encounter.gm == 0
    assert f.do(T, erasure.forget).do(V, erasure.forget).table.orphaned


@pytest.fixture
def threaded(g):
    """An encounter, an asked roll with help on it, and stress, in the channel and in a thread."""
    for channel, helper, player in ((CHANNEL, V, M), (THREAD, M, V)):
        g.at(channel).gather().do(GM, sessions.set_stress, channel == THREAD).do(GM, checks.ask, "STR", 50)
        g.do(helper, assists.assist_on_card, g.check.id, player)
    return g


def test_a_deleted_thread_closes_only_what_waited_in_it(threaded):
    table = threaded.do(GM, erasure.abandon).table
    assert list(table.encounters) == [CHANNEL]
    assert [c.channel for c in table.checks.values()] == [CHANNEL]
    assert table.thread_stress == {}
    assert len(threaded.reported(ChannelLeft)) == 1
    assert threaded.do(GM, erasure.abandon).outcome.events == ()


def test_a_deleted_table_channel_closes_everything(threaded):
    table = threaded.at(CHANNEL).do(GM, erasure.abandon).table
    assert table.encounters == {}
    assert table.checks == {}
    assert table.assists == ()
    assert table.thread_stress == {}


def test_help_outlasts_a_deleted_thread_unless_it_was_for_a_card_there(g):
    g.do(GM, checks.ask, "STR", 50).do(V, assists.assist_on_card, g.check.id, M).do(V, assists.assist, T)
    g.at(THREAD).do(GM, checks.ask, "STR", 50).do(M, assists.assist_on_card, g.check.id, V)
    assert [assist.player for assist in g.do(GM, erasure.abandon).table.assists] == [M, T]
    assert [assist.player for assist in g.do(GM, erasure.forget).table.assists] == [M, T]


@pytest.mark.parametrize(
    ("game", "user", "kept"),
    [
        (Game().table, T, True),
        (Game().pc(T, "Tam", "STR 1").table, T, False),
        (Table(0, 0, focus_spent={V: 1}), V, False),
    ],
)
def test_forget_drops_a_waiting_import_only_if_that_holds_the_caller(game, user, kept):
    g = Game().do(T, checks.check, "STR").do(GM, tables.offer_import, game)
    assert (erasure.forget(g.play(user)).staged is not None) == kept


def test_a_gms_forget_spares_nobody_their_save_against_an_npc():
    g = Game().npc("Witch", HEX).do(GM, abilities.activate, "Hex", "Witch", "Mara").do(GM, erasure.forget)
    assert g.do(M, checks.check, "END", dice=[1])["Mara"].wounds == {"Body": 3}


def test_a_gms_forget_leaves_focus_on_a_roll_that_they_made_for_a_player():
    g = Game().do(GM, checks.check, "Athletics", 20, stress=True, character="Vex", dice=[10])
    assert g.do(GM, erasure.forget).do(V, focus.focus).roll.passed


def test_forget_erases_the_old_player_of_a_character_whose_ability_was_saved_against():
    g = Game().pc(987654, "Tam", HEX).do(GM, sessions.set_stress, True)
    g.do(GM, abilities.activate, "Hex", "Tam", "Mara").do(M, checks.check, "END", dice=[1])
    g.do(GM, handover.give, "Tam", T)
    assert "987654" not in repr(erasure.forget(g.play(987654)))
