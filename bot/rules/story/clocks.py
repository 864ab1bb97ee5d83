"""Making, moving, revealing and removing progress clocks."""

from bot.rules.engine.play import Play
from bot.rules.model.clocks import FEWEST_STEPS, MAX_CLOCKS, MOST_STEPS, USUAL_STEPS, ProgressClock
from bot.rules.model.facts.clocks import ClockRemoved, ClockSet
from bot.rules.model.names import checked, clean, fold, quote
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace
from bot.rules.story.readers import in_private


def named(table: Table, name: str) -> int | None:
    return next((key for key, clock in table.clocks.items() if fold(clock.name) == fold(clean(name))), None)


def known(play: Play) -> list[ProgressClock]:
    """List the clocks that the caller may know of."""
    return [clock for clock in play.table.clocks.values() if clock.seen_by(play.viewer)]


def get(play: Play, key: int) -> ProgressClock:
    """Give a GM the clock that a button names."""
    play.require_gm("change a clock")
    if key not in play.table.clocks:
        raise RuleError("That clock has been removed, so nothing changed.")
    return play.table.clocks[key]


def set_clock(
    play: Play, name: str, size: int | None = None, by: int = 0, hidden: bool | None = None
) -> None:
    """Change the clock with this name, or make one if there is none."""
    play.require_gm("make or move a clock")
    key = named(play.table, name)
    if key is None:
        if by and size is None:
            raise RuleError(f"No clock is called {quote(name)}. Pick one, or give a size to make it.")
        make(play, name, size or USUAL_STEPS, by, hidden=bool(hidden))
        return
    old = play.table.clocks[key]
    clock = old if hidden in (None, old.hidden) else _placed_here(play, replace(old, hidden=not old.hidden))
    clock = _moved(replace(clock, size=size or old.size), by)
    if by or clock != old:
        _change(play, key, clock)


def make(play: Play, name: str, size: int, filled: int = 0, *, hidden: bool = False) -> None:
    play.require_gm("make a clock")
    name = checked(name, "clock's name")
    if named(play.table, name):
        raise RuleError(f"There is a clock called {quote(name)} already. Choose another name.")
    if len(play.table.clocks) >= MAX_CLOCKS:
        raise RuleError(f"A table has at most {MAX_CLOCKS} clocks. Remove one first.")
    clock = _moved(ProgressClock(name, size, hidden=hidden), filled)
    _change(play, play.new_id(), _placed_here(play, clock))


def step(play: Play, key: int, by: int, *, on_card: bool = False) -> None:
    _change(play, key, _moved(get(play, key), by), on_card=on_card)


def reveal(play: Play, key: int) -> None:
    clock = get(play, key)
    if not clock.hidden:
        raise RuleError(f"{quote(clock.name)} is revealed already.")
    _change(play, key, _placed_here(play, replace(clock, hidden=False)))


def remove(play: Play, key: int) -> None:
    clock = get(play, key)
    play.update(clocks={other: each for other, each in play.table.clocks.items() if other != key})
    play.report(ClockRemoved(clock), _readers(play, clock))


def imported(play: Play, brought: dict[int, ProgressClock]) -> dict[int, ProgressClock]:
    """Give a file's clocks new ids, and a place in this channel."""
    return {play.new_id(): _placed_here(play, clock) for clock in brought.values()}


def _placed_here(play: Play, clock: ProgressClock) -> ProgressClock:
    return replace(clock, channel=play.channel, private=in_private(play))


def _moved(clock: ProgressClock, by: int) -> ProgressClock:
    if not FEWEST_STEPS <= clock.size <= MOST_STEPS:
        raise RuleError(f"A clock has from {FEWEST_STEPS} to {MOST_STEPS} steps.")
    return replace(clock, filled=max(0, min(clock.size, clock.filled + by)))


def _change(play: Play, key: int, clock: ProgressClock, *, on_card: bool = False) -> None:
    old = play.table.clocks.get(key)
    if clock == old:
        raise RuleError(f"{quote(clock.name)} is {'full' if clock.full else 'empty'} already.")
    play.update(clocks=play.table.clocks | {key: clock})
    play.report(ClockSet(clock, old, on_card), _readers(play, clock))


def _readers(play: Play, clock: ProgressClock) -> tuple[()] | None:
    """Give the `only` of a report: the GMs alone, unless this channel may know of the clock."""
    return None if clock.seen_by(play.audience) else ()
