"""What a ruleset must answer. Nothing outside this package asks which one is in play."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal, Protocol, TypeAlias

from bot.rules.model.abilities import Amount
from bot.rules.model.house import HouseRule, HouseRules
from bot.rules.model.names import command
from bot.rules.model.rolls import Attempt, Roll, Term
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.values import Dice, RuleError, Value
from bot.rules.rulesets.damages import Damages
from bot.rules.rulesets.points import Points

Feature: TypeAlias = Literal["stress", "session focus", "mind"]


class Choice(Value, frozen=True):
    """One way to settle a paused roll."""

    mind: int
    label: str
    short: str = ""  # For a button, where it differs.
    decisive: bool = False  # It changes the verdict.


class Odds(Value, frozen=True):
    """Exact chances: of success, of success with Focus in hand, and whatever else is worth saying."""

    success: Fraction
    with_focus: Fraction | None = None
    others: tuple[tuple[str, Fraction], ...] = ()
    remark: str = ""


class Pages(Value, frozen=True):
    """A ruleset's part of `/help`, in markdown. `{name}` stands for the value of that house rule."""

    checks: str = (
        f"Roll with {command('check')}, or tap Roll when asked. The card shows how the result came about."
    )
    focus: str = f"To help before a roll, tap **Assist** or use {command('assist')}."
    attack: str = "An attack is a check against the target's defence."
    goal: str = "the number that the card shows"  # Ends the sentence "You win when your lead reaches …".
    sheet: str = "> STR 5, AGI 4, END 3, Athletics 2\n> weapon Rifle: ranged"


