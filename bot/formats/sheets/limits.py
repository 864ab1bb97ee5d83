"""How much of a sheet is read at once, and how large its numbers may be."""

MAX_FILE_BYTES = 512 * 1024
MAX_SHEET_TEXT = 60_000
MAX_ROWS = 600
MAX_CELLS = 200
MAX_LINE = 8_000
MAX_ENTRIES = 400
MAX_ENTRY = 4_000  # As typed, of one that opens with a word of its own.
MAX_WRITTEN_LINE = 3_800
MAX_UNREAD = 100  # With more entries that cannot be read, a text is no sheet.

MAX_VALUE = 999
MAX_TRACK = 9_999
MAX_SMALL = 100  # Legendary ranks, damage dice, gear dice, range modifiers and stress relief.
