"""Telling what kind of file holds pages. The libraries for each kind are loaded when it first comes."""

from pathlib import PurePosixPath

from bot.formats.files import as_utf8
from bot.formats.journals.binder import Binder
from bot.formats.sheets.bulk_import import MAX_CAST_BYTES, read_cast
from bot.formats.sheets.bulk_import.reading import JSON_START, NoCharactersError
from bot.formats.workbooks import is_workbook
from bot.rules.campaign.casts import Cast
from bot.rules.model.names import command, listed
from bot.rules.model.values import RuleError, replace
from bot.rules.story.importing import Drafts

MAX_JOURNAL_BYTES = MAX_CAST_BYTES
_ADVICE = "Upload Markdown, plain text, or a Foundry adventure, journal entry or roll table."


def read_journal(filename: str, data: bytes) -> Drafts:
    """Read the pages of a file, and refuse one that has none."""
    data = as_utf8(data, MAX_JOURNAL_BYTES, _ADVICE)
    if not data.strip() or data.startswith((b"{\\rtf", b"%PDF")):
        raise RuleError(f"That file is {'no plain text' if data.strip() else 'empty'}. {_ADVICE}")
    path = PurePosixPath(filename)
    if JSON_START.match(data) and path.suffix.lower() != ".md":
        drafts = _from_foundry(data)
    else:
        drafts = _from_text(data.decode(errors="replace"), path.stem.replace("_", " "))
    if not drafts.pages:
        held = f" I left out {listed(drafts.left_out, most=3)}." if drafts.left_out else ""
        raise RuleError(
            f"I found no page in that file.{held} {_ADVICE} Characters come in with {command('npc import')}."
        )
    return drafts


def read_adventure(filename: str, data: bytes) -> tuple[Cast, Drafts]:
    """Read a file of characters, and its pages if it is Foundry's. It needs only one or the other."""
    drafts = Drafts()
    if not is_workbook(data) and len(data) <= MAX_CAST_BYTES:
        text = as_utf8(data, MAX_CAST_BYTES, "Upload text, a workbook or a Foundry file.")
        drafts = _from_foundry(text) if JSON_START.match(text) else drafts
    try:
        cast = read_cast(filename, data)
    except NoCharactersError:
        if not drafts.pages:
            raise
        cast = Cast()
    return replace(cast, left_out=(*cast.left_out, *drafts.left_out)), replace(drafts, left_out=())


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
