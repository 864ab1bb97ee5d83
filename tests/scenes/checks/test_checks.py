"""Making a check, and asking players for one."""

import gc
import re

import pytest

from bot.cards.common.presentation import Presentation
from tests.scenes.harness import labels, text

VERDICTS = re.compile("Success|Failure|Automatic|Critical failure")


async def test_an_asked_check_fills_in_as_each_player_taps_once(t):
    asked = await t.gm("ask", what="athletics", difficulty=50)
    assert sorted(asked.pinged) == [t.vex.id, t.mara.id]
    assert "helped by Mara" in (await t.mara.tap(asked, "Assist")).table
    t.dice.load(42, 25)
    rolled = await t.vex.tap(asked, "Roll")
    assert "25 + 10 Athletics + 5 STR + 10 assist = 50" in rolled.table
    assert "Mara: to roll" in rolled.table
    assert (rolled.card.id, rolled.pinged) == (asked.card.id, [])
    assert "already been made" in (await t.vex.tap(asked, "Roll")).refusal
    assert "help comes before the die" in (await t.mara.tap(asked, "Assist")).refusal
    assert "is for Vex and Mara" in (await t.tam.tap(asked, "Roll")).refusal
    await t.env.advance_time(3 * 86_400)
    await t.restart()
    t.dice.load(1)
    done = await t.mara("check", what="ath")
    assert "Mara: Failure" in text(done.card)
    assert (done.card.id, labels(done.card)) == (asked.card.id, [])


async def test_the_gm_names_who_is_asked_and_can_roll_or_close_for_them(t):
    asked = await t.gm("ask", what="STR", difficulty=50, who=f"vex, {t.tam.mention} and Mara")
    await t.gm.tap(await t.gm.tap(asked, "Roll"), "Vex")
    closed = await t.gm("skip")
    assert text(closed.card).count("did not roll") == 2
    assert "Did you mean Mara" in (await t.gm("ask", what="STR", difficulty=5, who="Marra")).refusal


async def test_with_several_to_help_assist_asks_whom(t):
    await t.tam("character new", name="Tam", sheet="STR 1")
    asked = await t.gm("ask", what="STR", difficulty=50)
    assert "Mara" in (helped := await t.tam.tap(await t.tam.tap(asked, "Assist"), "Mara")).table
    assert "Mara: to roll, helped by Tam" in helped.table


async def test_a_secret_check_gives_nothing_away_until_it_is_revealed(t):
    asked = await t.gm("ask", what="Athletics", difficulty=13, stress=True, secret=True)
    assert asked.result.response.ephemeral
    assert asked.card.interaction_metadata is None
    await t.mara("assist", player=t.vex)
    t.dice.load(50, 4, 2)
    await t.vex.tap(asked.card, "Roll")
    assert {"Focus: Vex", "Focus: Mara"} < set(labels((await t.mara.tap(asked.card, "Roll")).card))
    await t.vex.tap(asked.card, "Focus: Vex")
    assert "Only the GM" in (await t.vex.tap(asked.card, "Reveal")).refusal
    assert "Only the GM" in (await t.vex.tap(asked.card, "GM view")).refusal
    await t.vex("log")
    await t.vex("status")
    seen = re.sub(r"\d{6,}", "", t.everything(t.vex))
    assert not VERDICTS.search(seen)
    assert not re.search("13|10 assist", seen)
    assert "Vex: Success" in (await t.gm.tap(asked.card, "GM view")).own
    revealed = (await t.gm.tap(asked.card, "Reveal")).table
    assert "4 + 10 Athletics + 5 STR + 10 assist = 29 vs ADR 13" in revealed
    assert "Mara: Automatic failure" in revealed


async def test_a_secret_check_always_rolls_the_die(t):
    asked = await t.gm("ask", what="Athletics", difficulty=1, secret=True)
    t.dice.load(33)
    assert "33 + 10" in (await t.vex.tap(asked.card, "Roll")).table


