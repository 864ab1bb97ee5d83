"""How hurt a character looks: numbers for a player's character, a word for an NPC."""

from bot.rules.model.character import Character, Effect, Health
from bot.rules.model.checks import Hit
from bot.rules.model.names import counted
from bot.rules.model.rolls import signed
from bot.rules.model.stats import Track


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


def damage(amount: int, lost: int, track: Track) -> str:
    """Write what a track lost of an amount."""
    return f"{lost} damage to {track}{'' if lost == amount else ', all that was left'}"


def lacking(name: str, track: Track) -> str:
    """Say that a track is not there to be hurt."""
    return f"{name} has no {track} to lose"


def describe(effect: Effect) -> str:
    """Write an effect with its shifts and what is left of it."""
    details = [f"{what} {signed(amount)}" for what, amount in effect.shifts.items()]
    if effect.rounds:
        details.append(counted(effect.rounds, "round"))
    return f"{effect.name} ({', '.join(details)})" if details else effect.name


def _numbers(tracks: list[tuple[Track, int, int]], state: Health) -> str:
    parts = [f"{track} {left}/{maximum}" for track, left, maximum in tracks]
    return ", ".join([*parts, state] if state in (Health.DOWN, Health.DEAD) else parts)
