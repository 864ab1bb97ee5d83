"""A session's recap."""

from functools import reduce

from bot.cards.common.card import Card, lines
from bot.cards.common.text import MAX_CHARACTERS, clip, plain
from bot.rules.model.log import Recap
from bot.rules.model.names import command, counted, listed, mention
from bot.rules.model.session import Highlight, Session, Tally
from bot.rules.model.stats import Track
from bot.rules.model.table import Table
from bot.rules.model.viewer import PUBLIC, Viewer


def recap(table: Table, session: Session, readers: Viewer = PUBLIC) -> Recap:
    """Tell the session's story from what all of its readers could see."""
    rooms = [(None, session), *table.tallied.items()]
    told = (part for room, part in rooms if readers.admitted(room))
    session = reduce(_joined, told, Session(session.number))
    tallies = session.tallies
    best = max((t.best for t in tallies.values() if t.best), key=lambda h: h.luck, default=None)
    worst = min((t.worst for t in tallies.values() if t.worst), key=lambda h: h.luck, default=None)
    shared = (e for e in table.encounters.values() if e.channel not in table.secluded)
    going_on = (e for e in shared if table.sees(readers, e.channel))
    rounds = [*session.encounters, *filter(None, (e.played - e.recapped for e in going_on))]
    focus = {
        mention(player): [
            f"{n} {what}"
            for n, what in ((t.focus_own, "spent"), (t.focus_lent, "lent"), (t.mind, Track.MIND))
            if n
        ]
        for player, t in tallies.items()
    }
    dead = {c.id for c in table.characters.values() if c.dead}
    known = ((who, table.characters.get(who.character or 0)) for who in session.fallen)
    seen = (now.roller if now else who for who, now in known if not (now and now.hidden))
    fallen = sorted(seen, key=lambda who: who.player is None)
    rolls = [f"Best: {_highlight(best)}", f"Worst: {_highlight(worst)}"] if best and worst else []
    if session.secret_rolls:
        rolls.append(f"{counted(session.secret_rolls, 'roll')} against a secret difficulty")
    parts = {
        "Encounters": [f"{counted(len(rounds), 'encounter')}, {counted(sum(rounds), 'round')} in all"]
        if rounds
        else [],
        "Rolls": rolls,
        "Focus": [f"{who}: {', '.join(spent)}" for who, spent in focus.items() if spent],
        "Who fell": [listed((f"{w.name}{' (dead)' * (w.character in dead)}" for w in fallen), most=12)]
        if fallen
        else [],
        "Last words": [f"{said.name}: “{said.words}”" for t in tallies.values() for said in t.last_words],
        "Luck": [
            f"{mention(player)}: average {t.rolled / t.dice:.1f} on {counted(t.dice, 'die', 'dice')}, "
            f"{t.expected / t.dice:.1f} expected"
            for player, t in sorted(
                tallies.items(), key=lambda each: -each[1].rolled / (each[1].expected or 1)
            )
            if t.dice
        ],
    }
    return Recap(
        f"Session {session.number} recap",
        tuple((name, tuple(lines)) for name, lines in parts.items() if lines),
    )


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


def _highlight(roll: Highlight) -> str:
    faces = ", ".join(map(str, sorted(roll.dice, reverse=True)[:12])) + ("…" if len(roll.dice) > 12 else "")
    return f"{roll.name}, {roll.what}: {faces}"


def card(story: Recap) -> Card:
    """Draw a session's recap."""
    room = (MAX_CHARACTERS - 200) // max(1, len(story.parts))
    parts = [clip(lines(f"**{heading}**", *map(plain, told)), room) for heading, told in story.parts]
    return Card(lines(f"### 📜 {story.title}", *parts or [f"Nothing to add to what {command('log')} shows."]))
