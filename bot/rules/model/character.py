"""A character: its sheet, its wounds and its effects."""

from enum import StrEnum
from typing import Literal, TypeAlias

from bot.rules.model.rolls import Roller
from bot.rules.model.sheet import TRACKS, Kind, Profile, Sheet, Track
from bot.rules.model.values import ChannelId, CharacterId, UserId, Value

Side: TypeAlias = Literal["players", "npcs"]

TURNLESS: frozenset[Kind] = frozenset({"vehicle", "object"})

Slot: TypeAlias = tuple[int, ...]
"""A place in the initiative order. Lower acts first; the empty slot is the top of the round."""


class Condition(StrEnum):
    """How hurt a character looks."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly hurt"
    DOWN = "down"
    DEAD = "dead"


class Clock(Value, frozen=True):
    """Where an effect counts down: it last ticked at this slot of this round of this encounter."""

    channel: ChannelId
    round: int
    slot: Slot


class Effect(Value, frozen=True):
    """Something named that lasts on a character."""

    name: str
    rounds: int | None = None  # None is until removed.
    shifts: dict[str, int] = {}  # What it adds to PD, MD, SD or `checks`.
    clock: Clock | None = None
    own: bool = False  # The bearer's player put it there, and so may take it off.


class Character(Value, frozen=True):
    """A player's character, or an NPC when it has no `player`."""

    id: CharacterId
    name: str
    sheet: Sheet
    player: UserId | None = None
    kind: Kind = "person"
    wounds: dict[Track, int] = {}  # What each track has lost. Below 0 is a gain beyond the maximum.
    dead: bool = False
    hidden: bool = False
    effects: tuple[Effect, ...] = ()
    aboard: CharacterId | None = None
    boarded: int = 0  # Rises with the order of boarding.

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
        return self.kind not in TURNLESS

    @property
    def down(self) -> bool:
        """Tell whether a track that it has stands at 0 or less (C4)."""
        return any(0 < self.sheet.derived(track) <= lost for track, lost in self.wounds.items())

    @property
    def condition(self) -> Condition:
        """Tell how hurt it looks. Badly hurt is half of a track or more lost."""
        if self.dead or self.down:
            return Condition.DEAD if self.dead else Condition.DOWN
        if any(0 < self.maximum(track) <= 2 * lost for track, lost in self.wounds.items()):
            return Condition.BADLY_HURT
        hurt = any(self.track(track) < self.maximum(track) for track in self.wounds)
        return Condition.HURT if hurt else Condition.UNHURT

    @property
    def roller(self) -> Roller:
        """Name it as a roller."""
        return Roller(self.name, self.id, self.player)

    @property
    def profile(self) -> Profile:
        """Describe it as a sheet would, with the present value of each wounded track."""
        current: dict[str, int] = {
            track: self.track(track) for track in TRACKS if self.track(track) != self.maximum(track)
        }
        return Profile(self.sheet, self.name, self.kind, current)

    def maximum(self, track: Track) -> int:
        """Give a track's maximum, which is 0 for a track that it lacks."""
        return max(0, self.sheet.derived(track))

    def track(self, name: Track) -> int:
        """Give the present Body, Mind or Soul. Wounds outlast an edit that shrinks the track below them."""
        most = self.maximum(name)
        return max(0, most - self.wounds.get(name, 0)) if most else 0

    def shift(self, what: str) -> list[tuple[str, int]]:
        """List the effects that move a defence or `checks`, with their amounts."""
        return [(effect.name, effect.shifts[what]) for effect in self.effects if what in effect.shifts]
