"""Read a sheet that is text, whether typed or taken from a file."""

import re
from collections.abc import Callable

from bot.formats.sheets import modifiers
from bot.formats.sheets.draft import Draft
from bot.formats.sheets.kinds import read_entries
from bot.formats.sheets.layout import Layout
from bot.formats.sheets.limits import MAX_SHEET_TEXT, MAX_WRITTEN_LINE
from bot.formats.sheets.tokens import plain
from bot.formats.sheets.validation import validate
from bot.rules.model.names import listed, quote
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.traits import Modifier
from bot.rules.model.values import RuleError, replace

LINE = re.compile(r"“[^”]*”|\b[Ll]ine (\d+)")  # A quotation is the user's, and stays as it is.


def read_text(text: str, editing: Sheet | None = None, *, known: Sheet | None = None) -> Profile:
    """Read a sheet. Give `editing` when the text began as that sheet, so wounds follow changed stats.

    With `known`, the text is only a part, which may name the skills, stats and counters of that sheet.
    The caller then validates the whole.
    """
    if len(text) > MAX_SHEET_TEXT:
        raise RuleError(f"That sheet has over {MAX_SHEET_TEXT:,} characters. Keep only its numbers and gear.")
    layout = Layout(text)
    if layout.titles and not layout.entries:
        raise RuleError(f"I found no entries in {quote(layout.titles[0])}. Type them like STR 5, Stealth 10.")
    profile = read_entries(layout.entries, known, editing).finish(editing)
    if known is None:
        validate(profile)
    skipped = {"Skipped as a title or heading": layout.titles, "Left out": layout.left_out}
    remarks = [
        f"{what}: {listed(dict.fromkeys(map(quote, texts)), most=5)}."
        for what, texts in skipped.items()
        if texts
    ]
    return replace(profile, remarks=(*remarks, *profile.remarks))


def read_modifiers(text: str, sheet: Sheet) -> tuple[Modifier, ...]:
    """Read modifiers as on a sheet, such as `-1 STR and SN +1 Tracking`."""
    if len(text) > MAX_WRITTEN_LINE:
        raise RuleError(
            f"Those modifiers have over {MAX_WRITTEN_LINE:,} characters. Keep only names and amounts."
        )
    return modifiers.read_modifiers(Draft(sheet), plain(text))


def renumbered(refusal: str, line: Callable[[int], int]) -> str:
    """Give the lines that a refusal names the numbers that they have in a longer text."""
    return LINE.sub(lambda at: f"{at[0][:5]}{line(int(at[1]))}" if at[1] else at[0], refusal)
