"""A `d12` roll that waits for its player to spend Mind or keep the dice."""

import pytest

from tests.scenes.harness import labels, text


async def test_a_d12_roll_pauses_survives_a_restart_and_is_settled_with_one_tap(d12):
    d12.dice.load(10, 3, 9)
    paused = await d12.vex("check", what="INT", difficulty=11)
    assert labels(paused.card) == [
        "Spend 1 Mind: 1 success",
        "Spend 2 Mind: 2+ successes",
        "Keep the dice",
        "More…",
    ]
    await d12.restart()
    assert "paused roll" in (await d12.vex("check", what="STR")).refusal
    assert "Vex's dice" in (await d12.mara.tap(paused, "Spend 2 Mind")).refusal
    settled = (await d12.vex.tap(paused, "Spend 2 Mind")).table
    for part in ("difficulty 11", "10→12★", "Critical die 9 (+1)", "2 Mind spent", "= 2 successes"):
        assert part in settled
    assert "Mind 6/8" in (await d12.vex("character show")).own


async def test_d12_dice_on_an_asked_check_can_be_moved_by_hand(d12):
    asked = await d12.gm("ask", what="INT", difficulty=8)
    d12.dice.load(6, 1)
    assert "raise dice? 8 left" in (await d12.vex.tap(asked, "Roll")).own
    more = await d12.vex.tap(await d12.vex.tap(asked.card, "Settle roll"), "More…")
    form = await d12.vex.tap(more, "Move by hand")
    assert "6→9✓ 1✗" in (await d12.vex.fill(form, "6>9")).table
    assert "Story Guide" in (await d12.vex("session end")).refusal


async def test_every_offer_is_behind_more_and_a_player_keeps_their_choice_of_pauses(d12):
    d12.dice.load(7, 6, 5, 4, 3)
    paused = await d12.vex("check", what="STR")
    assert len(labels(paused.card)) == 4
    assert "Vex's dice" in (await d12.mara.tap(paused, "More…")).refusal
    more = await d12.vex.tap(paused, "More…")
    assert "never pause" in (await d12.vex.pick(more, "Never pause")).own
    assert "6 Mind spent" in (await d12.vex.pick(more, "Spend 6 Mind: 3 successes (raise 3 dice)")).table
    await d12.restart()
    await d12.gm("undo")
    await d12.vex("focus", mind=0)
    d12.dice.load(7, 7)
    assert "Failure" in (await d12.vex("check", what="INT")).table
    assert "could change the result" in (await d12.vex("focus", offers="failing")).own
    d12.dice.load(9, 7)
    assert "Success" in (await d12.vex("check", what="INT")).table.splitlines()[0]
    d12.dice.load(7, 7)
    assert "Spend Mind" in (await d12.vex("check", what="INT")).table


@pytest.mark.parametrize("ending", ["encounter next", "skip", "encounter remove", "encounter end"])
async def test_a_paused_attack_is_settled_before_play_goes_on(d12, ending):
    t = d12
    await t.fight(sheet="AGI 4, END 4, Body 2, Initiative 10")
    t.dice.load(9, 9, 7, 2, 2, 2)
    paused = (await t.vex("attack", target="Guard")).with_button("Keep")
    assert "Paused roll: Vex." in text(t.turn_card())
    options = {"skip": {"player": t.vex}, "encounter remove": {"character": "Vex"}}.get(ending, {})
    await t.gm(ending, **options)
    assert "Guard: down" in text(t.now(paused))
    assert labels(t.now(paused)) == []
    if ending != "encounter end":
        assert f"{t.mara.mention}, your turn" in text(t.turn_card())
        assert "Paused roll" not in text(t.turn_card())


async def test_a_paused_roll_offers_no_less_than_0_mind(d12):
    await d12.gm("table settings", dying=True)
    d12.dice.load(7, 7, 7, 7, 7)
    paused = await d12.vex("check", what="STR")
    await d12.gm("damage", target="Vex", amount="9", track="mind")
    assert "raise dice? 0 left.\n🎲" in (await d12.vex.tap(paused, "More")).own


async def test_end_turn_keeps_the_dice_on_their_own_card_and_does_not_tell_them_again(d12):
    t = d12
    await t.fight(sheet="AGI 4, END 4, Body 2, Initiative 10")
    t.dice.load(9, 9, 7, 2, 2, 2)
    paused = (await t.vex("attack", target="Guard")).with_button("Keep")
    ended = await t.vex.tap(t.turn_card(), "End turn")
    assert "Guard: down" in text(t.now(paused))
    assert t.everything(t.mara).count("Vex attacks Guard") == 1
    assert "your turn" in ended.table
