"""A character sheet: stats, skills, gear, traits, abilities and what is derived from them."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Sequence
from functools import cached_property
from typing import Literal, TypeAlias, TypeVar, get_args

from bot.rules.model.abilities import Ability
from bot.rules.model.names import command, find, fold
from bot.rules.model.stats import DERIVED, SKILLS, STATS, TRACKS
from bot.rules.model.traits import STRESS, Modifier, Source, Trait, TraitKind
from bot.rules.model.values import RuleError, Value, replace

Kind: TypeAlias = Literal["person", "animal", "machine", "vehicle", "object", "spirit"]

_LISTED = {fold(name): name for name in (*STATS, *SKILLS)}


def kind_named(text: str) -> Kind | None:
    kinds: tuple[Kind, ...] = get_args(Kind)
    return next((kind for kind in kinds if kind == text), None)


class Skill(Value, frozen=True):
    """A rank. `stat` is the sheet's own choice of stat; `parent` makes it a specialisation."""

    rank: int
    stat: str | None = None
    parent: str | None = None


class Tweak(Value, frozen=True):
    """A derived number that the sheet adjusts (`PD +2`) or, when `fixed`, sets (`PD 9`)."""

    amount: int
    fixed: bool = False


class Weapon(Value, frozen=True):
    """A weapon. `d100` reads its damage; `d12` reads its gear dice and range modifiers.

    A range modifier of None means that it cannot be used at that range, in either ruleset.
    """

    name: str
    skill: str
    damage_dice: int = 1
    damage_bonus: int = 0
    gear: int = 0
    ranges: tuple[int | None, int | None, int | None] = (0, 0, 0)
    hit: int = 0  # Added to a `d100` attack.
    ammo: int | None = None  # The shots that it holds when full.
    fired: int = 0  # The shots that are gone since it was loaded.
    count: int | None = None  # Each attack uses one up. A weapon has this or `ammo`, and never both.
    stowed: bool = False
    area: bool = False  # It may attack several targets at once.
    critical: str | None = None  # What it gives on a Critical Success.
    text: str = ""
    general: str | None = None  # The listed skill of its specialisation, for a bearer who lacks that.
    supply: str | None = None  # The item or counter of which reloading spends one. Only with `ammo`.

    @property
    def empty(self) -> bool:
        """Tell whether it must be reloaded before it attacks."""
        return self.ammo is not None and self.fired >= self.ammo

    @property
    def at_hand(self) -> bool:
        """Tell whether it is neither stowed nor used up."""
        return not self.stowed and self.count != 0


class Talent(Value, frozen=True):
    """A talent that only lowers the stress limit, by `relief`, for one skill or for all checks (D6)."""

    name: str
    relief: int
    skill: str | None = None

    @property
    def trait(self) -> Trait:
        return Trait(self.name, TraitKind.TALENT, (Modifier(STRESS, -self.relief, self.skill),))

    @classmethod
    def of(cls, trait: Trait) -> "Talent | None":
        """Return the trait as a `Talent` if lowering the stress limit is all that it does, or else None."""
        if len(trait.modifiers) != 1 or trait.modifiers[0].amount > 0:
            return None
        talent = cls(trait.name, -trait.modifiers[0].amount, trait.modifiers[0].on)
        return talent if talent.trait == trait else None


