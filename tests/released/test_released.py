"""What was stored with a release, or written against it, still works."""

import asyncio
import shutil
import signal
import sys
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from bot.rules import killswitch
from bot.rules.checks import focus
from bot.rules.combat import turn_taking
from bot.rules.engine.play import Play
from bot.rules.model.house import HouseRules
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.runtime.moves import run, undo
from bot.store import documents, migrate, rescue
from bot.store.database import Database
from tests.dice import Loaded
from tests.released import interface
from tests.store.databases import sql

GAMES = sorted(Path(__file__).parent.glob("*.sqlite"))


KILLED_AT = """
import asyncio, os, signal, sys, sqlalchemy as sa
from bot.store import Store

@sa.event.listens_for(sa.Engine, "after_cursor_execute")
def kill(_connection, _cursor, statement, *_):
    if statement.strip().startswith(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

asyncio.run(Store(sys.argv[1]).open())
"""


def pour(target, game):
    """Give an empty database of either kind a frozen game's schema and rows."""
    config = Config(attributes={"connection": target})
    config.set_main_option("script_location", str(migrate.scripts()))
    command.upgrade(config, game.stem.split("-")[1])
    frozen = sa.MetaData()
    source = sa.create_engine(f"sqlite:///file:{game}?immutable=1&uri=true")
    frozen.reflect(source, only=lambda name, _: name != "alembic_version")
    with source.connect() as reading:
        for table in frozen.sorted_tables:
            if rows := reading.execute(table.select()).mappings().all():
                target.execute(sa.Table(table.name, sa.MetaData(), autoload_with=target).insert(), rows)
    source.dispose()


@pytest.fixture(params=GAMES, ids=lambda path: path.stem)
async def released(request, tmp_path, url):
    """The URL of a frozen game, as its release left it."""
    if url.startswith("sqlite"):
        shutil.copy(request.param, tmp_path / "games.db")
    else:
        target = Database(url)
        await target.write(pour, request.param)
        await target.close()
    return url


@pytest.fixture
async def store(released, open_store):
    return await open_store(released)


@pytest.fixture
async def tables(store, url):
    """The d100 table, then the d12 one."""
    return [await store.get(key) for (key,) in await sql(url, "SELECT id FROM tables ORDER BY id LIMIT 2")]


since_campaigns = pytest.mark.parametrize("released", GAMES[1:], ids=lambda path: path.stem, indirect=True)
since_stories = pytest.mark.parametrize("released", GAMES[2:], ids=lambda path: path.stem, indirect=True)
first_release = pytest.mark.parametrize("released", GAMES[:1], ids=lambda path: path.stem, indirect=True)


def cast(table):
    return {character.name: character for character in table.characters.values()}


async def move(store, table, actor, step, *faces):
    dice = Loaded()
    dice.load(*faces)
    return (await store.apply(table.id, lambda now: run(Play(now, actor, now.id, 2e9, dice), step))).table


def test_all_that_was_released_is_still_there():
    assert not interface.lost()


def test_each_released_format_has_a_frozen_game_and_at_most_one_step_follows():
    frozen = sorted(int(game.stem.rpartition("-")[2]) for game in GAMES)
    assert frozen == list(range(1, len(frozen) + 1))
    assert documents.current_format() - frozen[-1] in (0, 1)


async def test_a_frozen_game_opens_whole(store, tables):
    for table, ruleset in zip(tables, ("d100", "d12"), strict=True):
        vex, mara, sniper, skiff, guard = table.characters.values()
        encounter = table.encounters[table.id]
        assert table.house == HouseRules(ruleset, 50, 10, 1, 12, "round_end", 24)
        assert (vex.name, vex.sheet.derived("PD"), vex.sheet.weapons[0].name) == ("Vex", 7, "Rifle")
        assert [(e.name, e.rounds, e.shifts) for e in mara.effects] == [("Dazed", 2, {"PD": -1})]
        assert sniper.hidden
        assert skiff.kind == "vehicle"
        assert guard.track("Body") == 7
        assert set(table.saved) == {"Sniper", "Skiff", "Guard"}
        assert [c.initiative for c in encounter.combatants.values()] == [11, 9, 7]
        assert (encounter.turn.character, encounter.combatants[vex.id].delay) == (vex.id, "the door opens")
        assert [c.purpose for c in table.checks.values() if not c.over][:2] == ["contest", "ask"]
        assert table.phrases[vex.player].text == "the lanterns remember us"
        assert table.doomed(mara.id)
        assert table.away == (vex.player,)
        assert await store.tables_of(mara.player) == [table]


async def test_a_frozen_log_is_read_and_keeps_its_secrets(store, tables):
    for table in tables:
        gm, public = [
            " ".join(
                logged.entry.read_by(who) for logged in (await store.log(table.id, who, size=None)).entries
            )
            for who in (Viewer(table.gms[0], gm=True), PUBLIC)
        ]
        assert "could not be read" not in gm
        for secret in ("Sniper", "in private"):
            assert secret in gm
            assert secret not in public
        assert "nine herons at the gate" in public
        assert "lanterns" not in gm


