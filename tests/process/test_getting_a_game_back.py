"""A damaged sheet, a restore of one table, an erasure and a lost database, with the real commands."""

import shlex
import signal

import pytest

from tests.loopback import Process
from tests.process.table import PHRASE, SHEET, begin_fight, logged, sit_down, stored
from tests.process.test_manual import blocks
from tests.store.moves import eventually
from tests.store.test_repairs import damage

pytestmark = pytest.mark.slow


@pytest.fixture
def lastword(discord, tmp_path, sqlite_url):
    """Run a command to its end, and give what it printed."""

    async def run(*arguments):
        async with Process(
            discord, tmp_path, "bot", *map(str, arguments), database_url=sqlite_url
        ) as command:
            assert await command.ended() == 0, command.output
            return command.output

    return run


async def told(discord, exchange, words):
    """Wait for the answer to an interaction that holds these words."""
    found = await discord.until(lambda: [sent for sent in exchange.sent if words in sent.text])
    return found[0]


async def names(url, seat):
    return [who.name for who in (await stored(url, seat)).characters.values()]


async def test_a_corrupt_sheet_costs_only_that_sheet(discord, launch, sqlite_url):
    gm, vex, mara, tam = discord.seats(4)
    bot = await launch()
    await sit_down(discord, gm, vex, mara, tam)
    await discord.slash(mara, "killswitch set", phrase=PHRASE)
    await discord.slash(gm, "damage", target="Vex", amount="1")
    await bot.stop()
    await damage(sqlite_url, "characters", 0, 2, table=gm.channel)

    await launch()
    await discord.say(mara, PHRASE)
    await discord.seen(gm.channel, "will not survive")
    await discord.seen(gm.channel, "has repaired what it could")
    news = await told(discord, await discord.start(gm, "status"), "Vex's sheet was damaged")
    assert news.private
    assert f"<@{tam.user}> was playing" in news.text
    assert await names(sqlite_url, gm) == ["Vex", "Mara"]


async def test_one_table_is_restored_without_someone_who_has_since_been_forgotten(
    discord, launch, lastword, sqlite_url
):
    gm, vex, mara, tam = discord.seats(4)
    (neighbour,) = discord.seats(1)
    bot = await launch()
    await sit_down(discord, gm, vex, mara, tam)
    await begin_fight(discord, gm, vex, mara)
    await lastword("db", "backup", "saved.db")

    await discord.slash(neighbour, "character new", name="Kit", sheet=SHEET)
    await discord.slash(gm, "ask", what="Athletics", difficulty=41)
    lost_ask = await discord.seen(gm.channel, "difficulty 41")
    await discord.slash(gm, "encounter end")
    question = await told(discord, await discord.start(tam, "forget"), "cannot be undone")
    await discord.press(tam, question, "Erase my data")
    await bot.stop()
    assert "Erased 1 person again" in await lastword("db", "restore", "saved.db", "--table", gm.channel)

    await launch()
    await discord.seen(gm.channel, "restored this table from a backup")
    assert await names(sqlite_url, gm) == ["Vex", "Mara"]
    assert await logged(sqlite_url, gm, "Tam") == []
    assert await names(sqlite_url, neighbour) == ["Kit"]
    assert gm.channel in (await stored(sqlite_url, gm)).encounters

    await discord.slash(gm, "ask", what="Athletics", difficulty=42)
    await discord.seen(gm.channel, "difficulty 42")
    await discord.press(vex, lost_ask, "Roll")
    assert await logged(sqlite_url, gm, "🎲") == []


async def test_the_manual_brings_a_game_back_after_its_database_is_lost(discord, launch, lastword, tmp_path):
    """The host has set nothing up, and has never made a backup."""
    gm, vex = discord.seats(2)
    bot = await launch()
    await sit_down(discord, gm, vex)
    await discord.slash(vex, "killswitch set", phrase=PHRASE)
    await bot.stop()
    bot = await launch()

    async def backed_up():
        return list(tmp_path.glob("backups/auto-*.db"))

    await eventually(backed_up)
    await discord.slash(gm, "damage", target="Vex", amount="3")
    await bot.stop(signal.SIGKILL)
    (tmp_path / "games.db").unlink()

    find, restore, start = map(shlex.split, blocks("Getting a game back", "sh").splitlines())
    newest = (await lastword(*find[1:])).split()[-1]
    printed = await lastword(*(newest if word == "FILE" else word for word in restore[1:]))
    assert "nothing is known of a /forget" in printed
    assert start == ["lastword", "run"]
    await launch()

    log = await told(discord, await discord.start(vex, "log"), "brings Vex to the table")
    assert "takes 3" not in log.text
    await discord.say(vex, PHRASE)
    await discord.seen(gm.channel, "will not survive")