@pytest.mark.parametrize("command", [("check", {"what": "STR"}), ("roll", {"dice": "d100"})])
async def test_a_private_roll_is_for_the_roller_and_the_gm_until_revealed(t, command):
    t.dice.load(87)
    rolled = await t.vex(command[0], private=True, **command[1])
    assert (rolled.public, "87" in rolled.own) == ([], True)
    assert re.search(r"\b87\b", (await t.gm("log")).own)
    assert not re.search(r"\b87\b", (await t.mara("log")).own)
    await t.restart()
    assert re.search(r"\b87\b", (await t.vex.tap(rolled, "Reveal")).table)
    assert "nothing to reveal" in (await t.vex("reveal")).refusal


async def test_focus_by_command_redraws_the_card_and_says_so(t):
    t.dice.load(3)
    failed = await t.vex("check", what="Athletics", difficulty=15, stress=True)
    saved = await t.vex("focus")
    assert (saved.card.id, labels(saved.card)) == (failed.card.id, [])
    assert "Success" in text(saved.result.response.message)
    assert "Focus left: " + t.mara.mention in (await t.vex("status")).own


async def test_an_opposing_check_waits_for_the_other_side(t):
    await t.gm("npc add", name="Ogre", sheet="STR 9")
    t.dice.load(50, 40)
    opposed = await t.vex("oppose", what="STR", against="ogre")
    assert "is for Vex and Ogre" in (await t.mara.tap(opposed, "Roll")).refusal
    done = await t.gm.tap(opposed, "Roll")
    assert "Vex wins" in done.table
    assert "9 STR" not in done.table


async def test_a_contest_is_one_card_with_a_rope(t):
    await t.gm("table settings", contests="tug")
    card = await t.vex("contest start", what="Athletics", against="Mara")
    t.dice.load(4, 90, 5, 91)
    assert "set aside" in (await t.vex.tap(card, "Roll")).table
    assert "Mara leads by 1" in (await t.mara.tap(card, "Roll")).table
    await t.restart()
    await t.vex("contest roll")
    won = await t.mara.tap(card, "Roll")
    assert ("Mara wins" in won.table, "━━━━┃━━━🪢 Mara" in won.table, labels(won.card)) == (True, True, [])
    again = await t.vex("contest start", what="STR", against="Mara")
    assert "Mara backs out" in (await t.mara.tap(again, "Withdraw")).table


async def test_odds_at_one_difficulty_are_private_exact_and_in_words(t):
    one = await t.vex("odds", what="Athletics", difficulty=20, stress=True)
    assert "90% without Focus, 96% with it" in one.refusal
    party = (await t.gm("odds", what="Athletics", difficulty=60)).own
    assert re.search(r"Vex \+15\n.*56%\nMara \+8\n.*49%", party)


async def test_a_d12_roll_pauses_survives_a_restart_and_is_settled_with_one_tap(d12):
    d12.dice.load(10, 3, 9)
    paused = await d12.vex("check", what="INT", difficulty=11)
    assert labels(paused.card) == ["1 Mind: +1", "2 Mind: +2★", "Keep the dice", "More…"]
    await d12.restart()
    assert "paused roll" in (await d12.vex("check", what="STR")).refusal
    assert "Vex's dice" in (await d12.mara.tap(paused, "2 Mind")).refusal
    settled = (await d12.vex.tap(paused, "2 Mind")).table
    for part in ("Success Number 11", "10→12★", "Critical dice: 9 (+1)", "2 Mind spent", "Net 2"):
        assert part in settled
    assert "Mind 6/8" in (await d12.vex("character show")).own


async def test_d12_dice_on_an_asked_check_can_be_moved_by_hand(d12):
    asked = await d12.gm("ask", what="INT", difficulty=8)
    d12.dice.load(6, 1)
    assert "Focus? 8 Mind left" in (await d12.vex.tap(asked, "Roll")).own
    more = await d12.vex.tap(await d12.vex.tap(asked.card, "Move dice"), "More…")
    form = await d12.vex.tap(more, "Move by hand")
    assert "6→9✓  1✗" in (await d12.vex.fill(form, "6>9")).table
    assert "Story Guide" in (await d12.vex("session end")).refusal


