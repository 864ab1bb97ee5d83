"""What the players lose while the bot is killed or cut off: no turn, no phrase, and no roll made twice."""

import signal
import time

import pytest
from msgspec.structs import replace

from bot.rules.campaign import waits
from bot.rules.model.events import Outcome
from tests.loopback.payloads import APPLICATION
from tests.loopback.places import PUBLIC_THREAD
from tests.process.table import PHRASE, begin_fight, logged, opened, sit_down, stored
from tests.store.databases import sql
from tests.store.moves import eventually

pytestmark = pytest.mark.slow

HOUR = 3600


async def question_for(discord, player):
    return await discord.seen(player.dm.channel, "has no record of it")


async def test_a_phrase_said_while_the_bot_was_killed_is_asked_about(discord, launch, sqlite_url):
    gm, vex, mara, tam = discord.seats(4)
    bot = await launch()
    await sit_down(discord, gm, vex, mara, tam)
    thread = await discord.create(gm.guild, kind=PUBLIC_THREAD, parent=gm.channel)
    await discord.slash(thread.seat(gm), "encounter start")
    for player in (vex, mara, tam):
        await discord.slash(player, "killswitch set", phrase=PHRASE)
    await bot.stop(signal.SIGKILL)

    await discord.say(vex, f"{PHRASE}, and [[1d6]] quince marmalade")
    await discord.say(thread.seat(mara), PHRASE)
    await discord.change(thread.id, archived=True)
    await discord.say(tam.dm, PHRASE)
    bot = await launch(log_level="DEBUG")

    questions = [await question_for(discord, player) for player in (vex, mara, tam)]
    assert f"<#{thread.id}>" in questions[1].text
    assert not waits.in_scene(await stored(sqlite_url, gm))
    assert await logged(sqlite_url, gm, "1d6") == []
    await discord.press(vex.dm, questions[0], "Say it")
    await discord.seen(gm.channel, "will succeed")
    assert "marmalade" not in bot.output


async def test_a_phrase_said_in_a_gap_with_no_resume_is_asked_about(discord, launch, sqlite_url):
    gm, vex = discord.seats(2, shard=1)
    await launch(shard_count=2, shard_ids=1)
    await sit_down(discord, gm, vex)
    await discord.slash(vex, "killswitch set", phrase=PHRASE)

    async with discord.gateway.gap(1, resumes=False):
        await discord.say(vex, PHRASE)

    assert "Say it" in (await question_for(discord, vex)).buttons
    assert not waits.in_scene(await stored(sqlite_url, gm))


async def test_a_server_that_is_unavailable_at_the_start_is_read_when_it_is_back(discord, launch):
    gm, vex = discord.seats(2)
    bot = await launch()
    await sit_down(discord, gm, vex)
    await discord.slash(vex, "killswitch set", phrase=PHRASE)
    await bot.stop()
    await discord.say(vex, PHRASE)
    discord.gateway.unavailable.add(gm.guild)
    bot = await launch()

    async def ready():
        return "Ready in" in bot.output

    await eventually(ready)
    await discord.gateway.dispatch(gm.guild, "GUILD_CREATE", discord.places.guild(gm.guild))

    assert "Say it" in (await question_for(discord, vex)).buttons


def waiting_since(since):
    def change(table):
        fight = table.encounters[table.id]
        turn = replace(fight.turn, since=since)
        return Outcome(replace(table, resumed=0, encounters={table.id: replace(fight, turn=turn)}))

    return change


async def test_only_the_time_for_which_the_bot_was_up_counts_towards_a_skip(discord, launch, url):
    """The bot is down for three hours. One turn had waited for a quarter of its hour, and one for all."""
    recent = discord.seats(2)
    overdue = discord.seats(2)
    bot = await launch(database_url=url)
    for gm, player in (recent, overdue):
        await sit_down(discord, gm, player)
        await discord.slash(gm, "table settings", skip_hours=1)
        await begin_fight(discord, gm, player)
    await bot.stop(signal.SIGKILL)

    killed = time.time() - 3 * HOUR
    await sql(url, "DELETE FROM times WHERE name LIKE 'shard 0 down %'")
    await sql(url, "UPDATE times SET at = :at WHERE name LIKE 'shard 0 %'", at=killed)
    async with opened(url) as store:
        await store.apply(recent[0].channel, waiting_since(killed - HOUR / 4))
        await store.apply(overdue[0].channel, waiting_since(killed - 2 * HOUR))
    await launch(database_url=url)

    async def time_left():
        return waits.next_due(await stored(url, recent[0])) - time.time()

    async def looked_at():
        return await time_left() > 0

    await eventually(looked_at)
    assert await logged(url, recent[0], "Skipped") == []
    assert await time_left() == pytest.approx(HOUR * 3 / 4, abs=120)
    await discord.seen(overdue[0].channel, "Skipped")


async def test_a_message_that_is_delivered_again_after_a_restart_rolls_once(discord, launch, sqlite_url):
    gm, vex = discord.seats(2)
    bot = await launch()
    await sit_down(discord, gm, vex)
    message = await discord.say(vex, f"<@{APPLICATION}> [[1d6]] [[athletics 50]]")
    await discord.seen(gm.channel, "difficulty 50")
    await bot.stop(signal.SIGKILL)

    bot = await launch()
    await discord.gateway.dispatch(gm.guild, "MESSAGE_CREATE", message)
    await discord.say(vex, f"<@{APPLICATION}> 1d20")
    await discord.seen(gm.channel, "1d20")
    await bot.stop()

    assert len(await logged(sqlite_url, gm, "1d6")) == 1
    assert len(await logged(sqlite_url, gm, "difficulty 50")) == 1
