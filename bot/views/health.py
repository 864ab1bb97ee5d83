"""How hurt a character looks: numbers for a player's character, a word for an NPC."""

from typing import assert_never

from bot.rules.model.character import Character, Effect, Health
from bot.rules.model.checks import Blow, Hit, Result
from bot.rules.model.names import counted
from bot.rules.model.rolls import signed
from bot.rules.model.stats import Track
from bot.rules.model.traits import Modifier


def word(character: Character) -> str:
    """Describe a character's health without its numbers."""
    return character.condition.value


def exact(character: Character, *tracks: Track) -> str:
    """Write the given tracks, or else Body and any other that is not full."""
    shown = tracks or [t for t in Track if t is Track.BODY or character.track(t) != character.maximum(t)]
    return _numbers(
        [(track, character.track(track), character.maximum(track)) for track in shown], character.condition
    )


def condition(character: Character, *tracks: Track) -> str:
    """Describe a character's health as the whole table may see it."""
    return word(character) if character.npc else exact(character, *tracks)


def after_hit(hit: Hit, *, npc: bool) -> str:
    """Describe a target's health just after a hit, as the whole table may see it."""
    return hit.condition.value if npc else _numbers([(hit.track, hit.left, hit.maximum)], hit.condition)


def result(found: Result, name: str, *, exact: bool) -> list[str]:
    """Say in sentences what happened to a target, without the dice. Unless `exact`, its health is a word."""
    told = [_blow(found.hit, name, exact=exact)] if found.hit else []
    if found.effect and found.crowded_out:
        told.append(f"{name} has no room for {found.effect.name}, or any other effect.")
    elif found.effect:
        told.append(f"{name} gains {describe(found.effect)}.")
    return told


def _blow(hit: Hit, name: str, *, exact: bool) -> str:
    after = after_hit(hit, npc=not exact)
    match hit.blow:
        case Blow.FATED:
            return f"What it does to {name}'s {hit.track} is assigned, with `/damage` or `/heal`."
        case Blow.INCORPOREAL:
            return f"No damage: {name} is incorporeal."
        case Blow.NO_TRACK:
            return f"{name} has no {hit.track}."
        case Blow.DAMAGE:
            return (
                f"{name} takes {damage(hit.amount, hit.lost if exact else hit.amount, hit.track)}: {after}."
            )
        case Blow.HEALING:
            return f"{name} is healed {hit.lost if exact else hit.amount} {hit.track}: {after}."
    assert_never(hit.blow)


def damage(amount: int, lost: int, track: Track) -> str:
    """Write what a track lost of an amount."""
    return f"{lost} damage to {track}{'' if lost == amount else ', all that was left'}"


def lacking(name: str, track: Track) -> str:
    """Say that a track is not there to be hurt."""
    return f"{name} has no {track} to lose"


def describe(effect: Effect) -> str:
    """Write an effect with its shifts and what is left of it."""
    details = [changed(modifier) for modifier in effect.source.modifiers]
    if effect.rounds:
        details.append(counted(effect.rounds, "round"))
    return f"{effect.name} ({', '.join(details)})" if details else effect.name


def changed(modifier: Modifier) -> str:
    """Write what a modifier changes."""
    return f"{modifier.what} {signed(modifier.amount)} {modifier.on or ''}".rstrip()


def _numbers(tracks: list[tuple[Track, int, int]], state: Health) -> str:
    parts = [f"{track} {left}/{maximum}" for track, left, maximum in tracks]
    return ", ".join([*parts, state] if state in (Health.DOWN, Health.DEAD) else parts)
