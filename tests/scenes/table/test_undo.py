"""Undo reaches as far back as it should, and asks before it takes more than its caller may expect."""

import pytest

from tests.scenes.harness import GUARD, VEX, labels

PHRASE = "orange goat piano"


async def names(t):
    return [character.name for character in (await t.stored()).characters.values()]


async def test_a_visitors_fifty_private_rolls_leave_a_deletion_within_reach(t):
    await t.gm("character delete", character="Mara")
    for _ in range(50):
        await t.tam("roll", dice="d6", private=True)
    await t.restart()
    for _ in range(50):
        await t.gm("undo")
    assert "undid: Mara is deleted" in (await t.gm("undo")).table
    assert "Mara" in await names(t)


async def test_undo_asks_before_it_takes_rolls_that_are_too_old_to_undo_alone(t):
    await t.gm("character delete", character="Mara")
    for _ in range(52):
        await t.vex("check", what="STR")
    for _ in range(50):
        await t.gm("undo")
    asked = await t.gm("undo")
    assert "go with it" in asked.refusal
    assert "Mara" not in await names(t)
    await t.gm.tap(asked, "Undo it")
    assert "Mara" in await names(t)
    file = await (await t.gm("log", download=True)).card.attachments[0].read()
    assert file.count(b"**Undone:** Vex") == 52
    assert "undid: Session 1 begins" in (await t.gm("undo")).table


@pytest.mark.parametrize("anywhere", [False, True])
async def test_undo_asks_before_it_erases_a_players_character(either, anywhere):
    t = either
    await t.gm("damage", target="Vex", amount="9")
    await t.tam("character new", name="Kit", sheet=t.sheet(VEX))
    asked = await t.gm("undo", anywhere=anywhere)
    assert "erases Kit" in asked.refusal
    assert "Kit" in await names(t)
    await t.restart()
    await t.gm.tap(asked, "Undo it")
    assert "Kit" not in await names(t)


async def test_undo_asks_a_player_before_it_erases_their_own_character(t):
    await t.vex("character new", name="Kit", sheet=VEX)
    assert "erases Kit" in (await t.vex("undo")).refusal


async def test_a_player_is_refused_and_not_asked_about_anothers_character(t):
    await t.tam("character new", name="Kit", sheet=VEX)
    refused = await t.vex("undo")
    assert "only your own" in refused.refusal
    assert labels(refused.card) == []


async def test_undo_asks_about_an_npc_only_if_another_gm_added_it(t):
    await t.gm("table gm", player=t.tam, action="add")
    await t.tam("npc add", name="Spy", sheet=GUARD, hidden=True)
    assert "erases Spy" in (await t.gm("undo")).refusal
    await t.tam("undo")
    assert "Spy" not in await names(t)


async def test_one_question_gives_every_reason(t):
    await t.tam.at(await t.thread("side"))("character new", name="Kit", sheet=VEX)
    asked = await t.gm("undo")
    assert "another thread" in asked.refusal
    assert "erases Kit" in asked.refusal
    assert "undid" in (await t.gm.tap(asked, "Undo it")).table


@pytest.fixture
async def said(t):
    """Mara is hurt twice, and then Vex says a phrase."""
    await t.vex("killswitch set", phrase=PHRASE)
    await t.gm("damage", target="Mara", amount="1")
    await t.gm("damage", target="Mara", amount="2")
    await t.vex.say(PHRASE)
    return t


async def test_undo_after_a_phrase_points_to_cancel_and_undoes_nothing(said):
    asked = await said.gm("undo")
    assert "`/killswitch cancel`" in asked.refusal
    assert (await said.character("Mara")).wounds == {"Body": 3}


async def test_undo_asks_again_for_each_move_before_the_phrase(said):
    assert "undid: Mara takes 2" in (await said.gm.tap(await said.gm("undo"), "Undo it")).table
    assert "`/killswitch cancel`" in (await said.gm("undo", anywhere=True)).refusal


async def test_a_move_made_during_the_scene_is_undone_at_once(said):
    await said.gm("damage", target="Mara", amount="4")
    assert "undid: Mara takes 4" in (await said.gm("undo")).table


async def test_a_player_who_tries_to_undo_their_phrase_is_pointed_to_cancel(said):
    assert "`/killswitch cancel`" in (await said.vex("undo")).refusal


async def test_another_player_is_told_nothing_of_the_scene(said):
    assert "Kill Switch" not in (await said.mara("undo")).refusal
