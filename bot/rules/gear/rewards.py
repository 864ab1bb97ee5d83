"""What a GM gives to several characters at once: as much to each, or split among them (T8)."""

from collections.abc import Sequence

from bot.rules.engine.play import Play
from bot.rules.gear import counts, giving, stash
from bot.rules.gear.holdings import Vet
from bot.rules.model.abilities import Use
from bot.rules.model.facts.gear import Split
from bot.rules.model.names import checked, fold
from bot.rules.model.stats import Track
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import CharacterId, RuleError

XP = "XP"


def give_new(
    play: Play,
    name: str,
    kind: TraitKind,
    count: int,
    takers: Sequence[CharacterId],
    split: bool = False,
    vet: Vet | None = None,
    use: Use | None = None,
) -> None:
    """Give an item, or add to a counter. A split's remainder is stashed, unless it is XP or healing."""
    play.require_gm("give rewards")
    name = checked(name, "name")
    each, rest = _shares(name, count, len(takers)) if split else (count, 0)
    is_counter = kind is TraitKind.COUNTER
    meant = counts.name_meant(play, name, each, list(map(play.find, takers))) if is_counter else name
    stashed = rest > 0 and fold(meant) != fold(XP) and not isinstance(meant, Track)
    if split:
        _report_split(play, Split(meant, count, len(takers), stashed), takers)
    if is_counter:
        counts.change(play, name, each, list(takers), vet)
    elif use:
        for taker in takers:
            giving.make_described(play, play.find(taker), Trait(name, kind, count=each, use=use), vet)
    else:
        for taker in takers:
            giving.make(play, play.find(taker), name, each if each > 1 else None, vet)
    if stashed:
        stash.add(play, meant, kind, rest, use)


def give_stashed(
    play: Play,
    label: str,
    count: int | None,
    takers: Sequence[CharacterId],
    split: bool = False,
    vet: Vet | None = None,
) -> None:
    """Hand out some of a pile. With no `count`, a split is of the whole pile, and else each gets one."""
    play.require_gm("give rewards")
    pile = stash.pile_called(play, label)
    count = count or (pile.number if split else 1)
    needed = count if split else count * len(takers)
    if needed > pile.number:
        raise RuleError(f"That takes {needed:,} {pile.label}, and the stash has {pile.number:,}. Give fewer.")
    each = _shares(pile.label, count, len(takers))[0] if split else count
    if split:
        _report_split(play, Split(pile.label, count, len(takers), stashed=True), takers)
    for taker in takers:
        stash.take(play, pile.label, taker, each, vet)


def _shares(name: str, count: int, ways: int) -> tuple[int, int]:
    if count < ways:
        raise RuleError(f"{count:,} {name} cannot be split among {ways}. Give more, or choose fewer people.")
    return divmod(count, ways)


def _report_split(play: Play, split: Split, takers: Sequence[CharacterId]) -> None:
    """Tell of a split. If an NPC has a share, it is for the GM alone, as that NPC's counts are."""
    if len(takers) > 1:
        play.report(split, only=() if any(play.find(taker).npc for taker in takers) else None)
