"""Rolling a parsed roll, from left to right."""

import operator

from bot.formats.dice.limits import MAX_EXTRA_DICE, MAX_TOTAL
from bot.formats.dice.tree import Brackets, Chain, Group, Node, Number, Part, Selection
from bot.rules.model.rolls import Verdict
from bot.rules.model.values import Dice, RuleError, Value
from bot.rules.rulesets.d12 import pool

_OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.floordiv}


class Faces(Value, frozen=True):
    """What one group of dice showed, and the places of those that were dropped."""

    shown: list[int]
    dropped: frozenset[int]
    replaced: dict[int, list[int]] = {}  # What a die showed before it was rerolled, by its place.
    critical: tuple[int, ...] = ()  # A pool's Critical dice.


class Result(Value, frozen=True):
    """One result, with the faces of each of its groups from left to right."""

    part: Part
    faces: tuple[Faces, ...]
    total: int

    @property
    def verdict(self) -> Verdict | None:
        """Judge the total, if there is a target or it is a pool's net (P5)."""
        if self.part.target is None:
            if not isinstance(self.part.node, Group) or self.part.node.pool is None:
                return None
            return "Success" if self.total > 0 else "Critical failure" if self.total else "Failure"
        return "Success" if self.part.target.met(self.total) else "Failure"


class Roller:
    """Rolls the parts of one command, which share a limit on explosions and rerolls."""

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
                return _worth(node, faces[-1])
            case Chain(terms):
                total = 0
                for sign, term in terms:
                    total = _combine(total, sign, self._value(term, faces))
                return total

    def _roll(self, group: Group) -> Faces:
        shown = [self._dice.randint(1, group.sides) for _ in range(group.count)]
        replaced: dict[int, list[int]] = {}
        if group.reroll or group.explode:
            self._grow(group, shown, replaced)
        if group.fate:
            shown = [face - 2 for face in shown]
        if group.order:
            places = sorted(range(len(shown)), key=shown.__getitem__, reverse=group.order == "sd")
            shown = [shown[at] for at in places]
            replaced = {new: replaced[at] for new, at in enumerate(places) if at in replaced}
        critical = () if group.pool is None else pool.roll_critical(shown, group.pool, self._dice)
        return Faces(shown, _dropped(shown, group.selection), replaced, critical)

    def _grow(self, group: Group, shown: list[int], replaced: dict[int, list[int]]) -> None:
        """Reroll the dice, then add one for each that explodes. The added dice are treated alike."""
        done = 0
        reroll = group.reroll
        while done < len(shown):
            fresh = range(done, len(shown))
            done = len(shown)
            for at in fresh:
                while reroll and reroll.faces.met(shown[at]) and (reroll.again or at not in replaced):
                    replaced.setdefault(at, []).append(shown[at])
                    shown[at] = self._another(group)
            shown += [self._another(group) for at in fresh if group.explode and group.explode.met(shown[at])]

    def _another(self, group: Group) -> int:
        self._extra += 1
        if self._extra > MAX_EXTRA_DICE:
            raise RuleError(
                f"The dice exploded or were rerolled over {MAX_EXTRA_DICE:,} times. "
                "Roll fewer dice, or name fewer faces."
            )
        return self._dice.randint(1, group.sides)


def _worth(group: Group, faces: Faces) -> int:
    """Add up the dice that count, or count their hits."""
    if group.pool is not None:
        return pool.net(faces.shown, faces.critical, group.pool)
    kept = [face for at, face in enumerate(faces.shown) if at not in faces.dropped]
    if group.hit is None:
        return sum(kept)
    return sum(map(group.hit.met, kept)) - (sum(map(group.miss.met, kept)) if group.miss else 0)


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
