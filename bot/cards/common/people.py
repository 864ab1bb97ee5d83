"""What people are called where Discord cannot name them, as in a downloaded log."""

from collections.abc import Iterable

from bot.rules.engine import lookup
from bot.rules.model.log import Note
from bot.rules.model.table import Table
from bot.rules.model.values import UserId
from bot.rules.rulesets import ruleset_of


def people(notes: Iterable[Note], *tables: Table) -> dict[UserId, str]:
    """Name each user whom some notes mention."""
    return {user: person(user, *tables) for note in notes for user in note.mentioned()}


def person(user: UserId, *tables: Table) -> str:
    """Name a user by their part in the first of these states of a table in which they have one."""
    for table in tables:
        if user in table.gms:
            return f"The {ruleset_of(table).gm}"
        if character := lookup.active(table, user):
            return f"{character.name}'s player"
    return f"Player {user}"
