"""The statistics that the open session keeps for its recap. Only what a whole channel saw is counted.

The table's own channel is counted in `Table.session`, and each linked channel in `Table.tallied`, so that a
recap can leave out the channels that its readers cannot see. A private thread is not counted.
"""

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.rolls import Seat
from bot.rules.model.session import Battle, Highlight, Session, Tally
from bot.rules.model.story import MAX_MOMENTS
from bot.rules.model.table import Table
from bot.rules.model.values import UserId, replace

MAX_FALLEN = 100
MAX_ENCOUNTERS = 200
MAX_FOES = 12


def of(play: Play, player: UserId) -> Tally:
    """Return a player's tally in this channel so far."""
    stats = _session_here(play)
    return stats.tallies.get(player, Tally()) if stats else Tally()


def update(play: Play, player: UserId, tally: Tally) -> None:
    """Store a player's tally for this channel, if a session is open."""
    if stats := _session_here(play):
        _store(play, replace(stats, tallies=stats.tallies | {player: tally}))


def count_roll(play: Play, seat: Seat) -> None:
    """Add a finished roll to its player's tally. One in a spoiler is left out, as a recap would show it."""
    player = seat.who.player
    if seat.spoiler or not (play.table.session and player and seat.roll and seat.roll.dice):
        return
    dice = seat.roll.dice
    middle = (play.ruleset.sides + 1) / 2
    scored = play.ruleset.scored(seat.roll) if len(dice) > 1 else ""
    this = Highlight(play.ruleset.luck(seat.roll), seat.who.name, seat.what, dice, scored)
    old = of(play, player)
    new = replace(
        old,
        dice=old.dice + len(dice),
        rolled=old.rolled + sum(dice),
        expected=old.expected + middle * len(dice),
        best=this if old.best is None or this.luck > old.best.luck else old.best,
        worst=this if old.worst is None or this.luck < old.worst.luck else old.worst,
        mind=old.mind + seat.roll.mind,
    )
    update(play, player, new)


def count_secret(play: Play, rolls: int) -> None:
    """Add to the count of rolls against a secret difficulty. `rolls` is negative when some are revealed."""
    if stats := _session_here(play):
        _store(play, replace(stats, secret_rolls=max(0, stats.secret_rolls + rolls)))


def count_fall(play: Play, character: Character) -> None:
    """Record that a character went down or died. The recap leaves out those who are still hidden."""
    stats = _session_here(play)
    if stats and not any(character.roller.same(who) for who in stats.fallen):
        _store(play, replace(stats, fallen=(*stats.fallen, character.roller)[-MAX_FALLEN:]))


def battle(table: Table, encounter: Encounter) -> Battle | None:
    """Describe an encounter for the chronicle, unless none of it was played in this session."""
    rounds = encounter.played - encounter.recapped
    cast = (table.characters[key] for key in encounter.combatants)
    foes = dict.fromkeys(
        who.family for who in cast if who.side == "npcs" and not (who.hidden or who.known_in)
    )
    return Battle(rounds, tuple(foes)[:MAX_FOES]) if rounds > 0 else None


def count_battle(play: Play) -> None:
    """Record this channel's encounter as it closes."""
    stats = _session_here(play)
    if stats and (fought := battle(play.table, play.encounter)):
        _store(play, replace(stats, battles=(*stats.battles, fought)[-MAX_MOMENTS:]))


def forget_fall(play: Play, character: Character) -> None:
    """Remove a character from the fallen, as when it leaves the table without having been revealed."""

    def without(stats: Session) -> Session:
        return replace(stats, fallen=tuple(who for who in stats.fallen if who.character != character.id))

    if session := play.table.session:
        tallied = {channel: without(stats) for channel, stats in play.table.tallied.items()}
        play.update(session=without(session), tallied=tallied)


def settle_linked(play: Play, before: Table) -> None:
    """After a move at a linked table, record the length of each encounter that it closed in a linked channel.

    If the session has ended, drop the linked channels' statistics.
    """
    for channel, closed in before.encounters.items():
        if channel in play.table.encounters or not before.room(channel):
            continue
        there = play.at(channel)
        stats = _session_here(there)
        rounds = closed.played - closed.recapped
        if stats and rounds:
            _store(there, replace(stats, encounters=(*stats.encounters, rounds)[-MAX_ENCOUNTERS:]))
    if play.table.sessions != before.sessions or play.table.session is None:
        play.update(tallied={})


def open_session(play: Play) -> Session | None:
    """Return the open session, unless this is a private thread or a linked channel."""
    return None if play.table.room(play.channel) else play.table.session


def _session_here(play: Play) -> Session | None:
    """Return the statistics that this channel adds to, or None in a private thread or with no session."""
    table = play.table
    if table.session is None or play.channel in table.secluded:
        return None
    linked = table.links and table.links.over(play.channel)
    if not linked:
        return table.session
    return table.tallied.get(linked) or Session(table.session.number)


def _store(play: Play, stats: Session) -> None:
    table = play.table
    if table.links and (linked := table.links.over(play.channel)):
        play.update(tallied=table.tallied | {linked: stats})
    else:
        play.update(session=stats)