class Ruleset(Protocol):
    """The dice of a game. Whatever has a default here may be left out."""

    name: str
    sides: int
    gm: str  # What it calls the GM.
    difficulty: str  # The short name of what a check is rolled against,
    difficulty_name: str  # and the full one.
    usual_difficulty: int | None
    chart: Sequence[int]  # The difficulties that `/odds` draws.
    score: str  # What it calls a roll's result.
    odds_caveat: str
    rank_scale: int  # Multiplies a ready-made character's ranks.
    lacks: dict[Feature, str]  # The refusal for each feature that it has not.
    pages: Pages = Pages()
    published: Mapping[str, int | str] = {}  # The house rules of its published game, where they differ.
    points: Points = Points()
    damages: Damages = Damages()
    house_rules: Sequence[HouseRule] = ()  # The house rules that it reads, beside `SHARED_RULES`.
    shifts_difficulty: bool = False  # Whether it reads an attempt's `shifts`.
    compares_each: bool = False  # Whether one roll meets each target's difficulty, or else the highest.
    negative_stats: bool = False  # Whether a sheet's stat may be below 0.
    rolls_damage: bool = True  # Whether it reads a weapon's damage dice, or else its gear dice.

    def rate(
        self, sheet: Sheet, what: str, stat: str | None, weapon: Weapon | None, vehicle: Sheet | None
    ) -> tuple[Term, ...]:
        """Give what a sheet brings to a check of a skill or a stat."""

    def rating(self, terms: tuple[Term, ...]) -> str:
        """Write a rating briefly, for a list of choices."""

    def against(
        self, defence: tuple[Term, ...], house: HouseRules, weapon: Weapon | None, band: int
    ) -> tuple[Term, ...]:
        """Turn a defence into the terms of a difficulty, for a weapon at a range (0 is Short)."""

    def roll(self, attempt: Attempt, dice: Dice, mind: int) -> Roll:
        """Roll a check. It may pause if some of `mind` could improve it."""

    def describe(self, roll: Roll, *, blind: bool) -> list[str]:
        """Write out the dice and the sum; when `blind`, without anything that hints at the difficulty."""

    def brief(self, roll: Roll) -> str:
        """Write a roll in a few characters, for a helper's line."""

    def reason(self, roll: Roll) -> str:
        """Say in a few words why the roll has its verdict, where that is not plain."""

    def margin(self, first: Roll, second: Roll) -> int:
        """Give the successes by which the first side beats the second, or loses to it."""

    def pool(self, terms: tuple[Term, ...]) -> int:
        """Give the lead that an opponent needs to win a contest against this rating (S2)."""

    def damage(self, roll: Roll, weapon: Weapon, dice: Dice) -> tuple[int, str]:
        """Give a hit's damage, and how it came about."""

    def odds(self, attempt: Attempt, helpers: Sequence[Attempt]) -> Odds:
        """Give the exact chances of a check."""

    def require(self, feature: Feature) -> None:
        """Refuse something that belongs to another ruleset."""
        if feature in self.lacks:
            raise RuleError(self.lacks[feature])

    def doubt(self, difficulty: int) -> str | None:
        """Say why a difficulty that was typed is probably a mistake, if it is."""
        return None

    def counted(self, sheet: Sheet) -> Sheet:
        """Give a sheet without the numbers that do nothing in this ruleset."""
        return sheet

    def unused(self, sheet: Sheet) -> list[str]:
        """Say which of a sheet's numbers do nothing in this ruleset."""
        return []

    def untrained(self, sheet: Sheet, what: str) -> bool:
        """Tell whether the skill needs a rank that the sheet lacks."""
        return False

    def gear_limit(self, sheet: Sheet, what: str) -> int | None:
        """Give the most that a weapon's gear dice and items may add to a check, if there is a most."""
        return None

    def capped(self, attempt: Attempt) -> Attempt:
        """Cut an attempt to what can be rolled, where a refusal would hold up other people."""
        return attempt

    def save_difficulty(self, house: HouseRules, harder: int = 0, needs: int = 1) -> int:
        """Give the difficulty of a save that is some steps `harder` than usual, and `needs` successes."""
        if self.usual_difficulty is not None:
            return self.usual_difficulty + harder
        return house.combat_base + 5 * harder + 10 * (needs - 1)

    def amount(self, roll: Roll | None) -> Amount:
        """Give the damage or healing of an ability that has no dice of its own (A4)."""
        return Amount(1, 6)

    def weight(self, house: HouseRules) -> int:
        """Give what each point of a defence or of cover counts for against an attack."""
        return 1

    def critical(self, roll: Roll) -> bool:
        """Tell whether a success is a Critical Success, or a failure a critical one (H2)."""
        return roll.verdict == "Critical failure"

    def worth(self, roll: Roll) -> int:
        """Count the successes that a roll adds to a check over time (G5)."""
        return int(roll.passed)

    def successes(self, first: Roll, second: Roll) -> tuple[int, int]:
        """Give what an exchange is worth to each side of a race."""
        margin = self.margin(first, second)
        return max(0, margin), max(0, -margin)

    def recovery(
        self, attempt: Attempt, stat: int, missing: int, dice: Dice, *, long: bool
    ) -> tuple[int, str]:
        """Give what a rest restores to a track, and the working. `attempt` is a check of its `stat`."""
        if long or missing <= 0:
            return missing, ""
        face = dice.randint(1, 6)
        return face, f"1d6 [{face}]"

    def can_rescue(self, roll: Roll) -> bool:
        """Tell whether a player's Focus is worth offering on this roll."""
        return False

    def rescue(self, roll: Roll) -> Roll:
        """Apply a player's Focus to a roll."""
        raise RuleError(self.lacks["session focus"])

    def choices(self, roll: Roll, mind: int) -> list[Choice]:
        """List the best use of each amount of Mind on a paused roll."""
        return []

    def settle(self, roll: Roll, dice: Dice, mind: int, by_hand: str | None = None) -> Roll:
        """Finish a paused roll with up to `mind`: in the best way, or as moved by hand."""
        raise RuleError(self.lacks["mind"])


def helpers_passing(chances: Sequence[Fraction]) -> list[Fraction]:
    """Give the chance that none, one, two and so on of these helpers pass."""
    spread = [Fraction(1)]
    for chance in chances:
        spread = [
            miss * (1 - chance) + hit * chance
            for miss, hit in zip([*spread, Fraction()], [Fraction(), *spread], strict=True)
        ]
    return spread
