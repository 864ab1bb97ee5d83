"""Putting things in the party's stash, and taking them out (T8)."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from bot.rules.engine import lookup
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import counts, giving, holdings
from bot.rules.gear.holdings import Holding, Vet
from bot.rules.model.abilities import Use
from bot.rules.model.facts.gear import Stashed, Unstashed
from bot.rules.model.names import checked, command, find, fold
from bot.rules.model.sheet import Sheet
from bot.rules.model.stash import Stash
from bot.rules.model.table import Table
from bot.rules.model.traits import MAX_COUNT, Trait, TraitKind
from bot.rules.model.values import RuleError, replace

NAME = "stash"


class Pile(NamedTuple):
    """Things that are alike. `unit` is one of them, and `label` tells the pile from others of its name."""

    label: str
    unit: Holding
    number: int


def unit_of(entry: Holding) -> Holding:
    """Give one of something. What has charges, or no count, is one already."""
    return entry if giving.goes_whole(entry) else replace(entry, count=1)


def piled(entries: Iterable[Holding]) -> list[Pile]:
    """Gather things into piles, the counters first and then by name."""
    numbers: dict[Holding, int] = {}
    for entry in entries:
        unit = unit_of(entry)
        numbers[unit] = numbers.get(unit, 0) + giving.number_in(entry)
    names = {fold(unit.name) for unit in numbers}
    labelled: dict[str, Pile] = {}
    for unit in sorted(numbers, key=lambda unit: (not giving.is_counter(unit), fold(unit.name))):
        label = unit.name
        if fold(label) in labelled:
            label = lookup.numbered(label, names | labelled.keys(), 2)
        labelled[fold(label)] = Pile(label, unit, numbers[unit])
    return list(labelled.values())


def piles(table: Table) -> list[Pile]:
    return piled(table.stash.entries)


def is_meant(play: Play, ref: Ref | None) -> bool:
    """Tell whether a name means the stash. A character of that name keeps it, if the caller knows of one."""
    if not isinstance(ref, str) or fold(ref) != NAME:
        return False
    namesakes = (who for who in play.table.characters.values() if fold(who.name) == NAME)
    return not any(lookup.knows(play.table, play.viewer, who) for who in namesakes)


def require_member(play: Play) -> None:
    if play.actor not in play.table.seated():
        raise RuleError(
            f"The stash is the party's. Take a character first, with {command('character ready')}."
        )


def give(
    play: Play,
    item: str,
    to: Ref,
    count: int | None = None,
    character: Ref | None = None,
    vet: Vet | None = None,
) -> None:
    """Give something as `giving.give` does, where the giver or the taker may be the stash."""
    if is_meant(play, character):
        if is_meant(play, to):
            raise RuleError("That is in the stash already. Name who takes it, in the to option.")
        take(play, item, to, count or 1, vet)
    elif not is_meant(play, to):
        giving.give(play, item, to, count, character, vet)
    elif play.is_gm and character is None and not _carried_by_caller(play, item):
        name, count = giving.name_and_count(item, count)
        make(play, name, TraitKind.ITEM, count or 1)
    else:
        put(play, item, count or 1, character)


def change(play: Play, name: str, amount: int, who: Ref | None = None, vet: Vet | None = None) -> None:
    """Change a count as `counts.change` does, where its holder may be the stash."""
    if not (amount and is_meant(play, who)):
        counts.change(play, name, amount, who, vet)
    elif amount > 0:
        make(play, name, TraitKind.COUNTER, amount)
    else:
        discard(play, name, -amount)


def put(play: Play, item: str, count: int = 1, character: Ref | None = None) -> None:
    """Move something from a character's sheet to the stash."""
    giver = play.own(character)
    entry = play.resolve(partial(holdings.pick, giver), item)
    giver, gift = giving.part_with(play, giver, entry, count)
    store(play, as_stored(gift, giver.sheet))
    play.report(Stashed(giver, entry.name, count))


def make(play: Play, name: str, kind: TraitKind, count: int, use: Use | None = None) -> None:
    """Put in something that comes from nobody's sheet."""
    require_member(play)
    added = add(play, checked(name, "name"), kind, count, use)
    play.report(Stashed(None, added.name, count))


def add(play: Play, name: str, kind: TraitKind, count: int, use: Use | None = None) -> Holding:
    """Add to the counted pile of a name, or else start one. With a `use`, only the same thing is added to."""
    counted = (pile.unit for pile in piles(play.table) if not giving.goes_whole(pile.unit))
    namesake = next((unit for unit in counted if fold(unit.name) == fold(name)), None)
    unit = namesake if namesake and use is None else Trait(name, kind, use=use)
    store(play, replace(unit, count=count))
    return unit


def take(play: Play, label: str, to: Ref | None = None, count: int = 1, vet: Vet | None = None) -> None:
    """Move some of a pile to a character's sheet."""
    pile = pile_called(play, label)
    taker = play.own(None) if to is None else play.find(to)
    for entry in _remove(play, pile, count):
        taker, arrived = giving.receive(play, taker, giving.as_it_arrives(entry, Sheet(), taker.sheet))
    giving.require_sound(taker, pile.unit.name, vet)
    play.report(Unstashed(taker, pile.unit.name, count, stowed=arrived.stowed and not taker.npc))
    giving.report_new_name(play, taker, pile.unit, arrived)


def discard(play: Play, label: str, count: int) -> None:
    """Spend or throw away some of a pile."""
    pile = pile_called(play, label)
    _remove(play, pile, count)
    play.report(Unstashed(None, pile.unit.name, count))


def pile_called(play: Play, label: str) -> Pile:
    require_member(play)
    choices = {pile.label: pile for pile in piles(play.table)}
    hint = f"See {command('item stash')}."
    return play.resolve(lambda name: find(name, choices, "thing in the stash", hint), label)


def as_stored(entry: Holding, bearer: Sheet) -> Holding:
    """Give something as the stash holds it, so that anyone can take it."""
    return giving.as_it_arrives(entry, bearer, Sheet())


def store(play: Play, new: Holding) -> None:
    """Add something. It joins a counted entry only if nothing but their counts differ."""
    entries = play.table.stash.entries
    alike = (old for old in entries if not giving.goes_whole(old) and unit_of(old) == unit_of(new))
    old = next(alike, None)
    if old is None:
        entries.append(new)
    elif (total := counts.held(old) + counts.held(new)) <= MAX_COUNT:
        entries[entries.index(old)] = replace(old, count=total)
    else:
        raise RuleError(f"The stash holds {MAX_COUNT:,} {new.name} at most. Put in fewer.")
    changed = Stash.of(entries)
    changed.require_within_limits()
    play.update(stash=changed)


def _remove(play: Play, pile: Pile, count: int) -> list[Holding]:
    """Take some of a pile out of the stash, and return them."""
    if not 1 <= count <= pile.number:
        raise RuleError(f"The stash has {pile.number:,} {pile.label}, so {count:,} cannot be taken out.")
    entries = play.table.stash.entries
    if giving.goes_whole(pile.unit):
        removed = [pile.unit] * count
        for entry in removed:
            entries.remove(entry)
    else:
        removed = [replace(pile.unit, count=count)]
        at = [unit_of(entry) for entry in entries].index(pile.unit)
        if count < pile.number:
            entries[at] = replace(pile.unit, count=pile.number - count)
        else:
            del entries[at]
    play.update(stash=Stash.of(entries))
    return removed


def _carried_by_caller(play: Play, item: str) -> bool:
    playing = play.own_or_none(None)
    return playing is not None and holdings.called(playing.sheet, item) is not None