async def test_a_frozen_game_is_played_on(store, tables):
    d100, d12 = tables
    after = await move(store, d100, cast(d100)["Vex"].player, focus.focus, 1, 1, 2)
    assert cast(after)["Guard"].track("Body") == 3
    after = await move(store, d12, cast(d12)["Vex"].player, lambda play: focus.focus(play, mind=1))
    assert cast(after)["Vex"].wounds == {"Mind": 1}
    for table in tables:
        after = await move(store, table, table.gms[0], turn_taking.end_turn)
        assert after.encounters[table.id].turn.character == cast(table)["Mara"].id
        assert cast(await move(store, table, table.gms[0], killswitch.finish))["Mara"].dead


async def test_a_frozen_game_is_undone_to_its_start(store, tables):
    def back(now, past):
        return undo(Play(now, now.gms[0], now.id, 2e9, Loaded()), past)

    for table in tables:
        await move(store, table, table.gms[0], killswitch.cancel)
        names = [list(cast(table))]
        while names[-1]:
            if (now := list(cast((await store.undo(table.id, back)).table))) != names[-1]:
                names.append(now)
        assert [each[-1] for each in names[:-1]] == ["Guard", "Skiff", "Sniper", "Mara", "Vex"]


@since_campaigns
async def test_a_frozen_campaign_opens_whole_and_is_played_on(store, tables, url):
    [(key,)] = await sql(url, "SELECT max(id) FROM tables")
    table = await store.get(key)
    who = cast(table)
    house = table.house
    encounter = table.encounters[key]
    vex = who["Vex"]
    mara = who["Mara"]
    assert house.dying
    assert house.defense_weight == 2
    assert house.contests == "race"
    assert house.skip_hours == 48
    assert [(trait.name, trait.count) for trait in vex.sheet.all_traits] == [("Rope", None), ("Credits", 40)]
    assert ([w.name for w in vex.sheet.weapons], vex.sheet.abilities[0].name) == (["Rifle", "Pistol"], "Mend")
    assert who["Moth"].companion
    assert who["Guide"].ally
    assert who["Guard 1"].group == who["Guard 2"].group is not None
    assert (mara.track("Body"), [(e.condition, e.rank) for e in mara.effects]) == (-1, [("Bleeding", 2)])
    assert encounter.combatants[mara.id].queued.targets == (who["Guard 2"].id,)
    assert (list(table.pregens), list(table.prepared)) == (["Wren"], ["Toll gate"])
    assert [draft.name for draft in table.drafts.values()] == ["Tam"]
    assert list(tables[1].offers.values()) == ["never"]
    assert table.paused
    assert list(table.links.channels.values()) == [False]
    assert await sql(url, "SELECT * FROM links") == [(*table.links.channels, key, False)]
    ask, blind = list(table.checks.values())[-2:]
    assert ask.goal == 10
    assert ask.choices == ("Tracking", "PER")
    assert blind.blind
    after = await move(store, table, table.gms[0], turn_taking.end_turn)
    assert after.encounters[key].combatants[mara.id].owed == ("Bleeding", "Awake", "Body")


@since_stories
async def test_a_frozen_story_opens_whole(store, tables, url):
    [(key,)] = await sql(url, "SELECT id FROM tables ORDER BY id LIMIT 1 OFFSET 2")
    table = await store.get(key)
    story = await store.story(key)
    vex = cast(table)["Vex"].player
    pages = {page.title: page for page in story.pages.values()}
    assert [trait.name for trait in table.stash.traits] == ["Rope"]
    assert [clock.name for clock in table.clocks.values()] == ["The alarm"]
    assert [memorial.name for memorial in table.memorials] == ["Mara"]
    assert len(table.reviews) == 1
    assert pages["The letter"].text == "Come at once.\nGM: It is forged."
    assert [showing.text for showing in pages["The letter"].shown] == ["Come at once."]
    assert ["Wet footprints" in clue for clue in pages["The cellar"].learned[vex]] == [True]
    assert [post.text for post in story.kept.values()] == ["I swear it."]
    assert [chapter.title for chapter in story.chapters.values()] == ["The Gate"]
    assert [post.author for post in story.spoken.values()] == [vex]
    [picture] = story.pictures()
    assert len((await store.pictures(key, [picture]))[picture]) == picture.size


@first_release
@pytest.mark.parametrize("statement", ["CREATE TABLE owed", "INSERT INTO posts"])
async def test_an_upgrade_that_is_killed_midway_changes_nothing(released, open_store, statement):
    async def rows():
        names = ("alembic_version", "tables", "images", "entries")
        return [await sql(released, f"SELECT * FROM {name} ORDER BY 1") for name in names]

    before = await rows()
    upgrade = await asyncio.create_subprocess_exec(sys.executable, "-c", KILLED_AT, released, statement)
    assert (await upgrade.wait(), await rows()) == (-signal.SIGKILL, before)
    store = await open_store(released)
    assert list(map(len, await rows())) == list(map(len, before))
    for key, *_ in before[1]:
        table = await store.get(key)
        assert table.encounters[key].card in await store.messages.posts(key)
        assert (await rescue.read(store.database, key)).table.gms == table.gms
