"""Taking a button off a public card once its question has been answered, in whichever way that was.

A card that is posted with such buttons is noted in `Table.offered`. After each move, those that no longer
apply are struck from there, and an `Expire` in the outbox takes them off the message.
"""

from bot.cards.common.card import Card, Select
from bot.cards.common.outbox import Draw, Expire, Item, Show
from bot.cards.topics import REGISTRY
from bot.rules.engine.play import Play
from bot.rules.model.table import Table
from bot.rules.model.values import replace

MAX_CARDS = 30
"""The cards that are watched at one table. Past this, the oldest loses these buttons."""


def _numbers(button: str) -> list[int] | None:
    """Give the arguments that decide whether a button applies, or None if it never expires."""
    word, *arguments = button.split(":")
    rule = REGISTRY.expiring.get(word)
    if rule is None or len(arguments) < rule.arguments:
        return None
    return [int(argument) for argument in arguments[: rule.arguments]]


def applies(table: Table, button: str) -> bool:
    """Tell whether the button with this id can still do what it says."""
    numbers = _numbers(button)
    return numbers is None or REGISTRY.expiring[button.partition(":")[0]].applies(table, *numbers)


def _expiring(card: Card) -> tuple[str, ...]:
    buttons = (button.id for row in card.rows if not isinstance(row, Select) for button in row)
    return tuple(button for button in buttons if _numbers(button) is not None)


def watch(play: Play, card: Card, key: int = 0) -> int:
    """Note a card's buttons that will expire. Give the id to keep its message under, or 0 if it has none."""
    expiring = _expiring(card)
    if not expiring:
        return 0
    key = key or play.new_id()
    play.update(offered=play.table.offered | {key: expiring})
    return key


def key_of(draw: Draw) -> int:
    """Give the id under which a check's card is watched, or 0 if none of its buttons will expire.

    It is the check's id negated, since the place that is kept under the id itself goes with the check.
    """
    return -draw.key if draw.card and _expiring(draw.card) else 0


def after_erasure(before: Table, after: Table) -> list[Expire]:
    """Give an `Expire` for each card that a user's erasure has answered. None holds that user's id."""
    return [
        Expire(key, ())
        for key, buttons in before.offered.items()
        if not all(applies(after, button) for button in buttons)
    ]


def follow(play: Play, items: list[Item]) -> list[Item]:
    """Watch the cards that a move posts, and add an `Expire` for each older card that it has answered."""
    items = [
        replace(item, key=watch(play, item.card)) if isinstance(item, Show) and item.card.rows else item
        for item in items
    ]
    for item in items:
        if isinstance(item, Draw) and item.card and (key := key_of(item)):
            watch(play, item.card, key)
    table = play.table
    if not table.offered:
        return items
    standing = {
        key: tuple(button for button in table.offered[key] if applies(table, button))
        for key in list(table.offered)[-MAX_CARDS:]
    }
    expired = [
        Expire(key, gone)
        for key, buttons in table.offered.items()
        if (gone := tuple(button for button in buttons if button not in standing.get(key, ())))
    ]
    if expired:
        play.update(offered={key: buttons for key, buttons in standing.items() if buttons})
    return [*items, *expired]
