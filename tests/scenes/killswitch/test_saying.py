"""What counts as saying a phrase: in chat, by DM or by command."""

import pytest
import sqlalchemy

from tests.scenes.harness import PHRASE, text


@pytest.fixture
async def armed(t):
    await t.vex("killswitch set", phrase=PHRASE)
    return t


def scenes(t, channel=None):
    return t.everything(t.tam, channel).count("will succeed")


async def test_it_fires_from_a_plain_dm_that_is_the_phrase_alone(armed):
    t = armed
    assert "not a Kill Switch phrase" in (await t.vex.dm.say(f"is my phrase {PHRASE}?")).table
    assert "not a Kill Switch phrase" in (await t.mara.dm.say(PHRASE)).table
    assert scenes(t) == 0
    said = await t.vex.dm.say("The lanterns... remember US")
    assert said.pinged == [t.gm.id]
    assert scenes(t) == 1
    assert "It is said" in said.table


async def test_it_fires_from_say_and_from_a_thread_but_only_once(armed):
    t = armed
    assert "not your phrase" in (await t.vex("killswitch say", phrase="the lanterns forget")).refusal
    thread = await t.thread("side")
    await t.vex.at(thread).say(PHRASE)
    assert (await t.vex.say(PHRASE)).public == []
    assert "already said" in (await t.vex("killswitch say", phrase=PHRASE)).refusal
    assert "Vex lives" in (await t.gm("killswitch cancel")).table
    await t.gm("killswitch deal", player=t.vex, phrase="one more for the road")
    assert (await t.vex("killswitch say", phrase="one more for the road")).pinged == [t.gm.id]
    assert "Vex is dead" in (await t.gm("killswitch finish", player=t.vex)).table
    assert scenes(t) == 0
    assert t.everything(t.tam, thread).count("scene is over") == 1


async def test_showing_and_sharing_never_say_it_or_show_the_table(armed):
    t = armed
    assert PHRASE in (await t.vex("killswitch show")).refusal
    assert PHRASE in (await t.vex.dm("killswitch show")).own
    await t.vex.dm("killswitch share", player=t.mara)
    assert PHRASE in text(t.mara.inbox[-1])
    assert PHRASE in (await t.mara("killswitch show")).own
    assert f"{t.vex.mention}: ready (Vex)" in (await t.gm("killswitch list")).own
    await t.gm("log")
    assert PHRASE not in t.everything(t.gm)
    assert (await t.mara.say(PHRASE)).public == []


async def test_with_no_session_the_player_is_asked_first(armed):
    t = armed
    await t.gm("session end")
    assert (await t.vex.say(PHRASE)).public == []
    await t.restart()
    await t.vex.dm.tap(t.vex.inbox[-1], "Say it")
    assert scenes(t) == 1


async def test_a_dm_asks_which_table_where_there_are_several(armed):
    t = armed
    other = armed.guild.create_text_channel("other")
    await t.gm.at(other)("table setup")
    await t.gm.at(other)("session start")
    await t.vex.at(other)("character ready", name="Sable")
    asked = await t.vex.dm("killswitch set", phrase=PHRASE)
    await t.restart()
    await t.vex.dm.tap(asked, "#other")
    await t.vex.dm.tap(await t.vex.dm.say(PHRASE), "#other")
    assert scenes(t) == 0
    assert scenes(t, other) == 1


async def test_with_dms_closed_the_gm_is_told_and_the_player_is_pointed_to_show(t):
    t.env.inject_error(
        "POST", f"/channels/{t.vex.dm.channel.id}/messages", status=403, code=50007, times=None
    )
    dealt = await t.gm("killswitch deal")
    assert f"could not DM {t.vex.mention}" in dealt.own
    assert dealt.table.index("are dealt") < dealt.table.index("could not DM")
    assert "/killswitch show" in dealt.table
    assert dealt.pinged == [t.vex.id]
    assert len(t.mara.inbox) == 1
    phrase = (await t.stored()).phrases[t.vex.id].text
    assert phrase in (await t.vex("killswitch show")).own
    assert phrase not in t.everything(t.gm)


@pytest.mark.parametrize("scene", [{"read_chat": False}], indirect=True)
async def test_without_message_content_the_gm_is_told_and_a_mention_works(t):
    assert "needs a mention" in (await t.gm("table setup")).table
    assert "needs a mention" in (await t.gm("killswitch deal", player=t.vex, phrase=PHRASE)).own
    await t.vex.say(PHRASE)
    assert scenes(t) == 0
    await t.vex.say(f"<@{t.env.bot.user.id}> {PHRASE}")
    assert scenes(t) == 1


async def test_ordinary_chat_costs_no_query_once_the_cache_is_filled(armed):
    t = armed
    queries = []
    talkers = [t.vex, t.mara, t.vex.at(await t.thread("side")), t.vex.at(t.guild.create_text_channel("chat"))]
    for talker in talkers:
        await talker.say("hello")

    def count(*arguments):
        queries.append(arguments[2])

    sqlalchemy.event.listen(sqlalchemy.Engine, "before_cursor_execute", count)
    try:
        for talker in talkers:
            await talker.say("the lanterns are lit")
        assert queries == []
        await t.vex("log")
        assert queries
    finally:
        sqlalchemy.event.remove(sqlalchemy.Engine, "before_cursor_execute", count)


@pytest.mark.parametrize(
    "form", ["(( {} ))", "||{}||", "> {}", "so:\n>>> yes\n{}", "`{}`", "```\n{}\n```", "~~{}~~"]
)
async def test_a_phrase_that_is_set_apart_is_asked_about(t, form):
    await t.vex("killswitch set", phrase=PHRASE)
    assert (await t.vex.say(form.format(PHRASE))).public == []
    await t.vex.dm.tap(t.vex.inbox[-1], "Say it")
    assert "will succeed" in t.everything(t.tam)


async def test_a_phrase_beside_an_aside_or_in_speech_marks_fires(t):
    await t.vex("killswitch set", phrase=PHRASE)
    assert "will succeed" in (await t.vex.say(f'> Run!\n((brb)) "{PHRASE}"')).table


async def test_a_phrase_completed_by_an_edit_is_asked_about(t):
    await t.vex("killswitch set", phrase=PHRASE)
    sent = (await t.vex.say("the lanterns remember")).result
    assert (await t.vex.watch(t.vex.actor.edit(sent, PHRASE))).public == []
    assert "message that you edited" in text(t.vex.inbox[-1])
    await t.vex.dm.tap(t.vex.inbox[-1], "Say it")
    assert "will succeed" in t.everything(t.tam)


@pytest.mark.parametrize("typed", [f"/killswitch set {PHRASE}", f"/Killswitch say phrase:{PHRASE}"])
async def test_a_command_that_went_out_as_chat_is_pointed_out_in_private(t, typed):
    seen = await t.vex.say(typed)
    assert not seen.public
    assert "everyone there can read it" in text(t.vex.inbox[-1])
    assert "`/killswitch set`" in text(t.vex.inbox[-1])


async def test_talk_about_the_command_is_left_alone(t):
    await t.vex.say("/killswitch set")
    await t.vex.say("you choose one with /killswitch set and some words")
    assert t.vex.inbox == []
