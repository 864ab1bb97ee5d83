"""Discord drops the connection, limits the rate, or fails."""

import pytest

from bot.store import retention
from tests.process.table import logged, opened, sit_down
from tests.store.moves import eventually, move


@pytest.mark.slow
async def test_play_survives_a_dropped_gateway_and_failing_replies(discord, launch, sqlite_url):
    gm, vex = discord.seats(2)
    discord.fail("PUT */commands", 429)
    await launch()
    await sit_down(discord, gm, vex)

    await discord.gateway.drop()
    assert "difficulty 41" in (await discord.slash(vex, "check", what="athletics", difficulty=41)).text
    await discord.until(lambda: discord.gateway.resumes)
    assert discord.gateway.identifies == 1

    for difficulty, status in ((42, 429), (43, 502)):
        discord.fail("POST */callback", status)
        await discord.start(vex, "check", what="athletics", difficulty=difficulty)
        await discord.seen(vex.channel, f"difficulty {difficulty}")

    # The reply is lost after the commit, and the card comes as a message of its own.
    discord.fail("POST */callback", 404, code=10062)
    await discord.start(vex, "check", what="athletics", difficulty=44)
    assert (await discord.seen(vex.channel, "difficulty 44")).kind == "message"

    # That fails too, and the result is in the log.
    discord.fail("POST */callback", 404, code=10062)
    discord.fail(f"POST */channels/{vex.channel}/messages", 403, code=50013)
    await discord.start(vex, "check", what="athletics", difficulty=45)
    await discord.seen(gm.dm.channel, "could not post")
    assert "difficulty 45" in (await discord.slash(vex, "log")).text

    for difficulty in range(41, 46):
        assert len(await logged(sqlite_url, vex, f"difficulty {difficulty}")) == 1
        shown = [sent for sent in discord.public(vex.channel) if f"difficulty {difficulty}" in sent.text]
        assert len(shown) == (difficulty != 45)


@pytest.mark.slow
async def test_a_server_that_left_while_the_bot_was_off_is_noticed_and_an_outage_is_not(
    discord, launch, sqlite_url
):
    (left,) = discord.seats(1)
    (down,) = discord.seats(1)
    (elsewhere,) = discord.seats(1, shard=1)
    discord.gateway.guilds.remove(left.guild)
    discord.gateway.unavailable.add(down.guild)
    async with opened(sqlite_url) as store:
        for seat in (left, down, elsewhere):
            await store.apply(seat.channel, move(), guild=seat.guild)
        await launch(shard_count=2, shard_ids=0)

        async def gone():
            return [guild for guild, since in (await store.database.read(retention.guilds)).items() if since]

        assert await eventually(gone) == [left.guild]


@pytest.mark.slow
async def test_a_token_revoked_while_running_stops_the_bot_with_one_line(discord, launch):
    (vex,) = discord.seats(1)
    bot = await launch()
    await discord.slash(vex, "help")
    discord.gateway.revoked = True
    await discord.gateway.drop()
    assert await bot.ended() == 78
    assert bot.output.splitlines()[-1].startswith("Discord rejected the token")
