"""The chronicle as one HTML file that loads nothing from outside. It takes long, and belongs in a thread."""

import base64
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cache
from importlib import resources
from itertools import count
from typing import TYPE_CHECKING

from markupsafe import Markup

from bot.cards.common.card import Card, lines
from bot.cards.story import tags
from bot.cards.story.chronicle import fight_words, label, roll_words
from bot.formats import pictures
from bot.rules.model.names import counted, listed
from bot.rules.model.story import Picture
from bot.rules.model.values import replace
from bot.rules.story.telling import Chronicle, Part

if TYPE_CHECKING:
    from jinja2 import Template
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore

MAX_FILE_BYTES = 9_000_000  # Discord takes none over 10 MB.
_FRAME_BYTES = 1_000_000  # Left free for the styles, the cast and the memorial.
_MARKUP_BYTES = 400  # At most this much HTML surrounds one heading, passage or line.
_ESCAPED = 5  # The most bytes that one character of plain text takes.
_OPEN = Markup("{}")  # Like `_SPOILER`, it escapes the text that it is given.
_SPOILER = Markup('<span class="spoiler" tabindex="0">{}</span>')


class _Contents:
    """What fits in the file: summaries, then passages, portraits and pictures, each the newest first."""

    def __init__(self, told: Chronicle, held: Mapping[Picture, bytes]) -> None:
        self.room = MAX_FILE_BYTES - _FRAME_BYTES
        self.html: dict[str, Markup] = {}
        self.faces: dict[Picture, str] = {}
        self.pictures: dict[Picture, str] = {}
        self.whole = True
        parts = [part for part in reversed(told.parts) if self._add(part.chapter.summary, _plain_lines(part))]
        self.parts = [self._with_fitting_passages(part) for part in parts][::-1]

        passages = [passage for part in self.parts for passage in part.passages][::-1]
        faces = [member.portrait for member in (*told.party, *told.others)]
        faces += [passage.picture for passage in passages if passage.message is not None]
        for face in dict.fromkeys(faces):
            if face and face in held and (address := self._inline(pictures.avatar(held[face]))):
                self.faces[face] = address
        shown = [passage.picture for passage in passages if passage.message is None]
        for picture in dict.fromkeys(shown):
            if picture and picture in held and (address := self._inline(held[picture], shown.count(picture))):
                self.pictures[picture] = address

    def _with_fitting_passages(self, part: Part) -> Part:
        fitting = [each for each in reversed(part.passages) if self._add(each.text, [each.heading])]
        return replace(part, passages=fitting[::-1])

    def _add(self, markdown: str, plain_lines: list[str]) -> bool:
        html = Markup(_markdown().render(tags.in_words(markdown, {})))
        around = sum(_MARKUP_BYTES + _ESCAPED * len(line) for line in plain_lines)
        fits = self._take(len(html.encode()) + around)
        if fits:
            self.html[markdown] = html
        return fits

    def _inline(self, data: bytes, uses: int = 1) -> str | None:
        address = f"data:{pictures.MEDIA_TYPE};base64,{base64.b64encode(data).decode()}"
        return address if self._take(uses * (len(address) + _MARKUP_BYTES)) else None

    def _take(self, size: int) -> bool:
        if size > self.room:
            self.whole = False
            return False
        self.room -= size
        return True


def _plain_lines(part: Part) -> list[str]:
    """List what the file says of a session beside its summary. Its title stands in the contents too."""
    chapter = part.chapter
    fallen = listed([who.label for who in chapter.fallen], most=12) if chapter.fallen else ""
    moments = [*map(fight_words, chapter.fights), *map(roll_words, chapter.rolls)]
    return [chapter.title, chapter.title, fallen, *moments]


def card(title: str, told: Chronicle, held: Mapping[Picture, bytes]) -> Card:
    """Attach the file, and say if anything did not fit. `held` has the bytes of `told.pictures()`."""
    contents = _Contents(told, held)
    pieces = _template().generate(title=title, told=told, contents=contents)
    data = b"".join([piece.encode() for piece in pieces])
    cut = "Some of the oldest pictures or passages did not fit in a file that Discord takes."
    body = lines(
        "📖 The chronicle. Open it in a browser, to read or to print.",
        None if contents.whole else cut,
        "-# It holds only what every player here may read.",
    )
    return Card(body, file=("chronicle.html", data))


def _date(at: float) -> str:
    day = datetime.fromtimestamp(at, UTC)
    return f"{day.day} {day:%B %Y}"


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    helpers: list[Callable[..., str]] = [label, fight_words, roll_words, counted, listed]
    environment.filters |= {helper.__name__: helper for helper in helpers} | {"date": _date}
    return environment.from_string(resources.files(__package__).joinpath("book.html").read_text("utf-8"))


@cache
def _markdown() -> "MarkdownIt":
    """Make a renderer with no raw HTML and no images, whose links lead only to web pages."""
    from markdown_it import MarkdownIt

    class WebLinksOnly(MarkdownIt):
        def validateLink(self, url: str) -> bool:  # noqa: N802
            return url.lower().startswith(("https://", "http://"))

    renderer = WebLinksOnly("commonmark", {"html": False, "breaks": True})
    renderer.core.ruler.push("spoilers", _cover_spoilers)
    return renderer.enable(["table", "strikethrough"]).disable(["image", "reference"])


def _cover_spoilers(state: "StateCore") -> None:
    """Cover what stands between each pair of `||`, piece by piece, as it may cross styles and paragraphs."""
    tokens = [token for block in state.tokens for token in block.children or ()]
    marks = sum(token.content.count("||") for token in tokens if token.type == "text")
    paired = marks - marks % 2
    passed = 0
    for token in tokens:
        if token.type == "text":
            pieces = token.content.split("||", paired - passed)
        elif token.type == "code_inline" and passed % 2:
            pieces = [token.content]
        else:
            continue
        forms = (_SPOILER if number % 2 else _OPEN for number in count(passed))
        token.type = "html_inline"
        token.content = "".join(
            form.format(piece) for piece, form in zip(pieces, forms, strict=False) if piece
        )
        passed += len(pieces) - 1
