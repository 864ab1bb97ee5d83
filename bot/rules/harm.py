"""Damage, healing and death (C4)."""

from bot.rules import tally
from bot.rules.base import RuleError
from bot.rules.cast import Ref
from bot.rules.play import Play
from bot.rules.state import Character
from bot.rules.views.health import condition, exact

MAX_WOUNDS = 99_999


def wound(play: Play, character: Character, track: str, amount: int) -> Character:
    """Take from a track, which stops at 0; a negative amount adds to it."""
    lost, most = character.wounds.get(track, 0), character.sheet.derived(track)
    lost = max(-MAX_WOUNDS, min(lost + amount, max(lost, most) if most > 0 else MAX_WOUNDS))
    wounds = {name: value for name, value in (character.wounds | {track: lost}).items() if value}
    hurt = play.put(character, wounds=wounds)
    if hurt.down and not character.down:
        tally.count_fall(play, hurt)
    return hurt


def kill(play: Play, character: Character) -> None:
    """Make a character dead. Its sheet is kept."""
    tally.count_fall(play, play.put(character, dead=True))


def require_undoomed(play: Play, character: Character) -> None:
    """Refuse to edit, delete or save a character whose Kill Switch was said (K4)."""
    if play.table.doomed(character.id):
        raise RuleError(
            f"{character.name}'s Kill Switch has been said, and nothing can change or save them now. "
            f"The {play.ruleset.gm} ends the scene with `/killswitch finish` or `/killswitch cancel`."
        )


def damage(play: Play, target: Ref, track: str, amount: int, working: str = "") -> None:
    """Deal damage. A player may hurt only their own character."""
    character = wound(play, play.own(target), track, _positive(amount))
    _report(play, character, track, f"{character.name} takes {amount} damage to {track}", working)


def heal(play: Play, target: Ref, track: str, amount: int, working: str = "") -> None:
    """Heal a track, no further than its maximum."""
    character = play.own(target)
    require_undoomed(play, character)
    play.rule(
        character.dead, f"{character.name} is dead, and healing does not change that. See `/character fate`."
    )
    character = wound(play, character, track, -min(_positive(amount), max(0, character.wounds.get(track, 0))))
    _report(play, character, track, f"{character.name} is healed {amount} {track}", working)


def _positive(amount: int) -> int:
    if amount < 0:
        raise RuleError(
            f"That comes to {amount}. Give an amount of 0 or more; `/heal` and `/damage` are opposites."
        )
    return amount


def _report(play: Play, character: Character, track: str, text: str, working: str) -> None:
    text += f" ({working})" if working else ""
    play.note(
        f"{text}: {condition(character, track)}.", character, gm_text=f"{text}: {exact(character, track)}."
    )
