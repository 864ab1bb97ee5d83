"""The traits and bonuses that a player may add to a roll before making it (T3)."""

from collections.abc import Sequence

from bot.cards.checks.views.checks import named_traits
from bot.cards.common import sentences
from bot.cards.common.option import Option
from bot.rules import checks
from bot.rules.checks import choices, modifiers, naming
from bot.rules.engine.play import Play
from bot.rules.model.values import Value

STEPS = (6, 5, 4, 3, 2, 1, 0, -1, -2, -3, -4, -5, -6)


class Preparation(Value, frozen=True):
    """A waiting roll, as it would be made with the `using` and the `bonus` that are chosen so far."""

    check: int
    seat: int
    title: str
    given: tuple[str, ...]  # The traits that are already named, and cannot be declined.
    traits: tuple[Option, ...]
    using: tuple[str, ...]
    bonus: int
    bonuses: tuple[int, ...]


def view(play: Play, check: int, seat: int, bonus: int = 0, using: Sequence[str] = ()) -> Preparation:
    """Give the choices for the seat that the caller would roll."""
    card, own = checks.due(play, check, seat or None)
    ready = choices.best(play.table, card, checks.prepared(own, bonus, using))
    attempt = modifiers.attempt(play.table, card, ready)
    traits = (
        Option(trait.name, f"{sentences.modifiers(trait.modifiers, play.ruleset)} when {trait.when}")
        for trait in naming.on_offer(play.table, card, own)
    )
    return Preparation(
        card.id,
        own.id,
        f"{own.who.name} · {sentences.full_name(ready.what)} {play.ruleset.rating(attempt.terms)}",
        named_traits(play.table, own, play.viewer),
        tuple(traits),
        tuple(using),
        bonus,
        tuple(step * play.ruleset.rank_scale for step in STEPS),
    )
