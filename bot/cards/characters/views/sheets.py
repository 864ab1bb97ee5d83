"""Characters and phrases as one viewer may see them."""

from collections.abc import Iterable

from bot.cards.health import views as health
from bot.rules.campaign import characters
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.killswitch import phrases
from bot.rules.model.character import Character
from bot.rules.model.names import command, mention
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import TRACKS
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, UserId, Value, replace
from bot.rules.model.viewer import Viewer
from bot.rules.rulesets import ruleset_of


class SheetView(Value, frozen=True):
    """A character's card. Players get no `sheet` for an NPC."""

    id: int
    name: str
    tags: tuple[str, ...]
    health: str
    effects: tuple[str, ...]
    sheet: Sheet | None
    editable: bool
    rolls_damage: bool
    table: ChannelId = 0
    character: Character | None = None  # With the sheet, for the numbers that traits and effects change.


def view(table: Table, character: Character, viewer: Viewer) -> SheetView:
    """Give a character that the viewer knows of."""
    readable = viewer.gm or not character.npc
    tags = [mention(character.player) if character.player else "NPC"]
    tags += [character.kind] * (character.kind != "person") + ["hidden"] * character.hidden
    tags += ["private"] * bool(character.known_in)
    tags += ["companion"] * character.companion
    tags += ["active"] * (table.active.get(character.player or 0) == character.id)
    tracks = [track for track in TRACKS if character.maximum(track)]
    ruleset = ruleset_of(table)
    return SheetView(
        character.id,
        character.name,
        tuple(tags),
        health.exact(character, *tracks) if readable else health.word(character),
        tuple(map(health.describe, character.effects)),
        ruleset.counted(character.sheet) if readable else None,
        viewer.gm or character.player == viewer.user,
        ruleset.rolls_damage,
        table.id,
        character if readable else None,
    )


def saved(table: Table, name: str) -> SheetView:
    """Give a saved sheet as a GM would see an NPC that was made from it."""
    return view(table, characters.from_profile(0, name, table.saved[name]), Viewer(gm=True))


def own_views(tables: Iterable[Table], user: UserId) -> list[SheetView]:
    """List a user's own characters for reading away from their tables, those that they play first."""
    own = [(table, c) for table in tables for c in table.characters.values() if c.player == user]
    own.sort(key=lambda each: (each[0].active.get(user) != each[1].id, each[1].dead))
    return [replace(view(table, c, Viewer(user)), editable=False) for table, c in own]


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


class PhraseView(Value, frozen=True):
    """A phrase, for its owner, for someone it was shared with, or for all once it is said."""

    id: int
    owner: UserId
    text: str
    character: str | None

    def __repr__(self) -> str:
        return f"PhraseView(id={self.id})"


def phrase(table: Table, owner: UserId, viewer: Viewer) -> PhraseView | None:
    """Give a player's phrase if this viewer may read it. Being a GM is not enough (K1)."""
    found = table.phrases.get(owner)
    heard = found is not None and found.said_in is not None and table.sees(viewer, found.said_in)
    if found is None or (not heard and viewer.user not in (owner, *found.shared_with)):
        return None
    bearer = phrases.bearer(table, owner, found)
    name = None if bearer is None else f"{bearer.name} (dead)" if bearer.dead else bearer.name
    return PhraseView(found.id, owner, found.text, name)


def known_phrases(table: Table, viewer: Viewer) -> list[PhraseView]:
    """List the viewer's own phrase, then the others that they may read."""
    found = [shown for owner in table.phrases if (shown := phrase(table, owner, viewer))]
    if not found:
        raise RuleError(
            "You have no phrase at this table. "
            f"Choose one with {command('killswitch set')}, or ask the {ruleset_of(table).gm} to deal."
        )
    return sorted(found, key=lambda shown: shown.owner != viewer.user)


def phrase_standing(table: Table) -> list[str]:
    """Say who has a phrase, without any of the phrases."""
    lines = []
    for player in dict.fromkeys([*table.players(), *table.phrases]):
        held = table.phrases.get(player)
        bearer = phrases.bearer(table, player, held) if held else None
        if held is None or (bearer and bearer.dead):
            lines.append(f"{mention(player)}: no phrase")
        else:
            state = "ready" if held.said_in is None else "said, scene open"
            lines.append(f"{mention(player)}: {state}" + (f" ({bearer.name})" if bearer else ""))
    return lines
