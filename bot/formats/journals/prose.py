"""Foundry's HTML as Markdown, with its secret blocks as GM notes and its tables of clues as pages."""

import re
import warnings
from uuid import uuid4

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag, UnusualUsageWarning
from markdownify import MarkdownConverter

from bot.formats.journals.binder import Binder
from bot.rules.model.names import fold, quote
from bot.rules.model.values import RuleError
from bot.rules.story.gm_notes import as_note

MAX_TAGS = 10_000
MAX_DEPTH = 100

_LINK = re.compile(r"@\w{1,20}\[([^\]]{0,300})\](?:\{([^}]{0,300})\})?")
_INLINE_ROLL = re.compile(r"\[\[/\w{1,12} ([^\]#]{1,100}?)(?: ?#[^\]]{0,100})?\]\](?:\{[^}]{0,100}\})?")
_WRAPPERS = ("div", "section", "article", "[document]")
_CONVERTER = MarkdownConverter(
    heading_style="atx", bullets="-", strip=["a", "img", "video"], table_infer_header=True
)

warnings.filterwarnings("ignore", category=UnusualUsageWarning)  # A page may be only an address.


def add_page(title: str, html: str, binder: Binder) -> None:
    """Add a page, and after it a page of clues for each of its tables that is headed Successes."""
    soup = _parsed(title, html)
    _lift_secrets(soup)
    clue_pages = []
    for table in soup.find_all("table"):
        rows = [row.find_all(["th", "td"]) for row in table.find_all("tr")]
        if not (rows and rows[0] and fold(rows[0][0].get_text().strip()) == "successes"):
            continue
        subject = rows[0][1].get_text().strip() if len(rows[0]) > 1 else ""
        name = binder.reserve(f"{title}: {subject or 'Clues'}")
        clue_pages.append((name, "\n\n".join(_clue(row) for row in rows[1:] if row)))
        pointer = soup.new_tag("section", attrs={"class": "secret"}, string=f"The clues are on “{name}”.")
        table.replace_with(pointer)
    _lift_secrets(soup)
    binder.add(title, _with_notes(soup))
    for name, text in clue_pages:
        binder.add(name, text)


def table_row(title: str, html: str) -> tuple[str, list[str]]:
    """Give a roll table's result on one line, and apart from it its GM notes."""
    soup = _parsed(title, html)
    secrets = [_markdown(secret.extract()) for secret in _secrets(soup)]
    return _one_line(soup), [as_note(words) for words in secrets if words]


def without_links(text: str) -> str:
    """Keep only the name of each link, and write Foundry's inline rolls as ours."""

    def name(link: re.Match[str]) -> str:
        is_id = re.search(r"(?:^|\.)[A-Za-z0-9]{16}\b", link[1])
        return link[2] or ("(a link)" if is_id else link[1])

    return _INLINE_ROLL.sub(r"[[\1]]", _LINK.sub(name, text))


def _parsed(title: str, html: str) -> BeautifulSoup:
    if html.count("<") > MAX_TAGS:
        raise RuleError(f"{quote(title)} has over {MAX_TAGS:,} HTML tags. Split it in Foundry.")
    try:
        soup = BeautifulSoup(without_links(html), "html.parser")
    except (ParserRejectedMarkup, ValueError):
        raise RuleError(f"The HTML of {quote(title)} is broken. Mend it in Foundry.") from None
    level: list[Tag] = [soup]
    for _ in range(MAX_DEPTH):
        level = [child for tag in level for child in tag.children if isinstance(child, Tag)]
        if not level:
            return soup
    raise RuleError(f"The HTML of {quote(title)} is nested too deeply. Simplify it in Foundry.")


def _is_secret(tag: Tag) -> bool:
    classes = tag.get_attribute_list("class")
    return "secret" in classes and "revealed" not in classes


def _secrets(soup: BeautifulSoup) -> list[Tag]:
    """List the secret blocks that are not inside another."""
    return [tag for tag in soup.find_all(_is_secret) if not any(map(_is_secret, tag.parents))]


def _lift_secrets(soup: BeautifulSoup) -> None:
    """Move secret blocks out of tables, lists and the like, where a note could not start a line."""
    for secret in reversed(soup.find_all(_is_secret)):
        if holders := [parent for parent in secret.parents if parent.name not in _WRAPPERS]:
            holders[-1].insert_after(secret.extract())


def _with_notes(soup: BeautifulSoup) -> str:
    """Convert a page. Its notes go in afterwards, so that the converter cannot break their lines."""
    marker = uuid4().hex  # No page's own text can be taken for it.
    notes = []
    for secret in _secrets(soup):
        place = soup.new_tag("p")
        secret.replace_with(place)
        if words := _markdown(secret):
            place.string = marker
            notes.append(as_note(words))
    pieces = _markdown(soup).split(marker, len(notes))
    return "".join(piece + note for piece, note in zip(pieces, [*notes, ""], strict=True))


def _clue(cells: list[Tag]) -> str:
    needs = " ".join(cells[0].get_text().split())
    if needs.isdigit():
        needs += "+"
    elif needs[-1:].isalpha():
        needs += ":"
    return " ".join([needs, *map(_one_line, cells[1:])])


def _one_line(tag: Tag) -> str:
    return " ".join(_markdown(tag).split())


def _markdown(tag: Tag) -> str:
    if not isinstance(tag, BeautifulSoup):
        tag.name = "div"
    return _CONVERTER.convert_soup(tag).replace("\xa0", " ").strip()
