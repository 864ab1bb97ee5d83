"""Rolls inside a story post: in italics, beside wiki links, as checks, and in spoilers."""

import re

import pytest

from bot.cards.common.card import Tone
from bot.demo.reading import words
from tests.scenes.harness import labels, text


def me(t):
    return t.env.bot.user.mention


def in_the_clear(message):
    """Give what a message shows until its spoilers are tapped."""
    return re.sub(r"(?s)(?<!\\)\|\|.+?(?<!\\)\|\|", "", words(message))


@pytest.fixture
async def inline(t):
    await t.gm("table settings", inline_rolls=True)
    return t


@pytest.mark.parametrize(
    "post",
    [
        "*I leap. {} athletics 40*",
        "_I leap. {} athletics 40_ and land.",
        "***{} athletics 40!***",
        "**{}** athletics 40",
        "{} *athletics 40*",
        "(({} athletics 40))",
        "“Hup! {} athletics 40”",
    ],
)
async def test_the_marks_around_a_mention_are_no_part_of_its_check(t, post):
    t.dice.load(30)
    assert "difficulty 40\n🎲 30 + 10 Athletics + 5 STR = 45" in (await t.vex.say(post.format(me(t)))).table


async def test_a_star_that_multiplies_stays_in_an_italic_post(t):
    t.dice.load(3)
    assert "= 8" in (await t.vex.say(f"*I swing. {me(t)} (d6+1)*2*")).table


async def test_a_wiki_link_that_looks_like_a_die_is_left_alone(inline):
    inline.dice.load(9)
    seen = await inline.vex.say("In [[Vault D4]], [[R2-D2]] swings [[d20+2]]")
    assert len(seen.public) == 1
    assert "1d20 [9] + 2 = 11" in seen.table


@pytest.mark.parametrize("link", ["Vault D4", "Mel", "Artemis 2", "Old Town", "W2"])
async def test_a_post_with_only_wiki_links_gets_no_answer(inline, link):
    assert not (await inline.vex.say(f"We meet [[{link}]].")).public


@pytest.mark.parametrize(
    ("post", "answer"),
    [
        ("[[STR+d6]]", "5 STR + 1d6"),
        ("[[[Climb] d100+5]]", "1d100 + 5 · Climb"),
        ("[[attack d20+5]]", "put the dice first"),
        ("[[2к6]]", "Write d for dice"),
        ("{} W20", "Write d for dice"),
        ("[[Athletcis 40]]", "Did you mean Athletics"),
    ],
)
async def test_what_was_meant_as_a_roll_is_answered(inline, post, answer):
    assert answer in (await inline.vex.say(post.format(me(inline)))).table


async def test_a_skill_in_brackets_is_that_check(inline):
    inline.dice.load(40)
    seen = await inline.vex.say("I creep past [[Stealth]].")
    assert "Vex · Stealth" in seen.table
    assert "Stealth\n🎲 40 + 4 AGI = 44" in seen.table


async def test_a_skill_in_brackets_answers_a_waiting_card(inline):
    asked = await inline.gm("ask", what="Stealth", difficulty=40, who="Vex")
    inline.dice.load(50)
    await inline.vex.say("[[stealth]]")
    assert "Vex: Success" in text(inline.now(asked.card))


async def test_a_post_makes_its_checks_and_its_dice_in_order(inline):
    inline.dice.load(30, 1, 2, 60)
    seen = await inline.vex.say(f"{me(inline)} athletics 40\nI drop [[2d6]] and shoot [[Ranged +5 vs 70]].")
    first, second, third = map(text, seen.public)
    assert "difficulty 40\n🎲 30 + 10 Athletics + 5 STR = 45" in first
    assert "2d6 [1, 2]" in second
    assert "Success with 81\nVex · Ranged Weapons · difficulty 70" in third


async def test_checks_count_toward_the_rolls_of_one_message(inline):
    assert "at most 10" in (await inline.vex.say("[[Stealth]]" * 6 + "[[d6]]" * 5)).table
    assert not inline.dice.rolled


async def test_a_skill_added_to_dice_says_that_no_stat_was(t):
    assert "No stat was added to Athletics" in (await t.vex("roll", dice="d100+Athletics")).table
    assert "No stat" not in (await t.vex("roll", dice="d100+Athletics+STR")).table


async def test_in_chat_a_d100_number_in_d12_is_not_rolled(d12):
    told = (await d12.vex.say(f"{me(d12)} athletics 50")).table
    assert "looks like a d100 number" in told
    assert "`/check`" in told
    assert not d12.dice.rolled


@pytest.mark.parametrize(
    "post",
    [
        "||[[d100 for the traitor]]||",
        "||I wait.\nThen [[d100 for the traitor]] he goes.|| Done.",
        "[[d100 ||for the traitor||]]",
        "||{} d100 for the traitor|| Done.",
        "{} ||d100 for the traitor||",
    ],
)
async def test_a_roll_in_a_spoiler_is_answered_in_one(inline, post):
    inline.dice.load(77)
    card = (await inline.vex.say(post.format(me(inline)))).card
    assert "1d100 · for the traitor\n🎲 1d100 [77] = 77" in text(card)
    assert in_the_clear(card) == f"Vex {inline.vex.mention} · "


