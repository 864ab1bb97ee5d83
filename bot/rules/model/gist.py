"""Shortening the log's lines to what happened, without the working.

A line keeps its working in brackets, or after `↳`. The first release wrote it between semicolons, in the
games' own terms.
"""

import re
from collections.abc import Sequence

from bot.rules.model.names import listed

_QUOTED = re.compile("(“[^”]*”)")
_REMARK = re.compile("\n↳ .*")
_SUM = re.compile(r"(?<=[:;] )(?=[^:;]*[\[🎲+])[^:;]* = ")
_FACES = re.compile(r": [^:;\[]*\[[^\]]*\](?: [-+−] \d+)?(?=[;.]|$)")
_FIRST_RELEASE = (
    (re.compile(r" · [^·;]*(?: · [^·;]*)? · (?:against [PMS]D|ADR: |Success Number: )[^;]*; "), ": "),
    (re.compile(r"; (?:🎲|★|SN |Stress limit )[^;=]*(?=;)"), ""),
    (re.compile(r" (?:vs|·) (?:ADR|SN|Success Number) (?=-?\d)"), ", difficulty "),
    (re.compile(r" · Primary Action already spent"), ""),
    (re.compile(r"(?<=\d )PD\b"), "Physical Defense"),
    (re.compile(r"\bPrimary Action\b"), "action"),
    (re.compile(r"\bSecondary Action\b"), "quick action"),
)
_ATTACK = re.compile(r"[^:;·]+? (?:attacks|hits|misses) (?P<target>[^:;·]+?)(?: with | ·|:)")
_PIECE = re.compile("\x02[^\x03]*\x03|.", re.DOTALL)
_MENTION_WIDTH = 10


def without_working(line: str) -> str:
    """Take the dice and the sums out of a line. What a user said, in quotation marks, stays as it is."""
    for pattern, plain in _FIRST_RELEASE:
        line = pattern.sub(plain, line)
    line = _without_brackets(_REMARK.sub("", line)).replace("\n", " ")
    return "".join(
        part if part.startswith("“") else _FACES.sub("", _SUM.sub("", part)) for part in _QUOTED.split(line)
    )


def _without_brackets(line: str) -> str:
    """Drop each outermost pair of brackets that holds a number, unless it is within quotation marks."""
    kept: list[str] = []
    held = ""
    depth = 0
    quoting = False
    for character in line:
        held += character
        if character in "“”":
            quoting = character == "“"
        elif character == "(" and not quoting:
            depth += 1
        elif character == ")" and depth and not quoting:
            depth -= 1
        if not depth:
            if held.startswith("(") and any(map(str.isdigit, held)) and kept[-1:] == [" "]:
                kept.pop()
            else:
                kept.append(held)
            held = ""
    return "".join(kept) + held


def of_move(lines: Sequence[str], room: int) -> str:
    """Tell a move in about `room` characters."""
    told = [without_working(line) for line in lines]
    attacks = [found for line in told if (found := _ATTACK.match(line))]
    if len(attacks) > 1:
        told = [_volley(attacks), *(line for line in told if not _ATTACK.match(line))]
    return _cut(" ".join(told), room)


def _volley(attacks: Sequence[re.Match[str]]) -> str:
    """Count a group's attacks, and say how the last blow left each target."""
    targets = dict.fromkeys(attack["target"] for attack in attacks)
    endings = {
        attack["target"]: attack.string.rpartition("; ")[2]
        for attack in attacks
        if " damage" in attack.string
    }
    return " ".join([f"{len(attacks)} attacks on {listed(targets)}.", *endings.values()])


def _cut(text: str, room: int) -> str:
    """Cut text between words, and never inside a mention or a command."""
    end = 0
    for piece in _PIECE.finditer(text):
        room -= min(len(piece[0]), _MENTION_WIDTH)
        if piece[0] == " ":
            end = piece.start()
        if room < 0:
            return text[: end or piece.start()].rstrip(".,;:· ") + "…"
    return text
