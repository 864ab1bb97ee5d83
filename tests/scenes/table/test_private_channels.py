"""Someone who cannot read one of a table's channels learns nothing of it from the others."""

import discord
import pytest

from tests.scenes.linking import delete, linked, restrict


@pytest.fixture(params=["the linked one is private", "the table's own is private"])
async def rooms(t, request):
    """A channel for all, and one that Vex reads and Mara does not."""
    hall, vault = t.channel, await linked(t)
    if "own" in request.param:
        hall, vault = vault, hall
    await restrict(t, vault, t.vex)
    return hall, vault


async def told(person):
    file = await (await person("log", download=True)).card.attachments[0].read()
    pages = [await person("log"), await person("log", character="Vex"), await person("status")]
    return "\n".join([file.decode(), *(page.own for page in pages), (await person.dm("status")).own])


async def test_the_log_and_status_tell_only_readers(t, rooms):
    hall, vault = rooms
    cellar = await t.thread("cellar", vault)
    await t.vex.at(cellar)("check", what="Ranged Weapons")
    await t.gm.at(vault)("ask", what="Athletics", difficulty=50)
    await t.restart()
    mara, vex = await told(t.mara.at(hall)), await told(t.vex.at(hall))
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
    assert ("Athletics" in seen.table, "Athletics" in seen.own) == (False, True)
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
    assert [word in recap for word in ("Charm", t.vex.mention, "encounter")] == [True, False, False]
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
    assert ("Athletics" in await told(t.vex), "Athletics" in await told(t.mara)) == (True, False)
    await delete(t, dice)
    assert ("Athletics" in await told(t.gm), "Athletics" in await told(t.vex)) == (True, False)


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
