"""`/undo`: how far it reaches, when it asks first, and what it does to cards."""

import re

import pytest

from bot.store.schema import UNDO_DEPTH
from tests.scenes.harness import GUARD, PHRASE, VEX, labels, parts, text


async def names(t):
    return [character.name for character in (await t.stored()).characters.values()]


@pytest.fixture
async def said(t):
    """Mara is hurt twice, and then Vex says a phrase."""
    await t.vex("killswitch set", phrase=PHRASE)
    await t.gm("damage", target="Mara", amount="1")
    await t.gm("damage", target="Mara", amount="2")
    await t.vex.say(PHRASE)
    return t


def buttons(seen):
    return [label for card in seen.public for label in labels(card)]


@pytest.mark.slow
async def test_a_visitors_fifty_private_rolls_leave_a_deletion_within_reach(t):
    await t.gm("character delete", character="Mara")
    for _ in range(50):
        await t.tam("roll", dice="d6", private=True)
    await t.restart()
    for _ in range(50):
        await t.gm("undo")
    assert "undid: Mara is deleted" in (await t.gm("undo")).table
    assert "Mara" in await names(t)


@pytest.mark.slow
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


@pytest.mark.slow
async def test_undo_goes_fifty_deep_across_a_restart(t):
    await t.gm("npc add", name="Wall", sheet="Body 99")
    for _ in range(52):
        await t.gm("damage", target="Wall", amount="1")
    await t.restart()
    for _ in range(50):
        assert "undid: Wall takes 1 damage" in (await t.gm("undo")).table
    assert "nothing left" in (await t.gm("undo")).refusal
    assert "Body 97/99" in (await t.gm("npc list")).own


async def test_a_player_undoes_only_their_own_latest_move_that_rolled_nothing(t):
    await t.fight()
    await t.vex("act cover")
    assert "only your own" in (await t.mara("undo")).refusal
    await t.vex("undo")
    assert "cover" not in text(t.turn_card())
    await t.vex("check", what="STR")
    assert "rolled a die" in (await t.vex("undo")).refusal
    await t.gm("undo")
    assert re.search(r"~~Vex · Strength: .*~~ \(undone\)", (await t.vex("log")).own)


async def test_buttons_from_an_undone_future_do_nothing(t):
    t.dice.load(3, 4)
    future = await t.vex("check", what="Athletics", difficulty=15, stress=True)
    focus = next(p.custom_id for p in parts(future.card) if getattr(p, "label", "") == "Focus")
    await t.gm("undo")
    await t.vex("check", what="Athletics", difficulty=15, stress=True)
    assert "Too late" in (await t.vex.press_id(future.card, focus)).refusal
    await t.fight()
    await t.vex("encounter next")
    turn_card = t.turn_card()
    ending = next(p.custom_id for p in parts(turn_card) if getattr(p, "label", "") == "End turn")
    await t.gm("undo")
    await t.vex("encounter next")
    assert "turn is over" in (await t.mara.press_id(turn_card, ending)).refusal


async def test_undo_reopens_an_asked_roll_and_an_ended_encounter(t):
    asked = await t.gm("ask", what="STR", difficulty=50, who="Vex")
    await t.vex.tap(asked, "Roll")
    assert "Roll" in labels((await t.gm("undo")).with_button("Roll"))
    await t.fight()
    await t.gm("encounter end")
    await t.gm("undo")
    assert "your turn" in text(t.turn_card())


async def test_undo_never_changes_the_gm_or_a_phrase(t):
    await t.gm("stress", on=True)
    await t.vex("killswitch set", phrase="keep these words")
    await t.gm("table gm", player=t.tam, action="replace")
    assert "under stress" in (await t.tam("undo")).table
    table = await t.stored()
    assert table.gms == (t.tam.id,)
    assert table.phrases[t.vex.id].text == "keep these words"
    assert not table.stress


async def test_undo_asks_first_about_another_threads_move(t):
    await t.gm.at(await t.thread("side"))("damage", target="Vex", amount="3")
    asked = await t.gm("undo")
    assert "another thread" in asked.refusal
    assert "undid: Vex takes 3" in (await t.gm.tap(asked, "Undo it")).table


async def test_undoing_focus_puts_the_failure_and_its_button_back(t):
    t.dice.load(3)
    failed = await t.vex("check", what="Athletics", difficulty=15, stress=True)
    await t.vex.tap(failed, "Focus")
    undone = await t.vex("undo")
    assert undone.card.id == failed.card.id
    assert labels(undone.card) == ["Focus"]


async def test_decide_comes_back_when_the_healing_is_undone(either):
    t = either
    await t.gm("table settings", dying=True)
    await t.gm("damage", target="Vex", amount="99")
    await t.gm("heal", target="Vex", amount="full")
    undone = await t.gm("undo")
    assert "Does Vex die here?" in (await t.vex.tap(undone, "Decide")).own


async def test_fortitude_comes_back(t):
    await t.gm("table settings", dying=True)
    await t.gm("damage", target="Vex", amount="2")
    await t.vex("act fortitude", amount=2)
    assert any(label.startswith("Fortitude") for label in buttons(await t.gm("undo")))


async def test_remove_comes_back_for_a_foe_who_had_fled(t):
    await t.fight()
    await t.gm.tap(await t.gm("encounter place", character="Guard", position=5), "Remove Guard")
    await t.gm.tap(await t.gm("undo"), "Remove Guard")
    assert len((await t.stored()).encounters[t.channel.id].combatants) == 2


