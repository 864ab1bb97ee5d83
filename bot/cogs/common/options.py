"""The option types that commands share, with their limits and their autocomplete."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import starmap
from typing import Any, Literal, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.cards.characters.views import suggestions
from bot.cards.checks.views import skills
from bot.cards.combat.views import options
from bot.cards.common.card import SELECT_OPTIONS
from bot.cards.common.option import Option
from bot.cards.common.text import size
from bot.rules.combat import actions
from bot.rules.engine import lookup, targets
from bot.rules.engine.play import Play
from bot.rules.gear import holdings, readying, stash
from bot.rules.model.character import Character, Health
from bot.rules.model.names import fold
from bot.rules.model.stats import STATS
from bot.rules.model.values import RuleError
from bot.runtime.cog import GameCog
from bot.store import StoreError

Source: TypeAlias = Callable[[Play, app_commands.Namespace], Iterable[Option]]
Choices: TypeAlias = list[app_commands.Choice[str]]

MAX_DIFFICULTY = 9999
MAX_MODIFIER = 999

_STATE = rf"(?:{'|'.join(Health)}|(?:Body|Mind|Soul) -?\d+/\d+)"
_HEALTH = rf" \({_STATE}(?:, (?:{_STATE}|Medium|Long|out of range|hidden))*\)(?=,|$)"
_SAVED = r" \(saved sheet\)(?=,|$)"
_RATING = rf" (?:[+−]\d+|\d+d\d+|(?<=\b[A-Z]{{3}} )(?:{'|'.join(STATS.values())}))$"
_HINT = re.compile(f"{_HEALTH}|{_SAVED}|{_RATING}")
"""The hints that may follow a name in a choice's label. No other is shown, as it could not be stripped."""


def unhinted(label: str) -> str:
    """Give the value that a choice's label stands for."""
    return _HINT.sub("", label)


class Autocompleted(app_commands.Transformer[Any], ABC):
    """A text option with autocomplete. Whatever is submitted is still checked by the move."""

    async def transform(self, _interaction: discord.Interaction[Any], value: str, /) -> str:
        return value

    async def autocomplete(  # type: ignore[override]
        self, interaction: discord.Interaction[Any], value: str, /
    ) -> Choices:
        try:
            return await self.suggest(_cog_of(interaction), interaction, value[:200])
        except (RuleError, StoreError):
            return []

    @abstractmethod
    async def suggest(self, cog: GameCog, interaction: discord.Interaction, typed: str) -> Choices:
        """Give the suggestions for what has been typed so far. A refusal means that there are none."""


def _cog_of(interaction: discord.Interaction) -> GameCog:
    cog = getattr(interaction.command, "binding", None)
    assert isinstance(cog, GameCog)
    return cog


def best_matches(names: Iterable[str], typed: str) -> list[str]:
    """Give as many names as a menu shows: those that begin with the text, then those that hold it."""
    key = fold(typed)
    fitting = (name for name in names if key in fold(name))
    return sorted(fitting, key=lambda name: not fold(name).startswith(key))[:SELECT_OPTIONS]


class Suggested(Autocompleted):
    """A text option that suggests names from the caller's table.

    `source` lists what the caller may be offered. `hints` are patterns for what its labels add after a name,
    such as health. With `several`, the text is a list, and only its last entry is completed.
    """

    def __init__(self, source: Source, *hints: str, several: bool = False) -> None:
        self._source = source
        self._hint = re.compile("|".join(hints)) if hints else None
        self._several = several

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        """Strip a hint from the text, as a client sends a choice's whole label after a paste or an edit."""
        if not (self._hint and self._hint.search(value)):
            return value
        with suppress(RuleError, StoreError):
            offered = self._source(await _cog_of(interaction).look(interaction), interaction.namespace)
            if any(option.name.casefold() == value.casefold() for option in offered):
                return value
        return self._hint.sub("", value)

    async def suggest(self, cog: GameCog, interaction: discord.Interaction, typed: str) -> Choices:
        play = await cog.look(interaction)
        # A table can have 15,000 skills.
        return await asyncio.to_thread(self._choices, play, interaction.namespace, typed)

    def _choices(self, play: Play, typed: app_commands.Namespace, value: str) -> Choices:
        """Offer the names that begin with the text, then those that hold it."""
        before, comma, last = value.rpartition(",") if self._several else ("", "", value)
        start = f"{before}, " if comma else ""
        key = fold(last)
        found = self._source(play, typed)
        fitting = [
            o for o in found if key in fold(f"{o.name} {STATS[o.name]}" if o.name in STATS else o.name)
        ]
        choices: dict[str, str] = {}
        for option in sorted(fitting, key=lambda o: not fold(o.name).startswith(key)):
            name = start + option.name
            if len(name) <= 100:
                label = f"{name} {option.hint}".strip()
                choices.setdefault(name, label if size(label) <= 100 and _HINT.search(label) else name)
            if len(choices) == SELECT_OPTIONS:
                break
        return [app_commands.Choice(name=label, value=name) for name, label in choices.items()]


