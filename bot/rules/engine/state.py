"""A move in the making: who acts, where, and the table and events so far."""

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, Final, ParamSpec, Self, TypeAlias

from msgspec import Struct, structs

from bot.rules.model.character import Character
from bot.rules.model.encounter import Combatant, Encounter
from bot.rules.model.events import Event, Report
from bot.rules.model.facts import Fact
from bot.rules.model.facts.audiences import ForCallerAndGms, ForGms
from bot.rules.model.names import command, mention
from bot.rules.model.rolls import Roller
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, CharacterId, Dice, RuleError, UserId
from bot.rules.model.viewer import BLIND, Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.rulesets.protocol import Ruleset

_PEOPLE = (Character, Roller)

P = ParamSpec("P")
_Changer: TypeAlias = Callable[[Callable[..., None]], Callable[Concatenate["MoveState", P], None]]


# These give a method of `**changes` the signature of a value's own optional fields, for mypy to check.
def _table_fields(_shape: Callable[Concatenate[Any, Any, P], Table]) -> _Changer[P]:
    return lambda method: method


def _encounter_fields(_shape: Callable[Concatenate[Any, Any, Any, P], Encounter]) -> _Changer[P]:
    return lambda method: method


def _combatant_fields(
    _shape: Callable[Concatenate[Any, Any, Any, P], Combatant],
) -> Callable[[Callable[..., None]], Callable[Concatenate["MoveState", CharacterId, P], None]]:
    return lambda method: method


def _character_fields(
    _shape: Callable[Concatenate[Any, Any, Any, P], Character],
) -> Callable[[Callable[..., Character]], Callable[Concatenate["MoveState", Character, P], Character]]:
    return lambda method: method


class _Draft(Struct):
    """What the plays of one move share."""

    table: Table
    sealed: bool = False
    strict: bool = False
    answers: tuple[str, ...] = ()
    by_button: bool = False
    waived: bool = False


