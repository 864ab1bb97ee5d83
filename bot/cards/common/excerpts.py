"""The start of an entry's long text, which is all that a card shows unasked."""

from bot.rules.model.names import shorten

LONGEST = 300


def is_long(text: str) -> bool:
    return len(text) > LONGEST


def excerpt(text: str) -> str:
    """Give a short text whole, and cut a long one after a word, unless it has few spaces."""
    if not is_long(text):
        return text
    words = text[:LONGEST].rpartition(" ")[0].rstrip(",;:.")
    return f"{words}…" if len(words) > LONGEST // 2 else shorten(text, LONGEST)
