"""Rolls and their results as plain text that fits a message."""

from collections.abc import Callable

from bot.formats.dice.limits import MAX_EXPRESSION, MAX_LINES
from bot.formats.dice.rolling import Faces, Result
from bot.formats.dice.tree import Brackets, Chain, Goal, Group, Node, Number, Part, groups
from bot.rules.model.names import shorten
from bot.rules.model.values import RuleError
from bot.rules.rulesets.d12 import pool

_LABEL_ROOM = 24
_REROLLS_SHOWN = 3
_FATE = {-1: "−", 0: "0", 1: "+"}


def write_expression(parts: list[Part]) -> str:
    """Write rolls in the standard notation, without their labels."""
    texts = []
    for part in parts:
        times = f"{part.times}x " if part.times > 1 else ""
        node = Brackets(part.node) if _would_count(part) else part.node
        texts.append(times + _write(node, _noted) + _target(part.target))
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
    low = 0
    high = min(room // 3, max((len(faces.shown) for faces in result.faces), default=0))
    if len(whole := _working(result, high)) <= room:
        return whole
    while low < high:
        most = (low + high + 1) // 2
        low, high = (most, high) if len(_working(result, most)) <= room else (low, most - 1)
    return _working(result, low)


def _would_count(part: Part) -> bool:
    """Tell whether a target's sign, written straight after the last dice, would be read as counting hits."""
    if part.target is None or part.target.sign == "≥" or part.target.name:
        return False
    last = part.node
    leads = True
    while isinstance(last, Chain):
        leads = leads and len(last.terms) == 1
        last = last.terms[-1][1]
    several = isinstance(last, Group) and last.kept > 1 and not (last.fate or last.counts)
    return several and (leads or any(group.counts for group in groups(part.node)))


def _bulk(result: Result) -> int:
    """Estimate how long a result's line is."""
    return sum(3 + len(faces.shown) for faces in result.faces)


def _line(result: Result, labelled: bool, room: int) -> str:
    part = result.part
    head = f"{shorten(part.label, max(_LABEL_ROOM, room // 8))}: " if labelled and part.label else ""
    tail = f" = {_signed(result.total)}"
    if isinstance(part.node, Group) and part.node.hit:
        tail += " hit" if result.total == 1 else " hits"
    elif isinstance(part.node, Group) and part.node.counts:
        tail += " net"
    if result.verdict:
        tail += f"{_target(part.target, worked=True)} · {result.verdict}"
    return head + write_working(result, room - len(head) - len(tail)) + tail


def _working(result: Result, most: int) -> str:
    """Write a result's sum, showing at most so many dice of each group."""
    faces = iter(result.faces)

    def term(node: Number | Group) -> str:
        if isinstance(node, Group):
            text = f"{_named(node)} [{_faces(node, next(faces), most)}]"
        else:
            text = f"{_signed(node.value)} {node.name}" if node.name else str(node.value)
        return f"{text} {node.note}" if node.note else text

    return _write(result.part.node, term)


def _faces(group: Group, faces: Faces, most: int) -> str:
    """List dice: 6! exploded, 1→4 was rerolled, (1) was dropped, 8✓ is a hit and 1✗ a failure."""
    texts = []
    hit = group.hit
    miss = group.miss
    if group.pool is not None:
        hit = Goal("≥", pool.threshold(group.pool))
        miss = Goal("=", 1)
    for at, face in enumerate(faces.shown[:most]):
        text = _FATE[face] if group.fate else str(face)
        if earlier := faces.replaced.get(at):
            text = "→".join(
                [*map(str, earlier if len(earlier) <= _REROLLS_SHOWN else [earlier[0], "…"]), text]
            )
        if group.explode and group.explode.met(face):
            text += "!"
        if at in faces.dropped:
            text = f"({text})"
        elif hit:
            text += ("✓" if hit.met(face) else "") + ("✗" if miss and miss.met(face) else "")
        texts.append(text)
    if len(faces.shown) > most:
        texts.append(f"… {len(faces.shown) - most} more" if most else "…")
    elif faces.critical:
        texts[-1] += f"; Critical {shorten(', '.join(map(str, faces.critical)), 20 + 4 * most)}"
    return ", ".join(texts)


def _write(node: Node, term: Callable[[Number | Group], str]) -> str:
    if isinstance(node, Brackets):
        return f"({_write(node.inner, term)}){_note(node)}"
    if isinstance(node, Chain):
        text = " ".join(f"{sign} {_write(inner, term)}" for sign, inner in node.terms)
        return text[0].strip("+") + text[2:]
    return term(node)


def _noted(node: Number | Group) -> str:
    return _named(node) + _note(node)


def _note(node: Number | Group | Brackets) -> str:
    return f"[{node.note}]" if node.note else ""


def _named(node: Number | Group) -> str:
    if isinstance(node, Number):
        return node.name or str(node.value)
    text = f"{node.count}d{'F' if node.fate else node.sides}"
    if node.reroll:
        text += ("rr" if node.reroll.again else "ro") + _point(node.reroll.faces, "=")
    if node.explode:
        text += "!" if node.explode == Goal("≥", node.sides) else f"e{_point(node.explode, '≥')}"
    if node.selection:
        text += f"{node.selection.mode}{node.selection.count}"
    if node.hit:
        text += ({"≥": "t", "≤": "tl"}[node.hit.sign] if node.lettered else node.hit.sign) + str(
            node.hit.number
        )
    if node.miss:
        text += f"f{_point(node.miss, '≤')}"
    return text + ("" if node.pool is None else f" SN {node.pool}") + node.order


def _point(goal: Goal, usual: str) -> str:
    return f"{'' if goal.sign == usual else goal.sign}{goal.number}"


def _target(goal: Goal | None, *, worked: bool = False) -> str:
    if goal is None:
        return ""
    number = None if goal.name and not worked else _signed(goal.number)
    return " ".join(["", *filter(None, ["vs" if goal.sign == "≥" else goal.sign, number, goal.name])])


def _signed(number: int) -> str:
    return str(number).replace("-", "−")
