"""`lastword doctor`: checks the settings, the token, the intent and the database, and changes no game."""

import asyncio
import os
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import discord
import sqlalchemy as sa

from bot.app import may_read_chat
from bot.config import Settings, backup_folder
from bot.host import credentials, listing, problems, trial
from bot.runtime import internals
from bot.runtime.permissions import invite_link
from bot.store import StoreError, files, loading, repairs, restoring, schema
from bot.store.database import Database
from bot.store.errors import Fault
from bot.store.migrate import revision

LOW_SPACE = 200_000_000


class Finding(NamedTuple):
    """One line of the report."""

    grade: Literal["ok", "note", "FAIL"]
    topic: str
    text: str


async def examine(settings: Settings, channel: int | None = None) -> AsyncIterator[Finding]:
    """Run every check, going on after one fails. Given a channel, try each kind of card there."""
    shards = ", ".join(map(str, settings.shard_ids)) or "all"
    yield Finding("ok", "config", f"Valid. Shards: {shards} of {settings.shard_count}.")
    for topic, check in (("token", _discord(settings, channel)), ("database", _database(settings))):
        try:
            async for finding in check:
                yield finding
        except problems.HostError as error:
            yield Finding("FAIL", topic, str(error))


async def _discord(settings: Settings, channel: int | None) -> AsyncIterator[Finding]:
    token = credentials.find(settings)
    if token is None:
        raise problems.HostError("There is none. `lastword run` gives the steps to get one.")
    internals.use_addresses(settings.api_url, settings.gateway_url)
    statuses = trial.Statuses()
    try:
        async with discord.Client(intents=discord.Intents(guilds=True), http_trace=statuses) as client:
            await client.login(token.text)
            async for finding in _application(client, settings):
                yield finding
            if channel is not None:
                async for kind, succeeded, answers in trial.attempts(client, channel, statuses):
                    yield Finding("ok" if succeeded else "FAIL", kind, "; ".join(answers))
    except problems.DISCORD_ERRORS as error:
        raise problems.about_discord(error, token.source) from None


async def _application(client: discord.Client, settings: Settings) -> AsyncIterator[Finding]:
    application = await client.application_info()
    advised = await internals.advised_shards(client)
    yield Finding("ok", "token", f"Logs in as {client.user}. Invite: {invite_link(application.id)}")
    if application.interactions_endpoint_url:
        yield Finding("FAIL", "commands", "Clear the Interactions Endpoint URL in the Developer Portal.")
    if advised > settings.shard_count:
        yield Finding("note", "shards", f"Discord advises a shard_count of {advised}.")
    if settings.read_chat and may_read_chat(application.flags):
        yield Finding("ok", "intents", "Message Content is on, so phrases are heard in chat.")
    else:
        where = "the Developer Portal" if settings.read_chat else "the settings (read_chat)"
        needs = "A phrase needs a mention, a DM or /killswitch say."
        yield Finding("note", "intents", f"Message Content is off in {where}. {needs}")


async def _database(settings: Settings) -> AsyncIterator[Finding]:
    database = Database(settings.database_url)
    try:
        if database.path:
            for finding in _disk(database.path):
                yield finding
            if not database.path.exists():
                yield _about_missing(database, settings)
                return
            await asyncio.to_thread(files.verify, database.path)
        if await database.read(revision) != schema.REVISION:
            yield Finding("ok", "database", f"{database} will be set up or upgraded at the next start.")
            return
        total, faults = await database.read(_read_all)
        faults += await _lost_tables(database, settings)
    except StoreError as error:
        raise problems.about_database(error, database) from None
    finally:
        await database.close()
    yield Finding("ok", "database", f"{database} holds {total} table(s).")
    for finding in faults:
        yield finding
    if total:
        yield _about_backups(settings)


def _about_missing(database: Database, settings: Settings) -> Finding:
    """Tell a first start from a database file that has been lost."""
    if listing.automatic(settings):
        advice = "Find the newest with `lastword db list`, and bring it back with `lastword db restore`."
        return Finding("FAIL", "database", f"{database} is missing, and there are backups of it. {advice}")
    return Finding("ok", "database", f"{database} will be created at the first start.")


async def _lost_tables(database: Database, settings: Settings) -> list[Finding]:
    """Name the newest backup with a game that the database lacks, as after a start with an empty one."""
    for backup in reversed(listing.automatic(settings)):
        with suppress(sqlite3.Error, sa.exc.DBAPIError):
            games = await asyncio.to_thread(files.read, backup.path, restoring.versions)
            if lost := await database.read(restoring.unknown, games):
                text = (
                    f"{backup.path} holds {len(lost)} table(s) that the database lacks, though nobody "
                    "deleted them. If they were lost, stop the bot and use `lastword db restore`."
                )
                return [Finding("FAIL", "database", text)]
    return []


def _about_backups(settings: Settings) -> Finding:
    if not settings.daily_backups:
        return Finding("note", "backups", "Daily backups are off (backup_folder).")
    nearest = _nearest_existing(backup_folder(settings))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return Finding(
            "FAIL", "backups", f"{nearest} is no folder that this user can write. See backup_folder."
        )
    if found := listing.automatic(settings):
        return Finding("ok", "backups", f"The newest is of {listing.when(found[-1].made)}: {found[-1].path}")
    return Finding("note", "backups", f"There are none yet in {backup_folder(settings)}.")


def _nearest_existing(path: Path) -> Path:
    return next(place for place in (path, *path.absolute().parents) if place.exists())


def _disk(path: Path) -> list[Finding]:
    nearest = _nearest_existing(path)
    findings = []
    if not os.access(nearest, os.W_OK):
        findings.append(Finding("FAIL", "disk", f"{nearest} cannot be written by this user."))
    if (free := shutil.disk_usage(nearest).free) < LOW_SPACE:
        findings.append(Finding("note", "disk", f"Only {free // 1_000_000} MB is free."))
    if os.name == "posix" and path.exists() and path.stat().st_mode & 0o077:
        findings.append(Finding("note", "disk", f"Other users can read the games. Run: chmod 600 {path}"))
    return findings


def _read_all(connection: sa.Connection) -> tuple[int, list[Finding]]:
    """Count the tables, and report each that cannot be read as it is."""
    ids = list(connection.scalars(sa.select(schema.tables.c.id)))
    faults = []
    for table_id in ids:
        for row in connection.execute(schema.tables.select().where(schema.tables.c.id == table_id)):
            try:
                loading.join(loading.fetch(connection, table_id, row))
            except StoreError as error:
                faults.append(_about_table(connection, table_id, error))
    return len(ids), faults


def _about_table(connection: sa.Connection, table_id: int, error: StoreError) -> Finding:
    """Say what the bot will make of a table that cannot be read. The repair is worked out, and not saved."""
    name = f"The table of channel {table_id}"
    restore = f"`lastword db restore FILE --table {table_id}` brings it back from a backup."
    if error.fault is Fault.NEWER:
        return Finding("FAIL", "database", f"{name} cannot be read: {error.detail}. Update Last Word.")
    rows = repairs.read(connection, table_id)
    plan = repairs.plan(rows, time.time()) if rows else None
    if plan is None:
        return Finding("FAIL", "database", f"{name} cannot be read: {error.detail}. {restore}")
    text = f"{name} plays on. The bot will repair it when it next reads it: {repairs.summary(plan)}."
    if all(repair.key is not None for repair in plan.repairs):
        return Finding("note", "database", text)
    return Finding("FAIL", "database", f"{text} {restore}")
