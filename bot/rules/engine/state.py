"""The data of a move in progress: who acts and where, and the table and the events so far."""

from collections.abc import Callable
from typing import Any, Concatenate, Final, ParamSpec, Self, TypeAlias

from msgspec import Struct, structs

from bot.rules.model.character import Character
from bot.rules.model.encounter import Combatant, Encounter
from bot.rules.model.events import Cue, Report
from bot.rules.model.facts import Fact
from bot.rules.model.facts.audiences import ForCallerAndGms, ForGms
from bot.rules.model.names import command, mention
from bot.rules.model.rolls import Roller
from bot.rules.model.story import EMPTY, Picture, Story, StoryChange, StoryNotLoadedError
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, CharacterId, Dice, RuleError, UserId
from bot.rules.model.viewer import BLIND, Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.rulesets.protocol import Ruleset

_PEOPLE = (Character, Roller)

P = ParamSpec("P")
_Changer: TypeAlias = Callable[[Callable[..., None]], Callable[Concatenate["MoveState", P], None]]


# These decorators do nothing at run time. They tell mypy that a method's `**changes` are the optional fields
# of a class, so that it checks their names and types. Each `Any` stands for a required field.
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


class _Shared(Struct):
    """The state that a play shares with those made from it by `at` and `by`."""

    table: Table
    sealed: bool = False
    strict: bool = False  # `Play.rule` refuses a GM too.
    answers: tuple[str, ...] = ()  # The codes of the answers given to the move's questions.
    by_button: bool = False
    has_reply: bool = False
    waived: bool = False  # The GM has agreed to break the rules in this move.
    story: Story | None = EMPTY  # As it was before the move, or None if it is not loaded.
    story_after: Story | None = None
    uploads: tuple[tuple[Picture, bytes], ...] = ()


