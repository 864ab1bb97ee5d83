"""A table: all of one channel's game, as one frozen value, and how each of its fields is treated."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_type_hints

from msgspec import field

from bot.rules.model import forgetting
from bot.rules.model.character import Character
from bot.rules.model.checks import Check
from bot.rules.model.draft import Draft
from bot.rules.model.encounter import Encounter
from bot.rules.model.harm import Condition, Standing, Tick
from bot.rules.model.house import HouseRules
from bot.rules.model.lineups import LineUp
from bot.rules.model.links import Links, tallied_without
from bot.rules.model.phrase import Phrase
from bot.rules.model.repairs import Repair, without_player
from bot.rules.model.rolls import Assist, Throw
from bot.rules.model.session import Session
from bot.rules.model.sheet import Profile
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
    LASTING = auto()  # Undo and import leave it, and no file or undo image holds it.


class Kept(NamedTuple):
    """How a field is treated. `forget` gives its value without a user, if it can hold anything of theirs."""

    scope: Scope
    forget: Callable[[Any, UserId], object] | None = None


class Lapse(Value, frozen=True):
    """What befell a hidden NPC on a player's move: a `tick`, an effect that ran out, or else its Delay."""

    character: CharacterId
    effect: str | None = None
    tick: Tick | None = None
    roll: int = 0  # With this, it is instead a player's private or blind roll.


def _offered_without(offered: dict[int, tuple[str, ...]], user: UserId) -> dict[int, tuple[str, ...]]:
    """Stop watching the buttons that are for one user."""
    kept = {
        key: tuple(each for each in ids if str(user) not in each.split(":")) for key, ids in offered.items()
    }
    return {key: ids for key, ids in kept.items() if ids}


