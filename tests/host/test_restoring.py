"""`lastword db restore` and `db list`, on either kind of database."""

import errno
import filecmp
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from bot import config
from bot.host import staging
from bot.host.housekeeping import Housekeeping
from bot.rules.campaign import erasure
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.links import Links
from bot.rules.model.log import Note
from bot.rules.model.phrase import Phrase
from bot.rules.model.sheet import Sheet
from bot.rules.model.story import Picture, Showing
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.store import StoreError, files, restoring, schema
from bot.store.backups import Backups
from bot.store.errors import Fault
from tests.dice import Loaded
from tests.process.table import opened
from tests.store.databases import sql
from tests.store.moves import GM, GUILD, MARA, OTHER, TABLE, VEX, move, take_back, texts, waiting_since
from tests.store.test_repairs import damage
from tests.store.test_stories import MAP, change, saving, writing

DICE = TABLE + 10
CHAT = TABLE + 11
CAST = {1: Character(1, "Vex", Sheet(), VEX), 2: Character(2, "Mara", Sheet(), MARA)}
RELEASED = sorted((Path(__file__).parents[1] / "released").glob("*.sqlite"))
UNKNOWN = "nothing is known of a /forget"

sqlite_only = pytest.mark.parametrize("url", ["sqlite"], indirect=True)
whole_or_one = pytest.mark.parametrize("option", [(), ("--table", TABLE)], ids=["whole", "one table"])


@pytest.fixture(autouse=True)
async def saved(lastword, url, monkeypatch):
    """Two tables with Vex and Mara, and their backup in saved.db."""
    monkeypatch.setenv("LASTWORD_DATABASE_URL", url)
    async with opened(url) as store:
        for table in (TABLE, OTHER):
            await store.apply(table, move(Note("begun"), actor=GM, characters=CAST), guild=GUILD)
            await store.apply(table, move(Note("Vex waves", players=(VEX,)), phrases={VEX: Phrase(3, "owl")}))
        await store.apply(TABLE, move(Note("linked"), actor=GM, links=Links({DICE: True}), undoable=False))
        await store.apply(TABLE, move(Note("stressed"), actor=GM, stress=True))
    assert (await lastword("db", "backup", "saved.db"))[0] == 0


async def play(url, table, **changes):
    async with opened(url) as store:
        await store.apply(table, move(Note("later"), actor=GM, **changes), guild=GUILD)


async def forget(url, user):
    async with opened(url) as store:
        await store.forget(user, lambda table: erasure.forget(Play(table, user, table.id, 0, Loaded())))


async def delete(url, table):
    async with opened(url) as store:
        await store.delete(table)


async def get(url, table=TABLE):
    async with opened(url) as store:
        return await store.get(table)


async def names(url, table=TABLE):
    return [who.name for who in (await get(url, table)).characters.values()]


async def rows(url, table=None):
    """Give every row of the database, or of one table."""
    if table is None:
        return [sorted(await sql(url, f"SELECT * FROM {name}")) for name in schema.metadata.tables]
    own = [f"{rows.name} WHERE table_id" for rows in (*schema.OF_A_TABLE, schema.links)] + ["tables WHERE id"]
    return [sorted(await sql(url, f"SELECT * FROM {each} = {table}")) for each in own]


async def back_up_daily(url, day):
    async with opened(url) as store:
        folder = config.backup_folder(config.load())
        await Backups(store.database, folder).make_if_due(datetime(2026, 1, day, tzinfo=UTC))


def leftovers(folder):
    return [*folder.rglob("*replaced*"), *folder.rglob("restoring*")]


async def test_one_table_comes_back_with_its_log_undo_and_links(lastword, url):
    await delete(url, TABLE)
    status, output = await lastword("db", "restore", "saved.db", "--table", TABLE)
    assert status == 0, output
    async with opened(url) as store:
        assert texts(await store.log(TABLE, PUBLIC)) == ["begun", "Vex waves", "linked", "stressed"]
        assert await store.link(DICE) == (TABLE, True)
        assert await store.seats_of(VEX) == (TABLE, OTHER)
        assert (await store.get(TABLE)).phrases[VEX].text == "owl"
        assert not (await store.undo(TABLE, take_back)).table.stress