async def test_a_hidden_foe_who_had_fled_is_not_named(t):
    await t.fight()
    await t.gm("npc add", name="Sniper", sheet=GUARD, hidden=True)
    await t.gm("encounter place", character="Sniper", position=9)
    await t.gm("encounter remove", character="Sniper")
    assert "Sniper" not in str(buttons(await t.gm("undo")))


async def test_clear_npcs_comes_back(t):
    await t.fight()
    await t.gm("damage", target="Guard", amount="99")
    await t.gm.tap(await t.gm.tap(await t.gm("encounter end"), "Clear NPCs"), "Clear anyway")
    await t.gm.tap(await t.gm.tap(await t.gm("undo"), "Clear NPCs"), "Clear anyway")
    assert len((await t.stored()).characters) == 2


async def test_the_rests_come_back_and_go_again(t):
    await t.fight()
    await t.gm("damage", target="Vex", amount="9")
    await t.gm.tap(await t.gm("encounter end"), "Short rest")
    card = (await t.gm("undo")).with_button("Long rest")
    await t.gm.tap(card, "Long rest")
    assert not (await t.character("Vex")).wounds
    assert labels(t.now(card)) == []


async def test_the_offer_of_a_character_comes_back(t):
    await t.gm("character fate", character="Vex", fate="dead")
    await t.vex("character new", name="Wren", sheet=VEX)
    undone = await t.gm.tap(await t.gm("undo"), "Undo it")
    assert "Ready-made character" in buttons(undone)


async def test_a_question_that_stood_all_along_is_not_asked_twice(t):
    await t.gm("table settings", dying=True)
    await t.gm("damage", target="Vex", amount="99")
    await t.gm("counter", name="XP", amount=1, who="Mara")
    assert buttons(await t.gm("undo")) == []


async def test_an_undone_attack_and_notice_are_marked_even_after_a_restart(t):
    await t.fight()
    t.dice.load(99, 1, 1, 1)
    attack = (await t.vex("attack", target="Guard")).public[-1]
    notice = (await t.gm("damage", target="Mara", amount="2")).public[-1]
    await t.restart()
    for card, story in ((notice, "Mara takes 2"), (attack, "Vex attacks Guard")):
        assert "Undone" not in text(t.now(card))
        await t.gm("undo")
        assert f"Undone: ~~{story}" in text(t.now(card))


async def test_an_undone_win_reopens_the_contest_on_its_own_card(t):
    card = (await t.vex("contest start", what="CHA", against="Mara")).card
    t.dice.load(90, 5)
    await t.vex.tap(card, "Roll")
    await t.mara.tap(card, "Roll")
    await t.gm("damage", target="Vex", amount="1")
    for _ in range(2):
        await t.gm("undo")
    assert "wins" not in text(t.now(card))
    assert "Roll" in labels(t.now(card))
    for _ in range(2):
        await t.gm("undo")
    assert "Undone" in text(t.now(card))
    assert labels(t.now(card)) == []


async def test_an_undone_reveal_takes_the_public_card_back(t):
    await t.vex("check", what="STR", private=True)
    shown = (await t.vex("reveal")).card
    await t.gm("undo")
    assert "Undone" in text(t.now(shown))


async def test_the_gm_is_told_which_hidden_npc_an_undo_brings_back(t):
    await t.fight(name="Lurker", hidden=True, initiative=12)
    await t.gm("npc remove", name="Lurker")
    assert "Removed from the table: Lurker" in (await t.gm("undo")).own
    assert "Lurker" not in t.everything(t.vex)


@pytest.mark.parametrize(
    ("command", "options"),
    [("killswitch set", {"phrase": PHRASE}), ("away", {}), ("check", {"what": "STR", "difficulty": 1})],
)
async def test_undo_asks_before_passing_over_a_move_that_cannot_be_undone(t, command, options):
    await t.tam("character new", name="Tam", sheet="STR 3")
    await t.tam(command, **options)
    await t.restart()
    asked = await t.tam("undo")
    assert "latest move cannot be undone" in asked.refusal
    assert "brings Tam to the table" in asked.own
    assert await t.character("Tam")
    await t.tam.tap(asked, "Undo it")
    assert "Tam" not in (await t.tam("character list")).own


async def test_undo_asks_once_for_each_such_move_on_the_way_back(t):
    for amount in ("1", "2"):
        await t.gm("damage", target="Vex", amount=amount)
    await t.gm("killswitch deal")
    await t.gm("damage", target="Vex", amount="4")
    assert "takes 4" in (await t.gm("undo")).table
    assert "takes 2" in (await t.gm.tap(await t.gm("undo"), "Undo it")).table
    assert "takes 1" in (await t.gm("undo")).table


async def test_sharing_a_phrase_is_a_move_that_undo_does_not_pass_over(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.gm("damage", target="Vex", amount="1")
    await t.vex("killswitch share", player=t.mara)
    refusal = (await t.vex("undo")).refusal
    assert "cannot be undone" in refusal
    assert "Ask the GM" in refusal


@pytest.mark.slow
async def test_an_old_roll_does_not_take_forgotten_changes_with_it(t):
    await t.gm("roll", dice="d6")
    for _ in range(UNDO_DEPTH + 2):
        await t.gm("counter", name="XP", amount=1, who="Vex")
    for _ in range(UNDO_DEPTH):
        await t.gm("undo")
    before = await t.character("Vex")
    assert "nothing left to undo" in (await t.gm("undo")).refusal
    assert await t.character("Vex") == before
