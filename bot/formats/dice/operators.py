"""What may follow a group of dice, in any order: reroll, explode, keep or drop, count, sort, and a note."""

import re

from bot.formats.dice.scanner import ALONE, Scanner
from bot.formats.dice.targets import COMPARE, read_comparison, sign_of
from bot.formats.dice.tree import Goal, Group, Reroll, Selection
from bot.rules.model.values import RuleError, replace
from bot.rules.rulesets.d12.pool import SIDES

_MODES = {"k": "kh", "d": "dl"}
_POINT = rf"({COMPARE})?(\d+)"
_NOTE = r"\[(?=[^\[\]]*(?:[^\W\d_]{2}|[^\x00-\x7f]))([^\[\]]+)\]"
_MORE = r"(?= *(?:[-+*/)<>=≥≤]|\]\]|vs *\d))"
_EXPLODES_AGAIN = "Here e explodes again and again, as ! does. Some other bots explode each die only once."


def read_note(scanner: Scanner) -> str | None:
    """Read `[fire]`. After a space, and with no more of the roll to come, the first such is a label."""
    spaced = "" if "]" in scanner.plain[: scanner.at].rpartition(";")[2] else _MORE
    found = scanner.take(_NOTE) or scanner.take(rf" {_NOTE}{spaced}")
    return scanner.typed[found.start(1) : found.end(1)].strip() if found else None


