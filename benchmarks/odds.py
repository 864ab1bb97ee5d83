"""Time `/odds` for large d12 pools: `python -m benchmarks.odds`."""

import random
import statistics
import time

from bot.cards.checks.odds import card
from bot.cards.checks.views import odds
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.house import HouseRules
from bot.rules.model.sheet import Sheet
from bot.rules.model.table import Table
from bot.rules.rulesets.d12 import pool_odds

RUNS = 21
GM = 1000
POOLS = {"a pool of 30": [30], "a pool of 60": [60], "20 pools of 41 to 60": range(41, 61)}


def milliseconds(pools: list[int]) -> float:
    """Give the median time to work out and draw a party's chart, with nothing cached."""
    party = {size: Character(size, f"Pool {size}", Sheet({"STR": size}), player=size) for size in pools}
    table = Table(1, 1, HouseRules("d12"), party, {key: key for key in party}, gms=(GM,))
    times = []
    for _ in range(RUNS):
        pool_odds.odds.cache_clear()
        start = time.perf_counter()
        card(odds.view(Play(table, GM, 1, 0, random.Random()), "STR", None, 0, None, None))
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


if __name__ == "__main__":
    print("A d12 chart of odds, with nothing cached")
    for name, sizes in POOLS.items():
        print(f"  {name:22}{milliseconds(list(sizes)):7.1f} ms")
