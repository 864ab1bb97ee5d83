"""The Discord markup around a roll: spoilers, which are kept, and emphasis or brackets, which are not."""

import re

BARS = "||"

_EMPHASIS = "*_~"
_CODE = re.compile(r"(```|``|`).+?\1", re.DOTALL)
_SPOILER = re.compile(r"(?<!\\)\|\|.+?\|\|", re.DOTALL)
_OPENS_EMPHASIS = re.compile(r"(?<![\w\\*_~])[*_~]+(?![*_~\s])")
_CLOSES_EMPHASIS = re.compile(r"(?<=[^\s*_~])[*_~]+(?![*_~\w(])")


def spoilers(content: str) -> list[range]:
    """List where a message's spoilers stand, with their bars. Bars inside code are only text."""
    if BARS not in content:
        return []
    outside_code = _CODE.sub(lambda code: " " * len(code[0]), content)
    return [range(*found.span()) for found in _SPOILER.finditer(outside_code)]


def in_spoiler(text: str) -> str:
    """Put all of a text inside one spoiler."""
    return f"{BARS}{text.replace(BARS, '').strip()}{BARS}"


def read_spoiler(text: str) -> tuple[str, bool]:
    """Give a roll without its spoilers' bars, and whether it had any. After #, bars are only text."""
    found = spoilers(text)
    if not found or " #" in text[: found[0].start]:
        return text, False
    return text.replace(BARS, "").strip(), True


def without_emphasis(text: str) -> str:
    """Take off the italics, bold or other emphasis that stand around all of a text."""
    wrapped = text.startswith(tuple(_EMPHASIS)) and text.endswith(tuple(_EMPHASIS))
    return text.strip(_EMPHASIS) if wrapped else text


def up_to_closing(before: str, text: str) -> str:
    """Cut a text at the mark that closes emphasis, a bracket or a quotation which was opened before it."""
    if _ends_in_emphasis(before) and (closing := _CLOSES_EMPHASIS.search(text)):
        text = text[: closing.start()].lstrip(_EMPHASIS)
    if before.count("“") > before.count("”") or before.count('"') % 2:
        text = re.split(r'["”]', text)[0]
    if before.count("(") > before.count(")"):
        depth = 0
        for at, char in enumerate(text):
            depth += (char == "(") - (char == ")")
            if depth < 0:
                return text[:at]
    return text


def _ends_in_emphasis(text: str) -> bool:
    """Tell whether a word after this text would be emphasised."""
    opened = "".join(_OPENS_EMPHASIS.findall(f"{text}word"))
    closed = "".join(_CLOSES_EMPHASIS.findall(f"{text}word"))
    return len(opened) > len(closed)
