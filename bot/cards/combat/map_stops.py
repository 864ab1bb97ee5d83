"""Fitting a line of any length, with any crowd, into the rows of a map."""

from collections import defaultdict
from dataclasses import dataclass, field

from bot.cards.combat.views.map import MapView, Token
from bot.rules.turns.positions import BANDS, range_at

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
