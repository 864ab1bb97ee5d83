"""Excel and OpenDocument workbooks, as worksheets of text."""

from bot.formats.workbooks.package import is_workbook
from bot.formats.workbooks.worksheets import Workbook, Worksheet, read_workbook

__all__ = ["Workbook", "Worksheet", "is_workbook", "read_workbook"]