async def test_every_offer_is_behind_more_and_a_player_keeps_their_choice_of_pauses(d12):
    d12.dice.load(7, 6, 5, 4, 3)
    paused = await d12.vex("check", what="STR")
    assert len(labels(paused.card)) == 4
    assert "Vex's dice" in (await d12.mara.tap(paused, "More…")).refusal
    more = await d12.vex.tap(paused, "More…")
    assert "never pause" in (await d12.vex.pick(more, "Never pause")).own
    assert "6 Mind spent" in (await d12.vex.pick(more, "6 Mind: move 3 dice")).table
    await d12.restart()
    await d12.gm("undo")
    await d12.vex("focus", mind=0)
    d12.dice.load(7, 7)
    assert "Failure" in (await d12.vex("check", what="INT")).table
    assert "could change the verdict" in (await d12.vex("focus", offers="failing")).own
    d12.dice.load(9, 7)
    assert "Success" in (await d12.vex("check", what="INT")).table.splitlines()[0]
    d12.dice.load(7, 7)
    assert "Focus?" in (await d12.vex("check", what="INT")).table


async def test_d12_odds_count_a_helper(d12):
    assert "41.7% vs SN 8" in (await d12.vex("odds", what="SPI", difficulty=8)).own
    await d12.mara("assist", player=d12.vex)
    assert "With help from Mara" in (await d12.vex("odds", what="SPI")).own


async def test_changing_the_ruleset_of_a_table_with_characters_asks_first(t):
    asked = await t.gm("table setup", ruleset="d12")
    assert "made for d100" in asked.refusal
    assert "now plays d12" in (await t.gm.tap(asked, "Change to d12")).table
    assert "Success Number" in (await t.vex("help", topic="checks")).own


async def test_settings_beside_a_new_ruleset_apply_while_that_waits_for_a_yes(t):
    asked = await t.gm("table settings", ruleset="d12", nudge_hours=12)
    house = (await t.stored()).house
    assert (house.ruleset, house.nudge_hours) == ("d100", 12)
    await t.gm.tap(asked, "Change to d12")
    assert (await t.stored()).house.ruleset == "d12"


async def test_a_waiting_player_is_named_before_the_skill_and_can_withdraw_by_command(t):
    started = await t.vex("contest start", what="Athletics", against="Mara")
    assert "Mara · Athletics: to roll" in started.table
    assert "Mara backs out" in (await t.mara("contest withdraw")).table
    assert "No contest is open" in (await t.vex("contest roll")).refusal


async def test_a_check_is_freed_without_the_garbage_collector(t):
    gc.collect()
    gc.disable()
    try:
        await t.vex("check", what="athletics", difficulty=50)
        assert not [thing for thing in gc.get_objects() if type(thing) is Presentation]
    finally:
        gc.enable()


async def test_deleting_the_last_who_had_to_roll_leaves_the_card_with_no_buttons(t):
    asked = await t.gm("ask", what="STR", difficulty=50)
    await t.vex.tap(asked, "Roll")
    await t.gm("character delete", character="Mara")
    assert (labels(t.now(asked.card)), "Vex" in text(t.now(asked.card))) == ([], True)


async def test_the_partys_odds_say_under_stress_only_if_every_row_is(t):
    await t.gm("ask", what="Athletics", difficulty=40, who="Mara", stress=True)
    assert "under stress" not in (await t.gm("odds", what="Athletics")).own
    assert "under stress" in (await t.gm("odds", what="Athletics", character="Mara")).own


async def test_a_pool_of_one_term_is_not_added_up(d12):
    await d12.gm("npc add", name="Brute", sheet="STR 3")
    d12.dice.load(2, 3, 4)
    told = (await d12.gm("check", what="STR", character="Brute", mind=0)).table
    assert ("3 dice vs" in told, "3 = 3 dice" in told) == (True, False)
