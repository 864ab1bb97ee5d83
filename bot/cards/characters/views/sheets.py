"""What one viewer may see of characters and their sheets."""

from collections.abc import Iterable

from bot.cards.common.faces import Face, face_of
from bot.cards.health import views as health
from bot.rules.campaign import characters, swapping
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.names import command, mention
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.stats import TRACKS
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, UserId, Value, replace
from bot.rules.model.viewer import Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.rulesets.protocol import Ruleset


class SheetView(Value, frozen=True):
    """A character's card. Players get no `sheet` for an NPC."""

    id: int
    name: str
    tags: tuple[str, ...]
    health: str
    effects: tuple[str, ...]
    sheet: Sheet | None
    editable: bool
    ruleset: Ruleset
    table: ChannelId = 0
    character: Character | None = None  # With the sheet, for the numbers that traits and effects change.
    swappable: bool = False  # The viewer plays it, and may still take another ready-made one instead.
    face: Face | None = None


def view(table: Table, character: Character, viewer: Viewer) -> SheetView:
    """Give a character that the viewer knows of. Only a GM gets an NPC's sheet and exact health."""
    readable = health.sees_numbers(viewer, character)
    tracks = [track for track in TRACKS if character.maximum(track)]
    ruleset = ruleset_of(table)
    return SheetView(
        character.id,
        character.name,
        _tags(table, character),
        health.exact(character, *tracks) if readable else health.word(character),
        tuple(map(health.describe, character.effects)),
        ruleset.counted(character.sheet) if readable else None,
        viewer.gm or character.player == viewer.user,
        ruleset,
        table.id,
        character if readable else None,
        character.player == viewer.user and swapping.may_swap(table, character),
        face_of(table, character),
    )


def _tags(table: Table, character: Character) -> tuple[str, ...]:
    tags = [mention(character.player) if character.player else "NPC"]
    if character.kind != "person":
        tags.append(character.kind)
    if character.hidden:
        tags.append("hidden")
    if character.known_in:
        tags.append("private")
    if character.companion:
        tags.append("companion")
    if table.active.get(character.player or 0) == character.id:
        tags.append("active")
    return tuple(tags)


def saved(table: Table, name: str) -> SheetView:
    """Give a saved sheet as a GM would see an NPC that was made from it."""
    return of_profile(table, name, table.saved[name])


def of_profile(table: Table, name: str, profile: Profile) -> SheetView:
    """Give all of a sheet that is not a character at the table."""
    return view(table, characters.from_profile(0, name, profile), Viewer(gm=True))


def own_views(tables: Iterable[Table], user: UserId) -> list[SheetView]:
    """List a user's own characters at all these tables, for a DM: read-only, and the active ones first."""
    own = [(table, c) for table in tables for c in table.characters.values() if c.player == user]
    own.sort(key=lambda each: (each[0].active.get(user) != each[1].id, each[1].dead))
    return [replace(view(table, c, Viewer(user)), editable=False, swappable=False) for table, c in own]


def own_view(table: Table | None, user: UserId, character: int) -> SheetView:
    """Give one of a user's own characters, for a button in a DM."""
    for each in own_views([table] if table else [], user):
        if each.id == character:
            return each
    raise RuleError(f"You no longer have that character. See yours with {command('character show')}.")


class Roster(Value, frozen=True):
    """A list of characters, or of NPCs and, for a GM, saved sheets."""

    npcs: bool
    characters: list[SheetView]
    saved: list[str]


def roster(play: Play, npcs: bool) -> Roster:
    """List the characters that the caller knows of, the players' first."""
    known = sorted(lookup.known(play.table, play.viewer).values(), key=lambda c: (c.npc, c.id))
    views = [view(play.table, character, play.viewer) for character in known if character.npc or not npcs]
    return Roster(npcs, views, list(play.table.saved) if npcs and play.is_gm else [])
