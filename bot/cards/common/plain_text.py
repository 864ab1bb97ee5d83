"""Pieces of a line that hold no markdown, so that views can write them as well as cards."""


def dotted(*parts: str | None) -> str:
    """Join the parts of a line with middle dots, skipping any that is None or empty."""
    return " · ".join(filter(None, parts))


def bar_cells(filled: int, length: int) -> str:
    """Draw a bar such as `▰▰▱▱▱`."""
    return "▰" * filled + "▱" * (length - filled)