async def test_the_other_tables_are_left(lastword, url):
    await play(url, OTHER, characters={})
    before = await rows(url, OTHER)
    assert (await lastword("db", "restore", "saved.db", "--table", TABLE))[0] == 0
    assert await rows(url, OTHER) == before


@whole_or_one
async def test_what_is_replaced_is_kept_and_can_be_restored(lastword, url, tmp_path, option):
    await play(url, TABLE, characters={})
    _, output = await lastword("db", "restore", "saved.db", *option)
    assert await names(url) == ["Vex", "Mara"]
    assert UNKNOWN not in output
    (kept,) = leftovers(tmp_path)
    assert str(kept) in output
    assert kept.stat().st_mode & 0o077 == 0
    assert (await lastword("db", "restore", kept, *option))[0] == 0
    assert await names(url) == []


@whole_or_one
async def test_a_running_bot_is_waited_for(lastword, url, tmp_path, option):
    async with opened(url):
        assert "Stop the bot first" in (await lastword("db", "restore", "saved.db", *option))[1]
    assert leftovers(tmp_path) == []


@whole_or_one
async def test_timers_start_afresh(lastword, url, option):
    async with opened(url) as store:
        await store.apply(TABLE, waiting_since(0.5))
    await lastword("db", "backup", "waiting.db")
    await lastword("db", "restore", "waiting.db", *option)
    async with opened(url) as store:
        assert await store.due(datetime.now(UTC).timestamp() + 60) == []


async def test_an_id_from_after_the_backup_is_not_given_out_again(lastword, url):
    first = Play(await get(url), GM, TABLE, 2e9, Loaded()).new_id()
    await lastword("db", "restore", "saved.db")
    assert Play(await get(url), GM, TABLE, 2e9 + 1, Loaded()).new_id() > first


async def test_a_linked_channels_id_names_its_table(lastword):
    assert f"Restored table {TABLE}" in (await lastword("db", "restore", "saved.db", "--table", DICE))[1]


async def test_a_channel_that_joined_another_table_stays_there(lastword, url):
    await play(url, TABLE, links=Links())
    await play(url, OTHER, links=Links({DICE: False}))
    _, output = await lastword("db", "restore", "saved.db", "--table", TABLE)
    assert f"Channel {DICE} now has another game" in output
    assert (await get(url)).links.channels == {}
    assert await sql(url, "SELECT channel, table_id FROM links") == [(DICE, OTHER)]


async def test_a_stray_roll_in_a_channel_does_not_keep_it_from_being_linked_again(lastword, url):
    await delete(url, TABLE)
    await play(url, DICE)
    await lastword("db", "restore", "saved.db", "--table", TABLE)
    assert (await get(url)).links.channels == {DICE: True}


async def test_a_channel_with_a_game_of_its_own_is_not_linked_again(lastword, url):
    await delete(url, TABLE)
    await play(url, DICE, gms=(GM,))
    await lastword("db", "restore", "saved.db", "--table", TABLE)
    assert (await get(url)).links.channels == {}


async def test_a_game_that_was_continued_elsewhere_is_not_stranded_again(lastword, url):
    continued = Links({CHAT: True}, former=(DICE,), homeless=True, continued_in=CHAT)
    await play(url, TABLE, links=continued, deleted=(DICE, TABLE))
    await lastword("db", "restore", "saved.db", "--table", CHAT)
    assert (await get(url)).channels == (CHAT,)
    assert await sql(url, "SELECT channel, table_id FROM links") == [(CHAT, TABLE)]


async def test_a_table_whose_channel_is_now_linked_is_refused(lastword, url):
    await delete(url, OTHER)
    await play(url, TABLE, links=Links({OTHER: True}))
    assert "/table unlink" in (await lastword("db", "restore", "saved.db", "--table", OTHER))[1]


