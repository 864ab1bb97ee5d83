"""The map's picture: the line runs down the left, with those who stand at each place beside it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import TypeAlias

from bot.cards.combat.views.map import STEPS, MapView, Token
from bot.cards.common.canvas import (
    BLUE,
    FAINT,
    GREEN,
    INK,
    ORANGE,
    PANEL,
    PAPER,
    RED,
    RULE,
    WIDTH,
    YELLOW,
    Canvas,
    fitted,
    width_of,
)
from bot.cards.common.lettering import Labels
from bot.rules.model.character import Health, Side
from bot.rules.model.stats import Range
from bot.rules.turns.positions import BANDS, range_at

Stroke: TypeAlias = Callable[[Canvas], None]

AXIS, LEFT = 34, 41
ROOM = WIDTH - LEFT - 2
PIP, HEADING, EMPTY, LEGEND = 13, 15, 14, 22
FEW_PLACES, FEW_TOKENS = 10, 16
"""With more places, whoever stands alone gets one line. With more tokens, all go two to a row."""

_BANDS: dict[str | None, str] = {Range.SHORT: "#24473a", Range.MEDIUM: "#263d57", Range.LONG: "#3b3150"}

TALL, SLIM = 34, 22
NAME, SMALL = 12.5, 10.5
_MARGINS = 29
_BARS = {Health.UNHURT: GREEN, Health.HURT: YELLOW}
MAX_NAMED = 32
OUT_OF_RANGE = "Out of range"


@dataclass(slots=True)
class Stop:
    """A place on the line, or a run of places where nobody is named. `rest` are only counted."""

    first: int
    last: int
    band: str | None
    named: list[Token] = field(default_factory=list)
    rest: list[Token] = field(default_factory=list)

    @property
    def where(self) -> str:
        """Write its place."""
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


def stops(view: MapView) -> list[Stop]:
    """List the places where anyone stands, and the empty ones between them that are in range."""
    origin = view.origin or 0
    by_interest = sorted(view.tokens, key=lambda t: (t.npc, not t.acting, abs(t.position - origin)))
    by_interest.sort(key=lambda t: t.position != origin or not t.acting)
    named = set(map(id, by_interest[:MAX_NAMED]))
    places: dict[int, list[Token]] = defaultdict(list)
    for token in view.tokens:
        places[token.position].append(token)
    near = range(origin - len(BANDS) + 1, origin + len(BANDS)) if places else ()
    found: list[Stop] = []
    for place in sorted({*places, *(p for p in near if min(places) < p < max(places))}):
        band = None if view.origin is None else _band(abs(place - origin))
        stop = Stop(place, place, band)
        for token in places[place]:
            (stop.named if id(token) in named else stop.rest).append(token)
        if found and found[-1].band == band and _unnamed(found[-1]) and _unnamed(stop):
            found[-1].last = place
            found[-1].rest += stop.rest
        else:
            found.append(stop)
    return found


def _band(moves: int) -> str:
    band = range_at(moves)
    return band.value if band else OUT_OF_RANGE


def _unnamed(stop: Stop) -> bool:
    return bool(stop.rest) and not stop.named


def draw(stops: list[Stop], labels: Labels) -> bytes:
    """Draw the map, as a PNG."""
    plan = _Plan(stops, labels)
    for band, within in groupby(stops, key=lambda stop: stop.band):
        plan.band(band, list(within))
    canvas = Canvas(plan.y + LEGEND)
    for stroke in plan.strokes:
        stroke(canvas)
    _legend(canvas, plan.y + LEGEND / 2, [token for stop in stops for token in (*stop.named, *stop.rest)])
    return canvas.png()


class _Plan:
    """What is to be drawn, from the top down. A canvas can be made only once its height is known."""

    def __init__(self, stops: list[Stop], labels: Labels) -> None:
        self.labels = labels
        self.slim = sum(bool(stop.named) for stop in stops) > FEW_PLACES
        self.roomy = sum(len(stop.named) for stop in stops) <= FEW_TOKENS
        self.strokes: list[Stroke] = []
        self.y = 0.0
        self._last: tuple[int, float] | None = None  # The latest place, and the height of its dot.

    def band(self, name: str | None, stops: list[Stop]) -> None:
        top, behind = self.y, len(self.strokes)
        if name:
            self._write(WIDTH - 5, top + 9, name.upper(), 10, INK, "r")
        self.y += HEADING if name and (stops[0].named or stops[0].rest) else 2
        for index, stop in enumerate(stops):
            if index and (stop.named or stop.rest):
                self.strokes.append(partial(Canvas.line, points=(LEFT, self.y, WIDTH, self.y), colour=PAPER))
            self._stop(stop)
        height = self.y + 2 - top
        self.strokes.insert(behind, lambda c: c.box(0, top, WIDTH, height - 1.5, _BANDS.get(name, PANEL)))
        self.y += 2

    def _stop(self, stop: Stop) -> None:
        top = self.y
        if not (stop.named or stop.rest):
            self.y += EMPTY
            self._mark(stop, top + EMPTY / 2)
            return
        self.y += 2
        for convoy in dict.fromkeys([None, *(token.convoy for token in stop.named)]):
            together = [token for token in stop.named if token.convoy == convoy]
            if convoy:
                self._aboard(convoy, together)
            else:
                self._cells(together, LEFT, ROOM)
        if stop.rest:
            self._pips(stop)
        self._mark(stop, top + min(self.y - top, TALL + 2) / 2)

    def _mark(self, stop: Stop, y: float) -> None:
        """Put a place on the line, which is dotted where it skips some."""
        if self._last:
            place, above = self._last
            dashes = [(at, at + 1.5) for at in range(int(above) + 5, int(y) - 3, 4)]
            for start, end in [(above + 3, y)] if stop.first == place + 1 else dashes:
                self.strokes.append(partial(Canvas.line, points=(AXIS, start, AXIS, end), colour=FAINT))
        self._last, taken = (stop.last, y), bool(stop.named or stop.rest)
        self.strokes.append(lambda c: c.circle(AXIS, y, 3 if taken else 2, INK if taken else FAINT))
        if stop.first == stop.last:
            written = str(stop.first)
            size = 12 if taken and len(written) < 4 else 10
            self._write(AXIS - 6, y, fitted(written, size, AXIS - 6), size, INK if taken else FAINT, "r")

    def _cells(self, together: list[Token], left: float, room: float) -> None:
        wide = [t for t in together if self.roomy and needs(t, self.labels[t.name]) > room / 2]
        paired = [token for token in together if token not in wide]
        pairs = [paired[start : start + 2] for start in range(0, len(paired), 2)]
        for row in (*pairs, *([token] for token in wide)):
            width, height = room / len(row), SLIM if self.slim and len(together) == 1 else TALL
            for index, token in enumerate(row):
                label, x = self.labels[token.name], left + index * width
                self.strokes.append(
                    partial(cell, token=token, label=label, x=x, y=self.y, width=width, height=height)
                )
            self.y += height

    def _aboard(self, vehicle: str, together: list[Token]) -> None:
        """Frame a vehicle and those aboard it."""
        top = self.y + 1
        self.y += 3
        self._cells([token for token in together if token.name == vehicle], LEFT + 2, ROOM - 4)
        caption = fitted(f"Aboard {self.labels[vehicle]}:", SMALL, ROOM - 14)
        self._write(LEFT + 7, self.y + 7, caption, SMALL, FAINT)
        self.y += HEADING
        self._cells([token for token in together if token.name != vehicle], LEFT + 2, ROOM - 4)
        height = self.y + 1 - top
        self.strokes.append(lambda c: c.box(LEFT, top, ROOM - 1, height, None, FAINT, 6))
        self.y += 4

    def _pips(self, stop: Stop) -> None:
        """Count those who are not named, and give each a small shape."""
        pips = [(token, member) for token in stop.rest for member in token.members]
        caption = f"{len(pips)} more" + f", at {stop.where}" * (stop.first != stop.last)
        self._write(LEFT + 5, self.y + 8, caption, SMALL, INK)
        x = LEFT + 15 + width_of(caption, SMALL)
        for token, member in pips:
            if x > WIDTH - 8:
                x, self.y = LEFT + 10, self.y + PIP
            pip = partial(shape, side=token.side, hidden=token.hidden, up=member.state in STEPS)
            self.strokes.append(partial(pip, x=x, y=self.y + 8, radius=4))
            x += PIP
        self.y += PIP + 4

    def _write(self, x: float, y: float, text: str, size: float, colour: str, align: str = "l") -> None:
        self.strokes.append(lambda canvas: canvas.text(x, y, text, size, colour, align))


def _legend(canvas: Canvas, y: float, shown: list[Token]) -> None:
    entries: list[tuple[str, Side, bool]] = [("Players' side", "players", False), ("Foes", "npcs", False)]
    if any(token.hidden for token in shown):
        entries.append(("Hidden", "npcs", True))
    x = 12.0
    for caption, side, hidden in entries:
        shape(canvas, x, y, 5, side, hidden=hidden)
        canvas.text(x + 9, y, caption, SMALL, FAINT)
        x += width_of(caption, SMALL) + 28
    if any(token.acting for token in shown):
        canvas.box(x - 6, y - 5, 14, 10, PAPER, YELLOW, 3)
        canvas.text(x + 12, y, "Acting", SMALL, FAINT)


def shape(
    canvas: Canvas, x: float, y: float, radius: float, side: Side, *, hidden: bool = False, up: bool = True
) -> None:
    """Draw a side's shape: hollow for someone hidden, and crossed out for someone who is down."""
    draw, colour = (canvas.circle, BLUE) if side == "players" else (canvas.diamond, ORANGE)
    draw(x, y, radius, colour if up and not hidden else None, colour if up else RULE)
    if not up:
        arm = radius * 0.7
        canvas.line((x - arm, y - arm, x + arm, y + arm), INK, 1.3)
        canvas.line((x - arm, y + arm, x + arm, y - arm), INK, 1.3)