class Sheet(Value, frozen=True, dict=True, gc=True):
    """A character, without its wounds and effects.

    Read traits with `all_traits` and change them with `with_traits`. They are stored in two fields, so that
    a sheet from the first release stays as it was.
    """

    stats: dict[str, int] = {}  # The nine by their three letters, and any of the sheet's own by name.
    skills: dict[str, Skill] = {}
    tweaks: dict[str, Tweak] = {}
    legendary: int = 0
    weapons: tuple[Weapon, ...] = ()
    talents: tuple[Talent, ...] = ()
    other_traits: tuple[Trait, ...] = ()
    abilities: tuple[Ability, ...] = ()
    rolls: dict[str, str] = {}  # Dice notation, by the name that `/roll` takes.
    notes: tuple[str, ...] = ()

    @property
    def all_traits(self) -> tuple[Trait, ...]:
        return (*(talent.trait for talent in self.talents), *self.other_traits)

    def with_traits(self, traits: Iterable[Trait]) -> "Sheet":
        sorted_out = [Talent.of(trait) or trait for trait in traits]
        return replace(
            self,
            talents=tuple(each for each in sorted_out if isinstance(each, Talent)),
            other_traits=tuple(each for each in sorted_out if isinstance(each, Trait)),
        )

    def sources(self, using: Collection[str] = ()) -> Sequence[Source]:
        """List the traits that modify a roll. One with a `when` counts only if it is in `using` (T3, T4)."""
        if not (self.talents or self.other_traits):
            return ()
        return self._counting(using) if using else self._always

    def _counting(self, using: Container[str]) -> list[Source]:
        return [
            Source(trait.label, self._fitted(trait.modifiers), trait.kind is TraitKind.ITEM)
            for trait in self.all_traits
            if trait.in_force and (trait.when is None or trait.name in using)
        ]

    def _fitted(self, modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
        """Point an item's modifiers at this bearer's skills (T4).

        A modifier to a specialisation that the bearer lacks goes to its general skill. If several do, only
        the strongest counts, as they would never have applied to one roll.
        """
        if not any(modifier.general for modifier in modifiers):
            return modifiers
        exact: list[Modifier] = []
        widened: dict[tuple[str, str | None], Modifier] = {}
        for modifier in sorted(modifiers, key=lambda each: abs(each.amount)):
            skill = self._skill_or_general(modifier.on or modifier.what, modifier.general)
            fitted = replace(modifier, on=skill) if modifier.on else replace(modifier, what=skill)
            if skill == modifier.general:
                widened[fitted.what, fitted.on] = fitted
            else:
                exact.append(fitted)
        return (*exact, *widened.values())

    def skill_for(self, weapon: Weapon) -> str:
        """Give the skill with which this bearer uses a weapon (T4)."""
        return self._skill_or_general(weapon.skill, weapon.general)

    def _skill_or_general(self, skill: str, general: str | None) -> str:
        return skill if general is None else self.own_skill(skill) or general

    def own_skill(self, name: str) -> str | None:
        """Give a skill as this sheet spells it, if it has that skill."""
        return next((own for own in self.skills if fold(own) == fold(name)), None)

    @cached_property
    def _always(self) -> list[Source]:
        return self._counting(())

    def is_stat(self, name: str) -> bool:
        """Tell whether a name is one of the nine stats, or one of the sheet's own."""
        return name in STATS or name in self.stats

    def stat(self, name: str) -> int:
        """Give a stat as it is written, before any modifier. One that the sheet leaves out is 0."""
        return self.stats.get(name, 0)

    def rank(self, skill: str) -> int:
        return self.skills[skill].rank if skill in self.skills else 0

    def general(self, skill: str) -> str:
        """Give the listed skill that a specialisation belongs to, or else the skill itself."""
        return (self.skills[skill].parent if skill in self.skills else None) or skill

    def stats_for(self, skill: str) -> tuple[str, ...]:
        """Give the stats that a skill is rolled with, the usual one first."""
        own = self.skills.get(skill)
        return (own.stat,) if own and own.stat else SKILLS[self.general(skill)]

    def derived(self, name: str) -> int:
        """Give the Initiative Score, a defence or a track's maximum, with the sheet's traits (C2, T2)."""
        return self._derived[name]

    @cached_property
    def _derived(self) -> dict[str, int]:
        sheet = self.modified(self._always) if self.other_traits else self
        return {name: sheet.written(name) for name in DERIVED}

    def written(self, name: str) -> int:
        """Give a derived number before any modifier."""
        tweak = self.tweaks.get(name)
        if tweak and tweak.fixed:
            return tweak.amount
        return sum(self.stats.get(stat, 0) for stat in DERIVED[name]) + (tweak.amount if tweak else 0)

    def stats_in(self, name: str) -> tuple[str, ...]:
        """Give the stats that a derived number follows: none, if the sheet sets it."""
        return () if name in self.tweaks and self.tweaks[name].fixed else DERIVED[name]

    def modified(self, sources: Iterable[Source]) -> "Sheet":
        """Return the sheet with modifiers added into its stats and derived numbers, and with no traits."""
        sums: Counter[str] = Counter()
        for source in sources:
            for modifier in source.modifiers:
                sums[modifier.what] += modifier.amount
        tweaks = {}
        for name in DERIVED:
            changed = self.written(name) + sums[name] + sum(sums[stat] for stat in self.stats_in(name))
            kept = name in TRACKS and self.written(name) > 0
            tweaks[name] = Tweak(max(1, changed) if kept else changed, fixed=True)
        stats = {name: self.stat(name) + sums[name] for name in (*STATS, *self.stats)}
        return replace(self, stats=stats, tweaks=tweaks, talents=(), other_traits=())

    def entries(self) -> dict[tuple[str, str], str]:
        """Name everything that the sheet gives, by what kind of entry it is and its folded name."""
        named = {
            "number": [*(name for name, value in self.stats.items() if value), *self.tweaks],
            "skill": list(self.skills),
            "weapon": [weapon.name for weapon in self.weapons],
            "trait": [trait.name for trait in self.all_traits],
            "ability": [ability.name for ability in self.abilities],
            "roll": list(self.rolls),
            "note": list(self.notes),
            "rank": ["Legendary"] if self.legendary else [],
        }
        return {(kind, fold(name)): name for kind, names in named.items() for name in names}

    def merged(self, changes: "Sheet") -> "Sheet":
        """Give this sheet with another's entries added, each in place of one with the same name."""
        return Sheet(
            _merged(self.stats, changes.stats),
            _merged(self.skills, changes.skills),
            self.tweaks | changes.tweaks,
            changes.legendary or self.legendary,
            _renewed(self.weapons, changes.weapons),
            abilities=_renewed(self.abilities, changes.abilities),
            rolls=_merged(self.rolls, changes.rolls),
            notes=tuple(dict.fromkeys((*self.notes, *changes.notes))),
        ).with_traits(_renewed(self.all_traits, changes.all_traits))

    def rollable(self) -> list[str]:
        """List all that can be checked: the sheet's own skills, the stats, the other skills."""
        return list(dict.fromkeys([*self.skills, *STATS, *self.stats, *SKILLS]))

    def skill_or_stat(self, text: str) -> str:
        """Find the skill or stat that a user typed. A stat comes back as its three letters."""
        if text in self.skills:
            return text
        if exact := _LISTED.get(fold(text)):
            return exact
        choices = {name: name for name in self.rollable()} | {full: short for short, full in STATS.items()}
        return find(
            text,
            choices,
            "skill or stat",
            f"Pick one from the list, or add it with {command('character edit')}.",
        )

    def skill_or_stat_or_none(self, text: str) -> str | None:
        """Find a skill or stat, if the text names exactly one."""
        try:
            return self.skill_or_stat(text)
        except RuleError:
            return None


_Named = TypeVar("_Named", Weapon, Trait, Ability)
_T = TypeVar("_T")


def _merged(old: dict[str, _T], new: dict[str, _T]) -> dict[str, _T]:
    spelled = {fold(name): name for name in old}
    return old | {spelled.get(fold(name), name): value for name, value in new.items()}


def _renewed(old: tuple[_Named, ...], new: tuple[_Named, ...]) -> tuple[_Named, ...]:
    """Put new entries where those of the same name stood, and the rest at the end."""
    places = {fold(each.name): at for at, each in reversed(list(enumerate(old)))}
    names = {fold(each.name) for each in new}
    entries = [(at, each) for at, each in enumerate(old) if fold(each.name) not in names]
    entries += [(places.get(fold(each.name), len(old)), each) for each in new]
    return tuple(each for _, each in sorted(entries, key=lambda pair: pair[0]))


class Profile(Value, frozen=True):
    """A character as a sheet or a file describes it.

    `current` holds the tracks whose present value was given (`Body 7/12`), and `remarks` tells the user
    what was skipped or assumed.
    """

    sheet: Sheet
    name: str | None = None
    kind: Kind | None = None
    current: dict[str, int] = {}
    remarks: tuple[str, ...] = ()

    def differs_from(self, other: "Profile") -> bool:
        """Tell whether two profiles would make different characters, apart from their names."""
        same_kind = (self.kind or "person") == (other.kind or "person")
        return not (same_kind and self.sheet == other.sheet and self.current == other.current)
