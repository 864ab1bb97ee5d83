"""What the readers of a recap may all know of a session."""

from functools import reduce

from bot.rules.model.encounter import Encounter
from bot.rules.model.rolls import Roller
from bot.rules.model.session import Session, Tally
from bot.rules.model.table import Table
from bot.rules.model.viewer import Viewer


def visible_session(table: Table, session: Session, readers: Viewer) -> Session:
    """Add to a session's public tallies those of each private channel that the readers can see."""
    rooms = [(None, session), *table.tallied.items()]
    visible = (part for room, part in rooms if readers.admitted(room))
    return reduce(_joined, visible, Session(session.number))


def open_encounters(table: Table, readers: Viewer) -> list[Encounter]:
    shared = (each for each in table.encounters.values() if each.channel not in table.secluded)
    return [each for each in shared if table.sees(readers, each.channel)]


def rounds(table: Table, session: Session, readers: Viewer) -> list[int]:
    """List the rounds played in each of the session's encounters, with those that are still open."""
    still_open = (each.played - each.recapped for each in open_encounters(table, readers))
    return [*session.encounters, *filter(None, still_open)]


def fallen(table: Table, session: Session) -> list[Roller]:
    """List who fell, by their present names and the players' first. A hidden NPC is left out."""
    known = []
    for who in session.fallen:
        character = table.characters.get(who.character or 0)
        if character is None:
            known.append(who)
        elif not character.hidden:
            known.append(character.roller)
    return sorted(known, key=lambda who: who.player is None)


def _joined(one: Session, other: Session) -> Session:
    """Put two channels' parts of a session together."""
    tallies = {user: _added(one.tallies.get(user, Tally()), tally) for user, tally in other.tallies.items()}
    fallen = (who for who in other.fallen if not any(map(who.same, one.fallen)))
    return Session(
        one.number,
        one.encounters + other.encounters,
        one.tallies | tallies,
        (*one.fallen, *fallen),
        one.secret_rolls + other.secret_rolls,
        one.battles + other.battles,
    )


def _added(one: Tally, other: Tally) -> Tally:
    return Tally(
        dice=one.dice + other.dice,
        rolled=one.rolled + other.rolled,
        expected=one.expected + other.expected,
        best=max(filter(None, (one.best, other.best)), key=lambda roll: roll.luck, default=None),
        worst=min(filter(None, (one.worst, other.worst)), key=lambda roll: roll.luck, default=None),
        focus_own=one.focus_own + other.focus_own,
        focus_lent=one.focus_lent + other.focus_lent,
        mind=one.mind + other.mind,
        last_words=one.last_words + other.last_words,
    )
