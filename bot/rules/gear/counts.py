"""Counters and the counts of items: changing them, and refilling them (T4)."""

from collections.abc import Iterable

from bot.rules.engine import targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import holdings
from bot.rules.gear.holdings import Holding, Vet
from bot.rules.health import harm
from bot.rules.model.character import Character
from bot.rules.model.facts.gear import Counted, Refilled
from bot.rules.model.names import checked, command, fold, listed, nearest
from bot.rules.model.stats import Track
from bot.rules.model.traits import MAX_COUNT, Refill, Trait, TraitKind
from bot.rules.model.values import RuleError, replace

_TRACKS = {fold(track): track for track in Track} | dict.fromkeys(("hp", "health", "hit points"), Track.BODY)


def held(entry: Holding) -> int:
    """Return how many there are of something. What has no count is one."""
    return 1 if entry.count is None else entry.count


def most(entry: Holding) -> int:
    """Give the highest that a count can be."""
    return entry.maximum if isinstance(entry, Trait) and entry.maximum is not None else MAX_COUNT


def countable(entry: Holding) -> bool:
    """Tell whether something has a count, or is an item and so can get one."""
    return entry.count is not None or (isinstance(entry, Trait) and entry.kind is TraitKind.ITEM)


def change(
    play: Play, name: str, amount: int, who: Ref | list[int] | None = None, vet: Vet | None = None
) -> None:
    """Add to or take from a count of each character in a list. A counter that one lacks is made."""
    name = checked(name, "counter's name")
    if not amount:
        raise RuleError("An amount of 0 changes nothing. Give one above 0 to add, or below 0 to take.")
    if who is None and play.is_gm and play.own_or_none(None) is None:
        raise RuleError("Name who this is for, in the who option. It takes names split by commas, or party.")
    aimed = targets.own(play, who, whole_party=True)
    meant = name_meant(play, name, amount, aimed)
    if isinstance(meant, Track):
        for character in aimed:
            (harm.heal if amount > 0 else harm.damage)(play, character.id, meant, abs(amount))
        return
    for character in aimed:
        old = holdings.called(character.sheet, name) or holdings.called(character.sheet, meant)
        entry = old or Trait(meant, TraitKind.COUNTER, count=0)
        _require_countable(character, entry)
        if held(entry) + amount < 0:
            raise RuleError(_too_few(character, entry, -amount, known=old is not None))
        new = replace(entry, count=min(held(entry) + amount, max(held(entry), most(entry))))
        changed = holdings.swap(play, character, old, new)
        if vet and (old is None or old.count is None):
            vet(changed.profile)
        play.report(Counted(changed, new, held(entry), amount), only=() if changed.npc else None)


def name_meant(play: Play, name: str, amount: int, aimed: list[Character]) -> str | Track:
    """Give the count or the track that a typed name stands for.

    Ask before a new counter is made whose name is close to a count's, or is a track's or a skill's.
    """
    lacking = [character for character in aimed if not holdings.called(character.sheet, name)]
    if not lacking:
        return name
    new: dict[str, str | Track] = {f"New counter {name}": name} if amount > 0 else {}
    names = [
        entry.name for character in lacking for entry in holdings.of(character.sheet) if countable(entry)
    ]
    if track := _TRACKS.get(fold(name)):
        label = f"Heal {amount:,} {track}" if amount > 0 else f"{-amount:,} damage to {track}"
        question = (
            f"{track} changes with {command('damage')} and {command('heal')}, and is not a counter. "
            "Did you mean that?"
        )
        return play.choose(question, {label: track, **new})
    if guess := holdings.near_miss(name, names):
        subject = "There is"
        if len(lacking) < len(aimed):
            subject = f"{listed(who.name for who in lacking)} {'has' if len(lacking) == 1 else 'have'}"
        missing = f"{subject} no {name}{' yet' if new else ' to take'}."
        return play.choose(f"{missing} Did you mean {guess}?", {guess: guess, **new})
    rollable = {fold(each): each for character in lacking for each in character.sheet.rollable()}
    if new and (skill := rollable.get(fold(name))):
        question = (
            f"{skill} is a skill or a stat, which changes with {command('character set')}. "
            "Make a counter anyway?"
        )
        return play.choose(question, new)
    return name


def spend(play: Play, who: Character, entry: Holding, number: int = 1) -> int:
    """Use up some of something, and return how many are left. What has no count leaves the sheet."""
    left = max(0, held(entry) - number)
    holdings.swap(play, who, entry, None if entry.count is None else replace(entry, count=left))
    return left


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
            f"or give it one with {command('character set')}."
        )


def _too_few(who: Character, entry: Holding, wanted: int, *, known: bool) -> str:
    if known:
        return f"{who.name} has {held(entry):,} {entry.name}, so {wanted:,} cannot be taken. Nothing changed."
    guess = nearest(entry.name, (other.name for other in holdings.carried(who.sheet)))
    return f"{who.name} has no {entry.name} to take. " + (
        f"Did you mean {guess}?" if guess else f"See {command('character show')}."
    )
