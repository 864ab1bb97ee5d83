"""The values in an actor's JSON, in the many forms that Foundry saves them."""

import re

from bot.formats.sheets.faults import Faults
from bot.rules.model.names import MAX_NAME, checked, clean, quote
from bot.rules.model.values import RuleError

_LONGEST = 20_000  # Of a text as it is stored, which is far more than a sheet keeps.
_BREAK = re.compile(r"(?=</?(?:p|br|hr|div|li|h\d|td|th|blockquote)\b)", re.IGNORECASE)
_ATTRIBUTES = re.compile(r"(<[A-Za-z]\w{0,20})\s[^<>]*>")  # Styles and pictures can be longer than any text.
_NO_CHARACTER = re.compile(r"&#\d{20,};?")  # Python refuses to convert a very long number.
_LINK = re.compile(r"@\w{1,20}\[[^\]]{0,200}\]\{([^}]{0,200})\}")  # To another document, with its label.


class Node:
    """A place in the JSON. A missing or misshapen place is simply empty."""

    def __init__(self, value: object, faults: Faults, path: str = "") -> None:
        self.value = value
        self.faults = faults
        self.path = path

    def __getitem__(self, key: str) -> "Node":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Node(value, self.faults, f"{self.path}.{key}")

    def fields(self) -> list[tuple[str, "Node"]]:
        """List an object's keys and values."""
        return [(key, self[key]) for key in self.value] if isinstance(self.value, dict) else []

    def elements(self) -> list["Node"]:
        """List an array's values."""
        values = self.value if isinstance(self.value, list) else []
        return [Node(value, self.faults, f"{self.path}[{at}]") for at, value in enumerate(values)]

    @property
    def system(self) -> "Node":
        """Give the game's own fields, which were under `data` before Foundry 10."""
        return self["system"] if self["system"].fields() else self["data"]

    @property
    def text(self) -> str:
        """Read plain text, on one line."""
        written = isinstance(self.value, str | int) and not isinstance(self.value, bool)
        return _visible(str(self.value)[:_LONGEST]) if written else ""

    @property
    def word(self) -> str:
        """Read a key or a choice from a list. Foundry saves `select` where nothing was chosen."""
        return "" if self.text == "select" else clean(self.text[:MAX_NAME])

    @property
    def prose(self) -> str:
        """Read HTML as plain text."""
        from markupsafe import Markup  # A bot that is sent no actor never pays for it.

        stored = _ATTRIBUTES.sub(r"\1>", self.value) if isinstance(self.value, str) else self.text
        html = _BREAK.sub(" ", _NO_CHARACTER.sub("", _visible(stored[:_LONGEST])))
        return _visible(_LINK.sub(r"\1", Markup(html).striptags()))

    @property
    def is_set(self) -> bool:
        """Read a tick box."""
        return self.value in (True, "true")

    @property
    def number(self) -> int:
        """Read a whole number, which may be a string. Blank and null are 0, and all else is a fault."""
        text = "" if self.value is None else str(self.value).strip().replace("−", "-")
        found = re.fullmatch(r"([-+]?[0-9]{1,15})(?:\.0+)?", text or "0")
        if not found:
            place = quote(self.path.lstrip("."))
            self.faults.add(
                f"{place} is {quote(text)}, not a whole number. Mend it in Foundry and export again."
            )
            return 0
        return int(found[1])


def _visible(text: str) -> str:
    """Clean a text. One that would draw nothing is empty."""
    try:
        return checked(text, limit=2 * _LONGEST)
    except RuleError:
        return ""


def sentences(*texts: str) -> str:
    """Join the texts that say something, with a full stop between them."""
    *first, last = list(dict.fromkeys(filter(None, texts))) or [""]
    return " ".join([*(text if text[-1] in ".!?…" else f"{text}." for text in first), last])
