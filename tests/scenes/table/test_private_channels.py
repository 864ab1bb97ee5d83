"""Someone who cannot read one of a table's channels learns nothing of it from the others."""

import discord
import pytest

from tests.scenes.harness import PHRASE
from tests.scenes.linking import delete, linked, restrict


@pytest.fixture(params=["the linked one is private", "the table's own is private"])
async def rooms(t, request):
    """A channel for all, and one that Vex reads and Mara does not."""
    hall = t.channel
    vault = await linked(t)
    if "own" in request.param:
        hall, vault = vault, hall
    await restrict(t, vault, t.vex)
    return hall, vault


async def told(person):
    file = await (await person("log", download=True)).card.attachments[0].read()
    pages = [await person("log"), await person("log", character="Vex"), await person("status")]
    return "\n".join([file.decode(), *(page.own for page in pages), (await person.dm("status")).own])


def hide(t, channel):
    """Give a cached channel the name with which one arrives that the bot cannot view."""
    where = t.env.bot.get_channel(channel.id)
    where.name = "___hidden___"


async def voice(t, name, *locked_out):
    channel = t.guild.create_voice_channel(name)
    await t.env.settle()
    await t.gm.at(channel)("table link", table=t.channel)
    overwrites = {
        discord.Object(person.id, type=discord.Member): discord.PermissionOverwrite(connect=False)
        for person in locked_out
    }
    await t.env.bot.get_channel(channel.id).edit(overwrites=overwrites)
    await t.env.settle()
    return channel


async def archived_post(t):
    """Link a forum post, roll in it, archive it, and have the bot forget it as it does at a restart."""
    forum = t.guild.create_forum_channel("tales")
    await t.env.settle()
    post = await t.thread("inn", forum)
    await t.gm.at(post)("table link", table=t.channel)
    await t.mara.at(post)("roll", dice="1d6 rumour")
    await t.mara.at(post)("check", what="Charm")
    await t.gm.at(post)("ask", what="Stealth", difficulty=40, who="Vex")
    await t.env.bot.get_channel(post.id).edit(archived=True)
    await t.env.settle()
    t.env.bot.known_channels.forget(post.id)
    assert t.env.bot.get_channel(post.id) is None
    return post


def lookups(t, channel):
    return sum(r.method == "GET" and r.path == f"/channels/{channel.id}" for r in t.env.http_requests)


async def test_the_log_and_status_tell_only_readers(t, rooms):
    hall, vault = rooms
    cellar = await t.thread("cellar", vault)
    await t.vex.at(cellar)("check", what="Ranged Weapons")
    await t.gm.at(vault)("ask", what="Athletics", difficulty=50)
    await t.restart()
    mara = await told(t.mara.at(hall))
    vex = await told(t.vex.at(hall))
    for secret in ("Ranged Weapons", "Athletics", str(vault.id)):
        assert secret in vex
        assert secret not in mara
    assert "Athletics" in (await t.vex.dm("status")).own
    assert str(vault.id) in (await t.vex.at(hall)("table settings")).own
    assert str(vault.id) not in (await t.mara.at(hall)("table settings")).own


async def test_an_undo_quotes_a_move_only_to_those_who_read_it(t, rooms):
    hall, vault = rooms
    await t.vex.at(vault)("check", what="Athletics")
    assert "Athletics" not in (await t.mara.at(hall)("undo")).refusal
    seen = await t.gm.at(hall)("undo", anywhere=True)
    assert "Athletics" not in seen.table
    assert "Athletics" in seen.own
    assert "Undone: ~~Vex" in t.everything(t.vex, vault)
    assert "Athletics" not in await told(t.mara.at(hall))
    await t.mara.at(hall)("check", what="Charm")
    assert "Charm" in (await t.gm.at(vault)("undo", anywhere=True)).table


async def test_a_recap_tells_of_the_channels_that_all_its_readers_read(t, rooms):
    hall, vault = rooms
    await t.vex.at(vault)("check", what="Athletics")
    await t.mara.at(hall)("check", what="Charm")
    await t.gm.at(vault)("encounter start")
    await t.vex.at(vault)("encounter join")
    await t.gm.at(vault)("encounter begin")
    await t.vex.at(vault).tap(vault.history(viewer=t.vex.actor)[-1], "End turn")
    await t.gm.at(vault)("encounter end")
    recap = (await t.gm.at(hall)("session end")).table
    assert "Charm" in recap
    assert t.vex.mention not in recap
    assert "encounter" not in recap
    await t.gm.at(hall)("undo")
    recap = (await t.gm.at(vault)("session end")).table
    assert all(word in recap for word in (t.mara.mention, t.vex.mention, "1 encounter"))
    assert (await t.stored()).tallied == {}


async def test_channels_with_the_same_readers_share_a_recap(t):
    dice = await linked(t)
    for channel in (t.channel, dice):
        await restrict(t, channel, t.vex, t.mara)
        await t.vex.at(channel)("check", what="Athletics")
    await t.mara.at(dice)("check", what="Charm")
    await t.mara.tap(await t.mara("forget"), "Erase")
    recap = (await t.gm("session end")).table
    assert "on 2 dice" in recap
    assert t.mara.mention not in recap


