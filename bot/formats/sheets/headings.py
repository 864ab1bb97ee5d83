"""What a heading such as Equipment or Notes makes of the lines below it."""

import re

from bot.formats.sheets.kinds import KINDS, kind_of, opens_with_numbers
from bot.formats.sheets.tokens import mask
from bot.formats.sheets.vocabulary import borrowed, is_slip, known, leading, misspelt
from bot.rules.model.names import fold

NOTE = "note"

_HEADINGS = {
    "talent": "talent, talents",
    "augmentation": "augmentation, augmentations, augments",
    "gift": "gift, gifts",
    "burden": "burden, burdens",
    "item": "item, items, equipment, gear, inventory, armor, armour, technology, possessions",
    "counter": "counter, counters",
    "ability": "ability, abilities",
    NOTE: "note, notes, background, backstory, bio, biography, description, appearance, history, personality",
}
HEADINGS = {heading: word for word, headings in _HEADINGS.items() for heading in headings.split(", ")}
"""The word of the entries under each heading."""

_OPENING_WORDS = [*(kind.word for kind in KINDS), "armor", "skills", "stats"]


def is_number(text: str) -> bool:
    """Tell whether a text is a name and number of the game, or very likely a slip for one."""
    shown = mask(text)
    name = re.split(r"[-+:=(\d]", shown)[0].strip()
    if re.match(r"[^:\d]+: *[-+]\d+ +\w", shown) and not known(name):
        return False  # It has a modifier, as in `Netrunner: +10 Computers`.
    slip = re.fullmatch(r"[^\d]+\d+(?:/\d+)?\.?", shown) and (misspelt(name) or borrowed(name))
    return bool(slip or (known(name) and name != shown) or opens_with_numbers(text))


def belongs(text: str) -> bool:
    """Tell whether a text under a heading is one of its entries, and no other kind."""
    return not kind_of(text) and not is_number(text)


def is_aside(text: str) -> bool:
    """Tell whether a text is a label and words that mean nothing in the game, such as `Home: the docks`."""
    found = re.fullmatch(r"(?P<label>[^\W\d_]+(?: [^\W\d_]+){0,2}) ?: ?[^\W\d_]\D*", text)
    if not found or kind_of(text):
        return False
    label = found["label"]
    slip = misspelt(label) or borrowed(label) or is_slip(fold(label.split()[0]), _OPENING_WORDS)
    return not slip and not leading(label)[0] and not known(text[found.end("label") :])
