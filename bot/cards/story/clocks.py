"""Progress clocks: their live cards, their words, and the GM's list of them."""

from collections.abc import Iterator, Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Select, Tone, back, lines, primary
from bot.cards.common.forms import Box, Choice, FieldForm, Menu
from bot.cards.common.outbox import Draw
from bot.cards.common.plain_text import bar_cells
from bot.cards.common.registry import Line, LiveKind, Registry, TableChange, changed_ids
from bot.cards.common.text import escape
from bot.rules.engine.play import Play
from bot.rules.model.clocks import FEWEST_STEPS, MAX_CLOCKS, MOST_STEPS, USUAL_STEPS, ProgressClock
from bot.rules.model.facts.clocks import ClockFact, ClockRemoved
from bot.rules.model.names import MAX_NAME
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, replace
from bot.rules.story.clocks import known

NAME = "What is coming"
STEPS = "Steps"
SECRECY = "Who sees it"
HIDDEN = Choice("Hide it from the players", "Until you reveal it")
MOST_ON_A_PANEL = 4


def register(registry: Registry) -> None:
    registry.words(ClockFact, _line)
    registry.live_kinds.append(LiveKind(_draw, _redraws, _channels))


def _line(_play: Play, fact: ClockFact) -> Line:
    clock = fact.clock
    called = f"The {'hidden ' if clock.hidden else ''}clock “{clock.name}”"
    if isinstance(fact, ClockRemoved):
        return Line(f"{called} is removed.")
    count = f"{clock.filled} of {clock.size}"
    if fact.old is None:
        return Line(f"{called} starts at {count}.", silent=True)
    if fact.old.hidden and not clock.hidden:
        return Line(f"{called} is revealed, at {count}.", silent=True)
    if clock.full:
        return Line(f"⏰ {called} is full.", silent=clock.hidden)
    return Line(f"{called} is at {count}.", silent=fact.on_card or clock.hidden)


def _count(clock: ProgressClock) -> str:
    return "**Full**" if clock.full else f"{clock.filled}/{clock.size}"


def card(key: int, clock: ProgressClock) -> Card:
    buttons = [
        Button("−1", Action.CLOCK_STEP(key, -1)),
        (Button if clock.full else primary)("+1", Action.CLOCK_STEP(key, 1)),
        Button("Remove", Action.CLOCK_REMOVE(key)),
    ]
    bar = bar_cells(clock.filled, clock.size)
    body = lines(f"### {'⏰' if clock.full else '🕒'} {escape(clock.name)}", f"{bar} {_count(clock)}")
    return Card(body, Tone.WARNING if clock.full else Tone.PLAIN, [buttons])


def page(play: Play, key: int) -> Card:
    """Draw one clock for a GM alone, or the list if it is gone."""
    if key not in play.table.clocks:
        return listing(play)
    clock = play.table.clocks[key]
    shown = card(key, clock)
    more = [back(Action.CLOCKS())]
    if clock.hidden:
        more.insert(0, Button("Reveal", Action.CLOCK_REVEAL(key)))
        shown = replace(shown, body=lines(shown.body, "-# Hidden. Reveal posts its card in this channel."))
    return replace(shown, rows=[*shown.rows, more])


def answer(play: Play, key: int) -> Card:
    """Answer `/clock`: with one line if the table has seen the result, and else with the clock's buttons."""
    clock = play.table.clocks[key]
    return Card(lines(*in_lines([clock]))) if play.events and not clock.hidden else page(play, key)


def summary(play: Play, most: int = MOST_ON_A_PANEL) -> list[str]:
    return in_lines(known(play), most)


def in_lines(seen: Sequence[ProgressClock], most: int = MOST_ON_A_PANEL) -> list[str]:
    """Give a line for each of the newest clocks."""
    told = [f"🕒 {escape(c.name)} · {_count(c)}{_secrecy(c)}" for c in seen[-most:]]
    return [*told, f"-# … and {len(seen) - most} more."] if len(seen) > most else told


def _secrecy(clock: ProgressClock) -> str:
    if clock.hidden:
        return " · hidden"
    return f" · only in <#{clock.channel}>" if clock.private else ""


def listing(play: Play) -> Card:
    offered = [(clock.name, str(key)) for key, clock in play.table.clocks.items()]
    told = summary(play, MAX_CLOCKS) or ["A clock shows how near something is, such as an alarm or a ritual."]
    menus = [Select("Move, reveal or remove one", Action.CLOCK_OPEN(), offered)] if offered else []
    buttons = [primary("New clock", Action.CLOCK_NEW()), back(Action.GM())]
    return Card(lines("### Clocks", *told), rows=[*menus, buttons])


def form() -> FieldForm:
    fields = [
        Box(NAME, placeholder="The guards are alerted", limit=MAX_NAME),
        Box(STEPS, str(USUAL_STEPS), limit=2, hint=f"From {FEWEST_STEPS} to {MOST_STEPS}"),
    ]
    secrecy = Menu(SECRECY, [HIDDEN], several=True, ticks=True, required=False)
    return FieldForm("A new clock", Action.CLOCK_NEW(), [*fields, secrecy])


def _draw(table: Table, key: int) -> Card | None:
    clock = table.clocks.get(key)
    return card(key, clock) if clock and not clock.hidden else None


def _channels(table: Table) -> dict[int, ChannelId]:
    return {key: clock.channel for key, clock in table.clocks.items() if not clock.hidden}


def _redraws(change: TableChange) -> Iterator[Draw]:
    """Post or edit the card of each open clock that changed, and delete it once gone or hidden."""
    for key in sorted(changed_ids(change.before.clocks, change.after.clocks)):
        old = change.before.clocks.get(key)
        new = change.after.clocks.get(key)
        if new and not new.hidden:
            yield Draw(key, new.channel, new=old is None or old.hidden)
        elif old and not old.hidden:
            yield Draw(key, old.channel, last=True, closes=True)
