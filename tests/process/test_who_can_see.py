"""Who is pinged and who reads what, where Discord's cache or a mention would mislead the bot."""

import pytest

from tests.loopback.payloads import APPLICATION
from tests.loopback.places import CONNECT, FORUM, PRIVATE_THREAD, PUBLIC_THREAD, VIEW_CHANNEL, VOICE
from tests.process.table import PHRASE, SHEET, begin_fight, sit_down, stored

pytestmark = pytest.mark.slow


def only(guild, *users):
    """Give the fields of a channel that only these users can view."""
    return {"deny": {guild: VIEW_CHANNEL}, "allow": dict.fromkeys(users, VIEW_CHANNEL)}


async def link(discord, gm, **fields):
    place = await discord.create(gm.guild, **fields)
    await discord.slash(place.seat(gm), "table link", table=discord.places[gm.channel])
    return place


async def answer_by_dm(discord, seat, text):
    """Send the bot a DM, and give its answer."""
    before = len(discord.public(seat.dm.channel))
    await discord.say(seat.dm, text)
    return (await discord.until(lambda: discord.public(seat.dm.channel)[before:]))[0]


async def choose_phrase(discord, seat):
    await discord.slash(seat, "killswitch set", phrase=PHRASE)


async def test_no_card_adds_an_outsider_to_a_private_thread(discord, launch):
    gm, vex, mara = discord.seats(3)
    bot = await launch()
    await sit_down(discord, gm, vex, mara)
    await choose_phrase(discord, vex)
    inside = {APPLICATION, gm.user, vex.user}
    den = await discord.create(gm.guild, kind=PRIVATE_THREAD, parent=gm.channel, members=set(inside))

    asked = await discord.slash(den.seat(gm), "ask", what="athletics", difficulty=50)
    assert den.members == inside
    assert "Mara" not in asked.text
    assert discord.channels.find(den.id, asked.id).pinged == {vex.user}

    # A card that names her is posted, and then edited by a press.
    named = await discord.slash(den.seat(gm), "ask", what="athletics", difficulty=51, who="Vex, Mara")
    await (await discord.press(den.seat(vex), named, "Roll")).answer()
    assert den.members == inside

    # A lookup that hangs does not hold up the answer to the interaction.
    with discord.hanging("GET */thread-members/*"):
        slow = await discord.slash(den.seat(gm), "ask", what="athletics", difficulty=52)
    assert slow.kind == "defer"
    await discord.seen(den.id, "difficulty 52")

    # Her turn comes up, and the GM has left the thread by the time that a Kill Switch calls for them.
    await discord.slash(den.seat(gm), "encounter start")
    await discord.slash(den.seat(gm), "encounter join", character="Mara")
    await begin_fight(discord, den.seat(gm))
    den.members.remove(gm.user)
    await discord.say(den.seat(vex), PHRASE)
    await discord.seen(den.id, "has said their Kill Switch")
    await bot.stop()
    assert den.members == {APPLICATION, vex.user}


async def test_a_hidden_channel_has_unknown_readers_and_its_true_name(discord, launch, sqlite_url):
    gm, vex, mara = discord.seats(3)
    await launch()
    await sit_down(discord, gm, vex, mara)
    await choose_phrase(discord, vex)
    secret = await link(discord, gm, **only(gm.guild, APPLICATION, gm.user, mara.user))
    hidden = await link(discord, gm, **only(gm.guild, gm.user, vex.user))

    await discord.slash(secret.seat(gm), "counter", name="Treachery", amount=1, who="Mara")
    question = await discord.slash(hidden.seat(gm), "undo")
    await discord.press(hidden.seat(gm), question, next(iter(question.buttons)))
    assert "Treachery" not in (await discord.seen(hidden.id, "undid")).text

    await discord.change(gm.channel, name="cellar", **only(gm.guild, gm.user, vex.user))
    offered = await answer_by_dm(discord, vex, PHRASE)
    assert "you lack View Channel" not in offered.text
    assert "I cannot see where your game is played" in offered.text

    other = await discord.create(gm.guild, name="attic")
    await discord.slash(other.seat(vex), "character new", name="Vex", sheet=SHEET)
    await choose_phrase(discord, other.seat(vex))
    await discord.slash(vex, "status")
    which = await discord.slash(vex.dm, "killswitch show")
    assert set(which.buttons) == {"#cellar · Vex", "#attic · Vex"}

    await discord.change(gm.channel, allow={}, deny={})
    await discord.press(vex.dm, offered, "Try again")
    await discord.seen(gm.channel, PHRASE)
    assert (await stored(sqlite_url, gm)).phrases[vex.user].said_in == gm.channel


async def test_a_voice_channels_chat_needs_connect(discord, launch):
    gm, vex, mara = discord.seats(3)
    await launch()
    await sit_down(discord, gm, vex, mara)
    await choose_phrase(discord, vex)
    voice = await link(discord, gm, kind=VOICE)
    await begin_fight(discord, voice.seat(gm), voice.seat(vex))
    await discord.change(voice.id, deny={vex.user: CONNECT})
    await discord.slash(voice.seat(mara), "roll", dice="1d6 whisper")

    assert "whisper" not in (await discord.slash(vex, "log")).text
    assert "whisper" in (await discord.slash(mara, "log")).text
    assert "you lack Connect" in (await answer_by_dm(discord, vex, PHRASE)).text


async def test_an_archived_forum_post_stays_in_the_log_of_its_readers(discord, launch):
    gm, vex, mara = discord.seats(3)
    bot = await launch()
    await sit_down(discord, gm, vex, mara)
    forum = await discord.create(gm.guild, kind=FORUM, deny={mara.user: VIEW_CHANNEL})
    post = await link(discord, gm, kind=PUBLIC_THREAD, parent=forum.id)
    await discord.slash(post.seat(gm), "roll", dice="1d6 rumour")
    await discord.change(post.id, archived=True)
    assert "rumour" in (await discord.slash(vex, "log")).text

    await bot.stop()
    await launch()
    assert "rumour" in (await discord.slash(vex, "log")).text
    assert "rumour" not in (await discord.slash(mara, "log")).text


async def test_an_unconfirmed_phrase_waits_for_try_again_even_over_a_restart(discord, launch, sqlite_url):
    gm, vex = discord.seats(2)
    bot = await launch()
    await sit_down(discord, gm, vex)
    await choose_phrase(discord, vex)
    discord.fail("GET */members/*", 503)
    offered = await answer_by_dm(discord, vex, PHRASE)
    assert (await stored(sqlite_url, gm)).phrases[vex.user].said_in is None

    await bot.stop()
    await launch()
    await discord.press(vex.dm, offered, "Try again")
    await discord.seen(gm.channel, PHRASE)
    assert (await stored(sqlite_url, gm)).phrases[vex.user].said_in == gm.channel
