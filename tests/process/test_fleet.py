"""Two processes, one shard each, on one PostgreSQL database."""

import asyncio

from msgspec.structs import replace

from bot.rules.campaign import waits
from bot.rules.model.events import Outcome
from tests.process.table import PHRASE, begin_fight, logged, opened, sit_down, stored
from tests.store.moves import eventually


async def test_two_processes_share_a_table_its_phrases_and_its_reminders(discord, launch, postgres_url):
    gm, vex, mara = discord.seats(3, shard=1)

    async def fleet():
        shards = (launch(database_url=postgres_url, shard_count=2, shard_ids=shard) for shard in (0, 1))
        before = discord.gateway.identifies
        bots = await asyncio.gather(*shards)
        await discord.until(lambda: discord.gateway.identifies == before + 2)
        return bots

    bots = await fleet()
    await sit_down(discord, gm, vex, mara)

    # Shard 0 caches the table, and must then hear that shard 1 gave it a phrase.
    await discord.say(vex.dm, PHRASE)
    await discord.until(lambda: discord.public(vex.dm.channel))
    await discord.slash(vex, "killswitch set", phrase=PHRASE)

    async def heard():
        return PHRASE in (await discord.slash(vex.dm, "killswitch show")).text

    await eventually(heard)

    # Both write to the table at once.
    checks = [await discord.start(mara, "check", what="athletics", difficulty=50) for _ in range(20)]
    await discord.say(vex.dm, PHRASE)
    await discord.seen(vex.channel, PHRASE)
    await discord.until(
        lambda: sum("difficulty 50" in s.text for s in discord.public(vex.channel)) == len(checks)
    )
    table = await stored(postgres_url, vex)
    assert table.phrases[vex.user].said_in == vex.channel
    assert (
        table.session.tallies[mara.user].dice == len(await logged(postgres_url, vex, "difficulty 50")) == 20
    )

    # A turn is overdue when both start again, and both look for reminders.
    await discord.slash(gm, "table settings", nudge_hours=1)
    await begin_fight(discord, gm, mara)
    assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]
    async with opened(postgres_url) as store:
        await store.apply(gm.channel, overdue)
        quiet = len(discord.sent)
        bots = await fleet()

        async def reminded():
            ready = all("Ready in" in bot.output for bot in bots)
            return ready and waits.next_due(await store.get(gm.channel)) is None

        await eventually(reminded)
    assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]
    (reminder,) = discord.sent[quiet:]
    assert f"<@{mara.user}>" in reminder.text
    assert discord.syncs == 1


def overdue(table):
    fight = table.encounters[table.id]
    return Outcome(replace(table, encounters={table.id: replace(fight, turn=replace(fight.turn, since=0))}))
