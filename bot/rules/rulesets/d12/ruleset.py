"""The d12 ruleset: a pool of dice against a Success Number (P1 to P8)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.rules.model.abilities import Amount
from bot.rules.model.house import HouseRules
from bot.rules.model.names import command, counted, listed
from bot.rules.model.rolls import Attempt, Roll, Term, Verdict, spelled, total, written_sum
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import RANGES, STATS
from bot.rules.model.traits import STRESS
from bot.rules.model.values import Dice, RuleError, replace
from bot.rules.rulesets.d12 import pool, pool_odds
from bot.rules.rulesets.d12.damages import D12Damages
from bot.rules.rulesets.d12.pages import PAGES
from bot.rules.rulesets.d12.points import D12Points
from bot.rules.rulesets.d12.pool import USUAL_SN, success_number
from bot.rules.rulesets.protocol import Choice, Feature, Odds, Ruleset, helpers_passing

MAX_POOL = 60
UNLIKELY_SN = 20
"""From here on, one success takes at least nine twelves."""
NEEDS_RANK = frozenset({"Ceremony", "Cybernetics", "Herbalism", "Language", "Medicine", "Science"})


class D12(Ruleset):
    """Dice pools, with Critical dice and Focus paid in Mind."""

    name = "d12"
    sides = 12
    gm = "Story Guide"
    usual_difficulty = USUAL_SN
    odds_caveat = "Legendary steps and Mind are not counted."
    rank_scale = 1
    chart = range(4, 15)
    pages = PAGES
    points = D12Points()
    damages = D12Damages()
    rolls_damage = False
    shifts_difficulty = True
    published: Mapping[str, int | str] = {"dying": True, "initiative_cap": 12, "stances_until": "next_turn"}
    lacks: dict[Feature, str] = {
        "stress": (
            "Stress belongs to the d100 ruleset, and this table plays d12. Raise the difficulty instead."
        ),
        "session focus": "The once-a-session Focus belongs to the d100 ruleset, and this table plays d12. "
        f"Here, spend Mind on your own paused roll with {command('focus mind:')}.",
    }

    def rate(
        self, sheet: Sheet, what: str, stat: str | None, weapon: Weapon | None, vehicle: Sheet | None
    ) -> tuple[Term, ...]:
        """Give rank + the higher stat, or the lower stat alone, and gear up to the rank (P1)."""
        if what in STATS:
            return (Term(what, sheet.stat(what)),)
        rank = sheet.rank(what)
        stat = stat or (max if rank > 0 else min)(sheet.stats_for(what), key=sheet.stat)
        terms = [Term(what, rank), Term(stat, sheet.stat(stat))]
        if vehicle and rank > vehicle.stat("AGI"):
            terms[0] = Term(f"{what} (vehicle's cap)", vehicle.stat("AGI"))
        if weapon and (gear := min(weapon.gear, max(0, rank))):
            terms.append(Term("gear", gear))
        return tuple(terms)

    def doubt(self, difficulty: int) -> str | None:
        """Doubt a Success Number that hardly any pool could meet."""
        if difficulty < UNLIKELY_SN:
            return None
        twelves = pool.twelves_needed(difficulty)
        return (
            f"Difficulty {difficulty} looks like a d100 number. This table plays d12, where the usual "
            f"one is {USUAL_SN}, and at {difficulty} one success takes {twelves} twelves."
        )

    def counted(self, sheet: Sheet) -> Sheet:
        """Leave out the talents that only soften stress, and what weapons add to a `d100` attack."""
        return replace(sheet, talents=(), weapons=tuple(replace(weapon, hit=0) for weapon in sheet.weapons))

    def unused(self, sheet: Sheet) -> list[str]:
        """Name what only `d100` reads."""
        remarks = []
        if rolled := [w.name for w in sheet.weapons if (w.damage_dice, w.damage_bonus) != (1, 0)]:
            remarks.append(f"{listed(rolled, most=3)}: damage dice count only in d100.")
        if aimed := [weapon.name for weapon in sheet.weapons if weapon.hit]:
            remarks.append(f"{listed(aimed, most=3)}: a bonus to hit counts only in d100.")
        if calming := [t.name for t in sheet.all_traits if any(m.what == STRESS for m in t.modifiers)]:
            remarks.append(f"{listed(calming, most=3)}: a change to stress counts only in d100.")
        return remarks

    def gear_limit(self, sheet: Sheet, what: str) -> int:
        """Let gear add dice up to the rank (P1)."""
        return max(0, sheet.rank(what))

    def capped(self, attempt: Attempt) -> Attempt:
        """Take off the dice beyond the largest pool."""
        over = total(attempt.terms) - MAX_POOL
        return replace(attempt, terms=(*attempt.terms, Term("pool limit", -over))) if over > 0 else attempt

    def amount(self, roll: Roll | None) -> Amount:
        """Give the net successes, or 1 where there was no check."""
        return Amount(plus=roll.score if roll else 1)

    def critical(self, roll: Roll) -> bool:
        """Look for a success with a Critical die that reaches the SN, or a net below 0 (H2)."""
        if roll.passed:
            return any(die >= pool.threshold(success_number(roll.attempt)) for die in roll.critical)
        return roll.score < 0

    def worth(self, roll: Roll) -> int:
        """Count the net, if it is above 0."""
        return max(0, roll.score)

    def luck(self, roll: Roll) -> float:
        """Rank by net successes. Six of them are halfway to 1."""
        return roll.score / (abs(roll.score) + 6)

    def successes(self, first: Roll, second: Roll) -> tuple[int, int]:
        """Count each side's own net successes."""
        return max(0, first.score), max(0, second.score)

    def recovery(
        self, attempt: Attempt, stat: int, missing: int, dice: Dice, *, long: bool
    ) -> tuple[int, str]:
        """Restore the net successes of the stat, and after a long rest the stat too (H4)."""
        roll = self.roll(self.capped(attempt), dice, 0)
        sn = success_number(roll.attempt)
        flat = max(0, stat) if long else 0
        parts = [(_faces(roll.moved, roll.dice, sn) or "no dice") + _count(roll, sn)]
        if roll.score < 0:
            parts.append("counted as 0")
        if flat:
            parts.append(f"+ {flat} for a long rest")
        return max(0, roll.score) + flat, ", ".join(parts)

    def rating(self, terms: tuple[Term, ...]) -> str:
        return f"{max(0, total(terms))}d12"

    def against(
        self, defence: tuple[Term, ...], house: HouseRules, weapon: Weapon | None, band: int
    ) -> tuple[Term, ...]:
        """Add the weapon's modifier for the range (P7)."""
        modifier = weapon.ranges[band] if weapon else 0
        return (*defence, Term(f"{RANGES[band]} range", modifier)) if modifier else defence

    def untrained(self, sheet: Sheet, what: str) -> bool:
        """Tell whether this is one of the skills that need a rank (C3)."""
        return sheet.general(what) in NEEDS_RANK and sheet.rank(what) <= 0

    def roll(self, attempt: Attempt, dice: Dice, mind: int) -> Roll:
        """Roll the pool, and pause before the Critical dice if Mind could improve it (P3)."""
        if attempt.fated:
            return Roll(attempt, verdict="Automatic success")
        roll = Roll(attempt, tuple(dice.randint(1, 12) for _ in range(_size(attempt))), paused=True)
        return roll if mind > 0 and len(_offers(roll, mind)) > 1 else self.settle(roll, dice, 0)

    def choices(self, roll: Roll, mind: int) -> list[Choice]:
        """Word each offer as what it buys. Against a secret difficulty, that is only the dice that move."""
        kept, *offers = _offers(roll, mind)
        attempt = roll.attempt
        as_it_stands = _verdict(_assured(roll, kept), attempt)
        choices = []
        for offer in offers:
            price = f"Spend {offer.mind} Mind"
            moves = [f"{old} → {new}" for old, new in zip(roll.dice, offer.moved, strict=False) if old != new]
            moved = ", ".join(moves) if len(moves) <= 2 else f"raise {len(moves)} dice"
            if attempt.blind:  # Neither the difficulty nor the successes needed may show in an offer.
                choices.append(Choice(offer.mind, f"{price}: {moved}", may_decide=True))
                continue
            short = f"{price}: {_promised(roll, offer)}"
            decisive = _verdict(_assured(roll, offer), attempt) != as_it_stands
            hopeful = as_it_stands != "Success" and pool.earned(offer.moved, _known_sn(attempt)) > 0
            label = f"{short} ({moved})"
            choices.append(
                Choice(offer.mind, label, short, decisive, decisive or hopeful, offer.criticals > 0)
            )
        return choices

    def settle(self, roll: Roll, dice: Dice, mind: int, by_hand: str | None = None) -> Roll:
        """Move the dice, then roll the Critical dice and count (P3 to P6)."""
        own = _own(roll)
        sn = success_number(roll.attempt)
        if by_hand is None:
            best = _offers(roll, mind)[-1]
            moved = best.moved
            spent = best.mind
        else:
            moved = pool.read_moves(own, by_hand)
            spent = max(0, pool.cost(own, moved) - roll.attempt.legendary)
            if spent > mind:
                raise RuleError(f"That takes {spent} Mind, and there is {mind} to spend. Move fewer steps.")
        moved = (*moved, *roll.dice[len(own) :])
        critical = pool.roll_critical(moved, sn, dice)
        net = pool.net(moved, critical, sn)
        return Roll(roll.attempt, roll.dice, net, _verdict(net, roll.attempt), moved, critical, spent)

    def describe(self, roll: Roll, *, blind: bool) -> list[str]:
        """Write each die with its mark and what they come to, and then where the pool came from."""
        attempt = roll.attempt
        sn = success_number(attempt)
        rolled = _own(roll) if blind else roll.dice
        parts = []
        if faces := _faces(roll.moved, rolled, None if blind else sn):
            parts.append(f"🎲 {faces}" if blind else f"🎲 {faces}{_count(roll, sn)}")
        terms = attempt.terms if blind else (*attempt.terms, Term("help", attempt.aid))
        working = written_sum(terms)
        size = counted(len(rolled), "die", "dice")
        parts.append(size if working == str(len(rolled)) else f"{size} from {working}")
        if any(shift.label and shift.amount for shift in attempt.shifts):
            usual = "" if blind else f" {success_number(replace(attempt, shifts=()))}"
            parts.append(f"difficulty{usual}{spelled(attempt.shifts)}")
        if roll.mind:
            parts.append(f"{roll.mind} Mind spent")
        return parts

    def scored(self, roll: Roll) -> str:
        """Count the successes. Those of a paused roll are what it is sure of with no Mind spent."""
        return _promised(roll, _offers(roll, 0)[0]) if roll.paused else _successes(roll.score)

    def result(self, roll: Roll) -> str:
        if roll.verdict == "Failure" and roll.score:
            return f"Failure with {roll.score} of {roll.attempt.needs} successes"
        return f"Success ×{roll.score}" if roll.score > 1 else str(roll.verdict)

    def faced(self, attempt: Attempt) -> int:
        return success_number(attempt)

    def brief(self, roll: Roll) -> str:
        return f"{_successes(roll.score)} on {counted(len(roll.dice), 'die', 'dice')}"

    def reason(self, roll: Roll) -> str:
        return "" if roll.dice else "there are no dice to roll"

    def margin(self, first: Roll, second: Roll) -> int:
        """Compare net successes (P8)."""
        return first.score - second.score

    def pool(self, terms: tuple[Term, ...]) -> int:
        return max(1, total(terms))

    def damage(self, roll: Roll, weapon: Weapon, dice: Dice) -> tuple[int, str]:
        """Deal one for each net success (P7)."""
        return roll.score, _successes(roll.score)

    def odds(self, attempt: Attempt, helpers: Sequence[Attempt]) -> Odds:
        """Weigh the pool's chances by how many helpers add a die."""
        if attempt.fated:
            return Odds(Fraction(1))
        spread = helpers_passing([self.odds(self.capped(helper), ()).success for helper in helpers])
        success = failure = critical_failure = mean = Fraction()
        for aid, weight in enumerate(spread):
            case = pool_odds.odds(_size(replace(attempt, aid=aid)), success_number(attempt))
            success += weight * case.success
            failure += weight * case.failure
            critical_failure += weight * case.critical_failure
            mean += weight * case.mean
        others = (("Failure", failure), ("Critical failure", critical_failure))
        return Odds(success, others=others, remark=f"{float(mean):.2f} successes on average")