class Table(Value, frozen=True):
    """A channel's game. Each field after the first two must say how it is `Kept`."""

    id: ChannelId
    guild: int

    house: Annotated[HouseRules, Kept(Scope.CAMPAIGN)] = field(default_factory=HouseRules)
    characters: Annotated[dict[CharacterId, Character], Kept(Scope.CAMPAIGN, forgetting.characters)] = {}
    active: Annotated[dict[UserId, CharacterId], Kept(Scope.CAMPAIGN, forgetting.key)] = {}
    saved: Annotated[dict[str, Profile], Kept(Scope.CAMPAIGN)] = {}
    # Characters that the GM has brought, for players to take.
    pregens: Annotated[dict[str, Profile], Kept(Scope.CAMPAIGN)] = {}
    prepared: Annotated[dict[str, LineUp], Kept(Scope.CAMPAIGN)] = {}
    sessions: Annotated[int, Kept(Scope.LOCAL)] = 0
    session: Annotated[Session | None, Kept(Scope.LOCAL, forgetting.session)] = None
    stress: Annotated[bool, Kept(Scope.SCENE)] = False
    focus_spent: Annotated[dict[UserId, int], Kept(Scope.CAMPAIGN, forgetting.key)] = {}
    encounters: Annotated[dict[ChannelId, Encounter], Kept(Scope.SCENE, forgetting.encounters)] = {}
    checks: Annotated[dict[int, Check], Kept(Scope.SCENE, forgetting.checks)] = {}
    assists: Annotated[tuple[Assist, ...], Kept(Scope.SCENE, forgetting.played)] = ()
    # Private free rolls that can still be revealed.
    throws: Annotated[tuple[Throw, ...], Kept(Scope.LOCAL, forgetting.played)] = ()
    # The threads whose stress differs from `stress`.
    thread_stress: Annotated[dict[ChannelId, bool], Kept(Scope.SCENE)] = {}
    # What the GM has not yet been told.
    lapses: Annotated[tuple[Lapse, ...], Kept(Scope.SCENE)] = ()
    # The foes of the latest encounters that ended, by each encounter's id.
    leftovers: Annotated[dict[int, tuple[CharacterId, ...]], Kept(Scope.SCENE)] = {}
    # An id from the latest rest. A button that offered one before then is spent.
    rested: Annotated[int, Kept(Scope.LOCAL)] = 0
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
    # When each wait's reminder may be tried again, or None once it was sent.
    nudges: Annotated[dict[int, float | None], Kept(Scope.LASTING)] = {}
    # An imported game that waits for the GM's yes.
    staged: Annotated["Table | None", Kept(Scope.LASTING, forgetting.staged)] = None
    # When that import is dropped. None is for one whose time has not begun to run.
    staged_until: Annotated[float | None, Kept(Scope.LASTING)] = None
    # Its last GM erased themselves, and left its secrets behind.
    orphaned: Annotated[bool, Kept(Scope.LASTING)] = False
    # The private threads in which it has lately been played.
    secluded: Annotated[tuple[ChannelId, ...], Kept(Scope.LASTING)] = ()
    # Its threads that were deleted last, so that an undo opens nothing in them again.
    deleted: Annotated[tuple[ChannelId, ...], Kept(Scope.LASTING)] = ()
    # Who has made a move from their seat. None while nobody has been seated by someone else.
    willing: Annotated[tuple[UserId, ...] | None, Kept(Scope.LASTING, forgetting.willing)] = None
    # Its GM has dealt phrases, so each player who takes a character gets one.
    deals_phrases: Annotated[bool, Kept(Scope.LASTING)] = False
    # The characters whom an upgrade had to rename, until a GM has been told.
    renamed: Annotated[tuple[CharacterId, ...], Kept(Scope.LASTING)] = ()
    # The damaged parts that the store has replaced or set aside, until a GM has been told.
    repairs: Annotated[tuple[Repair, ...], Kept(Scope.LASTING, without_player)] = ()
    # When the bot was down during the present waits, as (from, until) in order. That time does not count.
    downtime: Annotated[tuple[tuple[float, float], ...], Kept(Scope.LASTING)] = ()
    # When a pause last called the GMs.
    pause_called: Annotated[float, Kept(Scope.LASTING)] = 0
    # The ids of the buttons on posted cards that still wait for an answer, by an id for each card.
    offered: Annotated[dict[int, tuple[str, ...]], Kept(Scope.LASTING, _offered_without)] = {}
    # None until a channel is first linked to it.
    links: Annotated[Links | None, Kept(Scope.LASTING)] = None
    # What the open session remembers of each linked channel. `session` has the table's own.
    tallied: Annotated[dict[ChannelId, Session], Kept(Scope.LOCAL, tallied_without)] = {}

    @property
    def channels(self) -> tuple[ChannelId, ...]:
        """List the channels that play at the table, its own first. A stranded game has none."""
        if self.links is None:
            return (self.id,)
        own = self.links.continued_in if self.links.homeless else self.id
        others = (channel for channel in self.links.channels if channel != own)
        return (own, *others) if own else tuple(others)

    @property
    def home(self) -> ChannelId:
        """Give the channel where the game is found: its own, or once that is deleted the first one left."""
        return next(iter(self.channels), self.id)

    def sees(self, viewer: Viewer, channel: ChannelId) -> bool:
        """Tell whether a viewer may know what goes on in a channel: in a private thread, only from inside."""
        return viewer.channel == channel or viewer.admitted(self.room(channel))

    def over(self, channel: ChannelId) -> ChannelId:
        """Give the channel that this is or is a thread of: a linked one, or else the table's own."""
        return (self.links and self.links.over(channel)) or self.id

    def room(self, channel: ChannelId) -> ChannelId | None:
        """Give the private thread or linked channel whose readers see play here. None is the table's own."""
        if channel in self.secluded:
            return channel
        return None if self.links is None else self.links.over(channel)

    def reading(self, viewer: Viewer, readable: frozenset[ChannelId]) -> Viewer:
        """Give a viewer who can read these of the table's channels, and the one that they look from."""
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
        """Tell whether the scene in a channel or thread is under stress (D5)."""
        return self.thread_stress.get(channel, self.stress)

    def doomed(self, character: CharacterId | None) -> bool:
        """Tell whether a character's Kill Switch scene is open (K4)."""
        phrases = self.phrases.values()
        return bool(phrases) and any(p.said_in is not None and p.character == character for p in phrases)

    def standing(self, character: Character) -> Standing:
        """Tell what a character can do. The Kill Switch is above everything but death (H7)."""
        if character.dead:
            return Standing.DEAD
        down, stunned = character.down, bool(character.effects) and character.having(Condition.STUN)
        if not (down or stunned) or self.doomed(character.id):
            return Standing.ABLE
        if down and (character.dying is None or character.unconscious):
            return Standing.DOWN if character.dying is None else Standing.UNCONSCIOUS
        return Standing.STUNNED if stunned else Standing.FADING

    def able(self, character: Character) -> bool:
        """Tell whether a character can act."""
        return self.standing(character) in (Standing.ABLE, Standing.FADING)

    def up(self, character: Character) -> bool:
        """Tell whether a character is still in the fight, if only stunned."""
        standing = self.standing(character)
        return standing is Standing.ABLE or (standing is Standing.STUNNED and not character.down)

    def mortal(self, character: Character) -> bool:
        """Tell whether a character goes below 0 (H5)."""
        return self.house.dying and not (character.npc or character.dead) and character.takes_turns

    def players(self) -> list[UserId]:
        """List everyone who has a living character here."""
        living = (c.player for c in self.characters.values() if not c.dead)
        return list(dict.fromkeys(player for player in living if player is not None))

    def seated(self) -> set[UserId]:
        """Give the GMs, and everyone who has a character here, living or dead."""
        return {c.player for c in self.characters.values() if c.player is not None}.union(self.gms)

    def reachable(self) -> set[UserId]:
        """Give whom the bot may DM: the seated, unless an import or `/table gm` is all that seats them."""
        return self.seated() if self.willing is None else self.seated().intersection(self.willing)

    def focus_left(self, player: UserId) -> int:
        """Count the Focus that a player still has this session (D7)."""
        return max(0, self.house.focus_per_session - self.focus_spent.get(player, 0))

    def part(self, scope: Scope) -> dict[str, Any]:
        """Give the fields of one scope, by name."""
        return {name: getattr(self, name) for name in SCOPES[scope]}


_HINTS = get_type_hints(Table, include_extras=True)
KEPT: dict[str, Kept] = {name: _HINTS[name].__metadata__[0] for name in Table.__struct_fields__[2:]}
SCOPES = {scope: tuple(name for name, kept in KEPT.items() if kept.scope is scope) for scope in Scope}
LASTING = SCOPES[Scope.LASTING]
BLANK = Table(0, 0)
