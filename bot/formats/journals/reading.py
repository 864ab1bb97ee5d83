"""Telling what kind of file holds pages. The libraries for each kind are loaded when it first comes."""

from pathlib import PurePosixPath

from bot.formats.files import as_utf8, is_json
from bot.formats.journals.binder import Binder
from bot.formats.sheets.bulk_import import MAX_CAST_BYTES, adventures, read_cast
from bot.formats.sheets.bulk_import.reading import CAST_ADVICE
from bot.formats.workbooks import is_workbook
from bot.rules.campaign.casts import Cast
from bot.rules.campaign.page_imports import Drafts
from bot.rules.model.names import command, listed
from bot.rules.model.values import RuleError

_ADVICE = "Upload Markdown, plain text, or a Foundry adventure, journal entry or roll table."


def read_journal(filename: str, data: bytes) -> Drafts:
    """Read the pages of a file, and refuse one that has none."""
    return _pages(filename, _text_of(data))


def _pages(filename: str, text: bytes) -> Drafts:
    if _is_from_foundry(filename, text):
        drafts = _from_foundry(text)
    else:
        drafts = _from_text(text.decode(errors="replace"), PurePosixPath(filename).stem.replace("_", " "))
    if not drafts.pages:
        held = f" I left out {listed(drafts.left_out, most=3)}." if drafts.left_out else ""
        raise RuleError(
            f"I found no page in that file.{held} {_ADVICE} Characters come in with {command('npc import')}."
        )
    return drafts


def read_adventure(filename: str, data: bytes) -> tuple[Cast, Drafts]:
    """Read a file of characters, and its pages if it is Foundry's. It needs only one or the other."""
    if is_workbook(data):
        return read_cast(filename, data), Drafts()
    return _cast_and_pages(filename, data, as_utf8(data, MAX_CAST_BYTES, CAST_ADVICE))


def _cast_and_pages(filename: str, data: bytes, text: bytes) -> tuple[Cast, Drafts]:
    if not is_json(text):
        return read_cast(filename, data), Drafts()
    if not adventures.has_actors(text):
        drafts = _from_foundry(text)
        return Cast() if drafts.pages else read_cast(filename, data), drafts
    cast = read_cast(filename, data)
    try:
        return cast, _from_foundry(text)
    except RuleError as error:
        way_out = "Nothing came in. For the characters alone, export them without the journal."
        raise RuleError(f"{error} {way_out}") from None


def read_anything(filename: str, data: bytes) -> tuple[Cast, Drafts]:
    """Read a Foundry file's characters and pages, or any other file as pages."""
    text = _text_of(data)
    if _is_from_foundry(filename, text):
        return _cast_and_pages(filename, data, text)
    return Cast(), _pages(filename, text)


def _text_of(data: bytes) -> bytes:
    if data.startswith((b"{\\rtf", b"%PDF")):
        raise RuleError(f"That file is no plain text. {_ADVICE}")
    text = as_utf8(data, MAX_CAST_BYTES, _ADVICE)
    if not text.strip():
        raise RuleError(f"That file is empty. {_ADVICE}")
    return text


def _is_from_foundry(filename: str, text: bytes) -> bool:
    suffix = PurePosixPath(filename).suffix.lower()
    return suffix == ".json" or (suffix != ".md" and is_json(text))


def _from_foundry(data: bytes) -> Drafts:
    from bot.formats.journals import foundry

    binder = Binder()
    foundry.find(data, binder)
    return binder.drafts()


def _from_text(text: str, name: str) -> Drafts:
    from bot.formats.journals import headings

    binder = Binder()
    headings.split(text, name, binder)
    return binder.drafts()
