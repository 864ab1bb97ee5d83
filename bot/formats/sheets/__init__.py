"""Character sheets as people type and upload them, and as the bot writes them back."""

from bot.formats.sheets.entries import details, write_line
from bot.formats.sheets.limits import MAX_FILE_BYTES
from bot.formats.sheets.reading import Reading, as_adjustment, read, read_modifiers, read_text
from bot.formats.sheets.uploaded import read_file, read_upload
from bot.formats.sheets.validation import validate
from bot.formats.sheets.writing import write

__all__ = [
    "MAX_FILE_BYTES",
    "Reading",
    "as_adjustment",
    "details",
    "read",
    "read_file",
    "read_modifiers",
    "read_text",
    "read_upload",
    "validate",
    "write",
    "write_line",
]
