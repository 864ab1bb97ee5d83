"""Putting a move's facts into words, each with the function that its topic registered."""

from collections.abc import Iterable, Iterator

from bot.cards.topics import REGISTRY
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.events import Event, Report
from bot.rules.model.facts.audiences import ForCaller
from bot.rules.model.log import Aside, Note
from bot.rules.model.table import Table
from bot.rules.model.values import UserId
from bot.rules.rulesets import ruleset_of


def in_words(play: Play) -> tuple[Event, ...]:
    """Give a move's events, with each fact turned into a `Note` for the log or an `Aside` for the caller."""
    events: list[Event] = []
    for event in play.events:
        if isinstance(event, Report):
            events += _worded(play, event)
        else:
            events.append(event)
    return tuple(events)


def _worded(play: Play, report: Report) -> Iterator[Event]:
    line = REGISTRY.lines[type(report.fact)](play, report.fact)
    if isinstance(report.fact, ForCaller):
        yield Aside(line.text, line.reveals)
        return
    if line.recap:
        yield line.recap
    yield Note(
        line.text,
        line.gm_text,
        report.only,
        report.about,
        report.players,
        silent=line.silent,
        channel=None if report.channel == play.channel else report.channel,
        secluded=line.quotes.secluded if line.quotes else play.table.room(report.channel),
        brief=line.brief,
        gm_brief=line.gm_brief,
    )


def people(notes: Iterable[Note], *tables: Table) -> dict[UserId, str]:
    """Name each user whom some notes mention."""
    return {user: person(user, *tables) for note in notes for user in note.mentioned()}


def person(user: UserId, *tables: Table) -> str:
    """Name a user as the GM or as a character's player, by the first of `tables` where they are either."""
    for table in tables:
        if user in table.gms:
            return f"The {ruleset_of(table).gm}"
        if character := lookup.active(table, user):
            return f"{character.name}'s player"
    return f"Player {user}"
