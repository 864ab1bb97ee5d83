"""A combatant on the map: a shape for its side, its name, its health and its conditions."""

from bot.cards.combat.views.map import STEPS, Token
from bot.cards.common.canvas import (
    BLUE,
    FAINT,
    GREEN,
    INK,
    ORANGE,
    PAPER,
    RED,
    RULE,
    YELLOW,
    Canvas,
    fitted,
    width_of,
)
from bot.rules.model.character import Health, Side

TALL, SLIM = 34, 22
NAME, SMALL = 12.5, 10.5
_MARGINS = 29
_BARS = {Health.UNHURT: GREEN, Health.HURT: YELLOW}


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