async def test_a_table_that_cannot_be_read_is_replaced(lastword, url):
    await sql(url, f"UPDATE tables SET document = '{{' WHERE id = {TABLE}")
    assert (await lastword("db", "restore", "saved.db", "--table", TABLE))[0] == 0
    assert await names(url) == ["Vex", "Mara"]


@pytest.mark.parametrize("whole", [True, False], ids=["whole", "one table"])
@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.stem)
async def test_a_backup_of_an_older_release_is_restored_and_left_as_it_is(
    lastword, url, tmp_path, release, whole
):
    old = shutil.copy(release, tmp_path / "old.db")
    reference = f"sqlite:///{shutil.copy(release, tmp_path / 'reference.db')}"
    ((table_id,),) = await sql(reference, "SELECT min(id) FROM tables")
    game = await get(reference, table_id)
    leaver, *others = game.players()
    await forget(url, leaver)
    status, output = await lastword("db", "restore", old, *(() if whole else ("--table", table_id)))
    assert status == 0, output
    is_older = not release.stem.startswith(f"schema-{schema.REVISION}")
    assert ("earlier release" in output) == is_older
    async with opened(url) as store:
        assert (await store.get(table_id)).players() == others
        assert (await store.log(table_id, Viewer(gm=True))).total > 5
        assert (await store.undo(table_id, take_back)).table.id == table_id
    assert filecmp.cmp(old, release, shallow=False)


@whole_or_one
async def test_a_restore_repeats_a_forget(lastword, url, tmp_path, option):
    await forget(url, VEX)
    _, output = await lastword("db", "restore", "saved.db", *option)
    assert "Erased 1 person again" in output
    async with opened(url) as store:
        assert await store.seats_of(VEX) == ()
        assert (await store.get(TABLE)).phrases == {}
        assert "Vex waves" not in texts(await store.log(TABLE, PUBLIC))
        assert list((await store.undo(TABLE, take_back)).table.characters) == [2]
    assert not any(b"Vex" in path.read_bytes() for path in tmp_path.glob("games.db*"))


@whole_or_one
async def test_a_story_comes_back_with_its_pictures_and_without_someone_forgotten(lastword, url, option):
    whisper = Showing("Page 1", "Hush", 0, (VEX, MARA))
    async with opened(url) as store:
        await change(store, writing(1, picture=MAP, shown=(whisper,), learned={VEX: ("Mud",)}))
        await change(store, writing(2, VEX, picture=b"a sketch by Vex"))
    assert (await lastword("db", "backup", "story.db"))[0] == 0
    async with opened(url) as store:
        await change(store, saving(pages={}))
        await change(store, writing(3, picture=b"a later map"))
    await forget(url, VEX)

    status, output = await lastword("db", "restore", "story.db", *option)
    assert status == 0, output
    async with opened(url) as store:
        (page,) = (await store.story(TABLE)).pages.values()
        assert (page.id, page.shown, page.learned) == (1, (replace(whisper, to=(MARA,)),), {})
        assert await store.pictures(TABLE, [page.picture]) == {Picture.of(MAP): MAP}
    assert len(await sql(url, "SELECT digest FROM pictures")) == 1


async def test_a_second_restore_repeats_it_too(lastword, url):
    await forget(url, VEX)
    for _ in range(2):
        await lastword("db", "restore", "saved.db")
    assert await names(url) == ["Mara"]


@whole_or_one
async def test_someone_who_came_back_stays_until_they_use_forget_again(lastword, url, option):
    await forget(url, VEX)
    await play(url, TABLE, characters=CAST)
    await lastword("db", "backup", "back.db")
    await lastword("db", "restore", "back.db", *option)
    assert await names(url) == ["Vex", "Mara"]
    await forget(url, VEX)
    await lastword("db", "restore", "back.db", *option)
    assert await names(url) == ["Mara"]


