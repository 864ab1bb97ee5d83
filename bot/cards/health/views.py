"""Words for health, hits and effects. Players see numbers for their characters, and a word for an NPC."""

from typing import assert_never

from bot.cards.common import sentences
from bot.cards.common.plain_text import bar_cells
from bot.rules.model.character import Character, Effect, Health
from bot.rules.model.harm import COURSES, RECOVERIES, Condition, Tick, Until
from bot.rules.model.names import counted
from bot.rules.model.results import Hit, HitKind, Result
from bot.rules.model.rolls import Roller
from bot.rules.model.stats import Track
from bot.rules.model.viewer import Viewer

_ON_ITS_FEET = (Health.UNHURT, Health.HURT, Health.BADLY_HURT)
_BAR_CELLS = 5
_LONGEST_REPEATED_NAME = 24  # A longer name is said once, so that twenty targets fit one card.
_UNTIL = {
    Until.ENCOUNTER: "this encounter",
    Until.REST: "until a long rest",
    Until.TURN: "until their next turn ends",
}


def sees_numbers(viewer: Viewer, who: Character | Roller) -> bool:
    """Tell whether a viewer may know someone's health, sheet and gear exactly. Only a GM knows an NPC's."""
    return viewer.gm or who.player is not None


def word(character: Character) -> str:
    """Give a character's state, such as `hurt` or `dying`. Two states that hold at once are both given."""
    state = character.health
    if state is Health.DYING and character.unconscious:
        return f"{state}, {Health.UNCONSCIOUS}"
    if state is Health.UNCONSCIOUS and character.dying and character.dying.stable:
        return f"{state}, {Health.STABLE}"
    return state.value


def fallen_word(character: Character) -> str | None:
    """Give a character's state if its bars do not say it already, as for `down` or `dying`."""
    return None if character.health in _ON_ITS_FEET else word(character)


def bar(left: int, maximum: int) -> str:
    """Draw a track as `▰▰▱▱▱ 5/11`. It is empty only at 0 or less, and full only if nothing is lost."""
    if left <= 0:
        filled = 0
    elif left >= maximum:
        filled = _BAR_CELLS
    else:
        filled = min(max(1, round(_BAR_CELLS * left / maximum)), _BAR_CELLS - 1)
    return f"{bar_cells(filled, _BAR_CELLS)} {left}/{maximum}"


def exact(character: Character, *tracks: Track) -> str:
    """Write the given tracks, or else Body and any other that is not full."""
    shown = tracks or [t for t in Track if t is Track.BODY or character.track(t) != character.maximum(t)]
    parts = [f"{track} {character.track(track)}/{character.maximum(track)}" for track in shown]
    return ", ".join(filter(None, [*parts, fallen_word(character)]))


def after_hit(hit: Hit, *, npc: bool) -> str:
    """Describe a target's health just after a hit, as the whole table may see it."""
    if npc:
        return hit.condition.value
    numbers = f"{hit.track} {hit.left}/{hit.maximum}"
    return numbers if hit.condition in _ON_ITS_FEET else f"{numbers}, {hit.condition}"


def result(found: Result, name: str, *, exact: bool) -> list[str]:
    """Say in sentences what happened to a target, without the dice. Unless `exact`, its health is a word."""
    told = [_hit_sentence(found.hit, name, exact=exact)] if found.hit else []
    if found.effect and found.crowded_out:
        told.append(f"{name} has no room for {found.effect.name}, or any other effect.")
    elif found.effect:
        who = "Also" if told and len(name) > _LONGEST_REPEATED_NAME else name
        told.append(f"{who} gains {describe(found.effect)}.")
        if found.rivalled:
            told.append("They had one already, and only the stronger counts.")
    return told


def _hit_sentence(hit: Hit, name: str, *, exact: bool) -> str:
    after = after_hit(hit, npc=not exact)
    shown = hit.lost if exact else hit.amount  # What was really lost would give an NPC's numbers away.
    match hit.blow:
        case HitKind.FATED:
            return f"It reaches {name}'s {hit.track}."
        case HitKind.INCORPOREAL:
            return f"No damage: {name} is incorporeal."
        case HitKind.NO_TRACK:
            return f"{name} has no {hit.track}."
        case HitKind.DAMAGE:
            return f"{name} takes {damage(hit.amount, shown, None if exact else hit.track)}: {after}."
        case HitKind.HEALING:
            return f"{name} {healing(shown, None if exact else hit.track)}: {after}."
    assert_never(hit.blow)


def damage(amount: int, lost: int, track: Track | None) -> str:
    """Write the damage that was taken. `lost` is less than `amount` if the track ran out.

    Leave out the `track` where its numbers follow.
    """
    where = f" to {track}" if track else ""
    if amount and not lost:
        return f"no further damage{where}"
    return f"{lost} damage{where}{'' if lost == amount else ', all that was left'}"


def healing(amount: int, track: Track | None) -> str:
    """Write what follows the name of whoever is healed. Leave out the `track` where its numbers follow."""
    return f"regains {amount} {track}" if track else f"is healed by {amount}"


def lacking(name: str, track: Track) -> str:
    return f"{name} has no {track} to lose"


def describe(effect: Effect) -> str:
    """Write an effect with its modifiers, its damage and how long it lasts."""
    details = [sentences.modifier(modifier) for modifier in effect.source.modifiers]
    if effect.damage:
        details.append(f"{sentences.amount(effect.damage)} damage each turn")
    if effect.rounds:
        details.append(counted(effect.rounds, "round"))
    if effect.until:
        details.append(_UNTIL[effect.until])
    ranked = effect.rank > 1 or effect.condition in RECOVERIES
    name = f"{effect.name} {effect.rank}" if ranked else effect.name
    return f"{name} ({', '.join(details)})" if details else name


def marked(effect: Effect) -> str:
    """Describe an effect, after its emoji if it is a condition."""
    return f"{COURSES[effect.condition].sign} {describe(effect)}" if effect.condition else describe(effect)


def course(condition: Condition, rank: int) -> str:
    """Say what a condition does, and what ends it."""
    match condition:
        case Condition.BLEEDING:
            return "Each turn they save, or lose 1 Body. First aid ends it."
        case Condition.BURNING:
            return f"They take {rank} damage after each of their turns. Recover can end it."
        case Condition.STUN:
            return "They cannot act, and are easier to hit. Each turn they save to end it."
        case Condition.PANIC:
            return "They can only try to get to safety. Recover can end it."
    assert_never(condition)


def tick(event: Tick) -> str:
    """Say briefly what a turn's start or end did by itself."""
    cost = f"−{event.amount} {event.track}" if event.amount else ""
    if event.passed is None:
        return f"{event.cause}: {cost or 'no damage'}"
    return ", ".join(filter(None, [f"{event.cause} save: {'passed' if event.passed else 'failed'}", cost]))
