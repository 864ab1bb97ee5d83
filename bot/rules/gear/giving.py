"""Handing items, counters and weapons from one character to another (T4)."""

import re
from functools import partial

from bot.rules.engine import lookup
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import counts, holdings
from bot.rules.gear.holdings import Holding, Vet
from bot.rules.model.character import Character
from bot.rules.model.facts.gear import Given, KeptApart
from bot.rules.model.names import checked, command, fold, unnumbered
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import CharacterId, RuleError, replace

_COUNTED = re.compile(r"(.*\S) [x×] ?([1-9]\d{0,8})", re.IGNORECASE)


def give(
    play: Play,
    item: str,
    to: Ref,
    count: int | None = None,
    character: Ref | None = None,
    vet: Vet | None = None,
) -> None:
    """Give one of something, or a count of it. An item with charges goes whole.

    What a GM gives simply appears, unless they name its giver, or whoever they are playing carries it.
    """
    taker = play.find(to)
    if play.is_gm and character is None:
        item, count = name_and_count(checked(item, "item's name"), count)
        item, character = _gms_meaning(play, item, taker)
        if character is None:
            make(play, taker, item, count, vet)
            return
    giver = play.own(character)
    if giver.id == taker.id:
        way_out = ", or leave the character option out to give something new" if play.is_gm else ""
        raise RuleError(f"{giver.name} is the one who gives. Name someone else in the to option{way_out}.")
    entry = play.resolve(partial(holdings.pick, giver), item)
    giver, gift = part_with(play, giver, entry, count or 1)
    gift = as_it_arrives(gift, giver.sheet, taker.sheet)
    taker, arrived = receive(play, taker, gift)
    require_sound(taker, entry.name, vet)
    unseen = giver.npc and taker.npc
    told = replace(gift, stowed=arrived.stowed)
    play.report(
        Given(giver, taker, told, None if goes_whole(entry) else count or 1), only=() if unseen else None
    )
    report_new_name(play, taker, gift, arrived)


def part_with(play: Play, giver: Character, entry: Holding, number: int) -> tuple[Character, Holding]:
    """Take a number of something off a sheet. Return the changed giver, and what was taken off."""
    whole = goes_whole(entry)
    held = number_in(entry)
    if number > held:
        raise RuleError(
            f"{giver.name} has {held:,} {entry.name}, and not {number:,}. Give no more than that."
        )
    costed = pays_for_ability(giver, entry)
    if whole and costed:
        raise RuleError(
            f"{entry.name} pays for an ability of {giver.name}'s. "
            f"Remove that first, with {command('character set')}."
        )
    stays = number < held or costed or is_counter(entry)
    giver = holdings.swap(play, giver, entry, replace(entry, count=held - number) if stays else None)
    return giver, entry if whole else replace(entry, count=number)


def goes_whole(entry: Holding) -> bool:
    """Tell whether something changes hands as it is: it has no count, or its count is of charges."""
    return entry.count is None or _charged(entry)


def number_in(entry: Holding) -> int:
    """Count how many of something can change hands."""
    return 1 if goes_whole(entry) else counts.held(entry)


def pays_for_ability(who: Character, entry: Holding) -> bool:
    return any(fold(cost.what) == fold(entry.name) for each in who.sheet.abilities for cost in each.costs)


def name_and_count(typed: str, count: int | None) -> tuple[str, int | None]:
    """Read `Potion x3` as three Potions, as a sheet does."""
    found = _COUNTED.fullmatch(typed)
    return (found[1], int(found[2])) if found and count is None else (typed, count)


def _gms_meaning(play: Play, name: str, taker: Character) -> tuple[str, CharacterId | None]:
    """Resolve the item that a GM typed, and who gives it. The giver is None for a new item."""
    playing = play.own_or_none(None)
    giver = playing if playing and playing.id != taker.id else None
    givers = [entry.name for entry in holdings.carried(giver.sheet)] if giver else []
    takers = [entry.name for entry in holdings.carried(taker.sheet)]
    if giver and fold(name) in map(fold, givers):
        return name, giver.id
    meanings: dict[str, tuple[str, CharacterId | None]] = {}
    if guess := holdings.near_miss(name, [*givers, *takers]):
        question = f"There is no {name} yet. Did you mean {guess}?"
        meanings[guess] = guess, giver.id if giver and guess in givers else None
    elif fold(name) not in map(fold, takers) and (npc := _npc_carrying(play, name, taker)):
        question = f"{npc.name} carries {name}. Hand that one over, or make a plain item of that name?"
        meanings[f"Take it from {npc.name}"] = name, npc.id
    else:
        return name, None
    return play.choose(question, meanings | {f"New item {name}": (name, None)})


def _npc_carrying(play: Play, name: str, taker: Character) -> Character | None:
    """Find an NPC in sight who carries something of this name. One who has fallen comes first."""
    npcs = (who for who in lookup.known(play.table, play.audience).values() if who.npc and who.id != taker.id)
    carrying = [who for who in npcs if any(fold(e.name) == fold(name) for e in holdings.carried(who.sheet))]
    return min(carrying, key=play.table.up, default=None)


