"""`Play`, the first argument of every move."""

from collections.abc import Callable, Mapping
from typing import Any, Concatenate, Final, ParamSpec, Self, TypeAlias, TypeVar

from msgspec import Struct, structs

from bot.rules.engine import lookup
from bot.rules.model.character import Character
from bot.rules.model.encounter import Combatant, Encounter
from bot.rules.model.events import Cue, Report
from bot.rules.model.facts import Fact
from bot.rules.model.facts.audiences import ForCallerAndGms, ForGms
from bot.rules.model.facts.table import RuleWaived
from bot.rules.model.harm import Standing
from bot.rules.model.names import NearMissError, command, mention
from bot.rules.model.questions import QuestionError, answer_to
from bot.rules.model.rolls import Roller
from bot.rules.model.story import EMPTY, Picture, Story, StoryChange, StoryNotLoadedError
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, CharacterId, Dice, NoCharacterError, RuleError, UserId
from bot.rules.model.viewer import BLIND, Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.rulesets.protocol import Ruleset

_PEOPLE = (Character, Roller)

T = TypeVar("T")
P = ParamSpec("P")
_Changer: TypeAlias = Callable[[Callable[..., None]], Callable[Concatenate["Play", P], None]]


# These decorators do nothing at run time. They tell mypy that a method's `**changes` are the optional fields
# of a class, so that it checks their names and types. Each `Any` stands for a required field.
def _table_fields(_shape: Callable[Concatenate[Any, Any, P], Table]) -> _Changer[P]:
    return lambda method: method


def _encounter_fields(_shape: Callable[Concatenate[Any, Any, Any, P], Encounter]) -> _Changer[P]:
    return lambda method: method


def _combatant_fields(
    _shape: Callable[Concatenate[Any, Any, Any, P], Combatant],
) -> Callable[[Callable[..., None]], Callable[Concatenate["Play", CharacterId, P], None]]:
    return lambda method: method


def _character_fields(
    _shape: Callable[Concatenate[Any, Any, Any, P], Character],
) -> Callable[[Callable[..., Character]], Callable[Concatenate["Play", Character, P], Character]]:
    return lambda method: method


class _Shared(Struct):
    """The state that a play shares with those made from it by `at` and `by`."""

    table: Table
    sealed: bool = False
    strict: bool = False  # `rule` refuses a GM too.
    answers: tuple[str, ...] = ()  # The codes of the answers given to the move's questions.
    by_button: bool = False
    has_reply: bool = False
    waived: bool = False  # The GM has agreed to break the rules in this move.
    story: Story | None = EMPTY  # As it was before the move, or None if it is not loaded.
    story_after: Story | None = None
    uploads: tuple[tuple[Picture, bytes], ...] = ()


