"""`Table`, a whole game as one frozen value, and what undo, import and erasure do with each field."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_type_hints

from msgspec import field

from bot.rules.model import forgetting
from bot.rules.model.character import Character
from bot.rules.model.checks import Check
from bot.rules.model.clocks import ProgressClock
from bot.rules.model.draft import Draft
from bot.rules.model.encounter import Encounter
from bot.rules.model.harm import Condition, Standing, Tick
from bot.rules.model.house import HouseRules
from bot.rules.model.lineups import LineUp
from bot.rules.model.links import Links, tallied_without
from bot.rules.model.memorial import Blow, Deed, Memorial, blows_without, memorials_without
from bot.rules.model.phrase import Phrase
from bot.rules.model.repairs import Repair, without_player
from bot.rules.model.review import Review, without_author
from bot.rules.model.rolls import Assist, Throw
from bot.rules.model.session import Session
from bot.rules.model.sheet import Profile
from bot.rules.model.stash import Stash
from bot.rules.model.values import ChannelId, CharacterId, UserId, Value, replace
from bot.rules.model.viewer import Viewer

MAX_CHARACTERS = 250
MAX_SAVED_SHEETS = 100
MAX_PREGENS = 20

Offers: TypeAlias = Literal["always", "failing", "never"]


class Scope(Enum):
    """What undo, export and import do with a field."""

    CAMPAIGN = auto()  # Undo restores it. It travels in the table's file, and an import replaces it.
    SCENE = auto()  # Undo restores it. It is in no file, and an import or a new ruleset clears it.
    LOCAL = auto()  # Undo restores it. It is in no file, and an import leaves it.
    LASTING = auto()  # Undo and import leave it, and no file or snapshot holds it.


class Kept(NamedTuple):
    """The annotation of each field of `Table`.

    `forget` returns the field's value without one user's data. Any field that can hold such data needs it.
    """

    scope: Scope
    forget: Callable[[Any, UserId], object] | None = None


class Lapse(Value, frozen=True):
    """Something that happened on a player's move, and that the GM is told with their next private answer.

    `roll` is the id of a private or blind roll, or of a secret check that has reached its goal. Without one,
    it happened to the hidden NPC `character`: a `tick`, the end of an `effect`, or else the end of its Delay.
    """

    character: CharacterId
    effect: str | None = None
    tick: Tick | None = None
    roll: int = 0


def _offered_without(offered: dict[int, tuple[str, ...]], user: UserId) -> dict[int, tuple[str, ...]]:
    """Drop the ids of the buttons that name a user."""
    kept = {
        key: tuple(each for each in ids if str(user) not in each.split(":")) for key, ids in offered.items()
    }
    return {key: ids for key, ids in kept.items() if ids}


class Table(Value, frozen=True):
    """One channel's whole game, with its threads and linked channels.

    It is stored as JSON, so the names and defaults of its fields are part of the stored format. Each field
    after the first two must be annotated with `Kept`.
    """

    id: ChannelId
    guild: int

    house: Annotated[HouseRules, Kept(Scope.CAMPAIGN)] = field(default_factory=HouseRules)
    characters: Annotated[dict[CharacterId, Character], Kept(Scope.CAMPAIGN, forgetting.characters)] = {}
    # The character that each player plays unless they name another.
    active: Annotated[dict[UserId, CharacterId], Kept(Scope.CAMPAIGN, forgetting.key)] = {}
    # The GM's saved NPC sheets, by name.
    saved: Annotated[dict[str, Profile], Kept(Scope.CAMPAIGN)] = {}
    # Characters that the GM has brought, for players to take.
    pregens: Annotated[dict[str, Profile], Kept(Scope.CAMPAIGN)] = {}
    # Prepared encounters, by name.
    prepared: Annotated[dict[str, LineUp], Kept(Scope.CAMPAIGN)] = {}
    stash: Annotated[Stash, Kept(Scope.CAMPAIGN)] = field(default_factory=Stash)
    # How many sessions have been started.
    sessions: Annotated[int, Kept(Scope.LOCAL)] = 0
    session: Annotated[Session | None, Kept(Scope.LOCAL, forgetting.session)] = None
    stress: Annotated[bool, Kept(Scope.SCENE)] = False
    focus_spent: Annotated[dict[UserId, int], Kept(Scope.CAMPAIGN, forgetting.key)] = {}
    encounters: Annotated[dict[ChannelId, Encounter], Kept(Scope.SCENE, forgetting.encounters)] = {}
    # The checks that wait for rolls, or that can still be revealed or take Focus.
    checks: Annotated[dict[int, Check], Kept(Scope.SCENE, forgetting.checks)] = {}
    assists: Annotated[tuple[Assist, ...], Kept(Scope.SCENE, forgetting.played)] = ()
    # Private free rolls that can still be revealed.
    throws: Annotated[tuple[Throw, ...], Kept(Scope.LOCAL, forgetting.played)] = ()
    # The threads whose stress differs from `stress`.
    thread_stress: Annotated[dict[ChannelId, bool], Kept(Scope.SCENE)] = {}
    # What has happened out of the GM's sight, until they have been told.
    lapses: Annotated[tuple[Lapse, ...], Kept(Scope.SCENE)] = ()
    # The foes of the latest encounters that ended, by each encounter's id.
    leftovers: Annotated[dict[int, tuple[CharacterId, ...]], Kept(Scope.SCENE)] = {}
    # An id taken at the latest rest. A button that offers a rest works only if its id is higher.
    rested: Annotated[int, Kept(Scope.LOCAL)] = 0
    # The blows from Kill Switch scenes that wait for a GM, by their checks' ids, the oldest first.
    blows: Annotated[dict[int, Blow], Kept(Scope.SCENE, blows_without)] = {}
    # What each player has done in their open Kill Switch scene.
    deeds: Annotated[dict[UserId, Deed], Kept(Scope.SCENE, forgetting.key)] = {}
    # The latest deaths by the Kill Switch, the oldest first.
    memorials: Annotated[tuple[Memorial, ...], Kept(Scope.LOCAL, memorials_without)] = ()
    # The progress clocks by id, the oldest first. They travel in the story's part of the table's file.
    clocks: Annotated[dict[int, ProgressClock], Kept(Scope.LOCAL)] = {}
    # The last id given out.
    serial: Annotated[int, Kept(Scope.LASTING)] = 0
    gms: Annotated[tuple[UserId, ...], Kept(Scope.LASTING, forgetting.member)] = ()
    phrases: Annotated[dict[UserId, Phrase], Kept(Scope.LASTING, forgetting.phrases)] = {}
    away: Annotated[tuple[UserId, ...], Kept(Scope.LASTING, forgetting.member)] = ()
    # When each player's `d12` rolls pause for Focus, if not always.
    offers: Annotated[dict[UserId, Offers], Kept(Scope.LASTING, forgetting.key)] = {}
    # The character that each person is building, the one changed longest ago first.
    drafts: Annotated[dict[UserId, Draft], Kept(Scope.LASTING, forgetting.key)] = {}
    # Someone has asked the table to stop. Nothing records who.
    paused: Annotated[bool, Kept(Scope.LASTING)] = False
    # When play last went on after a pause. No wait counts from before then.
    resumed: Annotated[float, Kept(Scope.LASTING)] = 0
    # By a wait's id, when its reminder may be tried again, or None once it was sent.
    # A negative key marks a wait that was skipped for running out of time.
    nudges: Annotated[dict[int, float | None], Kept(Scope.LASTING)] = {}
    # An imported game, or imported sheets, that the GM has yet to confirm.
    staged: Annotated["Table | None", Kept(Scope.LASTING, forgetting.staged)] = None
    # When that import is dropped. None is for one whose time has not begun to run.
    staged_until: Annotated[float | None, Kept(Scope.LASTING)] = None
    # Its last GM erased their data. It still holds their secrets, so taking it over needs Manage Channels.
    orphaned: Annotated[bool, Kept(Scope.LASTING)] = False
    # The private threads in which it has lately been played.
    secluded: Annotated[tuple[ChannelId, ...], Kept(Scope.LASTING)] = ()
    # Its threads that were deleted last, so that an undo opens nothing in them again.
    deleted: Annotated[tuple[ChannelId, ...], Kept(Scope.LASTING)] = ()
    # The players and GMs whom the bot may DM (see `reachable`). None means all of them.
    willing: Annotated[tuple[UserId, ...] | None, Kept(Scope.LASTING, forgetting.willing)] = None
    # Its GM has dealt phrases, so each player who takes a character gets one.
    deals_phrases: Annotated[bool, Kept(Scope.LASTING)] = False
    # The characters whom an upgrade had to rename, until a GM has been told.
    renamed: Annotated[tuple[CharacterId, ...], Kept(Scope.LASTING)] = ()
    # The damaged parts that the store has replaced or set aside, until a GM has been told.
    repairs: Annotated[tuple[Repair, ...], Kept(Scope.LASTING, without_player)] = ()
    # When the bot was down during the present waits, as (from, until) in order. That time does not count.
    downtime: Annotated[tuple[tuple[float, float], ...], Kept(Scope.LASTING)] = ()
    # When a pause last pinged the GMs.
    pause_called: Annotated[float, Kept(Scope.LASTING)] = 0
    # The ids of the buttons on posted cards that still wait for an answer, by an id for each card.
    offered: Annotated[dict[int, tuple[str, ...]], Kept(Scope.LASTING, _offered_without)] = {}
    # None until a channel is first linked to it.
    links: Annotated[Links | None, Kept(Scope.LASTING)] = None
    # The open session's statistics for each linked channel. `session` has those of the table's own.
    tallied: Annotated[dict[ChannelId, Session], Kept(Scope.LOCAL, tallied_without)] = {}
    # The sheets that were not read whole and wait for their authors, by id, the oldest first.
    reviews: Annotated[dict[int, Review], Kept(Scope.LASTING, without_author)] = {}
    # The ready-made characters that were taken, and have not been played or changed since.
    unplayed: Annotated[tuple[CharacterId, ...], Kept(Scope.SCENE)] = ()
    # The players whom a GM has benched. Their characters are kept, and are out of the party.
    benched: Annotated[tuple[UserId, ...], Kept(Scope.LASTING, forgetting.member)] = ()
    # Whether its story has any portrait, so that a card can tell without loading the story.
    has_portraits: Annotated[bool, Kept(Scope.LASTING)] = False
    # A GM has been told that the house rule `voices` lacks a permission.
    told_of_voices: Annotated[bool, Kept(Scope.LASTING)] = False

    @property
    def channels(self) -> tuple[ChannelId, ...]:
        """The channels that play at the table, its own first. It is empty if all have been deleted."""
        if self.links is None:
            return (self.id,)
        own = self.links.continued_in if self.links.homeless else self.id
        others = (channel for channel in self.links.channels if channel != own)
        return (own, *others) if own else tuple(others)

    @property
    def home(self) -> ChannelId:
        """The game's main channel: its own, or once that is deleted the first one left."""
        return next(iter(self.channels), self.id)

    def sees(self, viewer: Viewer, channel: ChannelId) -> bool:
        """Tell whether a viewer may know what happens in a channel or thread."""
        return viewer.channel == channel or viewer.admitted(self.room(channel))

    def over(self, channel: ChannelId) -> ChannelId:
        """Return the linked channel that this is or is a thread of, or else the table's own id."""
        return (self.links and self.links.over(channel)) or self.id

    def room(self, channel: ChannelId) -> ChannelId | None:
        """Return the private thread or linked channel whose readers may see what happens in `channel`.

        None means the readers of the table's own channel.
        """
        if channel in self.secluded:
            return channel
        return None if self.links is None else self.links.over(channel)

    def reading(self, viewer: Viewer, readable: frozenset[ChannelId]) -> Viewer:
        """Return the viewer with access to the `readable` channels of a linked table.

        They also have access to the channel that they look from, and to deleted ones that were public.
        """
        if self.links is None:
            return viewer
        reads = readable if viewer.channel is None else readable | {self.over(viewer.channel)}
        reads = reads.union(self.links.public)
        return replace(viewer, reads=reads, home=self.id in reads)

    def hears(self, channel: ChannelId) -> bool:
        """Tell whether a Kill Switch can fire in a channel or thread."""
        if self.links is None:
            return True
        linked = self.links.over(channel)
        return self.links.channels.get(linked, False) if linked else not self.links.homeless

    def stressed(self, channel: ChannelId) -> bool:
        return self.thread_stress.get(channel, self.stress)

    def doomed(self, character: CharacterId | None) -> bool:
        """Tell whether a character's Kill Switch scene is open (K4)."""
        phrases = self.phrases.values()
        return bool(phrases) and any(p.said_in is not None and p.character == character for p in phrases)

    def standing(self, character: Character) -> Standing:
        """Tell what a character can do. The Kill Switch is above everything but death (H7)."""
        if character.dead:
            return Standing.DEAD
        down = character.down
        stunned = bool(character.effects) and character.having(Condition.STUN) is not None
        if not (down or stunned) or self.doomed(character.id):
            return Standing.ABLE
        if down and (character.dying is None or character.unconscious):
            return Standing.DOWN if character.dying is None else Standing.UNCONSCIOUS
        return Standing.STUNNED if stunned else Standing.FADING

    def able(self, character: Character) -> bool:
        return self.standing(character) in (Standing.ABLE, Standing.FADING)

    def up(self, character: Character) -> bool:
        """Tell whether a character is still in the fight: able to act, or only stunned."""
        standing = self.standing(character)
        return standing is Standing.ABLE or (standing is Standing.STUNNED and not character.down)

    def mortal(self, character: Character) -> bool:
        """Tell whether a character's tracks can go below 0, under the house rule `dying` (H5)."""
        return self.house.dying and not (character.npc or character.dead) and character.takes_turns

    def in_encounters(self) -> set[CharacterId]:
        """Return the characters who are in any of the table's encounters, begun or not."""
        return {key for encounter in self.encounters.values() for key in encounter.combatants}

    def players(self) -> list[UserId]:
        """List everyone who has a living character here."""
        living = (c.player for c in self.characters.values() if not c.dead)
        return list(dict.fromkeys(player for player in living if player is not None))

    def seated(self) -> set[UserId]:
        """Return the GMs and everyone who has a character here, living or dead. Anyone else is a visitor."""
        return {c.player for c in self.characters.values() if c.player is not None}.union(self.gms)

    def reachable(self) -> set[UserId]:
        """Return the players and GMs whom the bot may DM.

        Someone who was added by another person, as by an import or `/table gm`, must make a move first.
        """
        return self.seated() if self.willing is None else self.seated().intersection(self.willing)

    def focus_left(self, player: UserId) -> int:
        return max(0, self.house.focus_per_session - self.focus_spent.get(player, 0))

    def part(self, scope: Scope) -> dict[str, Any]:
        """Return the values of the fields in one scope, by name."""
        return {name: getattr(self, name) for name in SCOPES[scope]}


_HINTS = get_type_hints(Table, include_extras=True)
KEPT: dict[str, Kept] = {name: _HINTS[name].__metadata__[0] for name in Table.__struct_fields__[2:]}
SCOPES = {scope: tuple(name for name, kept in KEPT.items() if kept.scope is scope) for scope in Scope}
LASTING = SCOPES[Scope.LASTING]
BLANK = Table(0, 0)
