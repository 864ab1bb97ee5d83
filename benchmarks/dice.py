"""Time the slowest refusal and the largest rolls: `python -m benchmarks.dice`."""

import random
import statistics
import time
from contextlib import suppress

from bot.formats.dice import MAX_LENGTH, roll
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError

RUNS = 21
SHEET = Sheet({"STR": 5})

PAST_LIMITS = {
    "length": "d6+" * 2000,
    "nesting": "(" * 140 + "d6" + ")" * 140,
    "dice": "999999d6",
    "exploding dice": "10000d2!",
    "rerolls": "500d1000000rr<1000000",
    "results": "d6;" * (MAX_LENGTH // 3),
    "number": "d" + "9" * 290,
    "terms": "d6" + "+STR" * 74,
}
LARGEST = {
    "one group": "10000d1000000kh5000",
    "repeats": "20x500d100",
    "many groups": "20x" + "+".join(["12d100"] * 41),
    "exploding": "500d2!+9500d1000000",
    "sorted": "10000d1000000kh5000t500000f9s",
    "rerolled": "500d2rr1s+9500d1000000s",
}


def milliseconds(text: str) -> float:
    """Give the median time to roll or refuse a text, with the dice that the bot uses."""
    dice = random.SystemRandom()
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        with suppress(RuleError):
            roll(text, dice, SHEET)
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def refused(text: str) -> bool:
    """Tell whether a text is refused."""
    try:
        roll(text, random.Random(1), SHEET)
    except RuleError:
        return True
    return False


def main() -> None:
    """Print each time, and the worst of each kind beside its goal."""
    for title, texts, goal in (("Refusal", PAST_LIMITS, 10), ("Largest roll", LARGEST, 100)):
        assert all(refused(text) == (texts is PAST_LIMITS) for text in texts.values())
        times = {name: milliseconds(text) for name, text in texts.items()}
        print(f"{title}: {max(times.values()):.1f} ms at worst (goal: under {goal} ms)")
        for name, taken in times.items():
            print(f"  {name:16}{taken:7.2f} ms")


if __name__ == "__main__":
    main()
