"""Characters, effects and saved sheets as a table's file holds them."""

from typing import Annotated, Any, TypeAlias

import msgspec

from bot.formats.lineups import MAX_INITIATIVE
from bot.formats.sheets.limits import MAX_SMALL, MAX_VALUE
from bot.formats.sheets.validation import (
    check_among,
    check_modifiers,
    check_name,
    check_range,
    check_trait,
    check_weapon,
)
from bot.rules.gear.giving import goes_whole
from bot.rules.gear.stash import piled
from bot.rules.model.abilities import Amount
from bot.rules.model.character import Character, Effect
from bot.rules.model.encounter import MAX_COMBATANTS
from bot.rules.model.harm import MAX_RANK, Condition, Dying, SetAside, Until
from bot.rules.model.lineups import MAX_PLACEMENTS, LineUp
from bot.rules.model.names import quote
from bot.rules.model.sheet import Kind, Profile, Sheet
from bot.rules.model.stash import Stash
from bot.rules.model.stats import DEFENCES, Track
from bot.rules.model.traits import Modifier, TraitKind
from bot.rules.model.values import CharacterId, RuleError, Value

# JSON readers round large numbers, so a Discord id is a string.
DiscordId: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"^[1-9][0-9]{0,18}\Z")]
Id: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=2**31)]


class StoredEffect(Value, frozen=True):
    """An effect, without its place in any encounter."""

    name: str
    rounds: int | None = None
    shifts: dict[str, int] = {}
    modifiers: tuple[Modifier, ...] = ()
    damage: Amount | None = None
    until: Until | None = None
    condition: Condition | None = None
    rank: int = 1
    own: bool = False


class StoredCharacter(Value, frozen=True, kw_only=True):
    """A character."""

    id: Id
    name: str
    player: DiscordId | None = None
    kind: Kind = "person"
    sheet: Sheet
    wounds: dict[str, int] = {}
    dead: bool = False
    hidden: bool = False
    effects: tuple[StoredEffect, ...] = ()
    aboard: Id | None = None
    boarded: Id = 0
    dying: Dying | None = None
    group: Id | None = None
    ally: bool = False
    companion: bool = False
    group_name: str | None = None
    last_weapon: str | None = None
    known_in: tuple[DiscordId, ...] = ()
    set_aside: dict[Track, SetAside] = {}
    sessions: Id | None = None


class StoredSheet(Value, frozen=True, kw_only=True):
    """A saved sheet."""

    name: str | None = None
    kind: Kind | None = None
    sheet: Sheet
    current: dict[str, int] = {}


def stored_character(
    character: Character, ids: dict[CharacterId, int], boardings: list[int], groups: list[int]
) -> StoredCharacter:
    """Give a character as the file holds it. Of `boarded`, only the order matters."""
    aboard = None if character.aboard is None else ids.get(character.aboard)
    values = _values(character, StoredCharacter)
    values["id"] = ids[character.id]
    values["player"] = None if character.player is None else str(character.player)
    values["effects"] = tuple(StoredEffect(**_values(each, StoredEffect)) for each in character.effects)
    values["aboard"] = aboard
    values["boarded"] = boardings.index(character.boarded) + 1 if aboard else 0
    values["group"] = None if character.group is None else groups.index(character.group) + 1
    values["known_in"] = tuple(map(str, character.known_in))
    return StoredCharacter(**values)


def _values(source: Character | Effect, shape: type[Value]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in shape.__struct_fields__}


def stored_sheet(profile: Profile) -> StoredSheet:
    """Give a saved sheet or a pregen as the file holds it."""
    return StoredSheet(name=profile.name, kind=profile.kind, sheet=profile.sheet, current=profile.current)


def check_line_up(name: str, line_up: LineUp) -> None:
    """Check a prepared encounter from a file."""
    check_name(name, "name")
    check_range("The number of its entries", len(line_up), 1, MAX_PLACEMENTS)
    check_range("The number of its NPCs", sum(each.count for each in line_up), 1, MAX_COMBATANTS)
    for each in line_up:
        sheet = quote(check_name(each.sheet, "sheet's name"))
        check_range(f"The count of {sheet}", each.count, 1, MAX_COMBATANTS)
        check_range(f"The position of {sheet}", each.position, -MAX_VALUE, MAX_VALUE)
        if each.initiative is not None:
            check_range(f"The initiative of {sheet}", each.initiative, 1, MAX_INITIATIVE)


def check_stash(stash: Stash) -> None:
    """Check the party's stash from a file."""
    stash.require_within_limits()
    for weapon in stash.weapons:
        check_weapon(weapon)
    for trait in stash.traits:
        check_among(check_trait(trait).kind, (TraitKind.ITEM, TraitKind.COUNTER), "kind of thing to stash")
    counted = [entry for entry in stash.entries if not goes_whole(entry)]
    if len(piled(counted)) < len(counted) or any(entry.count == 0 for entry in counted):
        raise RuleError("Something counted stands twice, or has a count of 0. Remove it.")


def read_effect(effect: StoredEffect) -> Effect:
    """Check an effect from a file."""
    name = quote(check_name(effect.name, "effect name"))
    if effect.rounds is not None:
        check_range(f"The length of {name}", effect.rounds, 1, MAX_VALUE)
    for what, shift in effect.shifts.items():
        check_among(what, (*DEFENCES, "checks"), "thing that an effect can shift")
        check_range(f"The shift of {what} by {name}", shift, -MAX_VALUE, MAX_VALUE)
    for modifier in check_modifiers(effect.modifiers):  # Its skill may since have left the sheet.
        for changed in (modifier.what, *([] if modifier.on is None else [modifier.on])):
            check_name(changed, f"name of what {name} changes")
    check_range(f"The rank of {name}", effect.rank, 1, MAX_RANK)
    if hurts := effect.damage:
        check_range(f"The number of dice of {name}", hurts.dice, 0, MAX_SMALL)
        check_range(f"The number of sides of the dice of {name}", hurts.sides, 1, MAX_SMALL)
        check_range(f"The damage of {name}", hurts.plus, -MAX_VALUE, MAX_VALUE)
    if effect.condition and effect.name != effect.condition:
        raise RuleError(f"{name} is the condition {effect.condition}, and must have that name. Rename it.")
    return Effect(**msgspec.structs.asdict(effect))
