"""The map's card: a picture, and the same facts in words."""

from collections.abc import Callable, Mapping

from bot.cards.combat import map_picture
from bot.cards.combat.map_picture import Stop, stops
from bot.cards.combat.views.map import MapView, Token
from bot.cards.common import text
from bot.cards.common.actions import Action
from bot.cards.common.canvas import Labels
from bot.cards.common.card import Button, Card, Picture, lines
from bot.cards.common.text import escape
from bot.rules.model.names import command

_SEE_THE_LIST = f"-# {command('encounter show private:True')} lists everyone."


def card(view: MapView, avatars: Mapping[int, bytes] | None = None) -> Card:
    """Draw the map's card. It is slow, so call it in a thread."""
    again = [[Button("Refresh", Action.MAP(view.id))]]
    if not view.tokens:
        return Card(f"Nobody is on the map yet. Players join with {command('encounter join')}.", rows=again)
    found = stops(view)
    labels = Labels(name for s in found for t in s.named for name in (t.convoy, t.name) if name)
    title = f"**{_title(view, escape)}**"
    ranges = f"-# {_ranges(view, escape)}"
    nearest = sorted((s for s in found if s.named or s.rest), key=lambda s: abs(s.first - (view.origin or 0)))
    alt = " ".join([f"Map. {_title(view, str)}.", _ranges(view, str), *(_stop(s, str) for s in nearest)])
    told, *overflow = text.pages((_stop(s, escape) for s in nearest), most=len(nearest))
    crowded = _SEE_THE_LIST if any(stop.rest for stop in found) else None
    return Card(
        lines(title, ranges, labels.key, crowded),
        rows=again,
        picture=Picture(
            map_picture.draw(found, labels, avatars),
            alt,
            lines(title, ranges, *told, _SEE_THE_LIST if overflow else crowded),
        ),
    )


def _title(view: MapView, write: Callable[[str], str]) -> str:
    if not view.round:
        return "Before round 1"
    return f"Round {view.round} · " + (f"{write(view.whose_turn)}'s turn" if view.whose_turn else "waiting")


def _ranges(view: MapView, write: Callable[[str], str]) -> str:
    return f"Ranges are from {write(view.measured_from)}." if view.measured_from else "Each step is one move."


def _stop(stop: Stop, write: Callable[[str], str]) -> str:
    named = [_token(token, write) for token in stop.named]
    rest = [f"{sum(len(token.members) for token in stop.rest)} more"] if stop.rest else []
    return f"At {stop.where}{f', {stop.band}' if stop.band else ''}: {', '.join(named + rest)}."


def _token(token: Token, write: Callable[[str], str]) -> str:
    facts = []
    if token.npc:
        facts.append("foe" if token.side == "npcs" else "ally")
    if token.hidden:
        facts.append("hidden")
    facts += [token.health, *token.conditions]
    if token.convoy and token.convoy != token.name:
        facts.append(f"aboard {write(token.convoy)}")
    count = f" ×{len(token.members)}" if len(token.members) > 1 else ""
    return f"{write(token.name)}{count} ({', '.join(facts)})"