class MoveState:
    """Reading and changing the table during one move.

    A `Table` is frozen, so each change replaces `table` with a copy. Nothing is stored until the move
    returns, so a move that raises needs no cleanup.
    """

    def __init__(self, table: Table, actor: UserId, channel: ChannelId, now: float, dice: Dice) -> None:
        self.actor: Final = actor
        self.channel: Final = channel
        self.now: Final = now
        self.events: list[Report | Cue] = []
        self.sight = BLIND  # Who can read which linked channel. The runtime sets it at a linked table.
        self.viewed: tuple[object, Any] | None = None  # Caches a roll's view for its log line and its card.
        self._shared = _Shared(table)
        self._dice = dice

    def asked_for(self, *, by_button: bool, answers: tuple[str, ...]) -> None:
        """Record whether the move came from a button, and the answers given to its questions so far."""
        self._shared.by_button = by_button
        self._shared.answers = answers
        self._shared.has_reply = True

    @property
    def has_reply(self) -> bool:
        """Whether the caller can be answered privately, as they cannot for a move that they typed in chat."""
        return self._shared.has_reply

    def at(self, channel: ChannelId) -> Self:
        """Return a play for another channel of the table. It shares this one's table and events."""
        if channel == self.channel:
            return self
        return self._sibling(self.actor, channel)

    def by(self, actor: UserId) -> Self:
        """Return a play with another actor, as for an attack that they queued. It shares as `at` does."""
        return self._sibling(actor, self.channel)

    def _sibling(self, actor: UserId, channel: ChannelId) -> Self:
        there = type(self)(self.table, actor, channel, self.now, self._dice)
        there.events = self.events
        there._shared = self._shared
        return there

    @property
    def table(self) -> Table:
        return self._shared.table

    @table.setter
    def table(self, table: Table) -> None:
        self._shared.table = table

    def begin_story(self, story: Story | None) -> None:
        """Give the play the table's story as it is stored, or None if that is not loaded."""
        self._shared.story = story

    @property
    def story(self) -> Story:
        """The table's pages, chronicle and portraits. Change them through `rules/story/keeping.py`.

        Reading this may stop the move, which then runs again with the story loaded. So read it only where it
        is needed, and before rolling any die.
        """
        story = self._shared.story_after or self._shared.story
        if story is None:
            raise StoryNotLoadedError
        return story

    @story.setter
    def story(self, story: Story) -> None:
        if self._shared.story is None:
            raise StoryNotLoadedError
        self._shared.story_after = story

    def load_story(self) -> None:
        """Load the story ahead of its use. That may run the move again, so call this before any die."""
        if self._shared.story is None:
            raise StoryNotLoadedError

    @property
    def story_change(self) -> StoryChange | None:
        shared = self._shared
        if shared.story_after is None or shared.story is None:
            return None
        return StoryChange(shared.story, shared.story_after, dict(shared.uploads))

    def add_picture(self, data: bytes) -> Picture:
        """Take a picture from `formats/pictures.py`. It is stored if this move puts it in the story."""
        picture = Picture.of(data)
        self._shared.uploads += ((picture, data),)
        return picture

    @property
    def sealed(self) -> bool:
        """Whether the move has rolled or revealed something, after which only a GM can undo it."""
        return self._shared.sealed

    @sealed.setter
    def sealed(self, sealed: bool) -> None:
        self._shared.sealed = sealed

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.table)

    @property
    def is_gm(self) -> bool:
        return self.actor in self.table.gms

    @property
    def viewer(self) -> Viewer:
        """The actor, for deciding what they may see."""
        table = self._shared.table
        viewer = Viewer(self.actor, self.actor in table.gms, self.channel)
        return viewer if table.links is None else table.reading(viewer, self.sight.caller)

    @property
    def audience(self) -> Viewer:
        """Everyone who can read this channel, as one viewer who sees only what all of them may."""
        return self.table.reading(Viewer(channel=self.channel), self.sight.everyone())

    @property
    def secluded(self) -> bool:
        """Whether the move is made in a private thread, of which the rest of the table learns nothing."""
        return self.channel in self.table.secluded

    @property
    def caller(self) -> str:
        """The actor as a mention, for use in text."""
        return mention(self.actor)

    def randint(self, a: int, b: int, /) -> int:
        """Roll a die, and mark the move as `sealed`. This lets a play be passed wherever `Dice` are."""
        self.sealed = True
        return self._dice.randint(a, b)

    def new_id(self) -> int:
        """Return an id that this table has never used.

        An id is never below the time in milliseconds, so even a restored or recreated table repeats none.
        """
        serial = max(self.table.serial, int(self.now * 1000)) + 1
        self.update(serial=serial)
        return serial

    @_table_fields(Table)
    def update(self, **changes: object) -> None:
        """Change fields of the table."""
        self._shared.table = structs.replace(self._shared.table, **changes)

    @_character_fields(Character)
    def put(self, character: Character, **changes: object) -> Character:
        """Add or replace a character at the table, with any `changes` to its fields, and return it."""
        character = structs.replace(character, **changes)
        self.update(characters=self.table.characters | {character.id: character})
        return character

    def report(self, fact: Fact, only: tuple[UserId, ...] | None = None) -> None:
        """Record something that happened, to be put into words after the move.

        `only` limits the readers to those users and the GMs, so `()` means the GMs alone. A fact's base class
        can limit them too, and a fact about a hidden NPC is always for the GMs alone. The characters and
        rollers among its fields are what `/log` and `/forget` find it by.
        """
        if isinstance(fact, ForGms | ForCallerAndGms):
            only = () if isinstance(fact, ForGms) else (self.actor,)
        people: list[Character | Roller] = []
        for value in structs.astuple(fact):
            for each in value if isinstance(value, tuple) else (value,):
                if isinstance(each, _PEOPLE):
                    people.append(each)
        characters = self.table.characters
        about: list[CharacterId] = []
        players: set[UserId] = set()
        for who in people:
            key = who.id if isinstance(who, Character) else who.character
            if key:
                about.append(key)
                if key in characters and characters[key].hidden:
                    only = ()
            if who.player:
                players.add(who.player)
        self.events.append(Report(fact, self.channel, only, tuple(about), tuple(players)))

    @property
    def encounter(self) -> Encounter:
        """This channel's encounter. With none open, the move is refused."""
        if encounter := self.table.encounters.get(self.channel):
            return encounter
        raise RuleError(
            f"No encounter is open here. The {self.ruleset.gm} opens one with {command('encounter start')}."
        )

    @_encounter_fields(Encounter)
    def update_encounter(self, **changes: object) -> None:
        self.update(
            encounters=self.table.encounters | {self.channel: structs.replace(self.encounter, **changes)}
        )

    def count_round(self) -> None:
        """Mark the current round of this channel's encounter, if any, as one in which something happened."""
        encounter = self.table.encounters.get(self.channel)
        if encounter and encounter.played != encounter.round:
            self.update_encounter(played=encounter.round)

    def combatant_or_none(self, character: CharacterId | None) -> Combatant | None:
        encounter = self.table.encounters.get(self.channel)
        return encounter.combatants.get(character or 0) if encounter else None

    def combatant(self, character: Character) -> Combatant:
        """Return a character's place in this channel's encounter, and refuse the move if it has none."""
        if combatant := self.encounter.combatants.get(character.id):
            return combatant
        raise RuleError(
            f"{character.name} is not in this encounter. Add them with {command('encounter join')}."
        )

    @_combatant_fields(Combatant)
    def update_combatant(self, character: CharacterId, /, **changes: object) -> None:
        combatants = self.encounter.combatants
        self.update_encounter(
            combatants=combatants | {character: structs.replace(combatants[character], **changes)}
        )
