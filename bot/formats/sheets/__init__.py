"""Character sheets as people type and upload them, and as the bot writes them back."""

from pathlib import PureWindowsPath

from bot.formats.files import decode, load_json
from bot.formats.sheets.foundry import read_actor
from bot.formats.sheets.kinds import read_entries
from bot.formats.sheets.layout import Layout
from bot.formats.sheets.limits import MAX_FILE_BYTES, MAX_SHEET_TEXT
from bot.formats.sheets.validation import validate
from bot.formats.sheets.writing import describe, write
from bot.rules.model.names import MAX_NAME, clean, listed, quote
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.values import RuleError, replace

__all__ = ["MAX_FILE_BYTES", "describe", "read_file", "read_text", "validate", "write"]

_ADVICE = "Upload the sheet as text, Markdown, CSV or a Foundry actor's JSON."


def read_text(text: str, editing: Sheet | None = None) -> Profile:
    """Read a sheet. Give `editing` when the text began as that sheet, so wounds follow changed stats."""
    if len(text) > MAX_SHEET_TEXT:
        raise RuleError(f"That sheet has over {MAX_SHEET_TEXT:,} characters. Keep only its numbers and gear.")
    layout = Layout(text)
    if layout.titles and not layout.entries:
        raise RuleError(f"I found no entries in {quote(layout.titles[0])}. Type them like STR 5, Stealth 10.")
    profile = read_entries(layout.entries).finish(editing)
    validate(profile)
    skipped = {"Skipped as a title or heading": layout.titles, "Left out": layout.left_out}
    remarks = [
        f"{what}: {listed(dict.fromkeys(map(quote, texts)), most=5)}."
        for what, texts in skipped.items()
        if texts
    ]
    return replace(profile, remarks=(*remarks, *profile.remarks))


def read_file(filename: str, data: bytes) -> Profile:
    """Read text, Markdown, CSV, TSV or a Foundry actor. With no name inside, the file's name is used."""
    text = decode(data, MAX_FILE_BYTES, _ADVICE)
    path = PureWindowsPath(filename)  # Takes either kind of slash.
    if not text.strip():
        raise RuleError("That file is empty. Save the sheet again and upload it.")
    if text.startswith("{\\rtf"):
        raise RuleError(f"That file is rich text, which I cannot read. {_ADVICE}")
    if text.lstrip().startswith(("{", "[{", "[[")) or path.suffix.lower() == ".json":
        profile = read_actor(load_json(text))
        validate(profile)
    else:
        profile = read_text(text)
    stem = clean(clean(path.stem.replace("_", " "))[:MAX_NAME])  # Discord turns spaces into underscores.
    return replace(profile, name=profile.name or stem or None)
