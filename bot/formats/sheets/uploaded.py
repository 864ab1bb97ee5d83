"""Tell what kind of file a sheet came in, and hand it to the reader of that kind."""

from pathlib import PureWindowsPath

from bot.formats.files import as_utf8, check_size, is_json, load_json
from bot.formats.sheets.limits import MAX_FILE_BYTES
from bot.formats.sheets.reading import Reading, read
from bot.formats.sheets.workbook import read_character
from bot.formats.sheets.writing import write
from bot.formats.workbooks import is_workbook
from bot.rules.model.names import MAX_NAME, clean
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.values import RuleError, replace

_ADVICE = "Upload the sheet as text, Markdown, CSV, an .xlsx or .ods workbook, or a Foundry actor's JSON."


def read_upload(filename: str, data: bytes) -> Reading:
    """Read text, a table, a workbook or a Foundry actor. With no name, it is named after its file."""
    check_size(data, MAX_FILE_BYTES, _ADVICE)
    suffix = PureWindowsPath(filename).suffix.lower()
    reading = (read_character(data) if is_workbook(data) else _read_written(data, suffix)).titled()
    profile = reading.profile
    if not (profile.name or reading.unread) and replace(profile.sheet, notes=()) == Sheet():
        raise RuleError(f"I found no stat, skill or gear in that file, so it seems to be no sheet. {_ADVICE}")
    return replace(reading, profile=replace(profile, name=profile.name or named_after(filename) or None))


def read_file(filename: str, data: bytes) -> Profile:
    """Read a file as `read_upload` does, but refuse it unless all of it can be read."""
    return read_upload(filename, data).whole()


def named_after(filename: str) -> str:
    """Give the name that a file suggests. Discord turns its spaces into underscores."""
    return clean(clean(PureWindowsPath(filename).stem.replace("_", " "))[:MAX_NAME])


def _read_written(data: bytes, suffix: str) -> Reading:
    text = as_utf8(data, MAX_FILE_BYTES, _ADVICE).decode(errors="replace")
    if not text.strip():
        raise RuleError("That file is empty. Save the sheet again and upload it.")
    if text.startswith("{\\rtf"):
        raise RuleError(f"That file is rich text, which I cannot read. {_ADVICE}")
    if is_json(text.encode()) or suffix == ".json":
        from bot.formats.sheets.foundry import read_actor  # Few tables need it, so it is loaded late.

        return Reading(read_actor(load_json(text)))
    return read(text, exact=_is_an_export(text))


def _is_an_export(text: str) -> bool:
    """Tell whether the bot wrote a text, perhaps in a release that did not mark a number as `fixed`."""
    if not text.startswith("Name: "):
        return False
    written = write(read(text, exact=True).profile)
    return written.replace(" fixed", "").splitlines() == text.replace(" fixed", "").strip().splitlines()
