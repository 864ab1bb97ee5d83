"""Character sheets as people type and upload them, and as the bot writes them back."""

from bot.formats.sheets.entries import details, write_line
from bot.formats.sheets.limits import MAX_FILE_BYTES
from bot.formats.sheets.text import read_modifiers, read_text
from bot.formats.sheets.uploaded import read_file
from bot.formats.sheets.validation import validate
from bot.formats.sheets.writing import write

__all__ = [
    "MAX_FILE_BYTES",
    "details",
    "read_file",
    "read_modifiers",
    "read_text",
    "validate",
    "write",
    "write_line",
]