async def test_a_roll_beside_a_spoiler_is_in_the_clear(inline):
    assert "1d100" in in_the_clear((await inline.vex.say("||a|| [[d100]] ||b|| `||`")).card)


async def test_a_spoilers_colour_does_not_tell_its_verdict(inline):
    for post in ("||[[d100 vs 1]]||", "||[[Athletics 1]]||"):
        assert (await inline.vex.say(post)).card.components[0].accent_colour.value == Tone.PLAIN


async def test_roll_again_keeps_the_spoiler_even_after_a_restart(inline):
    seen = await inline.vex.say("||[[d100 for the traitor]]||")
    await inline.restart()
    again = await inline.mara.tap(seen, "Roll again")
    assert "traitor" in again.table
    assert "traitor" not in in_the_clear(again.card)


async def test_a_long_roll_in_a_spoiler_shows_nothing_either(inline):
    card = (await inline.vex.say(f"||[[20x500d100 # {'_traitor' * 35}]]||")).card
    assert in_the_clear(card) == f"Vex {inline.vex.mention} · "


@pytest.mark.parametrize("post", ["||[[d100 traitor +5]]||", "||[[d100 traitor + Athletics]]||"])
async def test_a_refusal_or_a_hint_is_a_spoiler_too(inline, post):
    told = (await inline.vex.say(post)).public[-1]
    assert "Move it next to the dice" in text(told)
    assert "traitor" not in in_the_clear(told)


@pytest.mark.parametrize(
    ("post", "secret"), [("||[[d100 traitor]]||", "traitor"), ("||[[Stealth]]||", "Stealth")]
)
async def test_only_the_gms_log_has_what_was_in_the_spoiler(inline, post, secret):
    await inline.vex.say(post)
    log = (await inline.mara("log")).own
    assert "inside a spoiler" in log
    assert secret not in log
    assert secret in await inline.gm.whole_log()
    assert secret not in (await inline.gm("undo")).table


async def test_a_check_in_a_spoiler_shows_nothing_through_focus_or_the_recap(t):
    await t.gm("stress", on=True)
    t.dice.load(3)
    card = (await t.vex.say(f"||{me(t)} athletics 10||")).card
    assert "Automatic failure" in text(card)
    assert in_the_clear(card) == "**Vex** · "
    assert labels(card) == []
    assert "Athletics" not in (await t.mara("status")).own
    await t.vex("focus")
    assert "Success" in text(t.now(card))
    assert in_the_clear(t.now(card)) == "**Vex** · "
    assert "Athletics" not in (await t.gm("session end")).table


async def test_a_paused_check_in_a_spoiler_offers_its_mind_in_private(d12):
    d12.dice.load(7, 7, 7, 7, 7, 7)
    seen = await d12.vex.say(f"||{me(d12)} athletics 8||")
    assert labels(seen.card) == ["Settle roll"]
    await d12.vex.tap(await d12.vex.tap(seen, "Settle roll"), "Spend 1 Mind")
    assert "Success" in text(d12.now(seen.card))
    assert in_the_clear(d12.now(seen.card)) == "**Vex** · "


async def test_a_spoiler_hides_its_own_row_of_a_shared_card(inline):
    asked = await inline.gm("ask", what="Stealth", difficulty=40)
    inline.dice.load(50, 1)
    await inline.vex.say("||[[Stealth]]||")
    await inline.mara.say("[[Stealth]]")
    card = inline.now(asked.card)
    assert "Success" in text(card)
    assert "Success" not in in_the_clear(card)
    assert "Failure" in in_the_clear(card)


async def test_a_groups_check_in_a_spoiler_is_one_too(t):
    await t.fight(count=2, together=True)
    await t.gm("encounter next")
    await t.gm("encounter next")
    card = (await t.gm.say(f"||{me(t)} stealth 40||")).public[-1]
    assert "Guard ×2 · Stealth" in text(card)
    assert in_the_clear(card) == ""


async def test_a_save_in_a_spoiler_is_one_too(t):
    await t.fight()
    await t.gm("effect condition", target="Mara", kind="bleeding")
    await t.gm("encounter next")
    card = next(
        m for m in (await t.mara.say(f"||{me(t)} END||")).public if "Bleeding" in text(m) and "🎲" in text(m)
    )
    assert in_the_clear(card) == "**Mara** · "


async def test_the_roll_command_takes_a_spoiler_too(t):
    card = (await t.vex("roll", dice="d100 ||for the traitor||")).card
    assert "for the traitor" in text(card)
    assert in_the_clear(card) == f"Vex {t.vex.mention} · "


async def test_in_chat_a_spoiler_counts_after_a_hash_too(inline):
    assert "traitor" not in in_the_clear((await inline.vex.say("[[d100 # ||traitor||]]")).card)