def make(play: Play, taker: Character, name: str, count: int | None, vet: Vet | None) -> None:
    """Give a GM's gift: more of what the taker has of that name, or else a plain item."""
    old = holdings.called(taker.sheet, name)
    new: Holding
    if old is None and ":" in name:
        raise RuleError(
            "This gives only a plain item, by its name. For a weapon, or an item with a modifier, "
            f"type its line in {command('character set')}, with {taker.name} in the character option."
        )
    if old is None:
        new = Trait(name, TraitKind.ITEM, count=count)
    elif not counts.countable(old):
        raise RuleError(
            f"{taker.name} has {old.name} already, which is not counted. "
            f"For a second, type its whole line under another name in {command('character set')}."
        )
    else:
        new = _stacked(taker, old, count or 1)
    taker = holdings.swap(play, taker, old, new)
    require_sound(taker, new.name, vet)
    play.report(Given(None, taker, new, count), only=() if taker.npc else None)


def make_described(play: Play, taker: Character, item: Trait, vet: Vet | None) -> None:
    """Give a GM's gift that is more than a name. It is kept apart from a different thing of that name."""
    taker, arrived = receive(play, taker, item)
    require_sound(taker, item.name, vet)
    play.report(Given(None, taker, item, item.count), only=() if taker.npc else None)
    report_new_name(play, taker, item, arrived)


def report_new_name(play: Play, taker: Character, gift: Holding, arrived: Holding) -> None:
    """Say if a gift got a number, though not to players if that would tell what an NPC holds."""
    if fold(arrived.name) != fold(gift.name) and (play.is_gm or not taker.npc):
        play.report(KeptApart(taker, gift.name, arrived.name), only=() if taker.npc else None)


def _stacked(taker: Character, old: Holding, more: int) -> Holding:
    count = counts.held(old) + more
    if count > counts.most(old):
        raise RuleError(f"{taker.name} has no room for that many {old.name}. Give fewer.")
    return replace(old, count=count)


def require_sound(taker: Character, gift: str, vet: Vet | None) -> None:
    if vet:
        try:
            vet(taker.profile)
        except RuleError as error:
            raise RuleError(f"{taker.name} cannot take {gift}. {error}") from None


def is_counter(entry: Holding) -> bool:
    return isinstance(entry, Trait) and entry.kind is TraitKind.COUNTER


def _charged(entry: Holding) -> bool:
    return isinstance(entry, Trait) and entry.maximum is not None and not is_counter(entry)


def as_it_arrives(gift: Holding, giver: Sheet, taker: Sheet) -> Holding:
    """Adapt a gift to its taker: it is stowed if it has a modifier, and usable without the giver's skills."""
    if isinstance(gift, Weapon):
        skill, general = _skill_for_taker(gift.skill, gift.general, giver, taker)
        return replace(gift, skill=skill, general=general)
    if is_counter(gift):
        return Trait(gift.name, gift.kind, count=gift.count)
    modifiers = []
    for old in gift.modifiers:
        skill, general = _skill_for_taker(old.on or old.what, old.general, giver, taker)
        new = replace(old, on=skill) if old.on else replace(old, what=skill)
        modifiers.append(replace(new, general=general))
    return replace(gift, modifiers=tuple(modifiers), stowed=bool(modifiers))


def _skill_for_taker(skill: str, general: str | None, giver: Sheet, taker: Sheet) -> tuple[str, str | None]:
    """Return the skill that gear names for its taker, and any general skill that they fall back on."""
    if general is None and giver.general(skill) != skill:
        general = giver.general(skill)
    own = taker.own_skill(skill)
    if own and general in (None, taker.general(own)):
        return own, None
    return skill, general


def receive(play: Play, taker: Character, gift: Holding) -> tuple[Character, Holding]:
    """Add a gift to a stack of the same thing. Beside another thing of its name, it gets a number."""
    clash = holdings.called(taker.sheet, gift.name)
    kin = (each for each in holdings.of(taker.sheet) if _is_kin(each, gift))
    if clash and (old := next((each for each in (clash, *kin) if _stacks(each, gift)), None)):
        new = replace(_stacked(taker, old, counts.held(gift)), text=old.text or gift.text)
        return holdings.swap(play, taker, old, new), new
    if clash:
        taken = {name for _, name in taker.sheet.entries()}
        gift = replace(gift, name=lookup.numbered(gift.name, taken, 2))
    return holdings.swap(play, taker, None, gift), gift


def _is_kin(old: Holding, gift: Holding) -> bool:
    """Tell whether something has a gift's name, or that with a number."""
    return fold(gift.name) in (fold(old.name), fold(unnumbered(old.name)))


def _stacks(old: Holding, gift: Holding) -> bool:
    """Tell whether a gift is the same thing as `old`, but for its name, count, stowing or missing text."""
    if is_counter(old) and is_counter(gift):
        return True
    if _charged(old) or (isinstance(gift, Weapon) and None in (old.count, gift.count)):
        return False
    text = old.text if old.text and gift.text else gift.text
    return replace(old, name=gift.name, count=gift.count, stowed=gift.stowed, text=text) == gift
