"""Excel and OpenDocument workbooks, as rows of cells."""

from bot.formats.workbooks.cells import Cell
from bot.formats.workbooks.package import is_workbook
from bot.formats.workbooks.worksheets import Workbook, Worksheet, read_workbook

__all__ = ["Cell", "Workbook", "Worksheet", "is_workbook", "read_workbook"]