async def test_a_channel_that_is_made_private_later_takes_its_past_with_it(t):
    dice = await linked(t)
    await t.vex.at(dice)("check", what="Athletics")
    assert "Athletics" in (await t.gm("undo", anywhere=True)).table
    await t.vex.at(dice)("check", what="Athletics")
    assert "Athletics" in await told(t.mara)
    await restrict(t, dice, t.vex)
    assert "Athletics" not in await told(t.mara) + (await t.gm("session end")).table
    await t.gm.at(dice)("table unlink")
    assert "Athletics" in await told(t.vex)
    assert "Athletics" not in await told(t.mara)
    await delete(t, dice)
    assert "Athletics" in await told(t.gm)
    assert "Athletics" not in await told(t.vex)


async def test_what_a_private_table_did_before_a_link_stays_private(t):
    await restrict(t, t.channel, t.vex)
    await t.vex("check", what="Athletics")
    assert "Athletics" not in await told(t.mara.at(await linked(t)))


async def test_a_private_thread_of_a_linked_channel_is_seen_only_from_inside(t):
    dice = await linked(t)
    nook = await t.thread("nook", dice, discord.ChannelType.private_thread)
    await t.env.bot.get_channel(nook.id).add_user(discord.Object(t.vex.id))
    await t.vex.at(nook)("check", what="Athletics")
    assert "Athletics" in (await t.vex.at(nook)("log")).own
    assert "Athletics" not in await told(t.mara.at(dice)) + (await t.gm.at(dice)("session end")).table


async def test_a_hidden_channel_is_in_no_players_log_but_its_own(t):
    cellar = await linked(t)
    await t.vex.at(cellar)("roll", dice="1d6 rumour")
    hide(t, cellar)
    assert "rumour" not in await t.vex.whole_log()
    assert "rumour" in (await t.vex.at(cellar)("log")).own
    assert "rumour" in (await t.gm("log")).own


async def test_a_recap_in_a_hidden_channel_tells_nothing_of_a_private_one(t):
    cellar = await linked(t, "cellar")
    attic = await linked(t, "attic")
    await restrict(t, cellar, t.mara)
    await restrict(t, attic, t.mara)
    await t.mara.at(attic)("check", what="Charm")
    hide(t, cellar)
    assert "Charm" not in (await t.gm.at(cellar)("session end")).table


async def test_an_npc_stays_in_a_private_channel_beside_one_with_unknown_readers(t):
    cellar = await linked(t, "cellar")
    await restrict(t, t.channel, t.vex)
    await restrict(t, cellar, t.vex)
    hide(t, cellar)
    await t.gm("npc add", name="Spy", sheet="STR 3")
    assert (await t.character("Spy")).known_in == (t.channel.id,)


async def test_a_hidden_name_is_never_shown(t):
    other = t.guild.create_text_channel("other")
    await t.vex.at(other)("character new", name="Twin", sheet="STR 3")
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.at(other)("killswitch set", phrase=PHRASE)
    hide(t, t.channel)
    for command in ("killswitch show", "character show"):
        shown = str([part.to_dict() for part in (await t.vex.dm(command)).card.components])
        assert "#other" in shown
        assert "hidden" not in shown


@pytest.mark.parametrize("locked", [True, False])
async def test_a_recap_tells_of_a_voice_channel_only_if_all_can_connect(t, locked):
    booth = await voice(t, "booth", *([t.vex] if locked else []))
    await t.mara.at(booth)("check", what="Charm")
    assert ("Charm" in (await t.gm("session end")).table) is not locked


async def test_an_npc_stays_in_a_locked_voice_channel(t):
    booth = await voice(t, "booth", t.vex)
    await t.gm.at(booth)("npc add", name="Spy", sheet="STR 3")
    assert (await t.character("Spy")).known_in == (booth.id,)


async def test_an_archived_post_is_looked_up_once_and_never_for_a_check(t):
    post = await archived_post(t)
    before = lookups(t, post)
    await t.vex("check", what="Athletics")
    assert lookups(t, post) == before
    assert "rumour" in (await t.vex("log")).own
    assert "rumour" in (await t.mara("log")).own
    assert lookups(t, post) == before + 1


async def test_an_archived_post_stays_in_the_recap(t):
    await archived_post(t)
    assert "Charm" in (await t.gm("session end")).table


@pytest.mark.parametrize("held", [True, False])
async def test_an_archived_post_stays_in_status_by_dm(t, held, monkeypatch):
    await archived_post(t)
    if not held:
        monkeypatch.setattr(t.env.bot, "get_guild", lambda _id: None)
    assert "Stealth" in (await t.vex.dm("status")).own


async def test_a_post_that_could_not_be_looked_up_is_left_out_until_it_can(t):
    post = await archived_post(t)
    t.env.inject_error("GET", f"/channels/{post.id}", status=503, times=2)  # The page, and the download.
    assert "rumour" not in await t.vex.whole_log()
    assert "rumour" in (await t.vex("log")).own
