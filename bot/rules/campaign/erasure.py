"""Erasing a person, and closing what waited in a channel that is gone."""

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
    """Abandon a channel or thread that has been deleted, for good."""
    if play.channel not in play.table.deleted:
        play.update(deleted=(*play.table.deleted, play.channel)[-MAX_DELETED:])
    abandon(play)


def abandon(play: Play) -> None:
    """Close what waited in a thread that is gone, or in the table's own deleted channel and its threads."""
    table, deleted = play.table, play.channel
    if _close(play, lambda channel: deleted in (channel, table.over(channel))):
        play.report(ChannelLeft())


def close_gone(play: Play) -> None:
    """Close whatever waits in a channel that is deleted or no longer linked, or in its threads."""
    table = play.table
    _close(play, lambda channel: table.over(channel) not in table.channels)
    _close(play, lambda channel: channel in table.deleted or table.over(channel) in table.deleted)


def _close(play: Play, is_gone: Callable[[ChannelId], bool]) -> bool:
    """Close what waits in some channels, and tell whether anything did."""
    table = play.table
    used = {*table.encounters, *(check.channel for check in table.checks.values()), *table.thread_stress}
    gone = set(filter(is_gone, used))
    for channel in gone & table.encounters.keys():
        encounters.close(play.at(channel))
    if gone:
        checks = {key: check for key, check in play.table.checks.items() if check.channel not in gone}
        play.update(
            checks=checks,
            assists=tuple(a for a in play.table.assists if a.check is None or a.check in checks),
            thread_stress={key: on for key, on in play.table.thread_stress.items() if key not in gone},
        )
    return bool(gone)


def forget(play: Play) -> Table:
    """Give the table with every trace of the caller gone, as each of its fields says."""
    user, in_scene = play.actor, waits.in_scene(play.table)
    # First, or leaving an encounter would settle their paused attack, with no card left to tell of it.
    play.update(checks=forgetting.checks(goals.banked(play.table, lambda who: who.player == user), user))
    for character in [c for c in play.table.characters.values() if c.player == user]:
        characters.discard(play, character)
    table = play.table
    scrubbed: dict[str, Any] = {
        name: kept.forget(getattr(table, name), user) for name, kept in KEPT.items() if kept.forget
    }
    play.table = replace(table, **scrubbed)
    play.update(
        orphaned=table.orphaned or table.gms == (user,),
        assists=tuple(a for a in play.table.assists if a.check is None or a.check in play.table.checks),
    )
    if in_scene and not waits.in_scene(play.table):
        play.update(resumed=play.now)
    return play.table
