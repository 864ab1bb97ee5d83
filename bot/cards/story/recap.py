"""A session's recap."""

from collections.abc import Mapping, Sequence

from bot.cards.common.card import Card, lines
from bot.cards.common.sentences import full_name
from bot.cards.common.text import MAX_CHARACTERS, bracketed, clip, plain
from bot.rules.model.log import Recap
from bot.rules.model.names import command, counted, listed, mention
from bot.rules.model.session import Highlight, Session, Tally
from bot.rules.model.stats import Track
from bot.rules.model.table import Table
from bot.rules.model.values import UserId
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.rules.story import recaps

MOST_DICE = 12


def recap(table: Table, session: Session, readers: Viewer = PUBLIC) -> Recap:
    """Tell the session's story from what all of its readers could see."""
    session = recaps.visible_session(table, session, readers)
    tallies = session.tallies
    parts = {
        "Encounters": _encounters(recaps.rounds(table, session, readers)),
        "Rolls": _rolls(session),
        "Focus": _focus(tallies),
        "Who fell": _who_fell(table, session),
        "Last words": [f"{said.name}: “{said.words}”" for t in tallies.values() for said in t.last_words],
        "Luck": _luck(tallies),
    }
    return Recap(
        f"Session {session.number} recap",
        tuple((heading, tuple(part)) for heading, part in parts.items() if part),
    )


def _encounters(rounds: list[int]) -> list[str]:
    return [f"{counted(len(rounds), 'encounter')}, {counted(sum(rounds), 'round')} in all"] if rounds else []


def _rolls(session: Session) -> list[str]:
    tallies = session.tallies.values()
    best = max((t.best for t in tallies if t.best), key=lambda roll: roll.luck, default=None)
    worst = min((t.worst for t in tallies if t.worst), key=lambda roll: roll.luck, default=None)
    rolls = [f"Best: {_highlight(best)}", f"Worst: {_highlight(worst)}"] if best and worst else []
    if session.secret_rolls:
        rolls.append(f"{counted(session.secret_rolls, 'roll')} against a secret difficulty")
    return rolls


def _focus(tallies: Mapping[UserId, Tally]) -> list[str]:
    players = []
    for player, tally in tallies.items():
        amounts = {"spent": tally.focus_own, "lent": tally.focus_lent, f"{Track.MIND} spent": tally.mind}
        used = [f"{amount} {what}" for what, amount in amounts.items() if amount]
        if used:
            players.append(f"{mention(player)}: {', '.join(used)}")
    return players


def _who_fell(table: Table, session: Session) -> list[str]:
    dead = {who.id for who in table.characters.values() if who.dead}
    fallen = recaps.fallen(table, session)
    names = [f"{who.name} (dead)" if who.character in dead else who.name for who in fallen]
    return [listed(names, most=12)] if names else []


def _luck(tallies: Mapping[UserId, Tally]) -> list[str]:
    """Compare each player's average die with what was to be expected, the luckiest first."""
    ranked = sorted(tallies, key=lambda user: -tallies[user].rolled / (tallies[user].expected or 1))
    players = []
    for player in ranked:
        tally = tallies[player]
        if tally.dice:
            average = tally.rolled / tally.dice
            expected = tally.expected / tally.dice
            dice = counted(tally.dice, "die", "dice")
            players.append(f"{mention(player)} averaged {average:.1f} on {dice} (usual: {expected:.1f})")
    return players


def _highlight(roll: Highlight) -> str:
    return who_rolled(roll.name, roll.dice, roll.what) + bracketed(roll.scored)


def who_rolled(name: str, dice: Sequence[int], what: str) -> str:
    """Write `Vex rolled 11, 7 for Agility`, with the highest dice first."""
    faces = ", ".join(map(str, sorted(dice, reverse=True)[:MOST_DICE]))
    cut = "…" if len(dice) > MOST_DICE else ""
    return f"{name} rolled {faces}{cut} for {full_name(what)}"


def card(story: Recap) -> Card:
    room = (MAX_CHARACTERS - 200) // max(1, len(story.parts))
    parts = [clip(lines(f"**{heading}**", *map(plain, part)), room) for heading, part in story.parts]
    told = "\n\n".join(parts) or f"A quiet session, with no rolls or fights. {command('log')} has the rest."
    return Card(lines(f"### 📜 {story.title}", told))
