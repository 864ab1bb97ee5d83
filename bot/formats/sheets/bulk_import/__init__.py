"""A file of many characters: an adventure, a long text, a table or a workbook."""

from bot.formats.sheets.bulk_import.reading import MAX_CAST_BYTES, read_cast, read_lone

__all__ = ["MAX_CAST_BYTES", "read_cast", "read_lone"]
