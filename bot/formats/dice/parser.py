"""Dice notation, read into a tree and checked against the limits before any die is rolled.

text    = part {";" part}
part    = [times ("x" | "#")] sum [target] [label]
sum     = product {("+" | "-") product}
product = atom {("*" | "/") atom}
atom    = dice | number | name | "(" sum ")"
"""

from bot.formats.dice.labels import TARGET_WORD, read_label
from bot.formats.dice.limits import MAX_DICE, MAX_EXPLODING, MAX_NESTING, MAX_RESULTS
from bot.formats.dice.scanner import Scanner
from bot.formats.dice.traits import Traits
from bot.formats.dice.tree import Brackets, Chain, Goal, Group, Node, Number, Part, Selection, groups
from bot.rules.model.names import quote
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError, replace

_COMPARISON = r" *(>=|=>|<=|=<|==|[≥≤<>=]) *(-?\d+)"
_SIGNS = {">=": "≥", "=>": "≥", "<=": "≤", "=<": "≤", "==": "="}
_MODES = {"k": "kh", "d": "dl"}
_HINT = "Start with dice, like d100+5 or 2d6. Naming a stat or skill needs a character: `/character new`."


def parse(text: str, sheet: Sheet | None, hint: str = _HINT) -> list[Part]:
    """Read every roll in a text. `hint` is the advice for text that is not dice at all."""
    return check_dice(_Parser(Scanner(text), sheet, hint).parts())


def check_dice(parts: list[Part]) -> list[Part]:
    """Refuse too many results or dice."""
    if sum(part.times for part in parts) > MAX_RESULTS:
        raise RuleError(f"One command gives at most {MAX_RESULTS} results. Split it into several.")
    counts = [(part.times * group.count, group.explode) for part in parts for group in groups(part.node)]
    if sum(count for count, _ in counts) > MAX_DICE:
        raise RuleError(f"That is too many dice. Roll at most {MAX_DICE:,} at once.")
    if sum(count for count, explode in counts if explode) > MAX_EXPLODING:
        raise RuleError(f"That is too many exploding dice. Roll at most {MAX_EXPLODING} at once.")
    return parts


def parse_roll(text: str, sheet: Sheet | None) -> list[Part]:
    """Read rolls that each have dice."""
    return require_dice(parse(text, sheet), text)


def require_dice(parts: list[Part], text: str) -> list[Part]:
    """Refuse a roll that is only numbers."""
    if not all(any(groups(part.node)) for part in parts):
        raise RuleError(
            f"A roll needs dice, and {quote(text)} has one without. Try d100+5, or `/check` for a skill."
        )
    return parts


