"""Characters, effects and saved sheets as a table's file holds them."""

from typing import Annotated, TypeAlias

import msgspec

from bot.formats.sheets.limits import MAX_VALUE, check_among, check_name, check_range
from bot.formats.sheets.lines import check_modifiers
from bot.rules.model.character import Character, Effect
from bot.rules.model.names import quote
from bot.rules.model.sheet import Kind, Sheet
from bot.rules.model.stats import DEFENCES
from bot.rules.model.traits import Modifier
from bot.rules.model.values import CharacterId, Value

# JSON readers round large numbers, so a Discord id is a string.
DiscordId: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"^[1-9][0-9]{0,18}\Z")]
Id: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=2**31)]


class StoredEffect(Value, frozen=True):
    """An effect, without its place in any encounter."""

    name: str
    rounds: int | None = None
    shifts: dict[str, int] = {}
    modifiers: tuple[Modifier, ...] = ()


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


class StoredSheet(Value, frozen=True, kw_only=True):
    """A saved sheet."""

    name: str | None = None
    kind: Kind | None = None
    sheet: Sheet
    current: dict[str, int] = {}


def stored_character(
    character: Character, ids: dict[CharacterId, int], boardings: list[int]
) -> StoredCharacter:
    """Give a character as the file holds it. Of `boarded`, only the order matters."""
    aboard = None if character.aboard is None else ids.get(character.aboard)
    return StoredCharacter(
        id=ids[character.id],
        name=character.name,
        player=None if character.player is None else str(character.player),
        kind=character.kind,
        sheet=character.sheet,
        wounds={track: lost for track, lost in character.wounds.items()},  # noqa: C416
        dead=character.dead,
        hidden=character.hidden,
        effects=tuple(StoredEffect(e.name, e.rounds, e.shifts, e.modifiers) for e in character.effects),
        aboard=aboard,
        boarded=boardings.index(character.boarded) + 1 if aboard else 0,
    )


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
    return Effect(effect.name, effect.rounds, effect.shifts, modifiers=effect.modifiers)