class Operators:
    """Reads one group's operators, each at most once. `may_count` lets a bare comparison count hits."""

    def __init__(self, scanner: Scanner, group: Group, *, may_count: bool) -> None:
        self.scanner = scanner
        self.group = group
        self.may_count = may_count

    def read(self) -> Group:
        """Give the group with all that follows it."""
        unread = [
            self.reroll,
            self.explode,
            self.select,
            self.pool,
            self.hit,
            self.miss,
            self.sort,
            self.note,
        ]
        while found := next((operator for operator in unread if operator()), None):
            unread.remove(found)
        group = self.group
        if group.fate and (group.reroll or group.explode or group.hit):
            raise RuleError("Fate dice are not rerolled, exploded or counted. Write them like 4dF+1 vs 2.")
        if group.hit and not group.lettered and group.kept == 1:
            raise RuleError("With one die kept, put the comparison last, like 2d20kh>=15.")
        if group.pool is not None and (group.reroll or group.explode or group.selection or group.hit):
            raise RuleError("A pool with an SN has its own rules. Write it alone, like 4d12 SN 8.")
        return group

    def reroll(self) -> bool:
        """Read r or ro, which reroll once, or rr or ir, which go on."""
        found = self.scanner.take(rf" ?(r[ro]?|i?rg|ir|re-?roll ?){_POINT}")
        if not found:
            return False
        word = found[1]
        group = self.group
        goal = self._faces(found, "≥" if "g" in word else "≤" if word == "ir" else "=")
        again = word in ("rr", "ir", "irg")
        if again and _always(goal, group.sides):
            raise RuleError("Those dice would be rerolled for ever. Reroll fewer faces, or once with ro.")
        if word == "r":
            lower = f" For {goal.number} or less, write ro<={goal.number}." if goal.number > 1 else ""
            self.scanner.hint(
                "Here r rerolls once, as ro does; rr rerolls until the die shows something else."
                + ("" if found[2] else lower)
            )
        if group.selection:
            self.scanner.hint("Dice are rerolled before any is kept or dropped, whatever the order typed.")
        self.group = replace(group, reroll=Reroll(goal, again))
        return True

    def explode(self) -> bool:
        """Read e, or a ! that touches the dice. After a space, ! begins a label."""
        scanner = self.scanner
        group = self.group
        goal = Goal("≥", group.sides)
        if found := scanner.take(rf" ?(i?e){_POINT}"):
            goal = self._faces(found, "≥")
            if found[1] == "e" and not found[2] and goal.number < group.sides:
                scanner.hint(
                    f"Here e{goal.number} explodes on {goal.number} or more, again and again. "
                    f"For that face alone, write e={goal.number}."
                )
            elif found[1] == "e" and not found[2]:
                scanner.hint(_EXPLODES_AGAIN)
        elif scanner.take("!"):
            if after := scanner.sees(rf"({COMPARE})(\d+)"):
                faces = after[2] if sign_of(after[1]) == "≥" else after[0]
                scanner.hint(
                    f"Here ! explodes only on {group.sides}, and {after[0]} is compared afterwards. "
                    f"To explode on those faces, write {group.count}d{group.sides}e{faces}."
                )
        elif scanner.take(rf" ?e{ALONE}"):
            scanner.hint(_EXPLODES_AGAIN)
        elif not scanner.take(rf" ?ie{ALONE}| ie\b"):
            return False
        if _always(goal, group.sides):
            raise RuleError("Those dice would explode for ever. Explode on fewer faces, or use a larger die.")
        self.group = replace(group, explode=goal)
        return True

    def select(self) -> bool:
        """Read a keep or a drop."""
        found = self.scanner.take(r"(?: *(k[hl]?|d[hl])|(d)(?=\d))(?: ?(\d+)|(?![^\W_]))")
        if not found:
            return False
        mode = found[1] or found[2]
        count = self.group.count
        if mode == "k" and not found[3] and self.scanner.sees(COMPARE):
            raise RuleError(
                "I do not keep dice by their face. Keep the highest like 4d6kh3, or count: 4d6t3."
            )
        selection = Selection(_MODES.get(mode, mode), self.scanner.number(found[3] or "1"))
        verb, most = ("keep", count) if mode[0] == "k" else ("drop", count - 1)
        if not 1 <= selection.count <= most:
            advice = f"Pick a number from 1 to {most}" if most else "Roll more dice, or join two kinds with +"
            raise RuleError(f"You cannot {verb} {selection.count} of {count} dice. {advice}.")
        self.group = replace(self.group, selection=selection)
        return True

    def pool(self) -> bool:
        """Read a Success Number."""
        found = self.may_count and self.scanner.take(r" *(?:(?:vs\.?|at|against) *)?sn[ :=]*(\d+)")
        if not found:
            return False
        if self.group.sides != SIDES:
            raise RuleError("An SN is for a pool of d12s, like 4d12 SN 8. To count other dice, write 4d10t8.")
        self.group = replace(self.group, pool=self.scanner.number(found[1]))
        if self.scanner.sees(r" *[-+] *\d+(?! ?d|\d)"):
            self.scanner.hint("What follows the SN changes the net successes, and not the pool or the SN.")
        return True

    def hit(self) -> bool:
        """Read t or tl, or a comparison after several dice that lead a sum or follow other hits."""
        scanner = self.scanner
        group = self.group
        if found := scanner.take(rf"{' ?' if self.may_count else ''}(tl?)()(\d+)"):
            self.group = replace(
                group, hit=self._faces(found, "≥" if found[1] == "t" else "≤"), lettered=True
            )
            return True
        if group.kept == 1 or group.fate or group.pool is not None or not self.may_count:
            return False
        goal = read_comparison(scanner)
        if goal is None:
            return False
        if not 1 <= goal.number <= group.sides:
            raise RuleError(
                f"A comparison after several dice counts hits, but no d{group.sides} shows {goal.number}. "
                f"To compare the total, write ({group.count}d{group.sides}) {goal.sign} {goal.number}."
            )
        self._hint_if_strict(goal)
        self.group = replace(group, hit=goal)
        return True

    def miss(self) -> bool:
        """Read f, after a hit."""
        found = self.group.hit and self.scanner.take(rf" ?(f){_POINT}")
        if not found:
            return False
        goal = self._faces(found, "≤")
        if not found[2] and goal.number > 1:
            self.scanner.hint(
                f"Here f{goal.number} fails on {goal.number} or less. "
                f"For that face alone, write f={goal.number}."
            )
        self.group = replace(self.group, miss=goal)
        return True

    def sort(self) -> bool:
        """Read s, sa or sd."""
        found = self.scanner.take(rf"s([ad]?)(?=$|[\W_]|[a-z]{{1,2}}\d)| s([ad]?){ALONE}")
        if found:
            self.group = replace(self.group, order="sd" if "d" in found[0] else "s")
        return bool(found)

    def note(self) -> bool:
        """Read words in square brackets."""
        self.group = replace(self.group, note=read_note(self.scanner))
        return self.group.note is not None

    def _faces(self, found: re.Match[str], usual: str) -> Goal:
        """Give the faces that an operator names: its comparison, or its usual one, and its number."""
        goal = Goal(sign_of(found[2] or usual), self.scanner.number(found[3]))
        sides = self.group.sides
        if not any(goal.met(face) for face in (1, sides, max(1, min(goal.number, sides)))):
            raise RuleError(
                f"No face of a d{sides} counts for {found[0].strip()}. Name one from 1 to {sides}."
            )
        self._hint_if_strict(goal)
        return goal

    def _hint_if_strict(self, goal: Goal) -> None:
        if goal.sign in "<>":
            self.scanner.hint(
                f"Here {goal.sign}{goal.number} leaves out {goal.number} itself. "
                f"To take it in, write {goal.sign}={goal.number}."
            )


def _always(goal: Goal, sides: int) -> bool:
    return goal.met(1) and goal.met(sides)
