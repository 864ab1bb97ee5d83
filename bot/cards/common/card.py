"""The one kind of message that the bot sends, and the parts that all cards share."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from bot.cards.common import text, widths
from bot.cards.common.actions import Action, card_id
from bot.cards.common.faces import Face
from bot.rules.model.log import REMARK
from bot.rules.model.rolls import Verdict
from bot.rules.model.values import NoCharacterError, RuleError, UserId, Value, replace

SELECT_OPTIONS = 25  # Discord's limit for a drop-down.


class Tone(IntEnum):
    """A card's accent colour. The card always says in words what the colour means."""

    PLAIN = 0x99AAB5
    WAITING = 0x5865F2
    GOOD = 0x2ECC71
    BAD = 0xE74C3C
    WARNING = 0xF1A50F
    DOOM = 0x8E44AD


class ButtonStyle(IntEnum):
    """A button's colour, by Discord's number for it."""

    PRIMARY = 1
    SECONDARY = 2
    DANGER = 4


class Button(Value, frozen=True):
    """A button, with an id made by an `Action`."""

    label: str
    id: str
    style: ButtonStyle = ButtonStyle.SECONDARY


class Select(Value, frozen=True):
    """A drop-down of (label, value). What is picked becomes the last argument of its id."""

    placeholder: str
    id: str
    options: Sequence[tuple[str, str]]
    several: bool = False


class Picture(Value, frozen=True):
    """A PNG and its alt text. `words` is its card's whole body, for when a picture cannot be sent."""

    png: bytes
    alt: str
    words: str


class Card(Value, frozen=True):
    """Markdown, then rows of controls. A row that is too wide for a phone is split when it is sent.

    `kept` is a user's text, shown so that a button can read it back.
    """

    body: str
    tone: Tone = Tone.PLAIN
    rows: Sequence[Sequence[Button] | Select] = ()
    ping: Sequence[UserId] = ()
    kept: str | None = None
    file: tuple[str, bytes] | None = None
    mentions: Sequence[UserId] = ()  # Whom it pinged when it was new, if `ping` no longer lists them all.
    embeds: bool = True  # False if the bot lacks Embed Links in its channel.
    picture: Picture | None = None  # Only for a card that pings nobody.
    face: Face | None = None  # Shown beside the first lines.

    @property
    def in_words(self) -> "Card":
        """Give the card with its picture replaced by text."""
        return replace(self, body=self.picture.words, picture=None) if self.picture else self

    @property
    def classic(self) -> bool:
        """Tell whether it is sent as text and an embed, so that its notification has words."""
        return bool(self.ping) and self.embeds

    @property
    def button_ids(self) -> list[str]:
        return [button.id for row in self.rows if not isinstance(row, Select) for button in row]

    @property
    def is_live(self) -> bool:
        """Tell whether it is edited as the table changes, and so must never be posted twice."""
        return card_id(self.button_ids) is not None


class Form(Value, frozen=True):
    """A pop-up with one text box. What is typed becomes the handler's last argument."""

    title: str
    id: str
    label: str
    value: str = ""
    placeholder: str = ""
    limit: int = 100
    required: bool = True


VERDICTS: dict[Verdict, tuple[str, Tone]] = {
    "Success": ("✅", Tone.GOOD),
    "Automatic success": ("✅", Tone.GOOD),
    "Failure": ("❌", Tone.BAD),
    "Automatic failure": ("⚠️", Tone.WARNING),
    "Critical failure": ("💢", Tone.BAD),
}


def primary(label: str, custom_id: str) -> Button:
    """Make the button that most people want."""
    return Button(label, custom_id, ButtonStyle.PRIMARY)


def danger(label: str, custom_id: str) -> Button:
    """Make a button that ends or erases something."""
    return Button(label, custom_id, ButtonStyle.DANGER)


def back(to: str) -> Button:
    return Button("Back", str(to))


def highlighted(button: Button) -> Button:
    return replace(button, style=ButtonStyle.PRIMARY)


def first_highlighted(buttons: Sequence[Button]) -> list[Button]:
    return [highlighted(buttons[0]), *buttons[1:]] if buttons else []


def with_one_highlight(rows: Sequence[Sequence[Button] | Select]) -> list[Sequence[Button] | Select]:
    """Leave only the first highlighted button so, where two cards' rows are joined."""
    buttons = (button for row in rows if not isinstance(row, Select) for button in row)
    marked = [button for button in buttons if button.style == ButtonStyle.PRIMARY]
    dimmed = {button.id: replace(button, style=ButtonStyle.SECONDARY) for button in marked[1:]}
    return [row if isinstance(row, Select) else [dimmed.get(b.id, b) for b in row] for row in rows]


def page_turns(custom_id: str, page: int, count: int) -> list[Button]:
    """Give Previous and Next, where there is such a page. Its number, from 0, ends the button's id."""
    turns = [("Previous", page - 1), ("Next", page + 1)]
    return [Button(label, f"{custom_id}:{to}") for label, to in turns if 0 <= to < count]


def lines(*parts: str | None) -> str:
    """Join lines, skipping any that is None or empty."""
    return "\n".join(filter(None, parts))


def packed(buttons: Sequence[Button]) -> list[Sequence[Button]]:
    """Split buttons into the rows that they would take on a phone."""
    return [buttons[part] for part in widths.breaks([button.label for button in buttons])]


def notice(said: Iterable[str], tone: Tone = Tone.PLAIN) -> Card:
    """Make a card of plain lines, with their markdown escaped. A remark that follows `↳` is small."""
    return Card(lines(*map(text.plain, said)).replace(REMARK, "\n-# "), tone)


def repeated(card: Card) -> Card:
    """Add a footnote that says that the card is late, and may have been posted already."""
    late = "-# Delayed by an interruption. This may be a repeat."
    return replace(card, body=lines(text.clip(card.body, text.MAX_CHARACTERS - 400), late))


def refusal(reason: str) -> Card:
    """Show why nothing happened."""
    return notice(reason.splitlines(), Tone.WARNING)


def character_offer() -> list[Button]:
    """Give the two ways to get a character."""
    return [primary("Ready-made character", Action.READY()), Button("Make my own", Action.OWN())]


def refused(error: RuleError) -> Card:
    """Show a refusal, with the offer of a character if that is what the caller lacks."""
    card = refusal(str(error))
    return replace(card, rows=[character_offer()]) if isinstance(error, NoCharacterError) else card


def question(asked: str, yes: Button, no: str = Action.DISMISS) -> Card:
    """Ask before doing something that is hard to take back."""
    return Card(refusal(asked).body, Tone.WARNING, [[yes, Button("No, leave it", str(no))]])


def paged(title: str, entries: Iterable[str], page: int, custom_id: str, footer: str | None = None) -> Card:
    """Show one page of a list, with buttons to its neighbours."""
    pages = text.pages(entries)
    page = max(0, min(page, len(pages) - 1))
    buttons = page_turns(custom_id, page, len(pages))
    number = f"-# Page {page + 1} of {len(pages)}" if buttons else None
    return Card(lines(f"### {title}", *pages[page], footer, number), rows=[buttons])