async def test_a_forget_reaches_a_table_that_was_already_deleted(lastword, url):
    for table in (TABLE, OTHER):
        await delete(url, table)
    await forget(url, VEX)
    await lastword("db", "restore", "saved.db", "--table", TABLE)
    assert await names(url) == ["Mara"]


async def test_a_forget_that_met_an_unreadable_table_is_repeated(lastword, url):
    await sql(url, "UPDATE tables SET document = '{'")
    with pytest.raises(StoreError, match="one cannot"):
        await forget(url, VEX)
    await lastword("db", "restore", "saved.db", "--table", TABLE)
    assert await names(url) == ["Mara"]


async def test_an_unreadable_table_that_holds_someone_forgotten_is_left_out(lastword, url, tmp_path):
    await sql(f"sqlite:///{tmp_path}/saved.db", f"UPDATE tables SET document = '{{' WHERE id = {TABLE}")
    await forget(url, VEX)
    assert f"Table {TABLE} is left out" in (await lastword("db", "restore", "saved.db"))[1]
    assert await sql(url, "SELECT id FROM tables") == [(OTHER,)]


async def test_a_newer_releases_table_is_not_left_out_as_unreadable(lastword, url, tmp_path):
    await sql(f"sqlite:///{tmp_path}/saved.db", f"UPDATE tables SET format = 99 WHERE id = {TABLE}")
    await forget(url, VEX)
    before = await rows(url)
    assert "newer release" in (await lastword("db", "restore", "saved.db"))[1]
    assert await rows(url) == before


async def test_the_record_of_an_erasure_holds_no_id(url):
    await forget(url, 123456789012345678)
    assert "123456789012345678" not in str(await sql(url, "SELECT * FROM erasures"))


async def test_a_whole_restore_leaves_out_a_deleted_table_and_names_it(lastword, url):
    await delete(url, TABLE)
    assert f"--table {TABLE}" in (await lastword("db", "restore", "saved.db"))[1]
    assert await sql(url, "SELECT id FROM tables") == [(OTHER,)]


async def test_a_table_that_was_set_up_again_after_its_deletion_is_restored(lastword, url):
    await delete(url, TABLE)
    await play(url, TABLE, characters={2: CAST[2]})
    await lastword("db", "backup", "again.db")
    await lastword("db", "restore", "again.db")
    assert await names(url) == ["Mara"]


@sqlite_only
@pytest.mark.parametrize("loss", ["missing", "noise", "made anew"])
async def test_without_the_database_the_automatic_backups_tell_of_erasures(lastword, url, tmp_path, loss):
    await forget(url, VEX)
    await back_up_daily(url, 5)
    (tmp_path / "games.db").unlink()
    if loss == "noise":
        (tmp_path / "games.db").write_text("noise" * 999)
    if loss == "made anew":
        await play(url, TABLE)
        await back_up_daily(url, 7)
    _, output = await lastword("db", "restore", "saved.db")
    assert await names(url) == ["Mara"]
    assert UNKNOWN in output
    assert "2026-01-05 00:00 UTC" in output


async def test_list_shows_the_backups_with_the_newest_last(lastword, url):
    assert "no automatic backups" in (await lastword("db", "list"))[1]
    for day in (5, 6):
        await back_up_daily(url, day)
    assert [line[:10] for line in (await lastword("db", "list"))[1].splitlines()] == [
        "2026-01-05",
        "2026-01-06",
    ]


async def test_list_counts_the_tables_in_each_backup(lastword, url):
    await back_up_daily(url, 5)
    assert "2 tables" in (await lastword("db", "list"))[1]