def _named(play: Play, typed: app_commands.Namespace, option: str = "character") -> Character | None:
    """Give the character that the command names so far, or else the caller's own."""
    name = getattr(typed, option)
    try:
        return play.find(unhinted(name)) if name else play.own_or_none(None)
    except RuleError:
        return None


def _characters(keep: Callable[[Play, Character], object]) -> Source:
    return lambda play, typed: [
        o for o in options.characters(play) if keep(play, play.table.characters[o.id])
    ]


def _others(play: Play, typed: app_commands.Namespace) -> list[Option]:
    who = _named(play, typed)
    return [option for option in options.characters(play, who) if who is None or option.id != who.id]


def _weapons(play: Play, typed: app_commands.Namespace) -> list[Option]:
    who = _named(play, typed)
    if who is None or not play.controls(who):
        return []
    return options.weapons(play, who) + [
        trait for trait in skills.rollable(play, who) if trait.name not in STATS
    ]


def _of_own(source: Callable[[Play, Character], Iterable[str]]) -> Source:
    """Offer names from the sheet of the character meant, if the caller may play it."""

    def offered(play: Play, typed: app_commands.Namespace) -> Iterable[Option]:
        who = _named(play, typed)
        return map(Option, source(play, who)) if who and play.controls(who) else ()

    return offered


def _or_stash(source: Source) -> Source:
    def offered(play: Play, typed: app_commands.Namespace) -> list[Option]:
        stashes = [Option(stash.NAME)] if stash.is_meant(play, stash.NAME) else []
        return [*source(play, typed), *stashes]

    return offered


def _givable(play: Play, typed: app_commands.Namespace) -> Iterable[Option]:
    if not stash.is_meant(play, typed.character):
        return _carried(play, typed)
    stash.require_member(play)
    return [Option(pile.label) for pile in stash.piles(play.table)]


_carried = _of_own(lambda _, who: (entry.name for entry in holdings.carried(who.sheet)))


def _using(play: Play, typed: app_commands.Namespace) -> list[Option]:
    return suggestions.conditional_traits(play, _named(play, typed))


def _targets(play: Play, typed: app_commands.Namespace) -> list[Option]:
    return [*options.characters(play, _named(play, typed)), *options.lists(play)]


def _foes(play: Play, typed: app_commands.Namespace) -> list[Option]:
    """Offer the others, and to a GM or someone with an area weapon the words for several."""
    who = _named(play, typed)
    several = play.is_gm or (who and play.controls(who) and any(weapon.area for weapon in who.sheet.weapons))
    return [*_others(play, typed), *(options.lists(play) if several else ())]


def _combatants(play: Play, typed: app_commands.Namespace) -> list[Option]:
    return [*_characters(lambda _, c: play.combatant_or_none(c.id))(play, typed), *options.lists(play)]


def _own(play: Play, typed: app_commands.Namespace) -> list[Option]:
    grouped = (c.family for c in play.table.characters.values() if c.group and play.is_gm)
    return [*_characters(Play.controls)(play, typed), *map(Option, grouped)]


def _own_targets(play: Play, typed: app_commands.Namespace) -> list[Option]:
    return [*(options.lists(play) if play.is_gm else ()), *_characters(Play.controls)(play, typed)]


def _effects(play: Play, typed: app_commands.Namespace) -> list[Option]:
    bearers = targets.find(play, unhinted(typed.target)) if typed.target else [play.own(None)]
    return [Option(effect.name) for who in bearers for effect in who.effects]


