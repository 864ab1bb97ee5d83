"""The database is slow, locked, full or damaged under a running bot."""

import resource

import pytest

from tests.process.table import locked, logged, opened, sit_down
from tests.store.databases import sql
from tests.store.moves import move


@pytest.mark.slow
async def test_a_slow_commit_is_deferred_in_private_and_private_stays_private(
    discord, launch, tmp_path, sqlite_url
):
    gm, vex, mara = discord.seats(3)
    await launch()
    await sit_down(discord, gm, vex, mara)
    with locked(tmp_path):
        waiting = [
            await discord.start(vex, "check", what="athletics", difficulty=41),
            await discord.start(mara, "check", what="athletics", difficulty=42, private=True),
            await discord.start(mara, "session start"),
        ]
        answers = [await exchange.answer() for exchange in waiting]
    assert [(answer.kind, answer.private) for answer in answers] == [("defer", True)] * 3
    await discord.until(lambda: all(len(exchange.sent) > 1 for exchange in waiting))
    assert (await discord.seen(vex.channel, "difficulty 41")).kind == "message"
    assert all(sent.private for exchange in waiting[1:] for sent in exchange.sent)
    assert "difficulty 42" in waiting[1].sent[-1].text
    assert not any("difficulty 42" in sent.text for sent in discord.public(vex.channel))
    assert len(await logged(sqlite_url, vex, "🎲")) == 2


async def refusal(discord, seat):
    exchange = await discord.start(seat, "check", what="luck", difficulty=41)
    await discord.until(lambda: exchange.sent and exchange.sent[-1].text)
    assert exchange.sent[-1].private
    assert "nothing changed" in exchange.sent[-1].text
    return exchange.sent[-1].text


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_locked_database_or_a_full_disk_is_explained_and_passes(
    discord, launch, tmp_path, sqlite_url
):
    """A limit on the size of the bot's files stands in for the full disk."""
    (vex,) = discord.seats(1)
    bot = await launch(database_url=f"{sqlite_url}?timeout=0.1")
    await discord.slash(vex, "check", what="luck", difficulty=40)
    with locked(tmp_path):
        assert "locked" in await refusal(discord, vex)
    _, most = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, ((tmp_path / "games.db-wal").stat().st_size, most))
    assert "full" in await refusal(discord, vex)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (most, most))
    await discord.start(vex, "check", what="luck", difficulty=42)
    await discord.seen(vex.channel, "difficulty 42")
    assert [len(await logged(sqlite_url, vex, f"difficulty {n}")) for n in (40, 41, 42)] == [1, 0, 1]


@pytest.mark.slow
async def test_an_unreadable_newer_or_damaged_table_is_kept_and_the_others_play_on(
    discord, launch, tmp_path, sqlite_url
):
    (unreadable,), (newer,), (damaged,), (sound,) = seats = [discord.seats(1) for _ in range(4)]
    async with opened(sqlite_url) as store:
        for (seat,) in seats:
            await store.apply(seat.channel, move(), guild=seat.guild)
    await sql(sqlite_url, "UPDATE tables SET document = '[' WHERE id = :id", id=unreadable.channel)
    await sql(sqlite_url, "UPDATE tables SET format = 999 WHERE id = :id", id=newer.channel)
    await sql(
        sqlite_url, "UPDATE tables SET document = :d WHERE id = :id", d="~" * 20_000, id=damaged.channel
    )
    # A long row is a chain of pages. Point one of its links past the end of the file.
    data = bytearray((tmp_path / "games.db").read_bytes())
    page = next(at for at in range(0, len(data), 4096) if data[at + 4 : at + 4096] == b"~" * 4092)
    data[page : page + 4] = b"\x7f\xff\xff\xff"
    (tmp_path / "games.db").write_bytes(data)
    kept = f"SELECT * FROM tables WHERE id IN ({unreadable.channel}, {newer.channel})"
    before = await sql(sqlite_url, kept)

    await launch()
    await discord.say(unreadable, "chat goes on")
    assert "cannot be read" in await refusal(discord, unreadable)
    assert "newer release" in await refusal(discord, newer)
    assert "damaged" in await refusal(discord, damaged)
    await discord.start(sound, "check", what="luck", difficulty=42)
    await discord.seen(sound.channel, "difficulty 42")
    assert await sql(sqlite_url, kept) == before
