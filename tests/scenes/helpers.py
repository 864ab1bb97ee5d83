"""What the scenes of several topics share."""

import sqlite3
from contextlib import closing

import discord

from tests.scenes.harness import parts

OKO = "STR 1, AGI 1, END 1, INT 1"


async def npc_names(t):
    return [who.name for who in (await t.stored()).characters.values() if who.npc]


async def end_turn(t, person):
    return await person.tap(t.turn_card(), "End turn")


async def under_more(t, person, label):
    return await person.tap(await person.tap(t.turn_card(), "More…"), label)


def alt_text(message):
    (gallery,) = (p for p in parts(message) if isinstance(p, discord.components.MediaGalleryComponent))
    (item,) = gallery.items
    assert 0 < len(item.description.encode("utf-16-le")) <= 2 * 1024
    return item.description


async def forget(person):
    return await person.tap(await person("forget"), "Erase my data")


async def damage_table(t, *statements):
    with closing(sqlite3.connect(t.path)) as connection, connection:
        for statement in statements or ["UPDATE tables SET document = '{'"]:
            connection.execute(statement)
    await t.restart()


def on_disk(t):
    return b"".join(path.read_bytes() for path in t.path.parent.iterdir())


async def private_thread(t, *members):
    thread = await t.thread("den", kind=discord.ChannelType.private_thread)
    for person in members:
        t.env.backend.add_thread_member(thread.id, person.id)
    await t.env.settle()
    return thread


def mentioned(t, since=0):
    """List everyone whom a post or an edit has been allowed to mention."""
    users = set()
    for request in t.env.http_requests[since:]:
        body = request.json if isinstance(request.json, dict) else {}
        body = body.get("data") or body
        users.update(map(int, (body.get("allowed_mentions") or {}).get("users", ())))
    return users
