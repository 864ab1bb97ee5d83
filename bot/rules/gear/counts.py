"""Counters and the counts of items: changing them, and refilling them (T4)."""

from collections.abc import Iterable

from bot.rules.engine import targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import holdings
from bot.rules.gear.holdings import Holding, Vet
from bot.rules.model.character import Character
from bot.rules.model.facts.gear import Counted, Refilled
from bot.rules.model.names import checked, nearest
from bot.rules.model.traits import MAX_COUNT, Refill, Trait, TraitKind
from bot.rules.model.values import RuleError, replace


def held(entry: Holding) -> int:
    """Count something. What has no count is one."""
    return 1 if entry.count is None else entry.count


def most(entry: Holding) -> int:
    """Give the highest that a count can be."""
    return entry.maximum if isinstance(entry, Trait) and entry.maximum is not None else MAX_COUNT


def countable(entry: Holding) -> bool:
    """Tell whether something has a count, or is an item and so can get one."""
    return entry.count is not None or (isinstance(entry, Trait) and entry.kind is TraitKind.ITEM)


def change(play: Play, name: str, amount: int, who: Ref | None = None, vet: Vet | None = None) -> None:
    """Add to or take from a count of each character in a list. A counter that one lacks is made."""
    name = checked(name, "counter's name")
    if not amount:
        raise RuleError("An amount of 0 changes nothing. Give one above 0 to add, or below 0 to take.")
    for character in targets.own(play, who):
        old = holdings.called(character.sheet, name)
        entry = old or Trait(name, TraitKind.COUNTER, count=0)
        _require_countable(character, entry)
        if held(entry) + amount < 0:
            raise RuleError(_too_few(character, entry, -amount, known=old is not None))
        new = replace(entry, count=min(held(entry) + amount, max(held(entry), most(entry))))
        changed = holdings.swap(play, character, old, new)
        if vet and (old is None or old.count is None):
            vet(changed.profile)
        play.report(Counted(changed, new, held(entry), amount), only=() if changed.npc else None)


def refill(play: Play, characters: Iterable[Character], per: Refill) -> None:
    """Bring back to their maximum the counts that refill now."""
    for character in characters:
        spent = [t for t in character.sheet.other_traits if t.per is per and held(t) < most(t)]
        if spent and not character.dead:
            full = {trait.name: replace(trait, count=trait.maximum) for trait in spent}
            sheet = character.sheet.with_traits(full.get(t.name, t) for t in character.sheet.all_traits)
            refilled = Refilled(play.put(replace(character, sheet=sheet)), tuple(full.values()))
            play.report(refilled, only=() if character.npc else None)


def _require_countable(who: Character, entry: Holding) -> None:
    if not countable(entry):
        raise RuleError(
            f"{who.name}'s {entry.name} has no count. Name a counter or an item, "
            "or give it one with `/character set`."
        )


def _too_few(who: Character, entry: Holding, wanted: int, *, known: bool) -> str:
    if known:
        return f"{who.name} has {held(entry):,} {entry.name}, so {wanted:,} cannot be taken. Nothing changed."
    guess = nearest(entry.name, (other.name for other in holdings.carried(who.sheet)))
    return f"{who.name} has no {entry.name} to take. " + (
        f"Did you mean {guess}?" if guess else "See `/character show`."
    )
