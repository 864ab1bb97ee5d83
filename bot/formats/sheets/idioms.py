"""Ways in which printed and pasted sheets put things, turned into plain entries."""

import re

from bot.formats.sheets.tokens import tokenize
from bot.formats.sheets.vocabulary import borrowed, known, leading
from bot.rules.model.stats import SKILLS

_NAME = r"[^\W\d_](?:[^\W\d_]|[ '’-]){0,47}+"
_RANKED = rf"{_NAME}(?:: ?)?\d{{1,3}}"
_START = rf"(?:^|(?<=[,;:.] )|(?<=[,;:]))(?P<skill>{_NAME})"
_AFTER_A_RANK = rf":? ?\+?\d{{1,3}} ?\((?P<inside>{_RANKED}(?:[,;] ?{_RANKED}){{0,5}})\)"
_BEFORE_A_RANK = rf"\((?P<one>{_NAME})\):? ?(?P<rank>\d+)(?=$|[,;])"
_BRACKETED = f"{_START}(?:{_AFTER_A_RANK}|{_BEFORE_A_RANK})"
_NO_SKILLS = ("total", "pool", "dice", "max", "base")


def specialised(text: str) -> str:
    """Spell out `Charm 1 (Flattery 3)` and `Charm (Flattery) 3`."""
    for token in reversed(tokenize(text, _BRACKETED)[0] if "(" in text else []):
        skill = known(token["skill"])
        inside = re.split(r"[,;] ?", token["inside"] or f"{token['one']} {token['rank']}")
        names = [each.rstrip("0123456789: ") for each in inside]
        if skill not in SKILLS or any(known(n) or borrowed(n) or n.lower() in _NO_SKILLS for n in names):
            continue
        general = [text[token.start() : token.start("inside") - 1].strip()] if token["inside"] else []
        entries = ", ".join([*general, *(f"{each} {skill}" for each in inside)])
        text = f"{text[: token.start()]}{entries}{text[token.end() :]}"
    return text


def rejoined(line: str, below: str) -> tuple[str, str]:
    """Mend two lines that break inside a name, or that are names above numbers with only spaces between."""
    if re.fullmatch(r"[-+]?\d+(?:/\d+)?(?: +[-+]?\d+(?:/\d+)?)+", below.strip()):
        names = _names(line.strip())
        if len(names) == len(below.split()):
            return "\t".join(names), "\t".join(below.split())
    tail = re.search(r"(?:^|[,;:\d]) *([A-Za-z]+(?: [A-Za-z]+)?) *$", line[-40:])
    head = re.match(r" *([A-Za-z]+):? *[-+]?\d", below)
    if tail and head and known(f"{tail[1]} {head[1]}"):
        return line.rstrip().removesuffix(tail[1]), f"{tail[1]} {below.lstrip()}"
    return line, below


def _names(text: str) -> list[str]:
    """Split a text that is only names of the game."""
    names: list[str] = []
    while text and len(names) < len(SKILLS):
        first, _, others = text.partition(" ")
        name, text = (first, others.lstrip()) if borrowed(first) else leading(text)
        if not name:
            return []
        names.append(name)
    return names
