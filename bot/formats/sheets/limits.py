"""How much of a sheet is read at once, and how large its numbers may be."""

MAX_FILE_BYTES = 512 * 1024
MAX_SHEET_TEXT = 20_000
MAX_ROWS = 400
MAX_CELLS = 200
MAX_LINE = 4_000
MAX_ENTRIES = 400
MAX_ENTRY = 1_200  # As typed, of one that opens with a word of its own.
MAX_WRITTEN_LINE = 1_000

MAX_VALUE = 999
MAX_TRACK = 9_999
MAX_SMALL = 100  # Legendary ranks, damage dice, gear dice, range modifiers and stress relief.
