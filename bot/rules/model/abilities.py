"""An ability as it stands on a sheet (A1 to A5)."""

from enum import StrEnum

from bot.rules.model.harm import Until
from bot.rules.model.modifiers import Modifier
from bot.rules.model.rolls import Term, spelled
from bot.rules.model.stats import Defence, Track
from bot.rules.model.values import Dice, Value


class Activation(StrEnum):
    """What activating an ability takes."""

    PRIMARY = "primary"
    SECONDARY = "secondary"
    BOTH = "both"
    REACTION = "reaction"  # It may be out of turn, and spends no action.
    NARRATIVE = "narrative"  # It works only outside encounters.


class Cost(Value, frozen=True):
    """An amount of Mind, of Soul, or of a counted trait on the same sheet."""

    amount: int
    what: str


class Amount(Value, frozen=True):
    """Dice and a number, such as 2d6+1. With no dice it is the number alone."""

    dice: int = 0
    sides: int = 6
    plus: int = 0

    def roll(self, source: Dice) -> tuple[int, str]:
        """Return what it comes to, which is never below 0, and its working, such as `2d6 [3, 5] + 1`."""
        faces = [source.randint(1, self.sides) for _ in range(self.dice)]
        working = f"{self.dice}d{self.sides} {faces}{spelled((Term('', self.plus),))}" if faces else ""
        return max(0, sum(faces) + self.plus), working


class Grant(Value, frozen=True):
    """The effect or the condition that an ability gives."""

    name: str
    modifiers: tuple[Modifier, ...] = ()
    rounds: int | None = None
    rank: int | None = None  # Of Burning or Panic.
    until: Until | None = None  # Never with `rounds`.


class Ability(Value, frozen=True):
    """Something that a character activates. It `damages` or `heals`, and never does both."""

    name: str
    activation: Activation = Activation.PRIMARY
    costs: tuple[Cost, ...] = ()
    roll: tuple[str, ...] = ()  # Its check: a skill, a stat, or two stats. A doubled one stands twice.
    versus: Defence | None = None  # Only with a roll.
    damages: Track | None = None
    heals: Track | None = None
    amount: Amount | None = None  # Of damage or healing. None leaves it to the ruleset.
    gives: Grant | None = None
    resist: str | None = None  # The stat or skill of each target's save.
    text: str = ""

    @property
    def has_result(self) -> bool:
        """Tell whether the bot applies anything, or else the GM judges by its text."""
        return bool(self.damages or self.heals or self.gives)


class Use(Value, frozen=True):
    """What spending one of an item does. Its fields mean what an ability's do."""

    damages: Track | None = None
    heals: Track | None = None
    amount: Amount | None = None
    gives: Grant | None = None
    resist: str | None = None

    def as_ability(self, name: str) -> Ability:
        """Give the ability that using the item amounts to: a Primary Action with no roll."""
        return Ability(
            name,
            damages=self.damages,
            heals=self.heals,
            amount=self.amount,
            gives=self.gives,
            resist=self.resist,
        )
