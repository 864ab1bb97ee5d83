"""A character: its sheet, its wounds and its effects."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import starmap
from typing import Literal, TypeAlias

from bot.rules.model.abilities import Amount
from bot.rules.model.harm import STAYING_POWER, Condition, Dying, Recent, SetAside, Until
from bot.rules.model.names import fold, unnumbered
from bot.rules.model.rolls import Roller
from bot.rules.model.sheet import Kind, Profile, Sheet
from bot.rules.model.stats import TRACKS, Track
from bot.rules.model.traits import Modifier, Source
from bot.rules.model.values import ChannelId, CharacterId, UserId, Value, replace

Side: TypeAlias = Literal["players", "npcs"]

TURNLESS: frozenset[Kind] = frozenset({"vehicle", "object"})

Slot: TypeAlias = tuple[int, ...]
"""A place in the initiative order. Lower acts first; the empty slot is the top of the round."""


class Health(StrEnum):
    """How hurt a character looks, in the one word that every card and refusal has for it."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly hurt"
    DOWN = "down"
    WRECKED = "wrecked"
    FADING = "barely awake"
    STABLE = "stable"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    AT_DEATHS_DOOR = "at death's door"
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
    modifiers: tuple[Modifier, ...] = ()  # Whatever else it changes.
    damage: Amount | None = None  # To Body, at the start of each of its bearer's turns.
    until: Until | None = None
    condition: Condition | None = None  # Without this, an effect that is named like one is only a label.
    rank: int = 1  # Of a condition. For Bleeding it counts how often it was given.
    ending: bool = False  # It lasts until the end of a turn, and that turn has begun.

    @property
    def source(self) -> Source:
        """All of its modifiers, under its name."""
        return Source(self.name, (*starmap(Modifier, self.shifts.items()), *self.modifiers))


def strongest(namesakes: Iterable[Effect]) -> tuple[Modifier, ...]:
    """Combine effects of one name: the strongest modifier to each number counts.

    A bonus never takes the place of a penalty, or the other way round. There the GM's effect wins, or else
    the earlier one.
    """
    amounts: dict[tuple[str, str | None], int] = {}
    for effect in sorted(namesakes, key=lambda effect: effect.own):
        sums: Counter[tuple[str, str | None]] = Counter()
        for modifier in effect.source.modifiers:
            sums[modifier.what, modifier.on] += modifier.amount
        for changed, amount in sums.items():
            so_far = amounts.get(changed, 0)
            if so_far * amount >= 0 and abs(amount) > abs(so_far):
                amounts[changed] = amount
    return tuple(Modifier(what, amount, on) for (what, on), amount in amounts.items())


