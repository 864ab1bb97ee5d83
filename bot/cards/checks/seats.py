"""One roller's lines on a card: the result, and beneath it the working in small text."""

import re

from bot.cards.checks.views.checks import CheckView, SeatView
from bot.cards.common.card import VERDICTS, lines
from bot.cards.common.plain_text import dotted
from bot.cards.common.text import clip, escape, plain, size
from bot.rules.model.names import command, listed, shorten

FOCUS_BY_COMMAND = f"{command('focus')} can cancel this failure."
_VERDICT_ROOM = 50  # The characters of a mark, a verdict and what joins them.


def capitalized(text: str) -> str:
    """Raise the first letter, and leave the case of the rest alone."""
    return text[:1].upper() + text[1:]


def subject(title: str) -> str:
    """Write a roll's title, with only its first part in bold."""
    first, dot, rest = title.partition(" · ")
    return f"**{plain(first)}**{dot}{plain(rest)}"


def working(seat: SeatView, difficulty: str = "") -> str:
    """Write a roll's sum and its helpers' rolls in small text."""
    own = dotted(*seat.working, difficulty)
    return lines(*(f"-# {plain(capitalized(line))}" for line in (own, *seat.helpers) if line))


def spoiler_text(markdown: str, room: int) -> str:
    """Wrap text in one spoiler, cut to `room`. Discord draws no headings or small print in a spoiler."""
    flat = re.sub(r"(?m)^-# ", "", re.sub(r"(?m)^### (.*)", r"**\1**", markdown))
    return f"||{clip(flat, room)}||"


def row(view: CheckView, seat: SeatView, room: int) -> str:
    """Write a roller's result on a shared card, then as much of its working as there is room for."""
    name = plain(seat.name if room > 300 else shorten(seat.name, 24))
    called = f" <@{seat.player}>" if seat.waiting and seat.player and f"<@{seat.player}>" not in name else ""
    who = f"**{name}**{called}" + (f" · {escape(seat.what)}" if seat.what != view.topic else "")
    said = lines(*map(plain, (*seat.outcome, seat.quote)))
    small = working(seat, seat.difficulty if seat.difficulty != view.difficulty else "")
    if seat.spoiler and seat.working:
        hidden = lines(plain(seat.result), said, small, FOCUS_BY_COMMAND if seat.can_focus else None)
        return f"🎲 {who}: {spoiler_text(hidden, max(20, room - size(who) - 10))}"
    if seat.could_add:
        small = f"-# **With…** can add {escape(listed(seat.could_add, 'or', most=2))}"
    shows_total = size(who) + size(said) + size(small) + _VERDICT_ROOM < room
    verdict = seat.verdict if shows_total else seat.result  # The working ends with the total.
    result = f"**{verdict}**" if seat.verdict else plain(seat.result)
    first = f"{_mark(seat)} {who}" + (f": {result}" if result else "")
    first = clip(first, room) if seat.waiting else first
    told = lines(first, clip(said, max(20, room - size(first))))
    return lines(told, clip(small, room - size(told)) if room - size(told) > 20 else None)


def _mark(seat: SeatView) -> str:
    if seat.verdict:
        return VERDICTS[seat.verdict][0]
    if seat.waiting or seat.paused:
        return "⏳"
    return "🔹" if seat.working else "▫️"
