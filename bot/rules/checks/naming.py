"""The `using` option: naming traits that count only in some situations, such as "in the dark" (T3)."""

from collections.abc import Sequence

from bot.rules.checks import choices, modifiers
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.checks import Check
from bot.rules.model.names import command, find, fold, listed, matches, quote
from bot.rules.model.rolls import Seat
from bot.rules.model.table import Table
from bot.rules.model.traits import Trait
from bot.rules.model.values import CharacterId, RuleError, replace
from bot.rules.rulesets import ruleset_of

MAX_NAMED = 8


def named(text: str | None, bearers: Sequence[Character | None]) -> dict[CharacterId, tuple[str, ...]]:
    """Resolve a list of traits, typed by name or by condition, to the names that each of `bearers` has."""
    if not text:
        return {}
    traits = {c.id: c.sheet.all_traits for c in bearers if c}
    called = {word: fold(word) for own in traits.values() for t in own for word in (t.name, t.when) if word}
    if not called:
        whom = listed((c.name for c in bearers if c), "or") or "someone with no sheet"
        raise RuleError(f"There is no trait to use on {whom}. Leave the using option out, or give a bonus.")
    parts = [text] if matches(text, called) else [part for part in text.split(",") if part.strip()]
    hint = "Pick one from the list, or give a bonus."
    keys = {find(part.strip(), called, "trait", hint) for part in parts}
    found = {
        key: [trait for trait in own if keys & {fold(trait.name), fold(trait.when or trait.name)}]
        for key, own in traits.items()
    }
    for key in keys:
        meant = [t for own in found.values() for t in own if key in (fold(t.name), fold(t.when or t.name))]
        if all(trait.stowed or trait.count == 0 for trait in meant):
            raise RuleError(
                f"{quote(meant[0].name)} is stowed or used up, so it does not count. "
                f"Leave it out, or see {command('item equip')}."
            )
    return {key: joined((), [trait.name for trait in own if trait.when]) for key, own in found.items()}


def own(text: str | None, who: Character | None) -> tuple[str, ...]:
    return named(text, [who]).get(who.id if who else 0, ())


def sides(
    play: Play, text: str | None, one: Character, *others: Character
) -> dict[CharacterId, tuple[str, ...]]:
    """Find the traits that are named for a roll against others. Only a GM names theirs too."""
    return named(text, [one, *others] if play.is_gm else [one])


def joined(old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    """Add to the traits of a roll. Those that the GM named stay."""
    names = tuple(dict.fromkeys((*old, *new)))
    if len(names) > MAX_NAMED:
        raise RuleError(f"One roll can name {MAX_NAMED} traits. Name fewer.")
    return names


def on_offer(table: Table, check: Check, seat: Seat) -> list[Trait]:
    """List the traits that would change a waiting roll, if its roller named them."""
    who = table.characters.get(seat.who.character or 0)
    traits = [t for t in who.sheet.other_traits if t.when and t.in_force] if who else []
    if not traits:
        return []
    ruleset = ruleset_of(table)

    def numbers_with(using: tuple[str, ...]) -> object:
        attempt = modifiers.attempt(table, check, choices.best(table, check, replace(seat, using=using)))
        return attempt.terms, attempt.relief, attempt.shifts if ruleset.shifts_difficulty else ()

    plain = numbers_with(seat.using)
    return [trait for trait in traits if numbers_with((*seat.using, trait.name)) != plain]
