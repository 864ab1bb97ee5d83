"""Measure `defense_weight` and `contests` by playing them: `python -m benchmarks.house_rules`."""

import random
import statistics
from collections.abc import Callable

from bot.rules.checks import contests
from bot.rules.combat import defence
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.encounter import Combatant
from bot.rules.model.house import HouseRules
from bot.rules.model.rolls import Attempt, Term, total
from bot.rules.model.sheet import Sheet, Skill
from bot.rules.model.stats import RANGED, STATS, Defence, Range
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.rules.rulesets import ruleset_of

GM = 1000
CHANNEL = 1
SHOOTER = 20
ATHLETICS = 20
CONTESTS = 2000


def _table(house: HouseRules, first: int, second: int) -> Table:
    """Seat two NPCs with 3 in every stat, and these ranks in Athletics."""
    cast = {
        key: Character(key, name, Sheet(dict.fromkeys(STATS, 3), {"Athletics": Skill(rank)}))
        for key, name, rank in ((101, "One", first), (102, "Other", second))
    }
    return Table(CHANNEL, 1, house, cast, gms=(GM,))


def hit_chances(house: HouseRules) -> dict[str, float]:
    """Give the exact chance that a shot hits PD 6, for each thing that its target can do."""
    table = _table(house, 0, ATHLETICS)
    shooter, target = table.characters.values()
    ruleset = ruleset_of(table)
    plain = Combatant(target.id, 1, ())
    stances = {
        "in the open": plain,
        "leaning out": replace(plain, cover=defence.COVER, exposed=True),
        "in cover": replace(plain, cover=defence.COVER),
        "dodging": replace(plain, dodging=Range.SHORT),
    }
    chances = {}
    for name, stance in stances.items():
        guard = defence.against(table, target, stance, shooter, RANGED, Range.SHORT, Defence.PD)
        attempt = Attempt((Term(RANGED, SHOOTER),), difficulty=total(ruleset.against(guard, house, None, 0)))
        chances[name] = float(ruleset.odds(attempt, ()).success)
    return chances


def exchanges(house: HouseRules, rank: int, dice: random.Random) -> int:
    """Play one contest between equals to its end, and count its exchanges."""
    table = _table(house, rank, rank)

    def move(act: Callable[[Play], None]) -> None:
        nonlocal table
        act(play := Play(table, GM, CHANNEL, 0, dice))
        table = play.table

    move(lambda play: contests.start(play, "Athletics", "Other", character="One"))
    count = 0
    while contests.open_in(table, CHANNEL):
        move(lambda play: contests.roll(play, "One"))
        move(lambda play: contests.roll(play, "Other"))
        count += 1
    return count


def main() -> None:
    """Print the figures of docs/rules.md."""
    print(f"A d100 shot at +{SHOOTER} against PD 6 and Athletics {ATHLETICS}, exactly")
    for weight, base in ((1, 50), (3, 35)):
        chances = hit_chances(HouseRules(defense_weight=weight, combat_base=base))
        told = ", ".join(f"{name} {chance:.0%}" for name, chance in chances.items())
        print(f"  defense_weight {weight}, combat_base {base}: {told}")
    print(f"Exchanges in a contest between equals, over {CONTESTS:,} seeded contests")
    for ruleset, rank, rated in (("d100", 20, "+23"), ("d12", 3, "6 dice")):
        for kind in ("tug", "race"):
            house = HouseRules(ruleset).changed({"contests": kind})
            dice = random.Random(1)
            lengths = [exchanges(house, rank, dice) for _ in range(CONTESTS)]
            long = sum(length > 10 for length in lengths) / CONTESTS
            told = f"mean {statistics.mean(lengths):.1f}, most {max(lengths)}, over ten {long:.0%}"
            print(f"  {ruleset} at {rated}, {kind}: {told}")


if __name__ == "__main__":
    main()
