"""Rolls and their results as plain text that fits a message."""

from collections.abc import Callable

from bot.formats.dice.limits import MAX_EXPRESSION, MAX_LINES
from bot.formats.dice.rolling import Faces, Result
from bot.formats.dice.tree import Brackets, Chain, Goal, Group, Node, Number, Part
from bot.rules.model.names import shorten
from bot.rules.model.values import RuleError

_LABEL_ROOM = 24


def write_expression(parts: list[Part]) -> str:
    """Write rolls in the standard notation, without their labels."""
    texts = []
    for part in parts:
        times = f"{part.times}x " if part.times > 1 else ""
        texts.append(times + _write(part.node, _named) + _target(part.target))
    expression = "; ".join(texts)
    if len(expression) > MAX_EXPRESSION:
        raise RuleError("That roll has too many terms to show. Add some of them up first.")
    return expression


def write_lines(results: list[Result], labelled: bool) -> tuple[str, ...]:
    """Write a line for each result. Short lines leave their room to the long ones."""
    lines = [""] * len(results)
    room = MAX_LINES - (len(lines) - 1)
    for done, at in enumerate(sorted(range(len(lines)), key=lambda at: _bulk(results[at]))):
        lines[at] = _line(results[at], labelled, room // (len(lines) - done))
        room -= len(lines[at])
    return tuple(lines)


def write_working(result: Result, room: int) -> str:
    """Write a result's sum with as many of its dice as there is room for."""
    if len(bare := _working(result, 0)) > room:
        return shorten(bare, room)
    low, high = 0, min(room // 3, max((len(faces.shown) for faces in result.faces), default=0))
    if len(whole := _working(result, high)) <= room:
        return whole
    while low < high:
        most = (low + high + 1) // 2
        low, high = (most, high) if len(_working(result, most)) <= room else (low, most - 1)
    return _working(result, low)


def _bulk(result: Result) -> int:
    """Estimate how long a result's line is."""
    return sum(3 + len(faces.shown) for faces in result.faces)


def _line(result: Result, labelled: bool, room: int) -> str:
    part = result.part
    head = f"{shorten(part.label, max(_LABEL_ROOM, room // 8))}: " if labelled and part.label else ""
    tail = f" = {_signed(result.total)}"
    if isinstance(part.node, Group) and part.node.hit:
        tail += " hit" if result.total == 1 else " hits"
    if result.verdict:
        tail += f"{_target(part.target)} · {result.verdict}"
    return head + write_working(result, room - len(head) - len(tail)) + tail


def _working(result: Result, most: int) -> str:
    """Write a result's sum, showing at most so many dice of each group."""
    faces = iter(result.faces)

    def term(node: Number | Group) -> str:
        if isinstance(node, Group):
            return f"{_named(node)} [{_faces(node, next(faces), most)}]"
        return f"{_signed(node.value)} {node.name}" if node.name else str(node.value)

    return _write(result.part.node, term)


def _faces(group: Group, faces: Faces, most: int) -> str:
    """List dice: 6! exploded, (1) was dropped, 8✓ is a hit."""
    texts = []
    for at, face in enumerate(faces.shown[:most]):
        text = f"{face}!" if group.explode and face == group.sides else str(face)
        if at in faces.dropped:
            text = f"({text})"
        elif group.hit and group.hit.met(face):
            text += "✓"
        texts.append(text)
    if len(faces.shown) > most:
        texts.append(f"… {len(faces.shown) - most} more" if most else "…")
    return ", ".join(texts)


def _write(node: Node, term: Callable[[Number | Group], str]) -> str:
    if isinstance(node, Brackets):
        return f"({_write(node.inner, term)})"
    if isinstance(node, Chain):
        text = " ".join(f"{sign} {_write(inner, term)}" for sign, inner in node.terms)
        return text[0].strip("+") + text[2:]
    return term(node)


def _named(node: Number | Group) -> str:
    if isinstance(node, Number):
        return node.name or str(node.value)
    selection = f"{node.selection.mode}{node.selection.count}" if node.selection else ""
    hit = f"{node.hit.sign}{node.hit.number}" if node.hit else ""
    return f"{node.count}d{node.sides}{'!' if node.explode else ''}{selection}{hit}"


def _target(goal: Goal | None) -> str:
    return f" {'vs' if goal.sign == '≥' else goal.sign} {_signed(goal.number)}" if goal else ""


def _signed(number: int) -> str:
    return str(number).replace("-", "−")