class _Parser:
    """One method for each line of the grammar."""

    def __init__(self, scanner: Scanner, sheet: Sheet | None, hint: str) -> None:
        self.scanner = scanner
        self.traits = Traits(sheet) if sheet else None
        self.hint = hint
        self.depth = 0
        self.counting = False

    def parts(self) -> list[Part]:
        if not self.scanner.rest:
            raise RuleError(f"There is nothing to roll. {self.hint}")
        parts = [self.part()]
        while self.scanner.take(r" *[;,][ ;]*") and self.scanner.rest:
            parts.append(self.part())
        return parts

    def part(self) -> Part:
        self.counting = False
        inline = self.scanner.take(r" *\[\[")
        repeat = self.scanner.take(r" *(\d+) *[x#]")
        times = int(repeat[1]) if repeat else 1
        if times == 0:
            raise RuleError("A roll cannot be made 0 times. Repeat it like 3x2d6.")
        node, target = self.sum(), self.target()
        if inline and not self.scanner.take(r" *\]\]"):
            raise RuleError("The [[ is never closed. Add ]] after the dice.")
        return Part(node, times, target or self.target(), read_label(self.scanner))

    def target(self) -> Goal | None:
        if found := self.scanner.take(rf" *{TARGET_WORD}(-?\d+)(?! ?d[\d%]|\d)"):
            return Goal("≥", self.scanner.number(found[1]))
        return self.comparison()

    def comparison(self) -> Goal | None:
        found = self.scanner.take(_COMPARISON)
        return Goal(_SIGNS.get(found[1], found[1]), self.scanner.number(found[2])) if found else None

    def sum(self) -> Node:
        terms = [(self.sign() or "+", self.product(leading=True))]
        while sign := self.sign():
            terms.append((sign, self.product(leading=False)))
        return terms[0][1] if len(terms) == 1 and terms[0][0] == "+" else Chain(tuple(terms))

    def sign(self) -> str | None:
        """Read + or −. A pasted modifier can bring its own sign, as in `d20 + -1`."""
        found = self.scanner.take(r" *(?:\+ *-|- *\+|[-+])")
        return found and ("−" if "-" in found[0] else "+")

    def product(self, leading: bool) -> Node:
        terms = [("+", self.atom(leading))]
        while found := self.scanner.take(r" *(?:\*(?!\*)|/(?!/)|x(?= *[\d(]))"):
            terms.append(("÷" if "/" in found[0] else "×", self.atom(leading=False)))
            if terms[-1] == ("÷", Number(0)):
                raise RuleError("That roll divides by zero. Divide by another number.")
        return terms[0][1] if len(terms) == 1 else Chain(tuple(terms))

    def atom(self, leading: bool) -> Node:
        scanner = self.scanner
        scanner.take(" *")
        if scanner.take(r"\("):
            return self.brackets()
        if found := scanner.take(r"(\d*) ?d ?(\d+|%)"):
            sides = 100 if found[2] in ("%", "00") else scanner.number(found[2])
            return self.hits(self.dice(int(found[1] or 1), sides), leading)
        if scanner.sees(r"\d*d\b"):
            raise RuleError("A die needs its number of sides, like d6 or 2d100.")
        if found := scanner.take(r"\d+"):
            return Number(scanner.number(found[0]))
        if not scanner.rest:
            raise RuleError(
                "The roll ends too soon. Add a number or dice at its end, or remove the last sign."
            )
        if self.traits and scanner.sees(r"[^\W_]"):
            return self.traits.read(scanner)
        raise RuleError(f"I cannot read {quote(scanner.rest)}. {self.hint}")

    def brackets(self) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise RuleError(f"Brackets go at most {MAX_NESTING} deep. Remove some.")
        inner = self.sum()
        if not self.scanner.take(r" *\)"):
            where = f"before {quote(self.scanner.rest)}" if self.scanner.rest else "at the end"
            raise RuleError(f"A bracket is never closed. Add ) {where}.")
        self.depth -= 1
        return Brackets(inner)

    def dice(self, count: int, sides: int) -> Group:
        if count == 0 or sides == 0:
            raise RuleError("Roll at least one die, with at least one side, like 1d6.")
        explode = self.explodes()
        selection = self.selection(count)
        explode = explode or self.explodes()
        if explode and sides == 1:
            raise RuleError("A one-sided die would explode for ever. Remove the ! or use a larger die.")
        return Group(count, sides, explode, selection)

    def explodes(self) -> bool:
        """Read a ! that touches the dice or has no words after it; any other begins a label."""
        return bool(self.scanner.take(r"!| +!(?= *(?:$|[;)]|[-+*/<>≥≤=]+ *\d|[kd][hl]?\d|vs *\d))"))

    def selection(self, count: int) -> Selection | None:
        found = self.scanner.take(r"(?: *(k[hl]?|d[hl])|(d)(?=\d))(?: ?(\d+)|(?![^\W_]))")
        if not found:
            return None
        mode = found[1] or found[2]
        selection = Selection(_MODES.get(mode, mode), self.scanner.number(found[3] or "1"))
        verb, most = ("keep", count) if mode[0] == "k" else ("drop", count - 1)
        if not 1 <= selection.count <= most:
            advice = f"Pick a number from 1 to {most}" if most else "Roll more dice, or join two kinds with +"
            raise RuleError(f"You cannot {verb} {selection.count} of {count} dice. {advice}.")
        return selection

    def hits(self, group: Group, leading: bool) -> Group:
        """Read a comparison as counting hits, after several dice that lead a sum or follow other hits."""
        if _kept(group) == 1 or not (leading or self.counting):
            return group
        goal = self.comparison()
        if goal is None:
            return group
        if not 1 <= goal.number <= group.sides:
            raise RuleError(
                f"A comparison after several dice counts hits, but no d{group.sides} shows {goal.number}. "
                f"To compare the total, write ({group.count}d{group.sides}) {goal.sign} {goal.number}."
            )
        self.counting = True
        return replace(group, hit=goal)


def _kept(group: Group) -> int:
    """Count the dice of a group that will count, before any explodes."""
    if group.selection is None:
        return group.count
    return group.selection.count if group.selection.mode[0] == "k" else group.count - group.selection.count
