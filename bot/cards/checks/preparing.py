"""The private card on which a player adds traits and a bonus to a roll before making it."""

from collections.abc import Sequence

from bot.cards.checks.views.preparing import Preparation
from bot.cards.common.actions import Action, key
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Select, Tone, lines, primary
from bot.cards.common.text import clip, escape, plain
from bot.rules.model.names import command, listed
from bot.rules.model.rolls import signed

ONE_TAP = 2
"""Up to this many traits each get a button that rolls with it."""


def card(view: Preparation) -> Card:
    """Offer the roll as it stands, and what can be added to it."""

    def roll(*more: str) -> str:
        return Action.ROLL_WITH(view.check, view.seat, view.bonus, _keys((*view.using, *more)))

    traits = view.traits[:SELECT_OPTIONS]
    taps = [primary("Roll", roll())]
    if len(traits) <= ONE_TAP and not view.using:
        taps += [Button(f"With {trait.name}", roll(trait.name)) for trait in traits]
    rows: list[Sequence[Button] | Select] = []
    if len(traits) > 1:
        choose = Action.PREPARE(view.check, view.seat, "traits", view.bonus)
        rows.append(Select("Choose traits", choose, [(t.name, key(t.name)) for t in traits], several=True))
    bonuses = [(signed(amount) if amount else "No bonus", str(amount)) for amount in view.bonuses]
    choose = Action.PREPARE(view.check, view.seat, "bonus", _keys(view.using))
    rows.append(Select(f"Bonus {signed(view.bonus)}" if view.bonus else "Add a bonus", choose, bonuses))
    offered = (
        clip(f"{'✓ ' if t.name in view.using else ''}**{escape(t.name)}**: {escape(t.hint)}", 130)
        for t in traits
    )
    body = lines(
        f"**{plain(view.title)}**",
        *offered,
        f"-# Already counted: {clip(escape(listed(view.given)), 200)}." if view.given else None,
        f"-# For a trait that is not listed, use {command('check')}."
        if len(traits) < len(view.traits)
        else None,
        "-# The table will see what you add.",
    )
    return Card(body, Tone.WAITING, [*rows, taps])


def _keys(names: Sequence[str]) -> str:
    return ",".join(map(key, names))