def _known_sn(attempt: Attempt) -> int:
    """Give the SN as the roller knows it. A secret one is taken to be the usual one."""
    return success_number(replace(attempt, difficulty=None) if attempt.blind else attempt)


def _verdict(net: int, attempt: Attempt) -> Verdict:
    if net >= attempt.needs:
        return "Success"
    return "Failure" if net >= 0 else "Critical failure"


def _assured(roll: Roll, offer: pool.Offer) -> int:
    """Give the net that an offer is sure of: each Critical die adds at least 1."""
    sn = _known_sn(roll.attempt)
    return pool.net(offer.moved, (), sn) + pool.earned(offer.moved, sn)


def _promised(roll: Roll, offer: pool.Offer) -> str:
    """Write the successes that an offer is sure of, with a plus if Critical dice may add more."""
    sure = _assured(roll, offer)
    if pool.earned(offer.moved, _known_sn(roll.attempt)):
        return f"{sure}+ successes".replace("-", "−")
    return _successes(sure)


def _successes(net: int) -> str:
    return counted(net, "success", "successes").replace("-", "−")


def _count(roll: Roll, sn: int) -> str:
    """Write what follows a pool's dice: its Critical dice, and the successes that they all come to."""
    if roll.paused:
        return ", and a Critical die to come for each ★" if sn <= 12 and 12 in roll.dice else ""
    extra = ", ".join(f"{die} (+{1 + (die >= pool.threshold(sn))})" for die in roll.critical)
    critical = f", Critical {'die' if len(roll.critical) == 1 else 'dice'} {extra}" if extra else ""
    return f"{critical} = {_successes(roll.score)}"


