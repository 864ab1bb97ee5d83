"""The map's picture: the line runs down the left, with those who stand at each place beside it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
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
    Labels,
    fitted,
    width_of,
)
from bot.rules.model.character import Health, Side
from bot.rules.model.stats import Range
from bot.rules.turns.positions import BANDS, range_at

Stroke: TypeAlias = Callable[[Canvas], None]

MAX_NAMED = 32  # Any further tokens are only counted, and drawn as pips.
FEW_PLACES = 10  # With more occupied places, whoever stands alone gets a slim cell.
FEW_TOKENS = 16  # With more named tokens, all go two to a row, even if that cuts their text.
OUT_OF_RANGE = "Out of range"

# Positions and sizes, in the canvas's units.
AXIS_X = 34
LEFT = 41
ROOM = WIDTH - LEFT - 2
PIP_STEP = 13
HEADING_HEIGHT = 15
EMPTY_HEIGHT = 14
LEGEND_HEIGHT = 22
TALL_CELL = 34
SLIM_CELL = 22
CELL_MARGINS = 29
NAME_FONT = 12.5
SMALL_FONT = 10.5

_BAND_COLOURS: dict[str | None, str] = {
    Range.SHORT: "#24473a",
    Range.MEDIUM: "#263d57",
    Range.LONG: "#3b3150",
}
_BAR_COLOURS = {Health.UNHURT: GREEN, Health.HURT: YELLOW}


@dataclass(slots=True)
class Stop:
    """One row of the map: a place on the line, or a run of places where nobody is named.

    The `named` tokens get a cell each, and the `rest` are only counted.
    """

    first: int
    last: int
    band: str | None
    named: list[Token] = field(default_factory=list)
    rest: list[Token] = field(default_factory=list)

    @property
    def where(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


def stops(view: MapView) -> list[Stop]:
    """List the places where anyone stands, and the empty ones between them that are in range."""
    origin = view.origin or 0

    def priority(token: Token) -> tuple[bool, bool, bool, int]:
        at_centre = token.acting and token.position == origin
        return (not at_centre, token.npc, not token.acting, abs(token.position - origin))

    by_interest = sorted(view.tokens, key=priority)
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
        if found and found[-1].band == band and _only_counted(found[-1]) and _only_counted(stop):
            found[-1].last = place
            found[-1].rest += stop.rest
        else:
            found.append(stop)
    return found


def _band(moves: int) -> str:
    band = range_at(moves)
    return band.value if band else OUT_OF_RANGE


def _only_counted(stop: Stop) -> bool:
    return bool(stop.rest) and not stop.named


def draw(stops: list[Stop], labels: Labels, avatars: Mapping[int, bytes] | None = None) -> bytes:
    """Draw the map, as a PNG. `avatars` has portraits by their characters' ids."""
    layout = _Layout(stops, labels, avatars or {})
    for band, within in groupby(stops, key=lambda stop: stop.band):
        layout.band(band, list(within))
    canvas = Canvas(layout.y + LEGEND_HEIGHT)
    for stroke in layout.strokes:
        stroke(canvas)
    _draw_legend(
        canvas, layout.y + LEGEND_HEIGHT / 2, [token for stop in stops for token in (*stop.named, *stop.rest)]
    )
    return canvas.png()