class Play:
    """One move in progress: who acts and where, the table and the events so far, and how to ask or refuse.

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
        self.load_story()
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

    def choose(self, question: str, meanings: Mapping[str, T], *, risky: bool = False) -> T:
        """Ask the caller which of several things they mean, and return the value of the label that they tap.

        The first call raises `QuestionError`, which discards the move and shows a button for each label in
        `meanings`. A tap runs the whole move again, and this call then returns. So ask before rolling any
        die.
        """
        answers = {label: answer_to(question, label) for label in meanings}
        for label, answer in answers.items():
            if answer in self._shared.answers:
                return meanings[label]
        raise QuestionError(question, answers, risky=risky)

    def confirm(self, question: str, yes: str, *, risky: bool = False) -> None:
        """Ask a question whose only answer is the label `yes`, as `choose` does. `risky` makes it red."""
        self.choose(question, {yes: True}, risky=risky)

    def resolve(self, look_up: Callable[[str], T], text: str) -> T:
        """Return `look_up(text)`. If the text looks like a typo, ask whether the nearest name was meant."""
        try:
            return look_up(text)
        except NearMissError as miss:
            self.confirm(str(miss), miss.guess)
            return look_up(miss.guess)

    def rule(self, broken: object, text: str, way_out: str = "") -> None:
        """Enforce a rule of the game that a GM may override. Nothing happens unless `broken` is true.

        A player is refused with `text`, which states the problem, and `way_out`, which says what to do
        instead. A GM's typed command goes through with a warning, and a GM's button asks first.
        """
        if not broken:
            return
        if self._shared.strict or not self.is_gm:
            raise RuleError(f"{text} {way_out}".rstrip())
        if not self._shared.by_button:
            self.report(RuleWaived(text))
        elif not self._shared.waived:
            self.confirm(text, "Do it anyway")

    def waive_rules(self) -> None:
        """Skip the "Do it anyway" questions for the rest of this move, as the GM has already agreed."""
        self._shared.waived = True

    def attempt(self, step: Callable[[], object], *, strict: bool) -> RuleError | None:
        """Run part of a move. If it is refused, roll back its changes and return the error.

        With `strict`, `rule` refuses a GM as it does a player. A question is not caught.
        """
        table = self.table
        story = self._shared.story_after
        event_count = len(self.events)
        self._shared.strict = strict
        try:
            step()
        except QuestionError:
            raise
        except RuleError as error:
            self.table = table
            self._shared.story_after = story
            del self.events[event_count:]
            return error
        finally:
            self._shared.strict = False
        return None

    def require_gm(self, doing: str) -> None:
        """Refuse anyone but a GM. `doing` completes the sentence "Only the GM can …"."""
        if not self.table.gms:
            way_out = "Someone with Manage Channels takes it over" if self.table.orphaned else "Become one"
            raise RuleError(
                f"Only a {self.ruleset.gm} can {doing}, and this table has none. "
                f"{way_out} with {command('table setup')}."
            )
        if not self.is_gm:
            raise RuleError(f"Only the {self.ruleset.gm} can {doing}. Ask {mention(self.table.gms[0])}.")

    def controls(self, who: Character | Roller) -> bool:
        """Tell whether the actor is this character's player, or a GM."""
        return self.is_gm or who.player == self.actor

    def find(self, ref: lookup.Ref) -> Character:
        """Find any character that the actor knows of. A near miss of a name raises a question."""
        if not isinstance(ref, str):
            return lookup.character(self.table, self.viewer, ref, self.channel)
        return self.resolve(lambda name: lookup.character(self.table, self.viewer, name, self.channel), ref)

    def own_or_none(self, ref: lookup.Ref | None) -> Character | None:
        """Find a character that the actor controls. With no `ref`, it is their default one, if any."""
        if ref is None:
            return lookup.obvious(self.table, self.viewer, self.channel)
        character = self.find(ref)
        if not self.controls(character):
            raise RuleError(
                f"{character.name} is not your character. Use one of your own, or ask the {self.ruleset.gm}."
            )
        return character

    def own(self, ref: lookup.Ref | None) -> Character:
        """Find a character as `own_or_none` does, and refuse the move if there is none."""
        if character := self.own_or_none(ref):
            return character
        if self.is_gm:
            raise RuleError("Name who this is for, in the character option.")
        raise NoCharacterError(
            "You have no active character here. "
            f"Take one with {command('character ready')}, or make one with {command('character build')}."
        )

    def own_able(self, ref: lookup.Ref | None) -> Character:
        """Find a character as `own` does, and refuse the move if it cannot act."""
        character = self.own(ref)
        self.require_able(character)
        return character

    def require_able(self, character: Character) -> None:
        """Stop a character who is dead, down, unconscious or stunned (C4, H3, H5)."""
        standing = self.table.standing(character)
        name = character.name
        if standing is Standing.ABLE:
            return
        self.require_alive(character)
        way_out = f"They can act again once healed: ask the {self.ruleset.gm}."
        self.rule(standing is Standing.DOWN, f"{name} is {character.down_word}.", way_out)
        self.rule(standing is Standing.UNCONSCIOUS, f"{name} is unconscious.", way_out)
        way_out = "They can act again in the round after they pass a save."
        self.rule(standing is Standing.STUNNED, f"{name} is stunned.", way_out)

    def require_whole(self, character: Character) -> None:
        """Refuse a Primary Action to a character who is awake at 0 or less (H5)."""
        fading = self.table.standing(character) is Standing.FADING
        self.rule(
            fading,
            f"{character.name} is barely awake.",
            "Until healed, they can only move and take other quick actions.",
        )

    def require_alive(self, character: Character) -> None:
        way_out = (
            f"Play another with {command('character ready')}, "
            f"{command('character new')} or {command('character use')}."
        )
        self.rule(character.dead, f"{character.name} is dead.", way_out)

    def require_present(self, character: Character) -> None:
        """Refuse a character who is not in this channel's encounter."""
        absent = self.combatant_or_none(character.id) is None
        way_out = f"They can be added with {command('encounter join')}."
        self.rule(absent, f"{character.name} is not in this encounter.", way_out)
