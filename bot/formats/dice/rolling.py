"""Rolling a parsed roll, from left to right."""

import operator

from bot.formats.dice.limits import MAX_EXTRA_DICE, MAX_TOTAL
from bot.formats.dice.tree import Brackets, Chain, Group, Node, Number, Part, Selection
from bot.rules.model.rolls import Verdict
from bot.rules.model.values import Dice, RuleError, Value

_OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.floordiv}


class Faces(Value, frozen=True):
    """What one group of dice showed, and the places of those that were dropped."""

    shown: list[int]
    dropped: frozenset[int]


class Result(Value, frozen=True):
    """One result, with the faces of each of its groups from left to right."""

    part: Part
    faces: tuple[Faces, ...]
    total: int

    @property
    def verdict(self) -> Verdict | None:
        """Judge the total, if there is a target."""
        if self.part.target is None:
            return None
        return "Success" if self.part.target.met(self.total) else "Failure"


class Roller:
    """Rolls the parts of one command, which share a limit on explosions."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._extra = 0

    def result(self, part: Part) -> Result:
        """Roll a part once."""
        faces: list[Faces] = []
        total = self._value(part.node, faces)
        return Result(part, tuple(faces), total)

    def _value(self, node: Node, faces: list[Faces]) -> int:
        match node:
            case Number(value):
                return value
            case Brackets(inner):
                return self._value(inner, faces)
            case Group():
                faces.append(self._roll(node))
                kept = [face for at, face in enumerate(faces[-1].shown) if at not in faces[-1].dropped]
                return sum(map(node.hit.met, kept)) if node.hit else sum(kept)
            case Chain(terms):
                total = 0
                for sign, term in terms:
                    total = _combine(total, sign, self._value(term, faces))
                return total

    def _roll(self, group: Group) -> Faces:
        shown = [self._dice.randint(1, group.sides) for _ in range(group.count)]
        owed = shown.count(group.sides) if group.explode else 0
        while owed:
            self._extra += 1
            if self._extra > MAX_EXTRA_DICE:
                raise RuleError(
                    f"The dice exploded over {MAX_EXTRA_DICE:,} times. Roll fewer or larger dice."
                )
            shown.append(self._dice.randint(1, group.sides))
            owed -= shown[-1] != group.sides
        return Faces(shown, _dropped(shown, group.selection))


def _dropped(shown: list[int], selection: Selection | None) -> frozenset[int]:
    """Give the places of the dice that do not count."""
    if selection is None:
        return frozenset()
    order = sorted(range(len(shown)), key=shown.__getitem__, reverse=selection.mode[1] == "h")
    return frozenset(order[selection.count :] if selection.mode[0] == "k" else order[: selection.count])


def _combine(left: int, sign: str, right: int) -> int:
    """Do one step of arithmetic. Division rounds down."""
    if sign == "÷" and right == 0:
        raise RuleError("That roll divides by zero. Divide by something that cannot be 0.")
    total: int = _OPERATIONS[sign](left, right)
    if abs(total) > MAX_TOTAL:
        raise RuleError(f"The total passes {MAX_TOTAL:,}. Use smaller numbers.")
    return total