class _Layout:
    """Collects the strokes from the top down, since a canvas can be made only once its height is known."""

    def __init__(self, stops: list[Stop], labels: Labels, avatars: Mapping[int, bytes]) -> None:
        self.labels = labels
        self.avatars = avatars
        self.slim = sum(bool(stop.named) for stop in stops) > FEW_PLACES
        self.roomy = sum(len(stop.named) for stop in stops) <= FEW_TOKENS
        self.strokes: list[Stroke] = []
        self.y = 0.0
        self._last: tuple[int, float] | None = None  # The latest place, and the height of its dot.

    def band(self, name: str | None, stops: list[Stop]) -> None:
        top = self.y
        behind = len(self.strokes)
        if name:
            self._write(WIDTH - 5, top + 9, name.upper(), 10, INK, "r")
        self.y += HEADING_HEIGHT if name and (stops[0].named or stops[0].rest) else 2
        for index, stop in enumerate(stops):
            if index and (stop.named or stop.rest):
                self.strokes.append(partial(Canvas.line, points=(LEFT, self.y, WIDTH, self.y), colour=PAPER))
            self._stop(stop)
        height = self.y + 2 - top
        self.strokes.insert(
            behind, lambda c: c.box(0, top, WIDTH, height - 1.5, _BAND_COLOURS.get(name, PANEL))
        )
        self.y += 2

    def _stop(self, stop: Stop) -> None:
        top = self.y
        if not (stop.named or stop.rest):
            self.y += EMPTY_HEIGHT
            self._mark(stop, top + EMPTY_HEIGHT / 2)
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
        self._mark(stop, top + min(self.y - top, TALL_CELL + 2) / 2)

    def _mark(self, stop: Stop, y: float) -> None:
        """Put a place on the line, which is dotted where it skips some."""
        if self._last:
            place, above = self._last
            dashes = [(at, at + 1.5) for at in range(int(above) + 5, int(y) - 3, 4)]
            for start, end in [(above + 3, y)] if stop.first == place + 1 else dashes:
                self.strokes.append(partial(Canvas.line, points=(AXIS_X, start, AXIS_X, end), colour=FAINT))
        self._last = (stop.last, y)
        taken = bool(stop.named or stop.rest)
        self.strokes.append(lambda c: c.circle(AXIS_X, y, 3 if taken else 2, INK if taken else FAINT))
        if stop.first == stop.last:
            written = str(stop.first)
            size = 12 if taken and len(written) < 4 else 10
            self._write(AXIS_X - 6, y, fitted(written, size, AXIS_X - 6), size, INK if taken else FAINT, "r")

    def _cells(self, together: list[Token], left: float, room: float) -> None:
        wide = [t for t in together if self.roomy and _width_needed(t, self.labels[t.name]) > room / 2]
        paired = [token for token in together if token not in wide]
        pairs = [paired[start : start + 2] for start in range(0, len(paired), 2)]
        for row in (*pairs, *([token] for token in wide)):
            width = room / len(row)
            height = SLIM_CELL if self.slim and len(together) == 1 else TALL_CELL
            for index, token in enumerate(row):
                label = self.labels[token.name]
                x = left + index * width
                cell = partial(_draw_cell, token=token, label=label, avatar=self.avatars.get(token.character))
                self.strokes.append(partial(cell, x=x, y=self.y, width=width, height=height))
            self.y += height

    def _aboard(self, vehicle: str, together: list[Token]) -> None:
        """Frame a vehicle and those aboard it."""
        top = self.y + 1
        self.y += 3
        self._cells([token for token in together if token.name == vehicle], LEFT + 2, ROOM - 4)
        caption = fitted(f"Aboard {self.labels[vehicle]}:", SMALL_FONT, ROOM - 14)
        self._write(LEFT + 7, self.y + 7, caption, SMALL_FONT, FAINT)
        self.y += HEADING_HEIGHT
        self._cells([token for token in together if token.name != vehicle], LEFT + 2, ROOM - 4)
        height = self.y + 1 - top
        self.strokes.append(lambda c: c.box(LEFT, top, ROOM - 1, height, None, FAINT, 6))
        self.y += 4

    def _pips(self, stop: Stop) -> None:
        """Count those who are not named, and give each a small shape."""
        pips = [(token, member) for token in stop.rest for member in token.members]
        caption = f"{len(pips)} more"
        if stop.first != stop.last:
            caption += f", at {stop.where}"
        self._write(LEFT + 5, self.y + 8, caption, SMALL_FONT, INK)
        x = LEFT + 15 + width_of(caption, SMALL_FONT)
        for token, member in pips:
            if x > WIDTH - 8:
                x = LEFT + 10
                self.y = self.y + PIP_STEP
            pip = partial(_draw_shape, side=token.side, hidden=token.hidden, up=member.state in STEPS)
            self.strokes.append(partial(pip, x=x, y=self.y + 8, radius=4))
            x += PIP_STEP
        self.y += PIP_STEP + 4

    def _write(self, x: float, y: float, text: str, size: float, colour: str, align: str = "l") -> None:
        self.strokes.append(lambda canvas: canvas.text(x, y, text, size, colour, align))


