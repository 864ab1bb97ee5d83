"""One person's erasure costs the others nothing, and a retry loses no card."""
# ruff: noqa: F811

import pytest

from bot.rules import checks
from bot.rules.campaign import erasure, handover, sessions, tables
from bot.rules.checks import focus
from bot.rules.combat import abilities
from bot.rules.model.table import Table
from bot.runtime.service import Place
from tests.rules.game import GM, Game, M, T, V
from tests.scenes.conftest import empty, env, scene, t  # noqa: F401
from tests.scenes.harness import text

HEX = "INT 9; ability Hex: damages Body 3 resist END"


async def forget(person):
    return await person.tap(await person("forget"), "Erase my data")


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


async def test_a_gms_forget_leaves_their_ask_to_the_players_and_the_other_gm(t):
    await t.gm("table gm", player=t.tam, action="add")
    asked = await t.gm("ask", what="Athletics", difficulty=50, goal=9, who="Vex, Mara")
    t.dice.queue = [55]
    await t.mara.tap(asked, "Roll")
    await forget(t.gm)
    await t.restart()
    assert str(t.gm.id) not in repr(await t.stored())
    t.dice.queue = [55]
    await t.vex.tap(asked, "Roll")
    assert "3 of 9" in text(t.now(asked.card))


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


async def test_a_card_that_fails_while_an_earlier_one_is_retried_is_retried_too(t, monkeypatch):
    service, here = t.env.bot.get_cog("Data").service, Place(t.channel.id, t.channel.id, t.guild.id)
    whisper = service.sender.whisper

    async def overtaken(*arguments):
        await service.move(here, t.gm.id, lambda play: checks.ask(play, "STR", 42))
        await whisper(*arguments)

    t.env.inject_error("POST", "/users/*", status=503)
    await t.gm("killswitch deal", player=t.vex)
    t.env.inject_error("POST", f"/channels/{t.channel.id}/messages", status=503)
    monkeypatch.setattr(service.sender, "whisper", overtaken)
    await t.env.advance_time(60)
    assert (len(t.vex.inbox)) == 1
    assert "ADR 42" in t.everything(t.tam)


async def test_one_players_forget_leaves_another_the_phrase_that_is_on_its_way(t):
    t.env.inject_error("POST", "/users/*", status=503, times=None)
    await t.gm("killswitch deal")
    await forget(t.vex)
    t.env.backend.faults.clear()
    await t.env.advance_time(60)
    assert (len(t.vex.inbox), len(t.mara.inbox)) == (0, 1)


async def test_a_turn_card_whose_removal_is_owed_goes_after_its_players_forget(t):
    await t.fight()
    for path in ("/channels/*", "/webhooks/*"):
        t.env.inject_error("*", path, status=503, times=None)
    await t.vex("encounter next")
    await forget(t.vex)
    t.env.backend.faults.clear()
    await t.env.advance_time(60)
    assert "Mara" in text(t.board())