class Character(Value, frozen=True, dict=True, gc=True):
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
    dying: Dying | None = None  # Only with this does a track go below 0.
    recent: Recent | None = None
    group: int | None = None  # NPCs with the same number share a turn.
    ally: bool = False  # It is an NPC on the players' side.
    companion: bool = False  # It is a player's second character, and never their active one.
    group_name: str | None = None  # What its group is called, kept from before it was renamed.
    last_weapon: str | None = None  # The weapon that it last drew, reloaded or attacked with.
    # The private threads and channels outside which this NPC is unknown. With none, the whole table knows it.
    known_in: tuple[ChannelId, ...] = ()
    set_aside: dict[Track, SetAside] = {}  # Wounds that wait for a lowered maximum to rise again.
    sessions: int | None = 0  # The finished sessions that it was played in. None is unknown.

    @property
    def npc(self) -> bool:
        """Whether it has no player, so that the GM plays it."""
        return self.player is None

    @property
    def family(self) -> str:
        """Give the name that it shares with its group, or with the other NPCs who are numbered like it."""
        if self.group is not None and self.group_name:
            return self.group_name
        return unnumbered(self.name)

    @property
    def side(self) -> Side:
        return "npcs" if self.npc and not self.ally else "players"

    @property
    def takes_turns(self) -> bool:
        return self.kind not in TURNLESS

    @property
    def down(self) -> bool:
        """Tell whether a track that it has stands at 0 or less (C4)."""
        return any(0 < self.derived(track) <= lost for track, lost in self.wounds.items())

    @property
    def down_word(self) -> Health:
        """Give the word for it when it is down, which for a vehicle is wrecked."""
        return Health.WRECKED if self.kind == "vehicle" else Health.DOWN

    @property
    def at_deaths_door(self) -> bool:
        """Whether a track is as low as it can go, so that its player decides whether it dies (H5)."""
        return self.dying is not None and any(self.track(t) <= self.death_at(t) for t in self.wounds)

    @property
    def unconscious(self) -> bool:
        return self.dying is not None and (self.dying.unconscious or self.at_deaths_door)

    @property
    def failing(self) -> tuple[Track, ...]:
        """List the tracks that are below 0 and not stable."""
        if self.dying is None or self.at_deaths_door:
            return ()
        return tuple(track for track in TRACKS if self.track(track) < 0 and track not in self.dying.stable)

    @property
    def health(self) -> Health:
        """Tell how hurt it looks. Badly hurt is half of a track or more lost."""
        if self.dead:
            return Health.DEAD
        if self.failing:
            return Health.DYING
        if self.at_deaths_door:
            return Health.AT_DEATHS_DOOR
        if self.unconscious:
            return Health.UNCONSCIOUS
        if self.dying:
            return Health.STABLE if self.dying.stable else Health.FADING
        if self.down:
            return self.down_word
        if any(0 < self.maximum(track) <= 2 * lost for track, lost in self.wounds.items()):
            return Health.BADLY_HURT
        hurt = any(self.track(track) < self.maximum(track) for track in self.wounds)
        return Health.HURT if hurt else Health.UNHURT

    @property
    def roller(self) -> Roller:
        return Roller(self.name, self.id, self.player)

    @property
    def profile(self) -> Profile:
        """Describe it as a sheet would, with the present value of each wounded track."""
        bare = replace(self, effects=())
        current: dict[str, int] = {
            track: bare.track(track) for track in TRACKS if bare.track(track) != bare.maximum(track)
        }
        return Profile(self.sheet, self.name, self.kind, current)

    def having(self, condition: Condition) -> Effect | None:
        """Return the effect by which it has a condition, if any. Of several, the highest rank counts."""
        found = None
        for effect in self.effects:
            if effect.condition is condition and (found is None or effect.rank > found.rank):
                found = effect
        return found

    def sources(self, using: Collection[str] = ()) -> Sequence[Source]:
        """List the traits and effects that modify a roll. A trait with a `when` counts only if in `using`."""
        traits = self.sheet.sources(using)
        return [*traits, *self._effect_sources] if self.effects else traits

    @cached_property
    def _effect_sources(self) -> list[Source]:
        by_name: dict[str, list[Effect]] = {}
        for effect in self.effects:
            by_name.setdefault(fold(effect.name), []).append(effect)
        return [
            same[0].source if len(same) == 1 else Source(same[0].name, strongest(same))
            for same in by_name.values()
        ]

    def numbers(self, using: Collection[str] = ()) -> Sheet:
        """Return its sheet with the modifiers of its traits and effects added into the numbers."""
        if not (self.effects or self.sheet.other_traits):
            return self.sheet
        return self.sheet.modified(self.sources(using)) if using else self._numbers

    @cached_property
    def _numbers(self) -> Sheet:
        return self.sheet.modified(self.sources())

    def derived(self, name: str) -> int:
        """Give the Initiative Score, a defence or a track's maximum, with its traits and effects."""
        return (self._numbers if self.effects else self.sheet).derived(name)

    def helpless(self) -> str | None:
        """Say why its stats add nothing to its defences, if they do not (H3, H5)."""
        if self.unconscious:
            return Health.UNCONSCIOUS
        return "stunned" if self.having(Condition.STUN) else None

    def death_at(self, track: Track) -> int:
        """Give the lowest that a track can go under the house rule `dying`."""
        return -max(1, self.numbers().stat(STAYING_POWER[track]))

    def maximum(self, track: Track) -> int:
        """Give a track's maximum, which is 0 for a track that it lacks."""
        return max(0, self.derived(track))

    def track(self, name: Track) -> int:
        """Give the present Body, Mind or Soul. Wounds outlast an edit that shrinks the track below them."""
        most = self.maximum(name)
        if not most:
            return 0
        floor = self.death_at(name) if self.dying else 0
        return max(floor, most - self.wounds.get(name, 0))
