"""The buttons that show the whole of a text that a card has shortened."""

from bot.cards.common.actions import Action, key
from bot.cards.common.card import Button
from bot.rules.model.names import shorten
from bot.rules.model.values import CharacterId

ABILITIES = "Abilities"


def entry_key(heading: str, name: str) -> str:
    """Name an entry in a button's id, by its heading on the sheet. A note's name is its text."""
    return key(f"{heading} {name}")


def read_button(name: str, custom_id: str) -> Button:
    return Button(f"📖 Read {shorten(name, 24)}", custom_id)


def read_ability(character: CharacterId, name: str) -> Button:
    """Make the button for the card of an ability that was used."""
    return read_button(name, Action.READ(0, character, entry_key(ABILITIES, name), 0))