def _size(attempt: Attempt) -> int:
    if total(attempt.terms) > MAX_POOL:
        raise RuleError(f"That is a pool of more than {MAX_POOL} dice. Lower the bonus, or mend the sheet.")
    return max(0, total(attempt.terms) + attempt.aid)


def _own(roll: Roll) -> tuple[int, ...]:
    """Give the dice that the player sees. Against a secret SN, a helper's die would give its result away."""
    return roll.dice[: max(0, total(roll.attempt.terms))] if roll.attempt.blind else roll.dice


def _offers(roll: Roll, mind: int) -> list[pool.Offer]:
    return pool.offers(_own(roll), _known_sn(roll.attempt), roll.attempt.legendary, mind)


def _faces(moved: tuple[int, ...], rolled: tuple[int, ...], sn: int | None) -> str:
    """Write a pool's dice, the highest first."""
    pairs = sorted(zip(moved or rolled, rolled, strict=False), reverse=True)
    return " ".join(_die(old, new, sn) for new, old in pairs)


def _die(old: int, new: int, sn: int | None) -> str:
    face = str(new) if old == new else f"{old}→{new}"
    if sn is None:
        return face
    if new == 12:
        return f"{face}★"
    if new >= sn:
        return f"{face}✓"
    return f"{face}✗" if new == 1 else face