async def test_list_shows_each_tables_id_and_characters(lastword):
    _, first, second = (await lastword("db", "list", "saved.db"))[1].splitlines()
    assert first.startswith(f"{TABLE}  server {GUILD}; last move")
    assert first.endswith(f"also played in {DICE}; Vex and Mara")
    assert second.startswith(str(OTHER))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("saved.db", "--table", 42), "holds no table 42"),
        (("saved.db", "--table", 2**70), "holds no table"),
        (("absent.db",), "There is no backup at absent.db"),
        (("noise.db", "--table", TABLE), "is not a database"),
        (("cut.db",), "is damaged"),
        (("foreign.db",), "not a Last Word backup"),
        (("unreadable.db", "--table", TABLE), "Try an older backup"),
        (("newer.db",), "newer release"),
    ],
)
async def test_a_wrong_file_or_id_changes_nothing(lastword, url, tmp_path, arguments, said):
    backup = (tmp_path / "saved.db").read_bytes()
    (tmp_path / "noise.db").write_text("noise" * 999)
    (tmp_path / "cut.db").write_bytes(backup[: len(backup) // 2])
    for name, statement in (
        ("foreign.db", "DROP TABLE tables"),
        ("unreadable.db", "UPDATE tables SET document = '{'"),
        ("newer.db", "UPDATE tables SET format = 99"),
    ):
        (tmp_path / name).write_bytes(backup)
        with closing(sqlite3.connect(tmp_path / name)) as connection, connection:
            connection.execute(statement)
    before = await rows(url)
    status, output = await lastword("db", "restore", *arguments)
    assert status == 78
    assert said in output
    assert await rows(url) == before
    assert (tmp_path / "saved.db").read_bytes() == backup
    assert leftovers(tmp_path) == []


@whole_or_one
@pytest.mark.parametrize("step", ["copying", "replacing"])
async def test_a_full_disk_changes_nothing(lastword, url, tmp_path, monkeypatch, option, step):
    await play(url, TABLE, characters={})
    before = await rows(url)
    rename = files.rename
    copy = restoring._copy

    def rename_or_fail(path, target):
        if target.name == ("copy.db" if step == "copying" else "games.db"):
            raise OSError(errno.ENOSPC, "No space left on device")
        rename(path, target)

    def copy_then_fail(*arguments):
        copy(*arguments)
        raise StoreError(Fault.FULL)

    monkeypatch.setattr(files, "rename", rename_or_fail)
    monkeypatch.setattr(restoring, "_copy", copy_then_fail)
    status, output = await lastword("db", "restore", "saved.db", *option)
    assert status == 78
    assert "the disk is full" in output
    assert await rows(url) == before
    assert leftovers(tmp_path) == []


@sqlite_only
async def test_there_is_a_database_at_every_step_of_a_restore(lastword, tmp_path, monkeypatch):
    rename = files.rename
    there = []

    def look_then_rename(path, target):
        there.append((tmp_path / "games.db").exists())
        rename(path, target)

    monkeypatch.setattr(files, "rename", look_then_rename)
    assert (await lastword("db", "restore", "saved.db"))[0] == 0
    assert set(there) == {True}


@sqlite_only
async def test_a_disk_without_hard_links_keeps_what_is_replaced(lastword, url, tmp_path, monkeypatch):
    await play(url, TABLE, characters={})
    monkeypatch.setattr(Path, "hardlink_to", Mock(side_effect=PermissionError))
    await lastword("db", "restore", "saved.db")
    (kept,) = leftovers(tmp_path)
    assert await names(f"sqlite:///{kept}") == []
    assert await names(url) == ["Vex", "Mara"]


@sqlite_only
async def test_a_database_behind_a_symbolic_link_is_restored_where_it_is(lastword, url, tmp_path):
    await play(url, TABLE, characters={})
    (tmp_path / "volume").mkdir()
    real = (tmp_path / "games.db").rename(tmp_path / "volume" / "games.db")
    (tmp_path / "games.db").symlink_to(real)
    await lastword("db", "restore", "saved.db")
    assert await names(f"sqlite:///{real}") == ["Vex", "Mara"]


async def kill_a_restore(lastword, monkeypatch):
    """Stop a restore while it copies the database that it replaces, with none of its cleaning up."""
    rename = files.rename

    def rename_or_die(path, target):
        if "replaced" in target.name:
            killed.setattr(Path, "unlink", Mock())
            killed.setattr(shutil, "rmtree", Mock())
            raise SystemExit(137)
        rename(path, target)

    with monkeypatch.context() as killed:
        killed.setattr(files, "rename", rename_or_die)
        assert (await lastword("db", "restore", "saved.db", "--table", TABLE))[0] == 137


async def test_the_next_restore_deletes_what_a_killed_one_left(lastword, tmp_path, monkeypatch):
    await kill_a_restore(lastword, monkeypatch)
    assert leftovers(tmp_path)
    await lastword("db", "restore", "saved.db", "--table", 42)
    assert leftovers(tmp_path) == []


async def test_the_bot_deletes_what_a_killed_restore_left(lastword, url, tmp_path, monkeypatch):
    await kill_a_restore(lastword, monkeypatch)
    async with opened(url) as store:
        await Housekeeping(SimpleNamespace(settings=config.load(), shard_ids=None), store).back_up()
    assert leftovers(tmp_path) == []


@sqlite_only
async def test_a_copy_in_use_and_a_hosts_folder_are_not_taken_for_leftovers(lastword, tmp_path):
    hosts = tmp_path / "restoring-by_hand1"
    hosts.mkdir()
    async with staging.staged(tmp_path / "saved.db", tmp_path) as copy:
        await lastword("db", "restore", "saved.db")
        assert copy.path.exists()
    assert hosts.exists()


@pytest.mark.parametrize(
    ("index", "status", "said"),
    [(0, 1, "0 taken from the undo history and 1 set aside"), (1, 0, "1 taken from the undo history")],
)
async def test_doctor_says_what_a_repair_will_do_and_changes_nothing(lastword, url, index, status, said):
    await play(url, TABLE, characters=CAST | {2: replace(CAST[2], dead=True)})
    await damage(url, "characters", index)
    before = await rows(url)
    result = await lastword("doctor")
    assert result[0] == status
    assert said in result[1]
    assert await rows(url) == before


@sqlite_only
async def test_doctor_tells_a_lost_database_from_a_first_start(lastword, url, tmp_path):
    await back_up_daily(url, 5)
    (tmp_path / "games.db").unlink()
    assert "is missing, and there are backups" in (await lastword("doctor"))[1]


@sqlite_only
async def test_doctor_names_the_backup_of_games_that_a_new_database_lacks(lastword, url, tmp_path):
    await back_up_daily(url, 5)
    assert "that the database lacks" not in (await lastword("doctor"))[1]
    (tmp_path / "games.db").unlink()
    await play(url, CHAT)
    assert "holds 2 table(s) that the database lacks" in (await lastword("doctor"))[1]


async def test_doctor_fails_a_backup_folder_that_cannot_be_made(lastword, tmp_path, monkeypatch):
    monkeypatch.setenv("LASTWORD_BACKUP_FOLDER", str(tmp_path / "saved.db" / "backups"))
    assert "FAIL backups" in (await lastword("doctor"))[1]


async def test_a_daily_backup_is_found_by_its_bare_name(lastword, url):
    await back_up_daily(url, 5)
    assert (await lastword("db", "restore", "auto-20260105-000000.db"))[0] == 0


@sqlite_only
async def test_the_database_is_not_taken_for_its_own_backup(lastword):
    assert "is the database itself" in (await lastword("db", "restore", "games.db"))[1]


@sqlite_only
async def test_one_table_is_not_put_into_a_damaged_database(lastword, tmp_path):
    (tmp_path / "games.db").write_text("noise" * 999)
    assert "Leave out --table" in (await lastword("db", "restore", "saved.db", "--table", TABLE))[1]


@sqlite_only
async def test_without_the_database_a_replaced_one_tells_of_erasures(lastword, url, tmp_path):
    await forget(url, VEX)
    await lastword("db", "restore", "saved.db")
    (tmp_path / "games.db").unlink()
    await lastword("db", "restore", "saved.db")
    assert await names(url) == ["Mara"]
