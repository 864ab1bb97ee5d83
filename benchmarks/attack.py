"""What a move costs from its rules to its drawn cards, with no store: `python -m benchmarks.attack`."""

import random
import statistics
import time

from benchmarks import games, limits
from bot.cards import presenter, redraws
from bot.cards.common import outbox
from bot.cards.common.presentation import Caller
from bot.formats.sheets import read_text
from bot.rules.campaign import npcs
from bot.rules.checks import MAX_ASKED
from bot.rules.combat import attacks, encounters, joining, turn_taking
from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.model.table import Table
from bot.runtime.moves import Move, run


def skirmish(count: int) -> Table:
    """Make a fight of five characters against some NPCs, on the first character's turn."""
    table = games.played(games.party(1), encounters.start).table
    for seat in range(len(games.NAMES)):
        table = games.played(table, joining.join, games.PLAYER + seat).table
    table = games.played(table, lambda play: npcs.add(play, "Guard", read_text(games.SHEET), count)).table
    return games.played(table, turn_taking.begin).table


def whole(table: Table, actor: int, move: Move) -> int:
    """Make a move, word it, and draw each card in its outbox. Give how many live cards were drawn."""
    play = Play(table, actor, table.id, 1, random)
    outcome = run(play, move)
    items = presenter.present(play, table, outcome, Caller(by_command=True)).outbox
    outbox.encode(items)
    return sum(bool(redraws.live(outcome.table, item.key)) for item in items if isinstance(item, outbox.Draw))


def medians(runs: int, *cases: tuple[Table, int, Move]) -> list[float]:
    """Make the moves in turn, and give each one's median in milliseconds of CPU time."""
    times: list[list[float]] = [[] for _ in cases]
    for _ in range(runs):
        for case, taken in zip(cases, times, strict=True):
            start = time.process_time()
            whole(*case)
            taken.append((time.process_time() - start) * 1000)
    return [statistics.median(taken) for taken in times]


def attack(play: Play) -> None:
    """Make an attack that hits."""
    attacks.attack(play, "Guard 3", bonus=100)


def main() -> None:
    """Print the figures."""
    few, many = medians(1000, *((skirmish(count), games.PLAYER, attack) for count in (5, 100)))
    print("A move's rules, words and cards, in CPU time")
    print(f"  {'an attack, 5 NPCs':46}{few:7.2f} ms")
    print(f"  {'an attack, 100 NPCs':46}{many:7.2f} ms  {many / few:.2f}×")
    players = range(games.PLAYER, games.PLAYER + MAX_ASKED)
    channels = range(1, encounters.MAX_ENCOUNTERS + 1)
    table = limits.busy(limits.campaign(1, games.GUILD, games.GM, players), channels)
    for target, who in (("Hero 1", "is on every card"), ("Guard 200", "is on none")):
        case = (table, games.GM, lambda play, target=target: harm.damage(play, target, "Body", 1))
        name = f"/damage at the limits, if it {who}"
        print(f"  {name:46}{medians(11, case)[0]:7.2f} ms  {whole(*case)} cards drawn")


if __name__ == "__main__":
    main()
