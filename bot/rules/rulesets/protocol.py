"""The interface of a ruleset. No code outside this package depends on which one a table plays."""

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
    """One way to finish a paused roll, for `mind` points of Mind."""

    mind: int
    label: str
    short: str = ""  # For a button, where it differs.
    decisive: bool = False  # It is sure to change the verdict.
    may_decide: bool = False  # It could change the verdict, as far as the roller can know.
    may_be_critical: bool = False  # It makes a Critical Success likelier.


class Odds(Value, frozen=True):
    """The exact chance of success, the same if Focus may be spent, and any `others` to list by label."""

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
    attack: str = "An attack is a check against the target's defense."
    goal: str = "the number that the card shows"  # Ends the sentence "You win when your lead reaches …".
    sheet: str = "> STR 5, AGI 4, END 3, Athletics 2\n> weapon Rifle: ranged"


class Ruleset(Protocol):
    """How a game rolls and reads its dice.

    Inherit from this class, and add an instance to `RULESETS`. The attributes with no value and the methods
    with no body must be given, and the rest have defaults. A ruleset holds no state, and takes every die from
    the `dice` that it is passed. Codes such as H2 refer to docs/rules.md.
    """

    name: str
    sides: int  # Of the die that a check rolls.
    gm: str  # What it calls the GM.
    usual_difficulty: int | None  # For a check that is given none. With None, such a check has no verdict.
    chart: Sequence[int]  # The difficulties that `/odds` draws.
    odds_caveat: str  # A sentence on what `/odds` leaves out, if anything.
    rank_scale: int  # Multiplies a ready-made character's ranks.
    lacks: dict[Feature, str]  # The features that it does not have, each with the text of its refusal.
    pages: Pages = Pages()
    published: Mapping[str, int | str] = {}  # The house rules of its published game, where they differ.
    points: Points = Points()  # The character builder's prices.
    damages: Damages = Damages()  # The odds of each amount of damage.
    house_rules: Sequence[HouseRule] = ()  # The house rules that it reads, beside `SHARED_RULES`.
    shifts_difficulty: bool = False  # Whether it reads an attempt's `shifts`.
    compares_each: bool = False  # Whether one roll meets each target's difficulty, or else the highest.
    negative_stats: bool = False  # Whether a sheet's stat may be below 0.
    rolls_damage: bool = True  # Whether it reads a weapon's damage dice, or else its gear dice.

    def rate(
        self, sheet: Sheet, what: str, stat: str | None, weapon: Weapon | None, vehicle: Sheet | None
    ) -> tuple[Term, ...]:
        """Return the terms that a sheet adds to a check of the skill or stat `what`.

        `stat` overrides the skill's usual stat. `weapon` is given for an attack, and `vehicle` for piloting.
        """

    def rating(self, terms: tuple[Term, ...]) -> str:
        """Write the result of `rate` briefly, as in `+12` or `7d12`, for a list of choices."""

    def against(
        self, defence: tuple[Term, ...], house: HouseRules, weapon: Weapon | None, band: int
    ) -> tuple[Term, ...]:
        """Return the terms of an attack's difficulty, given the target's defense. `band` 0 is Short range."""

    def roll(self, attempt: Attempt, dice: Dice, mind: int) -> Roll:
        """Roll a check.

        `mind` is what the roller may spend on it. If that could help, the roll may come back `paused`, to be
        finished by `settle`.
        """

    def describe(self, roll: Roll, *, blind: bool) -> list[str]:
        """Write the dice and the sum, in parts. When `blind`, leave out whatever hints at the difficulty."""

    def brief(self, roll: Roll) -> str:
        """Write a roll in a few characters, for a helper's line."""

    def reason(self, roll: Roll) -> str:
        """Say in a few words why the roll has its verdict, or return "" if that is obvious."""

    def margin(self, first: Roll, second: Roll) -> int:
        """Return the successes by which the first roll beats the second. It is negative if it loses."""

    def pool(self, terms: tuple[Term, ...]) -> int:
        """Return the lead that an opponent needs to win a contest against a roller with these terms (S2)."""

    def damage(self, roll: Roll, weapon: Weapon, dice: Dice) -> tuple[int, str]:
        """Return a hit's damage, and its working as text, such as `2d6 [3, 5]`."""

    def odds(self, attempt: Attempt, helpers: Sequence[Attempt]) -> Odds:
        """Return the exact chances of a check, with these helpers rolling first."""

    def require(self, feature: Feature) -> None:
        """Refuse the move if this ruleset `lacks` the feature."""
        if feature in self.lacks:
            raise RuleError(self.lacks[feature])

    def scored(self, roll: Roll) -> str:
        """Write what a roll came to, for one that has no verdict of its own."""
        return f"total {roll.score}"

    def result(self, roll: Roll) -> str:
        """Write a roll's verdict with what it came to, as its card's first words."""
        return (
            f"{roll.verdict} with {roll.score}"
            if roll.verdict in ("Success", "Failure")
            else str(roll.verdict)
        )

    def faced(self, attempt: Attempt) -> int | None:
        """Give the difficulty that an attempt is really rolled against, if it has one."""
        return self.usual_difficulty if attempt.difficulty is None else attempt.difficulty

    def doubt(self, difficulty: int) -> str | None:
        """Return a warning if a typed difficulty is probably a mistake, such as one for another ruleset."""
        return None

    def counted(self, sheet: Sheet) -> Sheet:
        """Return the sheet without the numbers that this ruleset ignores."""
        return sheet

    def unused(self, sheet: Sheet) -> list[str]:
        """Return a sentence for each kind of number on the sheet that this ruleset ignores."""
        return []

    def untrained(self, sheet: Sheet, what: str) -> bool:
        """Tell whether the skill needs a rank that the sheet lacks."""
        return False

    def gear_limit(self, sheet: Sheet, what: str) -> int | None:
        """Give the most that a weapon's gear dice and items may add to a check, if there is a most."""
        return None

    def capped(self, attempt: Attempt) -> Attempt:
        """Reduce an attempt that is too large to roll, for rolls that the bot makes and cannot refuse."""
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
        """Give what each point of a defense or of cover counts for against an attack."""
        return 1

    def critical(self, roll: Roll) -> bool:
        """Tell whether a success is a Critical Success, or a failure a critical one (H2)."""
        return roll.verdict == "Critical failure"

    def worth(self, roll: Roll) -> int:
        """Count the successes that a roll adds to a check over time (G5)."""
        return int(roll.passed)

    def luck(self, roll: Roll) -> float:
        """Rank a roll for the recap, from -1 for all ones to 1 for all top faces."""
        middle = (self.sides + 1) / 2
        average = sum(roll.dice) / len(roll.dice)
        return (average - middle) / (middle - 1)

    def successes(self, first: Roll, second: Roll) -> tuple[int, int]:
        """Return the successes that each side gains from one exchange of a race."""
        margin = self.margin(first, second)
        return max(0, margin), max(0, -margin)

    def recovery(
        self, attempt: Attempt, stat: int, missing: int, dice: Dice, *, long: bool
    ) -> tuple[int, str]:
        """Return what a rest restores to a track, and its working as text.

        `missing` is what the track has lost, `stat` is the value of the stat that it recovers with, and
        `attempt` is a check of that stat.
        """
        if long or missing <= 0:
            return missing, ""
        return Amount(1, 6).roll(dice)

    def can_rescue(self, roll: Roll) -> bool:
        """Tell whether a player's Focus is worth offering on this roll."""
        return False

    def rescue(self, roll: Roll) -> Roll:
        """Return the roll after a player has spent Focus on it."""
        raise RuleError(self.lacks["session focus"])

    def choices(self, roll: Roll, mind: int) -> list[Choice]:
        """List the best use of each amount of Mind on a paused roll."""
        return []

    def settle(self, roll: Roll, dice: Dice, mind: int, by_hand: str | None = None) -> Roll:
        """Finish a paused roll, spending up to `mind`: in the best way, or with the moves typed `by_hand`."""
        raise RuleError(self.lacks["mind"])


def helpers_passing(chances: Sequence[Fraction]) -> list[Fraction]:
    """Return the chance that exactly 0, 1, 2 and so on of these helpers pass."""
    spread = [Fraction(1)]
    for chance in chances:
        spread = [
            miss * (1 - chance) + hit * chance
            for miss, hit in zip([*spread, Fraction()], [Fraction(), *spread], strict=True)
        ]
    return spread
