"""A deleted channel costs no game, whether or not the bot was running when it went."""

import asyncio

import pytest

from tests.loopback.payloads import APPLICATION
from tests.loopback.places import PUBLIC_THREAD, VIEW_CHANNEL
from tests.process.table import begin_fight, sit_down, stored

pytestmark = pytest.mark.slow


async def test_a_game_whose_channel_is_deleted_is_continued_or_erased(discord, launch, sqlite_url):
    gm, vex = discord.seats(2)
    vault = await discord.create(
        gm.guild,
        deny={gm.guild: VIEW_CHANNEL},
        allow=dict.fromkeys((APPLICATION, gm.user, vex.user), VIEW_CHANNEL),
    )
    bot = await launch()
    await sit_down(discord, vault.seat(gm), vault.seat(vex))
    await discord.slash(vault.seat(vex), "roll", dice="3d7")
    await discord.delete(vault.id)
    await discord.seen(gm.user, "table setup")

    offer = await discord.slash(gm, "table setup")
    assert offer.private
    await discord.press(gm, offer, "Continue")
    await discord.seen(gm.channel, "The game continues here")
    assert "Vex" in (await discord.slash(vex, "check", what="Athletics")).text
    assert "3d7" in (await discord.slash(gm, "log")).text
    assert "3d7" not in (await discord.slash(vex, "log")).text

    await bot.stop()
    await discord.delete(gm.channel)
    another = (await discord.create(gm.guild)).seat(gm)
    await launch()
    await discord.until(lambda: len(discord.public(gm.user)) == 2)
    offer = await discord.slash(another, "table setup")
    warning = await (await discord.press(another, offer, "Erase it")).answer()
    erased = await (await discord.press(another, warning, "Erase the game")).answer()
    assert "is erased" in erased.text
    assert await stored(sqlite_url, vault.seat(gm)) is None


async def test_fights_close_in_the_places_that_were_deleted_while_the_bot_was_off(
    discord, launch, sqlite_url
):
    gm, vex = discord.seats(2)
    unlinked = await discord.create(gm.guild)
    hidden = await discord.create(gm.guild)
    deleted = await discord.create(gm.guild, kind=PUBLIC_THREAD, parent=gm.channel)
    archived = await discord.create(gm.guild, kind=PUBLIC_THREAD, parent=gm.channel)
    bot = await launch()
    await sit_down(discord, gm, vex)
    for channel in (unlinked, hidden):
        await discord.slash(channel.seat(gm), "table link", table=discord.places[gm.channel])
    await begin_fight(discord, deleted.seat(gm), deleted.seat(vex))
    for place in (archived, unlinked, hidden):
        await discord.slash(place.seat(gm), "encounter start")
    await bot.stop()

    await discord.delete(deleted.id)
    await discord.delete(unlinked.id)
    await discord.change(archived.id, archived=True)
    await discord.change(hidden.id, deny={APPLICATION: VIEW_CHANNEL})
    with discord.hanging(f"GET */channels/{archived.id}") as lookup:  # The newest is looked up last.
        await launch()
        await asyncio.wait_for(lookup.came.wait(), 30)
    table = await stored(sqlite_url, gm)
    assert set(table.encounters) == {archived.id, hidden.id}
    assert list(table.links.channels) == [hidden.id]

    asked = await discord.slash(gm, "encounter end")
    await (await discord.press(gm, asked, "End 1")).answer()
    assert list((await stored(sqlite_url, gm)).encounters) == [hidden.id]
