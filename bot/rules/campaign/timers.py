"""Pausing the table, and skipping turns and rolls that have waited too long."""

from bot.rules.campaign import waiting, waits
from bot.rules.engine.play import Play
from bot.rules.model.events import PauseAsked
from bot.rules.model.facts.timers import LeftUnattended, Paused, Resumed, TimeRanOut
from bot.rules.model.names import command
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, replace

SECONDS_BETWEEN_CALLS = 60
"""While play is paused, a further pause calls the GMs again at most this often."""


def pause(play: Play, asked_in: ChannelId | None = None) -> None:
    """Stop the table's timers and queued attacks. Its actor is the bot, so that nothing records who asked."""
    table = play.table
    if not table.gms:
        raise RuleError(
            "No game is run here, so there is nothing to pause. Use it at your table, or in a DM."
        )
    if not table.channels:
        raise RuleError("That game's channel is gone, so there is nothing to pause.")
    if table.paused and play.now < table.pause_called + SECONDS_BETWEEN_CALLS:
        return
    play.update(paused=True, pause_called=play.now)
    play.report(Paused())
    channels = (*table.channels, *table.encounters, *filter(None, [asked_in]))
    play.events.append(PauseAsked(tuple(dict.fromkeys(channels))))


def resume(play: Play) -> None:
    """End the pause. Every wait is timed from now."""
    play.require_gm("resume play")
    if not play.table.paused:
        raise RuleError(f"Play is not paused. Anyone can ask for that with {command('pause')}.")
    play.update(paused=False, resumed=play.now)
    play.report(Resumed())


def expire(play: Play) -> None:
    """Skip each turn and roll whose time is up. One that an undo brings back is not skipped again."""
    overdue = [wait for at, wait in waits.deadlines(play.table) if at <= play.now]
    play.table = waits.mark_skipped(play.table, overdue)
    for channel in dict.fromkeys(wait.channel for wait in overdue):
        there = play.at(channel)
        here = [wait for wait in overdue if wait.channel == channel]
        there.report(TimeRanOut(play.table.house.skip_hours or 0))
        waiting.pass_over(there, here)
        if any(wait.what is None for wait in here):
            there.update_encounter(unattended=there.encounter.unattended + 1)
            if waits.unattended(there.table, there.encounter):
                there.report(LeftUnattended())


def restart_clocks(play: Play, before: Table) -> None:
    """After a move, restart the timers that it has set running again.

    That is when a Kill Switch scene ends, when someone moves in a fight that nobody was attending, and when a
    wait that was not timed becomes a player's.
    """
    table = play.table
    if table.phrases is not before.phrases and waits.in_scene(before) and not waits.in_scene(table):
        play.update(resumed=play.now)
    old = before.encounters.get(play.channel)
    new = table.encounters.get(play.channel)
    if old and new and new.unattended and new.unattended == old.unattended and play.actor in table.seated():
        turn = replace(new.turn, since=play.now) if new.turn and waits.unattended(table, new) else new.turn
        play.update_encounter(unattended=0, turn=turn)
    if table.house.skip_hours and before.encounters and _newly_timed(play, before):
        play.update(resumed=play.now)


def _newly_timed(play: Play, before: Table) -> bool:
    """Tell whether a move has made an older wait subject to `skip_hours`, so that it might expire at once."""
    table = play.table
    if table.encounters is before.encounters and table.characters is before.characters:
        return False
    timed = {(wait.id, wait.player) for _, wait in waits.deadlines(before)}
    return any(
        wait.since < play.now and (wait.id, wait.player) not in timed for _, wait in waits.deadlines(table)
    )
