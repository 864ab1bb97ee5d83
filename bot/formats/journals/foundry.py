"""The journal entries and roll tables in a Foundry adventure, pack or export."""

import html
from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from bot.formats.files import reading_json
from bot.formats.journals import prose
from bot.formats.journals.binder import Binder, require_room
from bot.formats.sheets.bulk_import import adventures
from bot.rules.model.names import quote
from bot.rules.model.values import RuleError

MAX_RESULTS = 1_000
MAX_FILE_TAGS = 120_000  # Converting takes about a second for every 30,000.


class _Text(Struct):
    content: str | None = None
    markdown: str | None = None


class _Page(Struct):
    name: str | None = None
    type: str = "text"
    sort: float | None = 0
    text: _Text | None = None


class _Result(Struct):
    range: tuple[int, int]
    text: str | None = None
    name: str | None = None  # From Foundry 13, this and `description` take the place of `text`.
    description: str | None = None


class _Table(Struct):
    name: str
    formula: str | None
    results: list[_Result]


class _Document(Struct):
    """An adventure, a journal entry or a roll table. Any other document has none of these but a name."""

    name: str | int | None = None
    journal: msgspec.Raw = msgspec.Raw()
    tables: msgspec.Raw = msgspec.Raw()
    pages: msgspec.Raw = msgspec.Raw()
    content: str | None = None  # An entry's own text, before Foundry 10.
    formula: str | None = None
    results: Annotated[list[_Result], Meta(max_length=MAX_RESULTS)] | None = None


def find(data: bytes, binder: Binder) -> None:
    """Add the pages in UTF-8 JSON: one object, an array, or an object on each line."""
    with reading_json(data):
        try:
            entries = _within_limits(_entries(data))
        except msgspec.ValidationError as error:
            raise RuleError(
                f"A journal entry or roll table in that file is not as Foundry writes it ({error}). "
                "Export it again."
            ) from None
    for entry in entries:
        _add(entry, binder)


def _entries(data: bytes) -> Iterator[_Page | _Table]:
    for raw in adventures.current(adventures.documents_in(data)):
        if bytes(memoryview(raw)[:1]) == b"{":
            document = msgspec.json.decode(raw, type=_Document)
            yield from _entries_of(document)
            for listed in (document.journal, document.tables):
                for inner in adventures.current(adventures.elements(listed)):
                    yield from _entries_of(msgspec.json.decode(inner, type=_Document))


def _entries_of(document: _Document) -> Iterator[_Page | _Table]:
    name = str(document.name or "")
    pages = [msgspec.json.decode(page, type=_Page) for page in adventures.elements(document.pages)]
    if document.results is not None:
        yield _Table(name, document.formula, document.results)
    elif document.content and not pages:
        yield _Page(name, text=_Text(document.content))
    for page in sorted(pages, key=lambda page: page.sort or 0):
        page.name = page.name or name
        yield page


def _within_limits(entries: Iterator[_Page | _Table]) -> list[_Page | _Table]:
    """Refuse a file that is too large before converting any of it, which is the slow part."""
    found = []
    pages = 0
    tags = 0
    for entry in entries:
        found.append(entry)
        if isinstance(entry, _Table):
            sources = [result.description or result.text or "" for result in entry.results]
        else:
            sources = [entry.text.content] if entry.text and entry.text.content else []
        pages += bool(sources)
        tags += sum(source.count("<") + 2 for source in sources)  # Even bare text costs as much as two.
        require_room(pages)
        if tags > MAX_FILE_TAGS:
            raise RuleError(
                f"That journal has over {MAX_FILE_TAGS:,} HTML tags. Upload only the part that you need."
            )
    return found


def _add(entry: _Page | _Table, binder: Binder) -> None:
    name = entry.name or ""
    if isinstance(entry, _Table):
        binder.add(binder.reserve(name), _table(name, entry.formula, entry.results))
        return
    text = entry.text or _Text()
    if text.content:
        prose.add_page(binder.reserve(name), text.content, binder)
    elif entry.type == "text":
        binder.add(binder.reserve(name), prose.without_links(text.markdown or ""))
    else:
        binder.left_out.append(f"{quote(name)} (its {entry.type[:20]} is not in the file)")


def _table(name: str, formula: str | None, results: list[_Result]) -> str:
    """Write a roll table as a page. Foundry draws all the results that share a range, so they share a row."""
    rows: dict[tuple[int, int], list[str]] = {}
    notes = []
    for result in sorted(results, key=lambda result: result.range):
        parts = filter(None, [html.escape(result.name or ""), result.description or result.text])
        words, secrets = prose.table_row(name, ": ".join(parts))
        rows.setdefault(result.range, []).append(words)
        notes += secrets
    if not rows:
        return ""
    lines = [" ".join((formula or "").split())]
    for (low, high), texts in rows.items():
        span = str(low) if low == high else f"{low}-{high}"
        lines.append(f"{span}: {'; '.join(texts)}")
    return "\n\n".join(["\n".join(lines), *notes])
