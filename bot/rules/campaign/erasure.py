"""Erasing a user's data from a table, and closing what was open in a channel that is gone."""

from collections.abc import Callable
from typing import Any

from bot.rules.campaign import characters, waits
from bot.rules.checks import goals
from bot.rules.combat import encounters
from bot.rules.engine.play import Play
from bot.rules.model import forgetting
from bot.rules.model.facts.table import ChannelLeft
from bot.rules.model.table import KEPT, Table
from bot.rules.model.values import ChannelId, replace

MAX_DELETED = 50


def note_deleted(play: Play) -> None:
    """Record that this channel or thread was deleted, so that no undo reopens it, and close what is in it."""
    if play.channel not in play.table.deleted:
        play.update(deleted=(*play.table.deleted, play.channel)[-MAX_DELETED:])
    abandon(play)


def abandon(play: Play) -> None:
    """Close the encounter and the checks in this channel or thread, and in any threads under it."""
    table = play.table
    deleted = play.channel
    if _close(play, lambda channel: deleted in (channel, table.over(channel))):
        play.report(ChannelLeft())


def close_gone(play: Play) -> None:
    """Close whatever waits in a channel that is deleted or no longer linked, or in its threads."""
    table = play.table
    _close(play, lambda channel: table.over(channel) not in table.channels)
    _close(play, lambda channel: channel in table.deleted or table.over(channel) in table.deleted)


def _close(play: Play, is_gone: Callable[[ChannelId], bool]) -> bool:
    """Close the encounters and checks in the channels that are gone, and return whether there were any."""
    table = play.table
    used = {*table.encounters, *(check.channel for check in table.checks.values()), *table.thread_stress}
    gone = set(filter(is_gone, used))
    for channel in gone & table.encounters.keys():
        encounters.close(play.at(channel))
    if gone:
        play.update(
            checks={key: check for key, check in play.table.checks.items() if check.channel not in gone},
            thread_stress={key: on for key, on in play.table.thread_stress.items() if key not in gone},
        )
        drop_stray_help(play)
    return bool(gone)


def drop_stray_help(play: Play) -> None:
    """Drop the help that was offered on a check which is no longer there."""
    checks = play.table.checks
    play.update(assists=tuple(a for a in play.table.assists if a.check is None or a.check in checks))


def forget(play: Play) -> Table:
    """Remove all of the caller's data from the table, and return it. Each field's `Kept` says how."""
    user = play.actor
    in_scene = waits.in_scene(play.table)
    # First, or leaving an encounter would settle their paused attack, with no card left to tell of it.
    play.update(checks=forgetting.checks(goals.banked(play.table, lambda who: who.player == user), user))
    for character in [c for c in play.table.characters.values() if c.player == user]:
        characters.discard(play, character)
    table = play.table
    scrubbed: dict[str, Any] = {
        name: kept.forget(getattr(table, name), user) for name, kept in KEPT.items() if kept.forget
    }
    play.table = replace(table, **scrubbed)
    play.update(orphaned=table.orphaned or table.gms == (user,))
    drop_stray_help(play)
    if in_scene and not waits.in_scene(play.table):
        play.update(resumed=play.now)
    return play.table
