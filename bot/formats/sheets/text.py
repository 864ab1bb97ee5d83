"""Read a sheet that is text, whether typed or taken from a file."""

from bot.formats.sheets.kinds import read_entries
from bot.formats.sheets.layout import Layout
from bot.formats.sheets.limits import MAX_SHEET_TEXT
from bot.formats.sheets.validation import validate
from bot.rules.model.names import listed, quote
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.values import RuleError, replace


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
