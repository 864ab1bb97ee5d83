"""The journal entries and roll tables in a Foundry adventure, pack or export."""

import html
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from bot.formats.files import reading_json
from bot.formats.journals import prose
from bot.formats.journals.binder import Binder
from bot.formats.sheets.bulk_import import adventures
from bot.rules.model.names import quote
from bot.rules.model.values import RuleError

MAX_RESULTS = 1_000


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
        for raw in adventures.current(adventures.documents_in(data)):
            if bytes(memoryview(raw)[:1]) == b"{":
                _add_with_contents(raw, binder)


def _add_with_contents(raw: msgspec.Raw, binder: Binder) -> None:
    try:
        document = msgspec.json.decode(raw, type=_Document)
        _add(document, binder)
        for listed in (document.journal, document.tables):
            for inner in adventures.current(adventures.elements(listed)):
                _add(msgspec.json.decode(inner, type=_Document), binder)
    except msgspec.ValidationError as error:
        raise RuleError(
            f"A journal entry or roll table in that file is not as Foundry writes it ({error}). "
            "Export it again."
        ) from None


def _add(document: _Document, binder: Binder) -> None:
    name = str(document.name or "")
    pages = [msgspec.json.decode(page, type=_Page) for page in adventures.elements(document.pages)]
    if document.results is not None:
        binder.add(binder.reserve(name), _table(name, document.formula, document.results))
    elif document.content and not pages:
        prose.add_page(binder.reserve(name), document.content, binder)
    for page in sorted(pages, key=lambda page: page.sort or 0):
        text = page.text or _Text()
        if text.content:
            prose.add_page(binder.reserve(page.name or name), text.content, binder)
        elif page.type == "text":
            binder.add(binder.reserve(page.name or name), prose.without_links(text.markdown or ""))
        else:
            binder.left_out.append(f"{quote(page.name or name)} (its {page.type[:20]} is not in the file)")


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