def _npcs(play: Play, typed: app_commands.Namespace) -> list[Option]:
    return [*_characters(lambda play, c: c.npc)(play, typed), *suggestions.saved_sheets(play)]


def _concealed(play: Play, who: Character) -> bool:
    return lookup.concealed(play.table, who, play.channel)


def _party(play: Play, typed: app_commands.Namespace) -> list[Option]:
    shown = _characters(lambda _, c: not c.hidden)(play, typed)
    return [*sorted(shown, key=lambda o: play.find(o.id).npc), *options.lists(play)[1:]]


def _skills(option: str | None) -> Source:
    return lambda play, typed: skills.rollable(play, _named(play, typed, option) if option else None)


def _fixed(offered: Iterable[Option]) -> Source:
    kept = list(offered)
    return lambda play, typed: kept


Anyone: TypeAlias = Transform[str, Suggested(_characters(lambda play, c: True), _HEALTH)]
Own: TypeAlias = Transform[str, Suggested(_own, _HEALTH)]
Foes: TypeAlias = Transform[str, Suggested(_foes, _HEALTH, several=True)]
Other: TypeAlias = Transform[str, Suggested(_others, _HEALTH)]
Combatants: TypeAlias = Transform[str, Suggested(_combatants, _HEALTH, several=True)]
Vehicle: TypeAlias = Transform[str, Suggested(_characters(lambda play, c: c.kind == "vehicle"), _HEALTH)]
Hidden: TypeAlias = Transform[str, Suggested(_characters(_concealed), _HEALTH, several=True)]
Npc: TypeAlias = Transform[str, Suggested(_npcs, _HEALTH, _SAVED, several=True)]
Saved: TypeAlias = Transform[str, Suggested(lambda play, _: suggestions.sheets_to_add(play), _SAVED)]
Party: TypeAlias = Transform[str, Suggested(_party, _HEALTH, several=True)]
Skill: TypeAlias = Transform[str, Suggested(_skills("character"), _RATING)]
AnySkill: TypeAlias = Transform[str, Suggested(_skills(None), _RATING)]
TheirSkill: TypeAlias = Transform[str, Suggested(_skills("against"), _RATING)]
Stat: TypeAlias = Transform[str, Suggested(_fixed(starmap(Option, STATS.items())), _RATING)]
WeaponName: TypeAlias = Transform[str, Suggested(_weapons, _RATING)]
Targets: TypeAlias = Transform[str, Suggested(_targets, _HEALTH, several=True)]
OwnTargets: TypeAlias = Transform[str, Suggested(_own_targets, _HEALTH, several=True)]
Using: TypeAlias = Transform[str, Suggested(_using, several=True)]
AbilityName: TypeAlias = Transform[str, Suggested(_of_own(lambda _, c: (a.name for a in c.sheet.abilities)))]
ItemName: TypeAlias = Transform[str, Suggested(_carried)]
GivenName: TypeAlias = Transform[str, Suggested(_givable)]
Giver: TypeAlias = Transform[str, Suggested(_or_stash(_own), _HEALTH)]
Taker: TypeAlias = Transform[str, Suggested(_or_stash(_others), _HEALTH)]
CountHolders: TypeAlias = Transform[str, Suggested(_or_stash(_own_targets), _HEALTH, several=True)]
Unloaded: TypeAlias = Transform[
    str, Suggested(_of_own(lambda play, c: (w.name for _, w in readying.unloaded(play.table, c))))
]
Stowed: TypeAlias = Transform[
    str, Suggested(_of_own(lambda _, c: (w.name for w in c.sheet.weapons if w.stowed)))
]
CountName: TypeAlias = Transform[str, Suggested(lambda play, _: suggestions.countable(play))]
EffectName: TypeAlias = Transform[str, Suggested(_effects)]
MinorAction: TypeAlias = Transform[str, Suggested(_fixed(map(Option, actions.MINOR_ACTIONS)))]

Difficulty: TypeAlias = Range[int, 0, MAX_DIFFICULTY]
Modifier: TypeAlias = Range[int, -MAX_MODIFIER, MAX_MODIFIER]
Mind: TypeAlias = Range[int, 0, 999]
Initiative: TypeAlias = Range[int, -999, 9999]
Track: TypeAlias = Literal["body", "mind", "soul"]
