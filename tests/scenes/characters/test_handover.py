"""Giving a character to another player."""

import pytest

from bot.rules import checks
from bot.rules.campaign import handover
from bot.rules.checks import focus, free_rolls
from bot.rules.combat import attacks, queueing
from bot.rules.model.encounter import Queued
from bot.rules.model.values import RuleError
from tests.rules.game import GM, Game, M, T, V, equipped
from tests.scenes.harness import PHRASE, VEX


def test_handing_over_drops_the_old_players_queued_attack():
    g = Game().fight().do(M, queueing.queue, "Guard", Queued((), reason="a secret"))
    g.do(GM, handover.give, "Mara", T).next()
    assert g.turn == "Mara"
    assert g.combatant("Mara").primary is None


def test_handing_over_leaves_others_their_focus_on_a_shared_card():
    g = Game().do(GM, checks.ask, "STR", 1, stress=True)
    card = g.check.id
    g.do(V, checks.answer, card, dice=[1]).do(M, checks.answer, card, dice=[2]).do(
        GM, handover.give, "Vex", T
    )
    with pytest.raises(RuleError, match="no automatic failure"):
        g.do(T, focus.focus, V)
    assert g.do(M, focus.focus).table.focus_spent == {M: 1}


def test_handing_over_leaves_a_secret_check_to_be_revealed():
    g = Game().do(GM, checks.ask, "STR", 40, secret=True)
    card = g.check.id
    g.do(V, checks.answer, card, dice=[50]).do(M, checks.answer, card, dice=[50])
    g.do(GM, handover.give, "Vex", T).do(GM, free_rolls.reveal)
    assert g.check.id == card
    assert not g.check.secret
    assert len(g.check.seats) == 2


def test_handing_over_leaves_alone_an_area_attack_on_others():
    g = equipped("weapon Grenade: ranged 1d6, area").npc("Rat", count=2)
    g.do(V, attacks.attack, "Rat 1, Rat 2", "Grenade", bonus=50, stress=True, dice=[1])
    assert g.do(GM, handover.give, "Mara", T).do(V, focus.focus).table.focus_spent == {V: 1}


async def test_an_undo_gives_a_character_its_player_and_its_phrase_back(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.fight()
    given = await t.gm("character give", character="Vex", player=t.tam)
    assert f"hands Vex to {t.tam.mention}" in given.table
    assert "has said" not in (await t.vex.say(PHRASE)).table
    await t.gm("undo")
    assert "has said" in (await t.vex.say(PHRASE)).table


async def test_a_given_character_outlives_its_old_players_erasure(t):
    await t.vex("character new", name="Juno", sheet=VEX)
    await t.gm("character give", character="Juno", player=t.tam)
    await t.gm("killswitch deal", player=t.tam)
    assert not t.tam.inbox
    asked = await t.vex("forget")
    await t.vex.tap(asked, "Erase")
    assert (await t.character("Juno")).player == t.tam.id
    await t.gm("undo")
    assert str(t.vex.id) not in str(await t.stored())
