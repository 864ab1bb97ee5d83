"""The actors in a Foundry adventure, pack or list. Only one at a time is ever built."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

import msgspec

from bot.formats.files import load_json, reading_json
from bot.formats.sheets.bulk_import.members import Found, Member
from bot.formats.sheets.foundry import read_actor
from bot.formats.sheets.limits import MAX_FILE_BYTES
from bot.formats.sheets.reading import Reading
from bot.rules.model.names import MAX_NAME, clean, counted, quote
from bot.rules.model.values import RuleError

MAX_DOCUMENTS = 1_000

_ABSENT = msgspec.Raw()
_TOO_MANY = f"That file has over {MAX_DOCUMENTS:,} documents or lines. Export only what you need."
# A list of a fixed most length, of which msgspec reads no more than that.
_List = msgspec.defstruct(
    "_List",
    [(f"at{n}", msgspec.Raw, _ABSENT) for n in range(MAX_DOCUMENTS)],
    array_like=True,
    forbid_unknown_fields=True,
)


class _Head(msgspec.Struct):
    """What a document says that it is. The rest of it is skipped."""

    id: str | None = msgspec.field(name="_id", default=None)
    deleted: bool = msgspec.field(name="$$deleted", default=False)
    name: str | int | None = None
    type: str | int | None = None
    actors: msgspec.Raw = _ABSENT
    pages: msgspec.Raw = _ABSENT
    results: msgspec.Raw = _ABSENT


def find(data: bytes) -> Found:
    """Find the actors in UTF-8 JSON: one object, an array, or an object on each line."""
    found = Found(ranked=True)
    others = Counter[str]()
    with reading_json(data):
        documents = _latest(documents_in(data))
        for head, document in documents:
            inner = _latest(elements(head.actors))
            if others.total() > MAX_DOCUMENTS:
                raise RuleError(_TOO_MANY)
            for actor, text in inner or [(head, document)]:
                name = clean(str(actor.name or "")[:MAX_NAME])
                if actor.type in ("character", "npc") or (len(documents) == 1 and not head.actors):
                    place = f"Actor {len(found.members) + 1}"
                    found.add(Member(partial(_read, text), name, actor.type == "character", place))
                elif not (actor.pages or actor.results):  # Those go in the journal.
                    others[name if inner else ""] += 1
    found.left_out += [f"{quote(name)} (no character or NPC)" for name in others if name]
    if others[""]:
        found.left_out.append(
            counted(others[""], "document that is no actor", "documents that are no actors")
        )
    return found


def has_actors(data: bytes) -> bool:
    with reading_json(data):
        heads = [head for head, _ in _latest(documents_in(data))]
        heads += [actor for head in heads for actor, _ in _latest(elements(head.actors))]
    return any(head.type in ("character", "npc") for head in heads)


def documents_in(data: bytes) -> list[msgspec.Raw]:
    """List the outermost documents, unread."""
    try:
        whole = msgspec.json.decode(data, type=msgspec.Raw)
    except msgspec.DecodeError as error:
        if "trailing characters" not in str(error):
            raise
        return list(_lines(data))
    return elements(whole) if re.match(rb"\s*\[", data) else [whole]


def _lines(data: bytes) -> Iterator[msgspec.Raw]:
    lines = io.BytesIO(data)
    for number, line in enumerate(islice(lines, MAX_DOCUMENTS), 1):
        try:
            if line.strip():
                yield msgspec.json.decode(line, type=msgspec.Raw)
        except msgspec.DecodeError:
            raise RuleError(
                f"That JSON is broken at line {number}. A pack has one whole object a line: export it again."
            ) from None
    if lines.read().strip():
        raise RuleError(_TOO_MANY)


def elements(array: msgspec.Raw) -> list[msgspec.Raw]:
    """List an array's values, unread. Anything else has none."""
    if bytes(memoryview(array)[:1]) != b"[":
        return []
    try:
        return [each for each in msgspec.structs.astuple(msgspec.json.decode(array, type=_List)) if each]
    except msgspec.ValidationError:
        raise RuleError(_TOO_MANY) from None


def current(documents: list[msgspec.Raw]) -> list[msgspec.Raw]:
    """Leave out the documents that a pack has since changed or deleted."""
    return [document for _, document in _latest(documents)]


def _latest(documents: list[msgspec.Raw]) -> list[tuple[_Head, msgspec.Raw]]:
    """Give each document once. A pack adds a line when one is changed or deleted, and keeps the old line."""
    latest: dict[str | int, tuple[_Head, msgspec.Raw]] = {}
    for at, document in enumerate(documents):
        head = _Head()
        with suppress(msgspec.ValidationError):
            head = msgspec.json.decode(document, type=_Head)
        latest[head.id or at] = head, document
    return [(head, document) for head, document in latest.values() if not head.deleted]


def _read(actor: msgspec.Raw) -> Reading:
    if len(actor) > MAX_FILE_BYTES:
        raise RuleError(f"An actor may be {MAX_FILE_BYTES // 1024} KB. Shorten its texts, and export again.")
    return Reading(read_actor(load_json(bytes(actor).decode())))
