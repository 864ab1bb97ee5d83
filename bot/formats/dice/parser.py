"""Dice notation, read into a tree and checked against the limits before any die is rolled.

text    = part {";" part}
part    = ["(" label ")" | "[" label "]"] [times ["x" | "#"]] sum [target] [label]
sum     = product {("+" | "-") product}
product = atom {("*" | "/" | "//") atom}
atom    = (dice {operator} | number | name | "(" sum ")") [note]
"""

from bot.formats.dice.foreign import refuse_dice_letter, refuse_opening, refuse_set
from bot.formats.dice.labels import read_label, read_leading_label
from bot.formats.dice.limits import MAX_DICE, MAX_EXPLODING, MAX_NESTING, MAX_RESULTS
from bot.formats.dice.operators import Operators, read_note
from bot.formats.dice.scanner import Scanner
from bot.formats.dice.targets import read_target
from bot.formats.dice.traits import Traits
from bot.formats.dice.tree import Brackets, Chain, Group, Node, Number, Part, groups
from bot.rules.model.names import command, quote
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError, replace

_TIMES = r" *(?:\*(?!\*)|x(?= *[\d(])|times(?= [\d(]))"
_DIVIDED = r" *(?:/(?![/*])|divided by\b|//(?= *(?:\d+(?![^\W_])|\d*d\d|\([\d( ]|-\d)))"
_HINT = (
    "Start with dice, like d100+5 or 2d6. "
    f"Naming a stat or skill needs a character: {command('character new')}."
)


def parse(text: str, sheet: Sheet | None, hint: str = _HINT, *, counting: bool = False) -> list[Part]:
    """Read every roll in a text. `hint` is the advice for text that is not dice at all.

    With `counting`, the first roll goes on from dice whose hits are counted.
    """
    return check_dice(_Parser(Scanner(text), sheet, hint, counting).parts())


def check_dice(parts: list[Part]) -> list[Part]:
    """Refuse too many results or dice."""
    if sum(part.times for part in parts) > MAX_RESULTS:
        raise RuleError(f"One command gives at most {MAX_RESULTS} results. Split it into several.")
    counts = [(part.times * group.count, group.grows) for part in parts for group in groups(part.node)]
    if sum(count for count, _ in counts) > MAX_DICE:
        raise RuleError(f"That is too many dice. Roll at most {MAX_DICE:,} at once.")
    if sum(count for count, grows in counts if grows) > MAX_EXPLODING:
        raise RuleError(
            f"That is too many exploding, rerolled or pooled dice. Roll at most {MAX_EXPLODING} at once."
        )
    return parts


def parse_roll(text: str, sheet: Sheet | None) -> list[Part]:
    """Read rolls that each have dice."""
    return require_dice(parse(text, sheet), text)


def require_dice(parts: list[Part], text: str) -> list[Part]:
    """Refuse a roll that is only numbers."""
    if not all(any(groups(part.node)) for part in parts):
        raise RuleError(
            f"A roll needs dice, and {quote(text)} has one without. "
            f"Try d100+5, or {command('check')} for a skill."
        )
    return parts


