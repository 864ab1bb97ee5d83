"""Damage, healing and death (C4)."""

from bot.rules import tally
from bot.rules.base import RuleError
from bot.rules.cast import Ref
from bot.rules.play import Play
from bot.rules.state import Character
from bot.rules.views.health import condition, exact

MAX_WOUNDS = 99_999


def wound(play: Play, character: Character, track: str, amount: int) -> Character:
    """Take from a track, which stops at 0; a negative amount adds to it. One that it lacks stays at 0."""
    most = character.maximum(track)
    if not most:
        return character
    lost = max(-MAX_WOUNDS, min(most - character.track(track) + amount, most))
    if amount >= 0:
        lost = max(lost, character.wounds.get(track, 0))
    wounds = {name: value for name, value in (character.wounds | {track: lost}).items() if value}
    hurt = play.put(character, wounds=wounds)
    if hurt.down and not character.down:
        tally.count_fall(play, hurt)
    return hurt


def warn_if_bodiless(play: Play, character: Character) -> None:
    """Tell the caller of a character that no weapon can bring down, though it is no spirit."""
    if character.kind != "spirit" and not character.maximum("Body"):
        play.tell(
            f"⚠️ {character.name} has no Body, so attacks cannot hurt them. "
            "Give them STR, AGI and END, or Body, with `/character edit`."
        )


def lacking(character: Character, track: str) -> str:
    """Say that a track is not there to be hurt."""
    return f"{character.name} has no {track} to lose"


def require_undoomed(play: Play, character: Character) -> None:
    """Refuse to edit, delete or save a character whose Kill Switch was said (K4)."""
    if play.table.doomed(character.id):
        raise RuleError(
            f"{character.name}'s Kill Switch has been said, and nothing can change or save them now. "
            f"The {play.ruleset.gm} ends the scene with `/killswitch finish` or `/killswitch cancel`."
        )


def damage(play: Play, target: Ref, track: str, amount: int, working: str = "") -> None:
    """Deal damage. A player may hurt only their own character."""
    before = play.own(target)
    character = wound(play, before, track, _positive(amount))
    if not character.maximum(track):
        play.note(f"{lacking(character, track)}.", character)
        return
    if play.combatant_or_none(character.id):
        play.count_round()
    lost = before.track(track) - character.track(track)
    dealt = _with(f"{character.name} takes {amount} damage to {track}", working)
    capped = _with(f"{character.name} takes {lost} damage to {track}, all that was left", working)
    true = dealt if lost == amount else capped
    _report(play, character, track, dealt if character.npc else true, true)


def heal(play: Play, target: Ref, track: str, amount: int, working: str = "") -> None:
    """Heal a track, no further than its maximum."""
    character = play.own(target)
    require_undoomed(play, character)
    name = character.name
    play.rule(character.dead, f"{name} is dead, and healing does not change that.", "See `/character fate`.")
    if character.down and not play.is_gm:
        raise RuleError(f"{name} is down, and only the {play.ruleset.gm} can bring them back up. Ask them.")
    if not character.maximum(track):
        raise RuleError(f"{name} has no {track} to heal. Pick another track, or use `/character edit`.")
    healed = min(_positive(amount), max(0, character.maximum(track) - character.track(track)))
    character = wound(play, character, track, -healed)
    text = _with(f"{name} is healed {healed} {track}", working)
    _report(play, character, track, text, text)


def _positive(amount: int) -> int:
    if amount < 0:
        raise RuleError(
            f"That comes to {amount}. Give an amount of 0 or more; `/heal` and `/damage` are opposites."
        )
    return amount


def _with(text: str, working: str) -> str:
    return f"{text} ({working})" if working else text


def _report(play: Play, character: Character, track: str, text: str, gm_text: str) -> None:
    play.note(
        f"{text}: {condition(character, track)}.", character, gm_text=f"{gm_text}: {exact(character, track)}."
    )
