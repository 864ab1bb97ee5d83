"""Taking a button off a public card once it no longer applies, such as Resume once play has resumed.

A card that is posted with such buttons is recorded in `Table.offered`. After each move, those that no longer
apply are removed from there, and an `Expire` in the outbox takes them off the message.
"""

from bot.cards.common.card import Card
from bot.cards.common.outbox import Draw, Expire, Item, Show
from bot.cards.common.registry import Expiring
from bot.cards.topics import REGISTRY
from bot.rules.engine.play import Play
from bot.rules.model.table import Table
from bot.rules.model.values import replace

MAX_CARDS = 30
"""The cards that are watched at one table. Past this, the oldest loses these buttons."""


def applies(table: Table, button: str) -> bool:
    """Tell whether the button with this id can still do what it says."""
    rule = _rule_for(button)
    if rule is None:
        return True
    arguments = button.split(":")[1:]
    return rule.applies(table, *map(int, arguments[: rule.arguments]))


def watch(play: Play, card: Card, key: int = 0) -> int:
    """Record a card's expiring buttons in the table, under `key` or else a new id.

    Give that id, under which the caller must store the card's message, or 0 if nothing on it expires.
    """
    expiring = _expiring(card)
    if not expiring:
        return 0
    key = key or play.new_id()
    play.update(offered=play.table.offered | {key: expiring})
    return key


def key_of(draw: Draw) -> int:
    """Give the id under which a check's card is watched, or 0 if none of its buttons will expire.

    It is the check's id negated: the message that is stored under the id itself is forgotten when the check
    closes, and these buttons may outlive that.
    """
    return -draw.key if draw.card and _expiring(draw.card) else 0


def after_erasure(before: Table, after: Table) -> list[Expire]:
    """Give an `Expire` for each card with a button that a user's erasure has outdated.

    They name no buttons, since a button's id may hold the user's. Delivery tests each button again.
    """
    return [
        Expire(key, ())
        for key, buttons in before.offered.items()
        if not all(applies(after, button) for button in buttons)
    ]


def follow(play: Play, items: list[Item]) -> list[Item]:
    """Watch the cards in a move's outbox, and add an `Expire` for each button that the move has outdated."""
    items = [
        replace(item, key=watch(play, item.card)) if isinstance(item, Show) and item.card.rows else item
        for item in items
    ]
    for item in items:
        if isinstance(item, Draw) and item.card and _expiring(item.card):
            watch(play, item.card, key_of(item))
    return [*items, *_expire(play)] if play.table.offered else items


def _expire(play: Play) -> list[Expire]:
    """Stop watching the buttons that no longer apply, and those of all but the newest cards."""
    table = play.table
    newest = set(list(table.offered)[-MAX_CARDS:])
    still_offered = {}
    expired = []
    for key, buttons in table.offered.items():
        kept = tuple(button for button in buttons if key in newest and applies(table, button))
        if kept:
            still_offered[key] = kept
        if kept != buttons:
            expired.append(Expire(key, tuple(button for button in buttons if button not in kept)))
    if expired:
        play.update(offered=still_offered)
    return expired


def _expiring(card: Card) -> tuple[str, ...]:
    return tuple(filter(_rule_for, card.button_ids))


def _rule_for(button: str) -> Expiring | None:
    """Find when a button expires. It never does if its id lacks the arguments that decide that."""
    word, *arguments = button.split(":")
    rule = REGISTRY.expiring.get(word)
    return rule if rule and len(arguments) >= rule.arguments else None
