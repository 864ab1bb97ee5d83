"""A third ruleset, as small as the protocol allows."""

from fractions import Fraction

from bot.rules.model.rolls import Roll, Term, total
from bot.rules.rulesets.protocol import Odds, Ruleset


class Bare(Ruleset):
    """One d6 plus a rank, with only what the protocol has no default for."""

    name = "d6"
    sides = 6
    gm = "Keeper"
    odds_caveat = ""
    rank_scale = 1
    usual_difficulty = 4
    chart = range(2, 9)
    lacks = dict.fromkeys(("stress", "session focus", "mind"), "The d6 ruleset has no such thing.")

    def rate(self, sheet, what, stat, weapon, vehicle):
        return (Term(what, sheet.rank(what) or sheet.stat(what)),)

    def rating(self, terms):
        return f"d6+{total(terms)}"

    def against(self, defence, house, weapon, band):
        return defence

    def roll(self, attempt, dice, mind):
        die = dice.randint(1, 6)
        score = die + total(attempt.terms)
        return Roll(attempt, (die,), score, "Success" if score >= (attempt.difficulty or 4) else "Failure")

    def describe(self, roll, *, blind):
        return [self.brief(roll)]

    def brief(self, roll):
        return f"a {roll.dice[0]} makes {roll.score}"

    def reason(self, roll):
        return ""

    def margin(self, first, second):
        return first.score - second.score

    def pool(self, terms):
        return 2

    def damage(self, roll, weapon, dice):
        return roll.dice[0], "the die"

    def odds(self, attempt, helpers):
        return Odds(Fraction(sum(die + total(attempt.terms) >= attempt.difficulty for die in range(1, 7)), 6))
