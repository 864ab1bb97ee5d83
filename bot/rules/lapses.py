"""Effects and Delays that run out. Discord answers only whoever acted, so a hidden NPC's wait for the GM."""

from bot.rules.play import Play
from bot.rules.state import Character, Lapse

MAX_LAPSES = 20


def announce(play: Play, character: Character, effect: str | None = None) -> None:
    """Say that an effect, or else the Delay, has run out on a character."""
    play.note(_words(character, effect), character)
    if character.hidden and not play.is_gm:
        play.update(lapses=(*play.table.lapses, Lapse(character.id, effect))[-MAX_LAPSES:])


def hear(play: Play) -> None:
    """Tell a GM what ran out on hidden NPCs while others played."""
    play.require_gm("hear of hidden NPCs")
    for lapse in play.table.lapses:
        if character := play.table.characters.get(lapse.character):
            play.tell(f"Meanwhile: {_words(character, lapse.effect)}")
    play.update(lapses=())


def _words(character: Character, effect: str | None) -> str:
    return f"{effect} ends on {character.name}." if effect else f"{character.name}'s Delay lapses."
