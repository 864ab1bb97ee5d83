"""How hurt a character looks: numbers for a player's character, a word for an NPC."""

from bot.rules.sheet import TRACKS
from bot.rules.state import Character


def word(character: Character) -> str:
    """Describe a character's health without its numbers."""
    if character.dead or character.down:
        return "dead" if character.dead else "down"
    if any(0 < character.sheet.derived(track) <= 2 * lost for track, lost in character.wounds.items()):
        return "badly hurt"
    return "hurt" if any(character.track(t) < character.maximum(t) for t in character.wounds) else "unhurt"


def exact(character: Character, *tracks: str) -> str:
    """Write the given tracks, or else Body and any other that is not full."""
    shown = tracks or [
        track for track in TRACKS if track == "Body" or character.track(track) != character.maximum(track)
    ]
    parts = [f"{track} {character.track(track)}/{character.maximum(track)}" for track in shown]
    return ", ".join([*parts, word(character)] if character.dead or character.down else parts)


def condition(character: Character, *tracks: str) -> str:
    """Describe a character's health as the whole table may see it."""
    return word(character) if character.npc else exact(character, *tracks)