class _Parser:
    """One method for each line of the grammar."""

    def __init__(self, scanner: Scanner, sheet: Sheet | None, hint: str, counting: bool) -> None:
        self.scanner = scanner
        self.traits = Traits(sheet) if sheet else None
        self.hint = hint
        self.depth = 0
        self.counting = counting

    def parts(self) -> list[Part]:
        if not self.scanner.rest:
            raise RuleError(f"There is nothing to roll. {self.hint}")
        parts = [self.part()]
        while len(parts) <= MAX_RESULTS and self.scanner.take(r" *[;,][ ;]*") and self.scanner.rest:
            self.counting = False
            parts.append(self.part())
        return parts

    def part(self) -> Part:
        scanner = self.scanner
        scanner.hints = []
        inline = scanner.take(r" *\[\[")
        leading = read_leading_label(scanner)
        repeat = scanner.take(r" *(\d+)(?: *[x#]| (?=\d+d[\d%f]))")
        times = int(repeat[1]) if repeat else 1
        if times == 0:
            raise RuleError("A roll cannot be made 0 times. Repeat it like 3x2d6.")
        self.hint_at_opening()
        node = self.sum()
        target = read_target(scanner, self.traits)
        if inline and not scanner.take(r" *\]\]"):
            raise RuleError("The [[ is never closed. Add ]] after the dice.")
        target = target or read_target(scanner, self.traits)
        label = ", ".join(filter(None, [leading, read_label(scanner, self.traits)]))
        return Part(node, times, target, label or None, tuple(scanner.hints))

    def hint_at_opening(self) -> None:
        """Elsewhere, a sign before a die gives advantage, and a number and a space repeat the roll."""
        if found := self.scanner.sees(r" *(?:\d+ )?([-+])d(\d+|%)"):
            kept, called = ("kh", "advantage") if found[1] == "+" else ("kl", "disadvantage")
            self.scanner.hint(f"Here {found[1]} is only a sign. For {called}, write 2d{found[2]}{kept}.")
        elif (found := self.scanner.sees(r" *(\d+) d(\d+|%)")) and 1 < int(found[1]) <= MAX_RESULTS:
            self.scanner.hint(
                f"That is one roll of {found[1]} dice. "
                f"For {found[1]} rolls, begin with {found[1]}x d{found[2]}."
            )

    def sum(self) -> Node:
        terms = [(self.sign() or "+", self.product(leading=True))]
        while sign := self.sign(after=terms[-1][1]):
            terms.append((sign, self.product(leading=False)))
        return terms[0][1] if len(terms) == 1 and terms[0][0] == "+" else Chain(tuple(terms))

    def sign(self, after: Node | None = None) -> str | None:
        """Read + or −. A pasted modifier can bring its own sign, as in `d20 + -1`."""
        found = self.scanner.take(r" *(?:[-+]|(?:plus|minus)(?![^\W\d_]))(?: *[-+])?")
        if found and found[0].strip() in ("--", "++") and isinstance(after, Group) and after.count > 1:
            self.scanner.hint(
                f"Here {found[0].strip()} adds to the total, once. Some other bots change each die: "
                f"for that, multiply, like {after.count}d{after.sides}{found[0][-1]}{after.count}*2."
            )
        return found and ("−" if found[0].replace("minus", "-").count("-") == 1 else "+")

    def product(self, leading: bool) -> Node:
        terms = [("+", self.atom(leading))]
        while found := self.scanner.take(f"{_TIMES}|({_DIVIDED})"):
            last = terms[-1][1]
            term = self.atom(leading=False)
            terms.append(("÷" if found[1] else "×", term))
            if found[0] == "x" and isinstance(last, Group) and isinstance(term, Number):
                if term.value <= last.sides:
                    self.scanner.hint(f"Here x multiplies. To explode on {term.value}, write e={term.value}.")
            elif "//" in found[0] and self.scanner.sees(r" +[^\W\d_]"):
                self.scanner.hint("Here // before a number divides. To begin a label, use #.")
            if terms[-1] == ("÷", Number(0)):
                raise RuleError("That roll divides by zero. Divide by another number.")
        return terms[0][1] if len(terms) == 1 else Chain(tuple(terms))

    def atom(self, leading: bool) -> Node:
        scanner = self.scanner
        scanner.take(" *")
        refuse_opening(scanner)
        if scanner.take(r"\("):
            return self.brackets()
        if found := scanner.take(r"(\d*)(?: ?d ?(\d+|%)| ?df(?![^\W\d_]{3}))"):
            return self.dice(int(found[1] or 1), found[2], leading)
        if scanner.sees(r"\d*d\b"):
            raise RuleError("A die needs its number of sides, like d6 or 2d100.")
        if self.traits and not scanner.sees(r"\d") and (trait := self.traits.whole(scanner)):
            return replace(trait, note=read_note(scanner))
        refuse_dice_letter(scanner)
        if found := scanner.take(r"\d+"):
            return Number(scanner.number(found[0]), note=read_note(scanner))
        if not scanner.rest:
            raise RuleError(
                "The roll ends too soon. Add a number or dice at its end, or remove the last sign."
            )
        if self.traits and scanner.sees(r"[^\W_]"):
            return replace(self.traits.by_prefix(scanner), note=read_note(scanner))
        if scanner.sees(r"[-+] *[\w(]"):
            raise RuleError(f"I cannot read {quote(scanner.rest)}. Put a sign in brackets, like d6*(-1).")
        raise RuleError(f"I cannot read {quote(scanner.rest)}. {self.hint}")

    def brackets(self) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise RuleError(f"Brackets go at most {MAX_NESTING} deep. Remove some.")
        inner = self.sum()
        refuse_set(self.scanner)
        if not self.scanner.take(r" *\)"):
            where = f"before {quote(self.scanner.rest)}" if self.scanner.rest else "at the end"
            raise RuleError(f"A bracket is never closed. Add ) {where}.")
        self.depth -= 1
        return Brackets(inner, read_note(self.scanner))

    def dice(self, count: int, typed: str | None, leading: bool) -> Group:
        """Read a group's operators. Fate dice have no sides typed."""
        sides = 100 if typed in ("%", "00") else self.scanner.number(typed or "3")
        if count == 0 or sides == 0:
            raise RuleError("Roll at least one die, with at least one side, like 1d6.")
        bare = Group(count, sides, fate=typed is None)
        group = Operators(self.scanner, bare, may_count=leading or self.counting).read()
        self.counting = self.counting or group.counts
        return group
