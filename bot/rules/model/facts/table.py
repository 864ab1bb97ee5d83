"""What happens to the table as a whole."""

from typing import TypeAlias

from bot.rules.model.facts.audiences import ForCaller, ForTable
from bot.rules.model.log import Entry, Note
from bot.rules.model.rolls import Roller
from bot.rules.model.session import Session
from bot.rules.model.table import Table
from bot.rules.model.values import UserId
from bot.rules.model.wait import Wait


class TableTaken(ForTable, frozen=True):
    """The caller became the GM."""


class GmsChanged(ForTable, frozen=True):
    """The table is now run by `gms`. `concerned` also has whoever was removed."""

    gms: tuple[UserId, ...]
    concerned: tuple[Roller, ...]


class HouseRulesChanged(ForTable, frozen=True):
    """House rules have these new values. None is off."""

    changes: dict[str, int | str | None]


class HouseRulesIdle(ForCaller, frozen=True):
    """These house rules were kept, but belong to another ruleset."""

    names: tuple[str, ...]


class RulesetChanged(ForTable, frozen=True):
    """The table plays another ruleset."""

    ruleset: str
    at_setup: bool


class ImportDeclined(ForCaller, frozen=True):
    """The caller said no to an import."""


class Imported(ForTable, frozen=True):
    """A game from a file took the place of the characters and house rules."""

    ruleset: str
    player_characters: int


class SessionBegan(ForTable, frozen=True):
    """A session began."""

    number: int


class SessionEnded(ForTable, frozen=True):
    """A session ended, with the table as it then stood."""

    session: Session
    table: Table


class StressSet(ForTable, frozen=True):
    """The scene came under stress, or out of it."""

    on: bool
    limit: int


class AwaySet(ForTable, frozen=True):
    """The caller is away, or back."""

    away: bool


class BenchSet(ForTable, frozen=True):
    """A GM has benched a player, or brought them back."""

    player: UserId
    benched: bool


class PassedOver(ForTable, frozen=True):
    """The GM passed over a turn or a roll."""

    wait: Wait
    who: Roller | None


class ChannelLeft(ForTable, frozen=True):
    """What was open in a deleted channel, or a thread with a new table of its own, was closed."""


class ChannelLinked(ForTable, frozen=True):
    """This channel now plays at the table. `phrases` says that a Kill Switch fires here."""

    phrases: bool


class ChannelUnlinked(ForTable, frozen=True):
    """This channel no longer plays at the table."""


class GameContinued(ForTable, frozen=True):
    """A game that had no channel left now has this one."""


class SceneStaysPrivate(ForCaller, frozen=True):
    """A player's open Kill Switch scene was not brought along, as not all who read here could read it."""

    player: UserId


class Undone(ForTable, frozen=True):
    """A move was taken back. `quoted` is the part of it that all who read here may know."""

    entry: Entry
    quoted: tuple[Note, ...]


class UndoneUnseen(ForCaller, frozen=True):
    """The move that was taken back had a part that the table never saw."""

    entry: Entry


class SceneNotUndone(ForCaller, frozen=True):
    """An undo left a Kill Switch scene open."""


class TableRescued(ForTable, frozen=True):
    """A table that could not be read went back to its last good snapshot."""


class RuleWaived(ForCaller, frozen=True):
    """A GM did what a player would be refused. `refusal` is that rule's own sentence."""

    refusal: str


TableFact: TypeAlias = (
    TableTaken
    | GmsChanged
    | HouseRulesChanged
    | HouseRulesIdle
    | RulesetChanged
    | ImportDeclined
    | Imported
    | SessionBegan
    | SessionEnded
    | StressSet
    | AwaySet
    | BenchSet
    | PassedOver
    | ChannelLeft
    | ChannelLinked
    | ChannelUnlinked
    | GameContinued
    | SceneStaysPrivate
    | Undone
    | UndoneUnseen
    | SceneNotUndone
    | TableRescued
    | RuleWaived
)
