"""Finding characters by name. A hidden NPC does not exist for anyone but a GM."""

import re
from collections import Counter
from typing import TypeAlias

from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.names import MAX_NAME, find, fold, mention
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, CharacterId, RuleError, UserId
from bot.rules.model.viewer import Viewer

Ref: TypeAlias = str | CharacterId
"""A character as a user typed it, or as a button carries it."""

MENTION = re.compile(r"<@!?([0-9]{1,20})>")


def viewer_of(table: Table, user: UserId, channel: ChannelId | None = None) -> Viewer:
    """Give a user's standing at a table, as they look from a channel."""
    return Viewer(user, user in table.gms, channel)


def known(table: Table, viewer: Viewer) -> dict[str, Character]:
    """Map names to the characters that a viewer knows of.

    Refusing a name that a hidden NPC has would give it away, so the two may share it.
    """
    names = {c.name: c for c in table.characters.values() if not c.hidden}
    if viewer.gm:
        taken = Counter(fold(c.name) for c in table.characters.values())
        for c in table.characters.values():
            if c.hidden:
                names[f"{c.name} (hidden)" if taken[fold(c.name)] > 1 else c.name] = c
    return names


def active(table: Table, user: UserId) -> Character | None:
    """Give the character that a user is playing."""
    return table.characters.get(table.active.get(user, 0))


def owned(table: Table, user: UserId) -> list[Character]:
    """List a user's living characters that take turns, the oldest first."""
    return [c for c in table.characters.values() if c.player == user and c.takes_turns and not c.dead]


def playable(table: Table, user: UserId) -> list[Character]:
    """List those of them that could be the active one, or bear a phrase: all but companions (G4)."""
    return [c for c in owned(table, user) if not c.companion]


def fired(table: Table, encounter: Encounter, viewer: Viewer) -> list[Character]:
    """List whom a viewer knows to be acting on a fired Delay, first in the order first."""
    due = sorted((c for c in encounter.combatants.values() if c.fired), key=lambda c: c.slot)
    found = (table.characters[combatant.character] for combatant in due)
    return [c for c in found if table.able(c) and (viewer.gm or not c.hidden)]


def playing(
    table: Table, user: UserId, channel: ChannelId | None, *, companions: bool = True
) -> Character | None:
    """Give the user's character who is acting here, else their only one here, else their active one."""
    encounter = table.encounters.get(channel or 0)
    if encounter is None:
        return active(table, user)
    on_turn = [table.characters[encounter.turn.character]] if encounter.turn else []
    acting = [
        c for c in (*fired(table, encounter, Viewer(user)), *on_turn) if c.player == user and not c.dead
    ]
    acting = [c for c in acting if companions or not c.companion]
    joined = [c for c in owned(table, user) if c.id in encounter.combatants]
    here = acting[:1] or [c for c in joined if not c.companion] or (joined if companions else [])
    current = active(table, user)
    return here[0] if here and current not in here else current


def party(table: Table, channel: ChannelId) -> list[Character]:
    """List the living character that each player is playing here, which is never a companion."""
    played = (playing(table, player, channel, companions=False) for player in table.active)
    return [c for c in played if c and not c.dead]


def character(table: Table, viewer: Viewer, ref: Ref, channel: ChannelId | None = None) -> Character:
    """Find a character by id, by name, or by mentioning its player."""
    if isinstance(ref, int):
        character = table.characters.get(ref)
        if character is None or (character.hidden and not viewer.gm):
            raise RuleError("That character is no longer at this table. See `/character list`.")
        return character
    names = known(table, viewer)
    if ref not in names and (named := MENTION.fullmatch(ref.strip())):
        if character := playing(table, int(named[1]), channel, companions=False):
            return character
        raise RuleError(
            f"{mention(int(named[1]))} has no character here. They can make one with `/character new`."
        )
    return find(ref, names, "character", "See `/character list`.")


def obvious(table: Table, viewer: Viewer, channel: ChannelId) -> Character | None:
    """Give who is meant when nobody is named: for a GM a fired Delay's or the acting NPC, else theirs."""
    encounter = table.encounters.get(channel)
    if viewer.gm and encounter and encounter.turn:
        if delayed := fired(table, encounter, viewer):
            return delayed[0]
        if (acting := table.characters[encounter.turn.character]).npc:
            return acting
    return playing(table, viewer.user or 0, channel)


def taken_names(table: Table, *, hidden: bool, but: CharacterId | None = None) -> set[str]:
    """List the folded names that a new name must avoid. Only a hidden NPC avoids the hidden ones."""
    return {fold(c.name) for c in table.characters.values() if c.id != but and (hidden or not c.hidden)}


def numbered(name: str, taken: set[str], start: int = 1) -> str:
    """Give the first of `Guard 1`, `Guard 2` and so on that is free."""
    number = start
    while fold(candidate := f"{name[: MAX_NAME - 4].rstrip()} {number}") in taken:
        number += 1
    return candidate
