"""A cell's address and its value, as text."""

from string import ascii_uppercase

CELL_BREAK = "\x1f"  # A line break inside a cell. It is white space that ends no line of a text.


def address(row: int, column: int) -> str:
    """Name a cell as a spreadsheet does. Both count from 1."""
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = ascii_uppercase[letter] + letters
    return f"{letters}{row}"


def text_of(value: object) -> str:
    """Give a value on one line. A number has the 15 digits that a spreadsheet shows, so 5.0 is 5."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return CELL_BREAK.join(filter(None, (" ".join(line.split()) for line in str(value).splitlines())))