class MoveState:
    """The table is frozen: a move swaps in a changed copy, and a refusal drops it."""

    def __init__(self, table: Table, actor: UserId, channel: ChannelId, now: float, dice: Dice) -> None:
        self.actor: Final = actor
        self.channel: Final = channel
        self.now: Final = now
        self.events: list[Report | Event] = []
        self.sight = BLIND
        self.viewed: tuple[object, Any] | None = None  # A roll's view, which its log line and card share.
        self._draft = _Draft(table)
        self._dice = dice

    def asked_for(self, *, by_button: bool, answers: tuple[str, ...]) -> None:
        """Record how the caller asked for this move, and what they have answered to its questions."""
        self._draft.by_button = by_button
        self._draft.answers = answers

    def at(self, channel: ChannelId) -> Self:
        """Give the same move as it plays out in another channel of the table."""
        if channel == self.channel:
            return self
        return self._beside(self.actor, channel)

    def by(self, actor: UserId) -> Self:
        """Give the same move as someone else makes a part of it, which they had asked for earlier."""
        return self._beside(actor, self.channel)

    def _beside(self, actor: UserId, channel: ChannelId) -> Self:
        there = type(self)(self.table, actor, channel, self.now, self._dice)
        there.events, there._draft = self.events, self._draft
        return there

    @property
    def table(self) -> Table:
        """Give the table as the move has left it so far."""
        return self._draft.table

    @table.setter
    def table(self, table: Table) -> None:
        self._draft.table = table

    @property
    def sealed(self) -> bool:
        """Tell whether the move has rolled or revealed something, after which only a GM can undo it."""
        return self._draft.sealed

    @sealed.setter
    def sealed(self, sealed: bool) -> None:
        self._draft.sealed = sealed

    @property
    def ruleset(self) -> Ruleset:
        """Give the table's ruleset."""
        return ruleset_of(self.table)

    @property
    def is_gm(self) -> bool:
        """Tell whether the actor is a GM here."""
        return self.actor in self.table.gms

    @property
    def viewer(self) -> Viewer:
        """Give the actor as a viewer."""
        table = self._draft.table
        viewer = Viewer(self.actor, self.actor in table.gms, self.channel)
        return viewer if table.links is None else table.reading(viewer, self.sight.caller)

    @property
    def audience(self) -> Viewer:
        """Give everyone who can read this channel, as one viewer."""
        return self.table.reading(Viewer(channel=self.channel), self.sight.everyone())

    @property
    def secluded(self) -> bool:
        """Tell whether this is a private thread, of which the rest of the table learns nothing."""
        return self.channel in self.table.secluded

    @property
    def caller(self) -> str:
        """Name the actor in a note."""
        return mention(self.actor)

    def randint(self, a: int, b: int, /) -> int:
        """Roll a die, after which only a GM can undo the move."""
        self.sealed = True
        return self._dice.randint(a, b)

    def new_id(self) -> int:
        """Give an id never used here. Ids follow the time, so a remade or restored table repeats none."""
        serial = max(self.table.serial, int(self.now * 1000)) + 1
        self.update(serial=serial)
        return serial

    @_table_fields(Table)
    def update(self, **changes: object) -> None:
        """Change fields of the table."""
        self._draft.table = structs.replace(self._draft.table, **changes)

    @_character_fields(Character)
    def put(self, character: Character, **changes: object) -> Character:
        """Store a character, with any changes."""
        character = structs.replace(character, **changes)
        self.update(characters=self.table.characters | {character.id: character})
        return character

    def report(self, fact: Fact, only: tuple[UserId, ...] | None = None) -> None:
        """State what happened. It is about each character and roller among the fact's fields."""
        if isinstance(fact, ForGms | ForCallerAndGms):
            only = () if isinstance(fact, ForGms) else (self.actor,)
        about: list[Character | Roller] = []
        for value in structs.astuple(fact):
            for each in value if isinstance(value, tuple) else (value,):
                if isinstance(each, _PEOPLE):
                    about.append(each)
        self.events.append(Report(fact, self.channel, *self._audience(about, only)))

    def _audience(
        self, about: Sequence[Character | Roller], only: tuple[UserId, ...] | None
    ) -> tuple[tuple[UserId, ...] | None, tuple[CharacterId, ...], tuple[UserId, ...]]:
        """Give the readers, the characters and their players. What is about a hidden NPC is for the GMs."""
        characters, ids, players = self.table.characters, [], set()
        for who in about:
            if key := who.id if isinstance(who, Character) else who.character:
                ids.append(key)
                if key in characters and characters[key].hidden:
                    only = ()
            if who.player:
                players.add(who.player)
        return only, tuple(ids), tuple(players)

    @property
    def encounter(self) -> Encounter:
        """Give this channel's encounter, and insist on one."""
        if encounter := self.table.encounters.get(self.channel):
            return encounter
        raise RuleError(
            f"No encounter is open here. The {self.ruleset.gm} opens one with {command('encounter start')}."
        )

    @_encounter_fields(Encounter)
    def update_encounter(self, **changes: object) -> None:
        """Change fields of this channel's encounter."""
        self.update(
            encounters=self.table.encounters | {self.channel: structs.replace(self.encounter, **changes)}
        )

    def count_round(self) -> None:
        """Count the round that is open here, if any, as played."""
        encounter = self.table.encounters.get(self.channel)
        if encounter and encounter.played != encounter.round:
            self.update_encounter(played=encounter.round)

    def combatant_or_none(self, character: CharacterId | None) -> Combatant | None:
        """Give a character's place in this channel's encounter, if it has one."""
        encounter = self.table.encounters.get(self.channel)
        return encounter.combatants.get(character or 0) if encounter else None

    def combatant(self, character: Character) -> Combatant:
        """Give a character's place in this channel's encounter, and insist on one."""
        if combatant := self.encounter.combatants.get(character.id):
            return combatant
        raise RuleError(
            f"{character.name} is not in this encounter. Add them with {command('encounter join')}."
        )

    @_combatant_fields(Combatant)
    def update_combatant(self, character: CharacterId, /, **changes: object) -> None:
        """Change fields of one combatant."""
        combatants = self.encounter.combatants
        self.update_encounter(
            combatants=combatants | {character: structs.replace(combatants[character], **changes)}
        )