def _draw_legend(canvas: Canvas, y: float, shown: list[Token]) -> None:
    entries: list[tuple[str, Side, bool]] = [("Players' side", "players", False), ("Foes", "npcs", False)]
    if any(token.hidden for token in shown):
        entries.append(("Hidden", "npcs", True))
    x = 12.0
    for caption, side, hidden in entries:
        _draw_shape(canvas, x, y, 5, side, hidden=hidden)
        canvas.text(x + 9, y, caption, SMALL_FONT, FAINT)
        x += width_of(caption, SMALL_FONT) + 28
    if any(token.acting for token in shown):
        canvas.box(x - 6, y - 5, 14, 10, PAPER, YELLOW, 3)
        canvas.text(x + 12, y, "Acting", SMALL_FONT, FAINT)


def _draw_shape(
    canvas: Canvas, x: float, y: float, radius: float, side: Side, *, hidden: bool = False, up: bool = True
) -> None:
    """Draw a side's shape: hollow for someone hidden, and crossed out for someone who is down."""
    outline = canvas.circle if side == "players" else canvas.diamond
    colour = BLUE if side == "players" else ORANGE
    outline(x, y, radius, colour if up and not hidden else None, colour if up else RULE)
    if not up:
        arm = radius * 0.7
        canvas.line((x - arm, y - arm, x + arm, y + arm), INK, 1.3)
        canvas.line((x - arm, y + arm, x + arm, y - arm), INK, 1.3)


def _width_needed(token: Token, label: str) -> float:
    """Give the width at which a tall cell would cut none of a token's text."""
    state = f"{token.health}  {', '.join(token.conditions)}".rstrip()
    return CELL_MARGINS + max(width_of(label + _count_suffix(token), NAME_FONT), width_of(state, SMALL_FONT))


def _count_suffix(token: Token) -> str:
    return f" x{len(token.members)}" if len(token.members) > 1 else ""


def _draw_cell(
    canvas: Canvas,
    token: Token,
    label: str,
    avatar: bytes | None,
    x: float,
    y: float,
    width: float,
    height: float,
) -> None:
    """Draw a token. Its state goes under its name in a tall cell, and beside it in a slim one."""
    if token.acting:
        canvas.box(x, y, width - 2, height - 1, PAPER, YELLOW, 4)
    up = any(member.state in STEPS for member in token.members)
    count = len(token.members)
    middle = y + height / 2 - 0.5
    if avatar and up:
        canvas.portrait(x + 12, middle, 10, avatar)
        _draw_shape(canvas, x + 18.5, middle + 7, 3.5, token.side, hidden=token.hidden)
    else:
        _draw_shape(canvas, x + 12, middle, 9 if count > 1 else 7, token.side, hidden=token.hidden, up=up)
        if count > 1 and up:
            canvas.text(x + 12.3, middle, str(count), SMALL_FONT, INK if token.hidden else PAPER, "m")
    left = x + 24
    room = width - CELL_MARGINS
    if height == SLIM_CELL:
        room = room / 2 - 2
    name = fitted(label + _count_suffix(token), NAME_FONT, room)
    canvas.text(left, y + 9, name, NAME_FONT, INK if up else FAINT)
    _draw_health_bar(canvas, token, left, y + height - 5.5, min(room, 88))
    if height == SLIM_CELL:
        _draw_state(canvas, token, left + room + 4, y + 10, room)
    else:
        _draw_state(canvas, token, left, y + 21.5, room)


def _draw_health_bar(canvas: Canvas, token: Token, x: float, y: float, width: float) -> None:
    """Draw a piece of bar for each member."""
    step = width / len(token.members)
    gap = min(2, step / 3) if len(token.members) > 1 else 0
    piece = step - gap
    for index, member in enumerate(token.members):
        canvas.box(x + index * step, y, piece, 2, RULE)
        if member.share:
            canvas.box(x + index * step, y, piece * member.share, 2, _BAR_COLOURS.get(member.state, RED))


def _draw_state(canvas: Canvas, token: Token, x: float, y: float, room: float) -> None:
    """Write health, then as many conditions as fit, and count the others."""
    conditions = token.conditions
    health = fitted(token.health, SMALL_FONT, room - 18 if conditions else room)
    canvas.text(x, y, health, SMALL_FONT, FAINT)
    used = width_of(health, SMALL_FONT) + 4
    for shown in range(len(conditions), -1, -1):
        more = f" +{len(conditions) - shown}" if shown < len(conditions) else ""
        written = (", ".join(conditions[:shown]) + more).strip()
        if not shown or used + width_of(written, SMALL_FONT) <= room:
            canvas.text(x + used, y, written, SMALL_FONT, YELLOW)
            return
