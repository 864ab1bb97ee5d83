"""The cards of a paused d12 roll, whose player may spend Mind to move its dice.

The roll's card offers two ways to do that, and More lists them all.
"""

from collections.abc import Sequence

from bot.cards.checks.seats import capitalized, subject, working
from bot.cards.checks.views.checks import SeatView
from bot.cards.common.actions import Action
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Form, Select, Tone, lines, primary
from bot.cards.common.text import clip, plain
from bot.rules.model.table import Offers
from bot.rules.rulesets.protocol import Choice

OFFER_BUTTONS = 2
PAUSES: dict[Offers, str] = {
    "always": "Pause whenever Mind can add a success",
    "failing": "Pause only if it could change the result",
    "never": "Never pause",
}


def question(seat: SeatView, choices: Sequence[Choice] | None = None) -> str:
    """Ask whether to spend Mind, with a warning if an offer that is shown takes the last of it."""
    shown = _best_offers(seat) if choices is None else choices
    takes_all = any(0 < seat.mind <= choice.mind for choice in shown)
    warning = f"⚠️ Spending all {seat.mind} Mind puts {plain(seat.name)} down." if takes_all else None
    return lines(f"Spend Mind to raise dice? {max(0, seat.mind)} left.", warning)


def rows(check: int, seat: SeatView) -> list[Sequence[Button] | Select]:
    """Give the buttons of a paused roll: the best offers, then Keep the dice and More."""
    return [
        [Button(c.short or c.label, Action.SETTLE(check, seat.id, c.mind)) for c in _best_offers(seat)],
        [_keep(check, seat), Button("More…", Action.OFFERS(check, seat.id))],
    ]


def card(check: int, seat: SeatView) -> Card:
    """Draw one paused roll of a shared card, for its player to settle."""
    return Card(_body(seat), Tone.WAITING, rows(check, seat))


def everything(check: int, seat: SeatView, offers: Offers | None, *, is_own: bool) -> Card:
    """List every offer in full, and let the roll's own player say when their rolls pause."""
    choices = seat.choices[:SELECT_OPTIONS]
    controls: list[Sequence[Button] | Select] = []
    if choices:
        controls.append(
            Select("Spend Mind", Action.SETTLE(check, seat.id), [(c.label, str(c.mind)) for c in choices])
        )
    controls.append([_keep(check, seat), Button("Move by hand", Action.BY_HAND(check, seat.id))])
    if is_own:
        chosen = PAUSES[offers] if offers else "When my rolls pause"
        controls.append(Select(chosen, Action.PAUSES(), [(label, key) for key, label in PAUSES.items()]))
    return Card(_body(seat, choices), Tone.WAITING, controls)


def by_hand(check: int, seat: SeatView) -> Form:
    """Ask which dice to move. The form covers the card, so it shows the dice again."""
    dice = "🎲 " + "  ".join(map(str, sorted(seat.dice, reverse=True)))
    return Form(
        "Move dice by hand",
        Action.MOVED(check, seat.id),
        "Which dice? Such as 7>9, 11>12",
        placeholder=clip(dice, 100),
        limit=200,
    )


def _best_offers(seat: SeatView) -> list[Choice]:
    """Choose the offers that get a button: the cheapest that improves the verdict, then the cheapest."""
    best = sorted(seat.choices, key=lambda choice: not choice.decisive)[:1]
    rest = [choice for choice in seat.choices if choice not in best]
    return sorted([*best, *rest][:OFFER_BUTTONS], key=lambda choice: choice.mind)


def _keep(check: int, seat: SeatView) -> Button:
    return primary("Keep the dice", Action.SETTLE(check, seat.id, 0))


def _body(seat: SeatView, choices: Sequence[Choice] | None = None) -> str:
    return lines(
        f"### ⏳ {capitalized(seat.result)}",
        subject(seat.title),
        question(seat, choices),
        working(seat),
    )
