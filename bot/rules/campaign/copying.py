"""Copying a character or an NPC from another of the caller's tables."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from bot.rules.campaign import casts, characters
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.names import command, find, fold
from bot.rules.model.sheet import Profile
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, UserId


class Original(NamedTuple):
    """What a copy is made from: a sheet, a name and a kind, without wounds or effects."""

    profile: Profile
    companion: bool = False


Elsewhere: TypeAlias = Mapping[str, Table]
"""The caller's other tables, by a short name for each."""
Source: TypeAlias = Callable[[Elsewhere, UserId], dict[str, Original]]


def own_characters(tables: Elsewhere, user: UserId) -> dict[str, Original]:
    return _labelled(
        (place, _original(c))
        for place, t in tables.items()
        for c in t.characters.values()
        if c.player == user
    )


def own_npcs(tables: Elsewhere, user: UserId) -> dict[str, Original]:
    """Give the saved sheets and NPCs of the tables that a user runs."""
    found = []
    for place, table in tables.items():
        if user in table.gms:
            saved = {fold(name): each.sheet for name, each in table.saved.items()}
            found += [(place, Original(Profile(p.sheet, name, p.kind))) for name, p in table.saved.items()]
            found += [
                (f"{place}, in play" if fold(c.name) in saved else place, _original(c))
                for c in table.characters.values()
                if c.npc and saved.get(fold(c.name)) != c.sheet
            ]
    return _labelled(found)


def bring_character(play: Play, tables: Elsewhere, name: str) -> None:
    """Give the caller a copy of one of their characters, numbered if its name is taken here."""
    if not (own := own_characters(tables, play.actor)):
        raise RuleError(
            f"You have no character at another table. Make one with {command('character build')}."
        )
    profile, companion = play.resolve(
        lambda text: find(text, own, "character of yours at another table"), name
    )
    characters.create(play, characters.with_free_name(play, profile), companion)


def bring_npc(play: Play, tables: Elsewhere, name: str) -> None:
    """Save a copy of a sheet from another table that the caller runs."""
    play.require_gm("bring an NPC")
    if not (own := own_npcs(tables, play.actor)):
        raise RuleError(
            f"You run no other table that has NPCs. Bring some from a file with {command('npc import')}."
        )
    original = play.resolve(lambda text: find(text, own, "NPC at another table of yours"), name)
    casts.save_one(play, original.profile)


def _original(character: Character) -> Original:
    return Original(Profile(character.sheet, character.name, character.kind), character.companion)


def _labelled(found: Iterable[tuple[str, Original]]) -> dict[str, Original]:
    """Key each original by its name, adding its table's where two have the same name."""
    named = [(each.profile.name or "", place, each) for place, each in found]
    uses = Counter(fold(name) for name, _, _ in named)
    return {name if uses[fold(name)] == 1 else f"{name} · {place}": each for name, place, each in named}
