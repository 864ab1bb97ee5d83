"""The stored shape of a table: all of one channel's game, as one frozen value."""

from typing import Literal, TypeAlias

from msgspec import field

from bot.rules.base import ChannelId, CharacterId, UserId, Value
from bot.rules.rolls import Assist, Check, Roller, Throw
from bot.rules.sheet import TRACKS, Kind, Profile, Sheet

MAX_CHARACTERS = 250
MAX_SAVED_SHEETS = 100
MAX_COMBATANTS = 150

Side: TypeAlias = Literal["players", "npcs"]
Slot: TypeAlias = tuple[int, ...]
"""A place in the initiative order. Lower acts first; the empty slot is the top of the round."""


class HouseRules(Value, frozen=True):
    """The settings of one table."""

    ruleset: str = "d100"
    combat_base: int = 50
    stress_limit: int = 10
    focus_per_session: int = 1
    initiative_cap: int | None = None
    stances_until: Literal["round_end", "next_turn"] = "round_end"
    nudge_hours: int | None = None


HOUSE_RULE_LIMITS = {
    "combat_base": (0, 200),
    "stress_limit": (0, 100),
    "focus_per_session": (0, 20),
    "initiative_cap": (1, 999),
    "nudge_hours": (1, 720),
}


class Clock(Value, frozen=True):
    """Where an effect counts down: it last ticked at this slot of this round of this encounter."""

    channel: ChannelId
    round: int
    slot: Slot


class Effect(Value, frozen=True):
    """A named condition. `shifts` moves PD, MD, SD or `checks`; no `rounds` means until removed.

    `own` says that the bearer's player put it there, and so may take it off.
    """

    name: str
    rounds: int | None = None
    shifts: dict[str, int] = {}
    clock: Clock | None = None
    own: bool = False


class Character(Value, frozen=True):
    """A player's character, or an NPC when it has no `player`. `wounds` is what each track has lost."""

    id: CharacterId
    name: str
    sheet: Sheet
    player: UserId | None = None
    kind: Kind = "person"
    wounds: dict[str, int] = {}
    dead: bool = False
    hidden: bool = False
    effects: tuple[Effect, ...] = ()
    aboard: CharacterId | None = None
    boarded: int = 0

    @property
    def npc(self) -> bool:
        """Tell whether the GM plays it."""
        return self.player is None

    @property
    def side(self) -> Side:
        """Tell which side of an encounter it is on."""
        return "npcs" if self.npc else "players"

    @property
    def takes_turns(self) -> bool:
        """Tell whether it has a place in the order, as vehicles and objects do not."""
        return self.kind not in ("vehicle", "object")

    @property
    def down(self) -> bool:
        """Tell whether a track that it has stands at 0 or less (C4)."""
        return any(0 < self.sheet.derived(track) <= lost for track, lost in self.wounds.items())

    @property
    def roller(self) -> Roller:
        """Name it as a roller."""
        return Roller(self.name, self.id, self.player)

    @property
    def profile(self) -> Profile:
        """Describe it as a sheet would, with the present value of each wounded track."""
        current = {track: self.track(track) for track in TRACKS if self.track(track) != self.maximum(track)}
        return Profile(self.sheet, self.name, self.kind, current)

    def maximum(self, track: str) -> int:
        """Give a track's maximum, which is 0 for a track that it lacks."""
        return max(0, self.sheet.derived(track))

    def track(self, name: str) -> int:
        """Give the present Body, Mind or Soul. Wounds outlast an edit that shrinks the track below them."""
        most = self.maximum(name)
        return max(0, most - self.wounds.get(name, 0)) if most else 0

    def shift(self, what: str) -> list[tuple[str, int]]:
        """List the effects that move a defence or `checks`, with their amounts."""
        return [(effect.name, effect.shifts[what]) for effect in self.effects if what in effect.shifts]


class Combatant(Value, frozen=True):
    """A character's place in an encounter, and what it has done there.

    `acted` says that its turn of this round has come, and `missed` that it came without their taking it.
    `new` lasts until their first turn. `fired` is a Delay whose condition was met.
    """

    character: CharacterId
    initiative: int
    slot: Slot
    next_initiative: int | None = None
    position: int = 0
    acted: bool = False
    primary: str | None = None
    secondary: tuple[str, ...] = ()
    delay: str | None = None
    fired: bool = False
    defending: CharacterId | None = None
    dodging: str | None = None
    cover: int | None = None
    exposed: bool = False
    missed: bool = False
    new: bool = False


class Turn(Value, frozen=True):
    """One turn. `ping` is false when the GM also had the turn before."""

    id: int
    character: CharacterId
    since: float
    ping: bool = True


