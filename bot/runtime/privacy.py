"""Whether a command's reply is private. With a public reply, Discord shows everyone the options."""

from collections.abc import Iterable

from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.engine.targets import NumberedSpan
from bot.rules.model.character import Character
from bot.rules.model.names import fold
from bot.runtime.requests import Command, Press

SECRET_OPTIONS = frozenset({"private", "blind", "secret", "hidden", "queue", "prepared", "clues"})
"""The options that make a reply private in whichever command they are given."""


def needs_private_reply(play: Play, asked: Command | Press) -> bool:
    """Tell whether what was typed holds a secret. A player's reply never depends on a hidden name."""
    if isinstance(asked, Press):
        return False
    if any(asked.options.get(name) for name in SECRET_OPTIONS):
        return True
    typed = [value for value in asked.options.values() if isinstance(value, str)]
    return play.is_gm and _names_a_hidden_npc(play, typed)


def _names_a_hidden_npc(play: Play, typed: Iterable[str]) -> bool:
    """Tell whether an option may name a hidden NPC: in full, by the start of its name, or in a range.

    This matches more widely than the rules do, since a needless private reply does no harm.
    """
    known: list[Character] = []
    hidden: list[Character] = []
    for character in play.table.characters.values():
        (hidden if lookup.concealed(play.table, character, play.channel) else known).append(character)
    if not hidden:
        return False
    known_names = {fold(name) for character in known for name in (character.name, character.family)}
    secret_names = {fold(name) for npc in hidden for name in (npc.name, npc.family)} - known_names
    for option in typed:
        whole = f" {fold(option)} "
        entries = {fold(entry) for entry in option.split(",")} - known_names - {""}
        if "(hidden)" in option or "(elsewhere)" in option:  # These pick the unknown one of two namesakes.
            return True
        if any(f" {name} " in whole or name.startswith(tuple(entries)) for name in secret_names):
            return True
        ranges = filter(None, map(NumberedSpan.read, lookup.MENTION.sub(",", option).split(",")))
        if any(span.holds(npc) for span in ranges for npc in hidden):
            return True
    return False
