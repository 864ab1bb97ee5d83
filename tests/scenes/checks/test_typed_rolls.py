"""Rolls typed in chat, by a mention of the bot or inline."""

import logging

import discord
import pytest
import sqlalchemy

from tests.scenes.harness import PHRASE, labels, text
from tests.scenes.helpers import on_disk

HINT = "To roll, mention me"


def me(t):
    return t.env.bot.user.mention


@pytest.mark.parametrize("scene", [{"read_chat": False}], indirect=True)
async def test_a_mention_rolls_checks_and_answers_a_card_with_no_intent(t):
    t.dice.load(40, 30, 50, 3)
    assert "[40] + 5 STR = 45" in (await t.vex.say(f"{me(t)} d100+STR")).table
    assert "Success" in (await t.vex.say(f"I climb. {me(t)} athletics 40\nUp I go.")).table
    asked = await t.gm("ask", what="Athletics", difficulty=90, who="Mara")
    await t.mara.say(f"{me(t)} athletics")
    assert "Mara: Failure" in text(t.now(asked.card))
    visitor = (await t.tam.say(f"{me(t)} I swing [[d6]] wildly")).table
    assert visitor.splitlines()[1].startswith("tam")
    assert "1d6 [3]" in visitor
    assert "cannot read chat" in (await t.gm("table settings", inline_rolls=True)).own


async def test_what_cannot_be_read_gets_one_hint_a_minute_and_a_replys_ping_none(t):
    for person in (t.vex, t.tam):
        assert HINT in (await person.say(f"{me(t)} hello 2")).table
        assert not (await person.say(f"thanks {me(t)}")).public
    assert "Did you mean Athletics" in (await t.vex.say(f"{me(t)} athletcis 40")).table
    assert "penetrating" in (await t.vex.say(f"{me(t)} 3d6!p")).table
    await t.env.advance_time(61)
    hint = await t.vex.say(me(t))
    assert HINT in hint.table
    assert not (await t.mara.watch(t.mara.actor.send(t.channel, "d20", reply_to=hint.card))).public
    thread = await t.thread("aside", kind=discord.ChannelType.private_thread)
    await t.env.bot.get_channel(thread.id).add_user(discord.Object(t.vex.id))
    assert "I am in this thread now" in (await t.vex.at(thread).say(me(t))).table
    assert not t.dice.rolled


async def test_the_bots_own_role_counts_as_a_mention(t):
    own = t.guild.create_role("Last Word")
    other = t.guild.create_role("players")
    role = t.env.bot.get_guild(t.guild.id).get_role(own.id)
    role.tags = discord.RoleTags({"bot_id": t.env.bot.user.id})
    assert "1d20" in (await t.vex.say(f"<@&{own.id}> d20")).table
    assert not (await t.vex.say(f"<@&{other.id}> d20")).public


async def test_a_phrase_is_never_rolled_or_logged(t):
    await t.gm("table settings", inline_rolls=True)
    await t.vex("killswitch set", phrase=PHRASE)
    for doubt in (f"{me(t)} d20 (({PHRASE}))", f"[[d20 ||{PHRASE}||]]"):
        assert not (await t.vex.say(doubt)).public
    assert "will succeed" in (await t.vex.say(f"{me(t)} d20 {PHRASE}")).table
    for said in (f"{me(t)} d20 {PHRASE}", f"[[d20 # {PHRASE}]]", f"{me(t)} {PHRASE} 40"):
        assert not (await t.vex.say(said)).public
    assert not t.dice.rolled


async def test_an_inline_roll_is_made_once_and_its_post_is_not_kept(t, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    post = "Over the parapet [[d100+Athletics]], past [[Old Town]], for [[2d6 harm]] `[[d4]]`"
    assert not (await t.vex.say(post)).public
    await t.gm("table settings", inline_rolls=True)
    t.dice.load(40, 1, 2)
    seen = await t.vex.say(post)
    assert "[40] + 10 Athletics = 50" in seen.table
    assert "harm: 2d6 [1, 2] = 3" in seen.table
    assert seen.card.reference is None
    t.env.bot.dispatch("message", seen.result)
    await t.env.settle()
    await t.vex.actor.edit(seen.result, f"{post} [[d8]] {me(t)} d8")
    await t.vex.actor.delete(seen.result)
    await t.guild.create_webhook(t.channel).send(post, username="Vex")
    assert "at most 10" in (await t.vex.say("[[d6]]" * 11)).table
    assert "too many dice" in (await t.vex.say("[[9000d6]]" * 2)).table
    assert len(t.dice.rolled) == 3
    assert b"2d6 [1, 2]" in on_disk(t)
    assert b"parapet" not in on_disk(t)
    assert "parapet" not in caplog.text
    assert "2d6" in (await t.mara.tap(seen, "Roll again")).table


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_roll_that_would_be_private_is_not_made(t, hidden):
    await t.fight(hidden=hidden)
    await t.vex.tap(t.turn_card(), "End turn")
    await t.mara.tap(t.turn_card(), "End turn")
    before = await t.stored()
    for asked in ("d100+STR", "d12 vs PD", "d100+Mele Wepons", *(["melee 40"] if hidden else [])):
        assert not (await t.gm.say(f"{me(t)} {asked}")).public
    assert "would be private" in text(t.gm.inbox[0])
    assert await t.stored() == before
    plain = (await t.gm.say(f"{me(t)} d100")).table
    assert "1d100" in plain
    assert "Guard" not in plain


async def test_a_typed_d12_check_pauses_for_focus(d12):
    d12.dice.load(7, 7, 7, 7, 7, 7)
    seen = await d12.vex.say(f"{me(d12)} athletics 8")
    assert any("Mind" in label for label in labels(seen.card))


@pytest.mark.parametrize("scene", [{"flood_burst": 2, "flood_per_second": 0.001}], indirect=True)
async def test_the_flood_limit_applies(empty):
    for _ in range(5):
        await empty.vex.say(f"{me(empty)} d6")
    assert len(empty.dice.rolled) == 2
    assert empty.everything(empty.vex).count("Too fast") == 1


async def test_chat_with_no_roll_costs_no_query(t):
    await t.gm("table settings", inline_rolls=True, voices=True)
    await t.vex.say("hello")
    queries = []

    def count(*arguments):
        queries.append(arguments[2])

    sqlalchemy.event.listen(sqlalchemy.Engine, "before_cursor_execute", count)
    try:
        await t.vex.say("We meet in [[Old Town]], and d20 is my favourite die.")
        await t.vex.say("Mara: are you there?")
    finally:
        sqlalchemy.event.remove(sqlalchemy.Engine, "before_cursor_execute", count)
    assert not queries


async def test_a_roll_that_other_bots_read_differently_gets_a_hint_once(t):
    seen = await t.vex("roll", dice="+d100")
    assert "1d100" in seen.table
    assert "2d100kh" in seen.own
    assert not (await t.vex.tap(seen, "Roll again")).private
    assert "2d100kh" in (await t.vex.say(f"{me(t)} +d100")).table