class Encounter(Value, frozen=True):
    """An encounter in a channel or thread. Round 0 is joining; later, no `turn` means nobody can act.

    `slot` is how far the round has come. `busy` says that a Primary Action was seen this round, and
    `quiet` that none was in the last. `gone` had their turn this round and left: rejoining gives none.
    `played` is the last round in which anything happened, and `recapped` what it was as this session began.
    """

    id: int
    channel: ChannelId
    gm: UserId
    social: bool = False
    round: int = 0
    slot: Slot = ()
    turn: Turn | None = None
    combatants: dict[CharacterId, Combatant] = {}
    surprise_rolled: bool = False
    surprised: Side | None = None
    winners: tuple[CharacterId, ...] = ()
    gone: tuple[CharacterId, ...] = ()
    busy: bool = False
    quiet: bool = False
    played: int = 0
    recapped: int = 0


class Phrase(Value, frozen=True):
    """A player's Kill Switch. `said_in` is the channel of its scene, while that is open."""

    id: int
    text: str
    character: CharacterId | None = None
    shared_with: tuple[UserId, ...] = ()
    said_in: ChannelId | None = None

    def __repr__(self) -> str:
        return f"Phrase(id={self.id})"


class Highlight(Value, frozen=True):
    """A roll worth remembering. `luck` is how far its dice fell from their average, from -1 to 1."""

    luck: float
    text: str


class Tally(Value, frozen=True):
    """One player's session, for the recap: dice thrown, their sum, and the sum to be expected."""

    dice: int = 0
    rolled: int = 0
    expected: float = 0
    best: Highlight | None = None
    worst: Highlight | None = None
    focus_own: int = 0
    focus_lent: int = 0
    mind: int = 0
    last_words: tuple[str, ...] = ()


class Session(Value, frozen=True):
    """An open game session. `encounters` holds the length in rounds of each one that ended."""

    number: int
    encounters: tuple[int, ...] = ()
    tallies: dict[UserId, Tally] = {}
    fallen: tuple[Roller, ...] = ()
    secret_rolls: int = 0


class Lapse(Value, frozen=True):
    """A hidden NPC's effect, or with no `effect` its Delay, that ran out on a player's move."""

    character: CharacterId
    effect: str | None = None


class Table(Value, frozen=True):
    """A channel's game."""

    id: ChannelId
    guild: int

    house: HouseRules = field(default_factory=HouseRules)
    characters: dict[CharacterId, Character] = {}
    active: dict[UserId, CharacterId] = {}
    saved: dict[str, Profile] = {}
    sessions: int = 0
    session: Session | None = None
    stress: bool = False
    focus_spent: dict[UserId, int] = {}
    encounters: dict[ChannelId, Encounter] = {}
    checks: dict[int, Check] = {}
    assists: tuple[Assist, ...] = ()
    throws: tuple[Throw, ...] = ()
    thread_stress: dict[ChannelId, bool] = {}
    lapses: tuple[Lapse, ...] = ()

    # Undo leaves the rest alone. `nudges` maps a wait's id to when its reminder may be tried again,
    # or to None once it was sent. `orphaned` says that its last GM erased themselves.
    # `staged` is an imported game that waits for the GM's yes.
    serial: int = 0
    gms: tuple[UserId, ...] = ()
    phrases: dict[UserId, Phrase] = {}
    away: tuple[UserId, ...] = ()
    nudges: dict[int, float | None] = {}
    staged: "Table | None" = None
    orphaned: bool = False

    def stressed(self, channel: ChannelId) -> bool:
        """Tell whether the scene in a channel or thread is under stress (D5)."""
        return self.thread_stress.get(channel, self.stress)

    def doomed(self, character: CharacterId | None) -> bool:
        """Tell whether a character's Kill Switch scene is open (K4)."""
        return any(p.said_in is not None and p.character == character for p in self.phrases.values())

    def able(self, character: Character) -> bool:
        """Tell whether a character can act."""
        return not character.dead and (not character.down or self.doomed(character.id))

    def players(self) -> list[UserId]:
        """List everyone who has a living character here."""
        living = (c.player for c in self.characters.values() if not c.dead)
        return list(dict.fromkeys(player for player in living if player is not None))

    def focus_left(self, player: UserId) -> int:
        """Count the Focus that a player still has this session (D7)."""
        return max(0, self.house.focus_per_session - self.focus_spent.get(player, 0))


LASTING = ("serial", "gms", "phrases", "away", "nudges", "staged", "orphaned")
"""The fields of a table that undo leaves alone."""


class Viewer(Value, frozen=True):
    """Whom something is shown to. The default is the whole channel."""

    user: UserId | None = None
    gm: bool = False


PUBLIC = Viewer()
