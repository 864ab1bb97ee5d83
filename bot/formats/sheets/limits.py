"""What a sheet may hold, so that it always fits the edit form."""

from bot.rules.base import RuleError

MAX_FILE_BYTES = 512 * 1024
MAX_SHEET_TEXT = 20_000
MAX_ROWS = 400
MAX_CELLS = 200
MAX_LINE = 4_000
MAX_WRITTEN = 3_000  # Of the form's 4,000 characters; a name, a kind and wounds come on top.

MAX_SKILLS = 60
MAX_WEAPONS = 30
MAX_TALENTS = 20

MAX_VALUE = 999
MAX_TRACK = 9_999
MAX_SMALL = 100  # Legendary ranks, damage dice, gear dice, range modifiers and stress relief.


def check_range(what: str, value: int, lowest: int, highest: int) -> int:
    """Refuse a number outside its limits."""
    if value > highest:
        raise RuleError(f"{what} is too high: the largest value is {highest:,}.")
    if value < lowest:
        raise RuleError(f"{what} is too low: the smallest value is {lowest:,}.")
    return value
