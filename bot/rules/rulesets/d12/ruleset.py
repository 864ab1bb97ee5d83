"""The d12 ruleset: a pool of dice against a Success Number (P1 to P8)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.rules.model.abilities import Amount
from bot.rules.model.house import HouseRules
from bot.rules.model.names import command, counted, listed
from bot.rules.model.rolls import Attempt, Roll, Term, Verdict, spelled, total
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
    difficulty = "SN"
    difficulty_name = "Success Number"
    usual_difficulty = USUAL_SN
    score = "net"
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
            "Stress belongs to the d100 ruleset, and this table plays d12. Raise the Success Number instead."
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
        return (
            f"Success Number {difficulty} looks like a d100 number. This table plays d12, where the usual "
            f"one is {USUAL_SN}, and at {difficulty} one success takes {difficulty - 11} twelves."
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
            remarks.append(f"{listed(aimed, most=3)}: hit counts only in d100.")
        if calming := [t.name for t in sheet.all_traits if any(m.what == STRESS for m in t.modifiers)]:
            remarks.append(f"{listed(calming, most=3)}: stress counts only in d100.")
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

    def successes(self, first: Roll, second: Roll) -> tuple[int, int]:
        """Count each side's own net successes."""
        return max(0, first.score), max(0, second.score)

    def recovery(
        self, attempt: Attempt, stat: int, missing: int, dice: Dice, *, long: bool
    ) -> tuple[int, str]:
        """Restore the net successes of the stat, and after a long rest the stat too (H4)."""
        net = max(0, self.roll(self.capped(attempt), dice, 0).score)
        flat = max(0, stat) if long else 0
        return net + flat, f"net {net} + {flat}" if long else f"net {net}"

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
        """Word each offer as the dice that move and what that gains."""
        kept, *offers = _offers(roll, mind)
        choices = []
        for offer in offers:
            gains = [f"+{counted(offer.successes, 'success', 'successes')}"] if offer.successes > 0 else []
            if offer.criticals > 0:
                gains.append("a Critical die" if offer.criticals == 1 else f"{offer.criticals} Critical dice")
            moves = [f"{old} → {new}" for old, new in zip(roll.dice, offer.moved, strict=False) if old != new]
            parts = moves if len(moves) <= 2 else [f"move {len(moves)} dice"]
            if gains and not roll.attempt.blind:
                parts.append(" and ".join(gains))
            price = f"{offer.mind} Mind"
            gain = _assured(roll, offer) - _assured(roll, kept)
            short = price if roll.attempt.blind else f"{price}: {gain:+}{'★' if offer.criticals > 0 else ''}"
            verdicts = {_verdict(_assured(roll, each), roll.attempt) for each in (kept, offer)}
            choices.append(Choice(offer.mind, f"{price}: {', '.join(parts)}", short, len(verdicts) > 1))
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
        """Write the pool, each die with its mark, and the net."""
        attempt = roll.attempt
        sn = success_number(roll.attempt)
        rolled = _own(roll) if blind else roll.dice
        terms = (*attempt.terms, *([Term("assist", attempt.aid)] if attempt.aid and not blind else []))
        working = spelled(terms).removeprefix(" + ").strip() or "0"
        size = counted(len(rolled), "die", "dice")
        if working != str(len(rolled)):
            size = f"{working} = {size}"
        lines = [size if blind else f"{size} vs Success Number {sn}"]
        if any(shift.label for shift in attempt.shifts):
            usual = "" if blind else f" {success_number(replace(attempt, shifts=()))}"
            lines.append(f"SN{usual}{spelled(attempt.shifts)}")
        faces = sorted(zip(roll.moved or rolled, rolled, strict=False), reverse=True)
        if faces:
            lines.append("🎲 " + "  ".join(_die(old, new, None if blind else sn) for new, old in faces))
        if roll.critical and not blind:
            lines.append(
                "★ Critical dice: "
                + ", ".join(f"{die} (+{1 + (die >= min(sn, 12))})" for die in roll.critical)
            )
        if roll.mind:
            lines.append(f"Focus: {roll.mind} Mind spent")
        if not blind:
            net = pool.net(roll.dice, (), sn) if roll.paused else roll.score
            needed = f", of {attempt.needs} needed" if attempt.needs > 1 else ""
            lines.append(f"Net {net}{' so far' if roll.paused else ''}{needed}".replace("-", "−"))
        return lines

    def brief(self, roll: Roll) -> str:
        return f"{counted(len(roll.dice), 'die', 'dice')}, net {roll.score}"

    def reason(self, roll: Roll) -> str:
        return "" if roll.dice else "the pool is empty"

    def margin(self, first: Roll, second: Roll) -> int:
        """Compare net successes (P8)."""
        return first.score - second.score

    def pool(self, terms: tuple[Term, ...]) -> int:
        return max(1, total(terms))

    def damage(self, roll: Roll, weapon: Weapon, dice: Dice) -> tuple[int, str]:
        """Deal one for each net success (P7)."""
        return roll.score, f"net {roll.score}"

    def odds(self, attempt: Attempt, helpers: Sequence[Attempt]) -> Odds:
        """Weigh the pool's chances by how many helpers add a die."""
        if attempt.fated:
            return Odds(Fraction(1))
        spread = helpers_passing([self.odds(self.capped(helper), ()).success for helper in helpers])
        cases = [
            (w, pool_odds.odds(_size(replace(attempt, aid=aid)), success_number(attempt)))
            for aid, w in enumerate(spread)
        ]
        mean = sum(weight * case.mean for weight, case in cases)
        return Odds(
            sum((weight * case.success for weight, case in cases), Fraction()),
            others=(
                ("Failure", sum((weight * case.failure for weight, case in cases), Fraction())),
                (
                    "Critical failure",
                    sum((weight * case.critical_failure for weight, case in cases), Fraction()),
                ),
            ),
            remark=f"Average net {float(mean):.2f}",
        )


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


def _size(attempt: Attempt) -> int:
    if total(attempt.terms) > MAX_POOL:
        raise RuleError(f"That is a pool of more than {MAX_POOL} dice. Lower the bonus, or mend the sheet.")
    return max(0, total(attempt.terms) + attempt.aid)


def _own(roll: Roll) -> tuple[int, ...]:
    """Give the dice that the player sees. Against a secret SN, a helper's die would give its result away."""
    return roll.dice[: max(0, total(roll.attempt.terms))] if roll.attempt.blind else roll.dice


def _offers(roll: Roll, mind: int) -> list[pool.Offer]:
    return pool.offers(_own(roll), _known_sn(roll.attempt), roll.attempt.legendary, mind)


def _die(old: int, new: int, sn: int | None) -> str:
    face = str(new) if old == new else f"{old}→{new}"
    if sn is None:
        return face
    if new == 12:
        return f"{face}★"
    if new >= sn:
        return f"{face}✓"
    return f"{face}✗" if new == 1 else face
