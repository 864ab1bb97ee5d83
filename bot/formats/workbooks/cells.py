"""A cell, its address and its value as text."""

from string import ascii_uppercase

from bot.rules.model.values import Value


class Cell(Value, frozen=True):
    """A cell of a table. One from a worksheet has an `address`, such as B7."""

    text: str
    address: str = ""
    is_date: bool = False  # A spreadsheet makes a date of 7/12.


def address(row: int, column: int) -> str:
    """Name a cell as a spreadsheet does. Both count from 1."""
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = ascii_uppercase[letter] + letters
    return f"{letters}{row}"


def text_of(value: object) -> str:
    """Give a value as text. A number has the 15 digits that a spreadsheet shows, so 5.0 is 5."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return "\n".join(filter(None, (" ".join(line.split()) for line in str(value).splitlines())))
