"""Erasing a person, and closing what waited in a channel that is gone."""

from typing import Any

from bot.rules.campaign import characters
from bot.rules.combat import encounters
from bot.rules.engine.play import Play
from bot.rules.model.facts.table import ChannelLeft
from bot.rules.model.table import KEPT, Table
from bot.rules.model.values import replace


def abandon(play: Play) -> None:
    """Close whatever was waiting in a deleted thread, or anywhere at a table whose own channel is gone."""
    table, deleted = play.table, play.channel
    used = {*table.encounters, *(check.channel for check in table.checks.values()), *table.thread_stress}
    gone = used if deleted == table.id else used & {deleted}
    for channel in gone & table.encounters.keys():
        encounters.close(play.at(channel))
    if gone:
        checks = {key: check for key, check in play.table.checks.items() if check.channel not in gone}
        play.update(
            checks=checks,
            assists=tuple(a for a in play.table.assists if a.check is None or a.check in checks),
            thread_stress={key: on for key, on in play.table.thread_stress.items() if key not in gone},
        )
        play.report(ChannelLeft())


def forget(play: Play) -> Table:
    """Give the table with every trace of the caller gone, as each of its fields says."""
    user = play.actor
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
    return play.table
