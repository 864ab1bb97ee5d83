"""The d100 ruleset: one die plus a modifier against an ADR (D1 to D11)."""

from collections.abc import Sequence
from fractions import Fraction

from bot.rules.model.abilities import Amount
from bot.rules.model.house import DEFENSE_WEIGHT, PERCENTILE_RULES, HouseRules
from bot.rules.model.names import listed
from bot.rules.model.rolls import Attempt, Roll, Term, Verdict, signed, spelled, total, written_sum
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import STATS
from bot.rules.model.traits import SN
from bot.rules.model.values import Dice, RuleError, replace
from bot.rules.rulesets.d100.pages import PAGES
from bot.rules.rulesets.protocol import Feature, Odds, Ruleset, helpers_passing

ASSIST = 10
PILOTING_PER_AGI = 10
CRITICAL_MARGIN = 30
CRITICAL_DIE = 10
PER_SUCCESS = 20


class D100(Ruleset):
    """Percentile checks, with stress and a Focus each session."""

    name = "d100"
    sides = 100
    gm = "GM"
    usual_difficulty = None
    odds_caveat = ""
    rank_scale = 5
    negative_stats = True
    compares_each = True
    chart = range(10, 121, 10)
    pages = PAGES
    house_rules = (*PERCENTILE_RULES, DEFENSE_WEIGHT)
    lacks: dict[Feature, str] = {
        "mind": (
            "Spending Mind on dice belongs to the d12 ruleset, and this table plays d100. "
            "Leave that option out."
        )
    }

    def rate(
        self, sheet: Sheet, what: str, stat: str | None, weapon: Weapon | None, vehicle: Sheet | None
    ) -> tuple[Term, ...]:
        """Give rank + the relevant stat (D2), or the raw stat (D3)."""
        if what in STATS:
            return (Term(what, sheet.stat(what)),)
        rank = Term(what, sheet.rank(what))
        if vehicle and rank.amount > (cap := vehicle.stat("AGI") * PILOTING_PER_AGI):
            rank = Term(f"{what} (vehicle's cap)", cap)
        stat = stat or sheet.stats_for(what)[0]
        terms = (rank, Term(stat, sheet.stat(stat)))
        return (*terms, Term(weapon.name, weapon.hit)) if weapon and weapon.hit else terms

    def counted(self, sheet: Sheet) -> Sheet:
        """Leave out gear dice, range modifiers and Legendary ranks. A range that is barred stays barred."""
        weapons = []
        for weapon in sheet.weapons:
            short, medium, long = (None if reach is None else 0 for reach in weapon.ranges)
            weapons.append(replace(weapon, gear=0, ranges=(short, medium, long)))
        return replace(sheet, weapons=tuple(weapons), legendary=0)

    def unused(self, sheet: Sheet) -> list[str]:
        """Name what only `d12` reads."""
        remarks = []
        if geared := [weapon.name for weapon in sheet.weapons if weapon.gear]:
            remarks.append(
                f"{listed(geared, most=3)}: gear dice count only in d12. "
                "To add to damage, leave out the space, as in 3d6+1."
            )
        if ranged := [weapon.name for weapon in sheet.weapons if any(weapon.ranges)]:
            remarks.append(f"{listed(ranged, most=3)}: range modifiers count only in d12.")
        if sheet.legendary:
            remarks.append("Legendary ranks count only in d12.")
        if shifting := [t.name for t in sheet.all_traits if any(m.what == SN for m in t.modifiers)]:
            remarks.append(f"{listed(shifting, most=3)}: a change to the difficulty counts only in d12.")
        return remarks

    def rating(self, terms: tuple[Term, ...]) -> str:
        return signed(total(terms))

    def against(
        self, defence: tuple[Term, ...], house: HouseRules, weapon: Weapon | None, band: int
    ) -> tuple[Term, ...]:
        """Add the table's combat base (D11)."""
        return (Term("base", house.combat_base), *defence)

    def roll(self, attempt: Attempt, dice: Dice, mind: int) -> Roll:
        """Roll the die, unless it could change nothing (D4, K4)."""
        modifier = _modifier(attempt)
        if attempt.fated or _certain(attempt):
            return Roll(attempt, score=modifier, verdict="Automatic success")
        die = dice.randint(1, 100)
        failed = attempt.stress is not None and die <= attempt.stress
        verdict = "Automatic failure" if failed else _compare(die + modifier, attempt)
        return Roll(attempt, (die,), die + modifier, verdict)

    def describe(self, roll: Roll, *, blind: bool) -> list[str]:
        """Write the whole sum."""
        attempt = replace(roll.attempt, aid=0, difficulty=None) if blind else roll.attempt
        terms = (*attempt.terms, Term("help", ASSIST * attempt.aid))
        start = f"🎲 {roll.dice[0]}{spelled(terms)}" if roll.dice else written_sum(terms)
        parts = [f"{start} = {sum(roll.dice) + total(terms)}" if spelled(terms) else start]
        if attempt.difficulty is not None and attempt.needs > 1:
            parts.append(f"{self.worth(roll)} of {attempt.needs} successes")
        if attempt.relief:
            parts.append(f"stress limit {attempt.stress} ({spelled(attempt.relief).strip()})")
        return parts

    def brief(self, roll: Roll) -> str:
        modifier = spelled((Term("", _modifier(roll.attempt)),))
        return f"{roll.dice[0]}{modifier} = {roll.score}" if roll.dice and modifier else str(roll.score)

    def reason(self, roll: Roll) -> str:
        if roll.verdict == "Automatic failure":
            return f"a die of {roll.attempt.stress} or less fails"
        return "no die needed" if roll.verdict == "Automatic success" else ""

    def margin(self, first: Roll, second: Roll) -> int:
        """Compare totals, then modifiers; an automatic failure loses (D10)."""
        mine, theirs = (
            (0,) if roll.verdict == "Automatic failure" else (1, roll.score, _modifier(roll.attempt))
            for roll in (first, second)
        )
        return (mine > theirs) - (mine < theirs)

    def pool(self, terms: tuple[Term, ...]) -> int:
        """Count one, and one more for each full 10 of the modifier."""
        return max(1, 1 + total(terms) // 10)

    def damage(self, roll: Roll, weapon: Weapon, dice: Dice) -> tuple[int, str]:
        return Amount(weapon.damage_dice, 6, weapon.damage_bonus).roll(dice)

    def odds(self, attempt: Attempt, helpers: Sequence[Attempt]) -> Odds:
        """Count the faces that pass, for each number of helpers who do."""
        spread = list(enumerate(helpers_passing([_chance(helper) for helper in helpers])))
        plain, focused = (
            sum((weight * _chance(replace(case, aid=aid)) for aid, weight in spread), Fraction())
            for case in (attempt, replace(attempt, stress=None))
        )
        return Odds(plain, None if attempt.stress is None else focused)

    def weight(self, house: HouseRules) -> int:
        return house.defense_weight

    def worth(self, roll: Roll) -> int:
        """Count one for reaching the ADR, and one more for each full 20 over it."""
        over = roll.score - (roll.attempt.difficulty or 0)
        return 0 if roll.verdict == "Automatic failure" or over < 0 else 1 + over // PER_SUCCESS

    def critical(self, roll: Roll) -> bool:
        """Look for a success by 30, or a failure on a die of 10 or less (H2)."""
        if roll.passed:
            return not roll.attempt.fated and roll.score >= (roll.attempt.difficulty or 0) + CRITICAL_MARGIN
        return sum(roll.dice) <= CRITICAL_DIE

    def can_rescue(self, roll: Roll) -> bool:
        """Offer Focus on an automatic failure, unless it is known to be no use (D7)."""
        if roll.verdict != "Automatic failure":
            return False
        attempt = replace(roll.attempt, needs=1) if roll.attempt.graded else roll.attempt
        return attempt.blind or _compare(roll.score, attempt) != "Failure"

    def rescue(self, roll: Roll) -> Roll:
        """Cancel the automatic failure; the same die stands."""
        if not self.can_rescue(roll):
            raise RuleError(
                f"Focus would not help: the total, {roll.score}, is short of "
                f"difficulty {roll.attempt.difficulty}. You keep your Focus for another roll."
            )
        return replace(roll, verdict=_compare(roll.score, roll.attempt))


def _modifier(attempt: Attempt) -> int:
    return total(attempt.terms) + ASSIST * attempt.aid


def _certain(attempt: Attempt) -> bool:
    if attempt.stress is not None or attempt.blind or attempt.graded or attempt.difficulty is None:
        return False
    margin = CRITICAL_MARGIN if attempt.critical_matters else 0
    return _modifier(attempt) >= (attempt.hardest or _needed(attempt)) + margin


def _needed(attempt: Attempt) -> int:
    return (attempt.difficulty or 0) + PER_SUCCESS * (attempt.needs - 1)


def _compare(score: int, attempt: Attempt) -> Verdict | None:
    if attempt.difficulty is None:
        return None
    return "Success" if score >= _needed(attempt) else "Failure"


def _chance(attempt: Attempt) -> Fraction:
    if attempt.fated:
        return Fraction(1)
    lowest = max(_needed(attempt) - _modifier(attempt), (attempt.stress or 0) + 1)
    return Fraction(max(0, 101 - lowest), 100)
