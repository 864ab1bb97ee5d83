"""Effects and Delays that run out. Discord answers only whoever acted, so a hidden NPC's wait for the GM."""

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.facts.health import Lapsed, LapsedUnseen
from bot.rules.model.table import Lapse

MAX_LAPSES = 20


def announce(play: Play, character: Character, effect: str | None = None) -> None:
    """Say that an effect, or else the Delay, has run out on a character."""
    play.report(Lapsed(character, effect))
    if character.hidden and not play.is_gm:
        play.update(lapses=(*play.table.lapses, Lapse(character.id, effect))[-MAX_LAPSES:])


def hear(play: Play) -> None:
    """Tell a GM what ran out on hidden NPCs while others played."""
    play.require_gm("hear of hidden NPCs")
    for lapse in play.table.lapses:
        if character := play.table.characters.get(lapse.character):
            play.report(LapsedUnseen(character, lapse.effect))
    play.update(lapses=())