def needs(token: Token, label: str) -> float:
    """Give the width of a TALL cell in which nothing would be cut."""
    state = f"{token.health}  {', '.join(token.conditions)}".rstrip()
    return _MARGINS + max(width_of(label + _times(token), NAME), width_of(state, SMALL))


def _times(token: Token) -> str:
    return f" x{len(token.members)}" * (len(token.members) > 1)


def cell(canvas: Canvas, token: Token, label: str, x: float, y: float, width: float, height: float) -> None:
    """Draw a token with its words: under its name in a TALL cell, and beside it in a SLIM one."""
    if token.acting:
        canvas.box(x, y, width - 2, height - 1, PAPER, YELLOW, 4)
    up, count = any(member.state in STEPS for member in token.members), len(token.members)
    shape(canvas, x + 12, y + height / 2 - 0.5, 9 if count > 1 else 7, token.side, hidden=token.hidden, up=up)
    if count > 1 and up:
        canvas.text(x + 12.3, y + height / 2 - 0.5, str(count), SMALL, INK if token.hidden else PAPER, "m")
    left, room = x + 24, width - _MARGINS
    if height == SLIM:
        room = room / 2 - 2
    name = fitted(label + _times(token), NAME, room)
    canvas.text(left, y + 9, name, NAME, INK if up else FAINT)
    _bar(canvas, token, left, y + height - 5.5, min(room, 88))
    _state(canvas, token, *((left + room + 4, y + 10) if height == SLIM else (left, y + 21.5)), room)


def _bar(canvas: Canvas, token: Token, x: float, y: float, width: float) -> None:
    """Draw a piece of bar for each member."""
    step = width / len(token.members)
    piece = step - min(2, step / 3) * (len(token.members) > 1)
    for index, member in enumerate(token.members):
        canvas.box(x + index * step, y, piece, 2, RULE)
        if member.share:
            canvas.box(x + index * step, y, piece * member.share, 2, _BARS.get(member.state, RED))


def _state(canvas: Canvas, token: Token, x: float, y: float, room: float) -> None:
    """Write health, then as many conditions as fit, and count the others."""
    conditions = token.conditions
    health = fitted(token.health, SMALL, room - 18 * bool(conditions))
    canvas.text(x, y, health, SMALL, FAINT)
    used = width_of(health, SMALL) + 4
    for shown in range(len(conditions), -1, -1):
        more = f" +{len(conditions) - shown}" * (shown < len(conditions))
        written = (", ".join(conditions[:shown]) + more).strip()
        if not shown or used + width_of(written, SMALL) <= room:
            canvas.text(x + used, y, written, SMALL, YELLOW)
            return
