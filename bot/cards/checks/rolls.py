"""The cards of rolls: checks and attacks, a group's rolls, the GM's ask, contests, and free dice."""

import math
import re

from bot.cards.checks import paused_dice
from bot.cards.checks.views.checks import CheckView, SeatView, Tug
from bot.cards.checks.views.group_rolls import GroupRollView
from bot.cards.common import read_buttons
from bot.cards.common.actions import Action, key
from bot.cards.common.card import VERDICTS, Button, Card, Tone, lines, primary
from bot.cards.common.choosing import TAPS
from bot.cards.common.text import MAX_CHARACTERS, clip, escape, pages, plain, size
from bot.cards.health import harm
from bot.rules.model.names import clean, command, listed, shorten
from bot.rules.model.rolls import Throw
from bot.rules.model.values import UserId, replace

HALF_ROPE = 4  # The cells on each side of the middle of a contest's rope.
MARKS = {True: "✓", False: "✗", None: "·"}
_FOCUS_BY_COMMAND = f"{command('focus')} can cancel this failure."


def card(view: CheckView) -> Card:
    """Draw any kind of check, an attack among them."""
    return _shared(view) if view.shared else _solo(view, view.seats[0])


def in_spoiler(drawn: Card, lead: str = "") -> Card:
    """Hide a card's text in a spoiler, after a readable `lead`. Drop its colour, which shows the verdict."""
    return replace(drawn, body=lead + _spoiler_text(drawn.body, MAX_CHARACTERS - 500), tone=Tone.PLAIN)


def _spoiler_text(markdown: str, room: int) -> str:
    """Wrap text in one spoiler, cut to `room`. Discord draws no headings or small print in a spoiler."""
    flat = re.sub(r"(?m)^-# ", "", re.sub(r"(?m)^### (.*)", r"**\1**", markdown))
    return f"||{clip(flat, room)}||"


def peek(view: CheckView) -> Card:
    """Draw a secret check for a GM, with its difficulty and verdicts."""
    drawn = card(view)
    reveal = [Button("Reveal", Action.REVEAL(view.id))] if view.veiled else []
    return Card(lines(drawn.body, "-# Only you see this."), drawn.tone, [reveal])


def revealable(told: str, roll: int) -> Card:
    """Tell a GM of a roll that the table has not seen, with a button to reveal it."""
    return Card(plain(told), rows=[[Button("Reveal", Action.REVEAL(roll))]])


def group_roll(view: GroupRollView) -> Card:
    """Draw a group's rolls: the outcome first, then a short line for each."""
    written = []
    against = ""
    for roll in view.rolls:
        heading = f"-# **{plain(roll.against)}**" if roll.against != against else None
        written.append(lines(heading, f"-# {MARKS[roll.passed]} {plain(roll.line)}"))
        against = roll.against
    shown = pages(written, 2400, 30)[0]
    left_out = len(written) - len(shown)
    verdicts = {roll.passed for roll in view.rolls}
    mark, tone = VERDICTS["Success" if True in verdicts else "Failure"]
    if verdicts == {None}:
        mark = "🎲"
        tone = Tone.PLAIN
    body = lines(
        f"### {mark} {plain(view.headline)}",
        f"**{plain(view.title)}**",
        clip(lines(*(f"💥 {plain(line)}" for line in view.totals)), 1100),
        *shown,
        f"-# … and {left_out} more: see {command('log')}." if left_out else None,
    )
    drawn = Card(body, tone, [[harm.fortitude_button(who) for who in view.fortitude[:TAPS]]])
    return in_spoiler(drawn) if view.spoiler else drawn


def with_name(drawn: Card, player: UserId, name: str) -> Card:
    """Put a name before the roller's mention, as Discord may show an unpinged user as unknown."""
    return replace(drawn, body=drawn.body.replace(f"<@{player}>", f"{escape(clean(name))} <@{player}>", 1))


def throw(rolled: Throw, private: bool, name: str) -> Card:
    """Draw free dice.

    Roll again carries the dice in its id. If they are too long for that, they are kept in the card's text,
    and a spoiler then gets no such button.
    """
    fits = size(Action.AGAIN(rolled.text)) <= 100 and rolled.text.isprintable()
    repeatable = not rolled.blind and (fits or not rolled.spoiler)
    buttons = [Button("Roll again", Action.AGAIN(rolled.text if fits else ""))] if repeatable else []
    if private and rolled.id:
        buttons.append(Button("Reveal", Action.REVEAL(rolled.id)))
    results = [f"🎲 {escape(line)}" for line in rolled.lines]
    if rolled.bare_skills:
        skills = escape(listed(rolled.bare_skills, "or", most=2))
        results.append(f"-# No stat was added to {skills}, only the rank. {command('check')} adds both.")
    roller = f"{escape(rolled.sheet_of or clean(name))} <@{rolled.player}> · "
    body = lines(f"**{escape(rolled.title)}**", *results)
    if rolled.spoiler:
        return in_spoiler(Card(body, rows=[buttons]), roller)
    tone = VERDICTS[rolled.verdict][1] if rolled.verdict else Tone.PLAIN
    return Card(roller + body, tone, [buttons], kept=None if fits else rolled.text)


def standing(view: CheckView) -> str:
    """Write in a line who leads a contest, and by how much of what they need."""
    tug = view.tug
    assert tug is not None
    first, second = (escape(shorten(seat.name, 20)) for seat in view.seats)
    goals = tug.goals
    if tug.counts:
        return (
            f"Contest: {first} has {tug.counts[0]} of {goals[0]}, and {second} {tug.counts[1]} of {goals[1]}"
        )
    if tug.lead > 0:
        return f"Contest: {first} leads by {tug.lead} of {goals[0]}, against {second}"
    if tug.lead < 0:
        return f"Contest: {second} leads by {-tug.lead} of {goals[1]}, against {first}"
    return f"Contest: {first} and {second} are level"


def _solo(view: CheckView, seat: SeatView) -> Card:
    """Draw a check that has one roller."""
    buttons = _focus_buttons(view)
    if view.empty and not seat.paused:
        owner, weapon = view.empty
        buttons.append(Button("Reload", Action.READY_WEAPON(0, owner, "reload", key(weapon))))
    if view.shortened:
        buttons.append(read_buttons.read_ability(*view.shortened))
    if view.fortitude:
        buttons.append(Button("Fortitude", Action.FORTITUDE(view.fortitude, 0)))
    if view.veiled and not seat.paused:
        buttons.append(Button("Reveal", Action.REVEAL(view.id)))
    if seat.verdict:
        mark, tone = VERDICTS[seat.verdict]
        headline = f"### {mark} {seat.verdict}" + (f": {seat.reason}" if seat.reason else "")
    elif seat.paused:
        headline = paused_dice.headline(seat)
        tone = Tone.WAITING
    else:
        headline = f"### {seat.state.capitalize()}"
        tone = Tone.PLAIN
    body = lines(
        headline,
        f"**{plain(view.title)}**",
        *map(plain, seat.lines),
        clip(lines(*map(plain, f"{view.mark} {view.result}".splitlines())), 2400) if view.result else None,
        *(f"-# {plain(detail)}" for detail in view.details),
    )
    if seat.spoiler:
        # A button cannot stand inside a spoiler, so none of these names a result or an offer.
        body = lines(body, _FOCUS_BY_COMMAND if seat.can_focus else None)
        buttons = [Button("Move dice", Action.DICE(view.id, seat.id))] if seat.paused else buttons
        return in_spoiler(Card(body, rows=[buttons]), f"**{plain(seat.name)}** · ")
    return Card(body, tone, paused_dice.rows(view.id, seat) if seat.paused else [buttons])


def _shared(view: CheckView) -> Card:
    """Draw a check that has a row for each roller."""
    title = plain(view.title)
    head = [f"### {plain(view.result)}", f"**{title}**"] if view.result else [f"### {title}"]
    head += [*map(plain, view.details), *(_rope(view, view.tug) if view.tug else ())]
    waiting = [seat for seat in view.seats if seat.waiting]
    room = (MAX_CHARACTERS - 700) // len(view.seats)
    seats = [_seat(view, seat, room) for seat in view.seats]
    buttons = []
    if view.tug and not view.over:
        buttons += [
            primary("Roll", Action.CONTEST(view.id, view.tug.exchange)),
            Button("Withdraw", Action.WITHDRAW(view.id)),
        ]
    elif waiting or any(seat.again for seat in view.seats):
        buttons.append(primary("Roll", Action.ROLL(view.id, 0)))
        if view.topic:
            buttons.append(Button("Assist", Action.ASSIST(view.id, 0)))
            buttons.append(Button("Bonus…", Action.PREPARE(view.id, 0, "open", "", "")))
    if any(seat.paused for seat in view.seats):
        buttons.append(Button("Move dice", Action.DICE(view.id, 0)))
    ending = (
        [Button(f"{view.gm} view", Action.PEEK(view.id)), Button("Reveal", Action.REVEAL(view.id))]
        if view.veiled
        else []
    )
    more = [*_focus_buttons(view)[: TAPS - len(ending)], *ending]
    ping = [seat.player for seat in waiting if seat.player and not seat.away]
    return Card(
        lines(*head, *seats),
        Tone.PLAIN if view.over else Tone.WAITING,
        [buttons, more],
        ping,
        mentions=[seat.player for seat in view.seats if seat.player and not seat.away],
    )


def _seat(view: CheckView, seat: SeatView, room: int) -> str:
    """Write a roller's result, then as much of its working as there is room for."""
    name = plain(seat.name if room > 300 else shorten(seat.name, 24))
    called = f" <@{seat.player}>" if seat.waiting and seat.player and f"<@{seat.player}>" not in name else ""
    who = f"**{name}**{called}" + (f" · {escape(seat.what)}" if seat.what != view.topic else "")
    if seat.spoiler and seat.lines:
        result = (seat.verdict or seat.state, *seat.outcome, *seat.lines)
        hidden = lines(*map(plain, result), _FOCUS_BY_COMMAND if seat.can_focus else None)
        return f"🎲 {who}: {_spoiler_text(hidden, max(20, room - size(who) - 10))}"
    if seat.verdict:
        first = f"{VERDICTS[seat.verdict][0]} {who}: **{seat.verdict}**"
    elif seat.waiting:
        first = clip(f"⏳ {who}: {plain(seat.state)}", room)
    elif seat.paused:
        first = f"⏳ {who}: {seat.state}"
    else:
        first = f"{'🎲' if seat.lines else '▫️'} {who}: {seat.state}"
    reason = seat.reason[:1].upper() + seat.reason[1:]
    working = lines(*(f"-# {plain(line)}" for line in (*seat.lines, reason) if line))
    told = lines(first, clip(lines(*map(plain, seat.outcome)), max(20, room - size(first))))
    return lines(told, clip(working, room - size(told)) if room - size(told) > 20 else None)


def _rope(view: CheckView, tug: Tug) -> list[str]:
    """Draw a contest as a tug of war, with the knot nearer to whoever leads. A race has a bar for each."""
    if tug.counts:
        return [
            f"`{_race_bar(count, goal)}` {escape(shorten(seat.name, 16))}: {count} of {goal}"
            for seat, count, goal in zip(view.seats, tug.counts, tug.goals, strict=True)
        ]
    leader = 1 if tug.lead < 0 else 0
    lead = abs(tug.lead)
    goal = tug.goals[leader]
    # Any lead moves the knot, and only a win takes it to the end.
    pulled = HALF_ROPE if lead >= goal else math.ceil(lead * (HALF_ROPE - 1) / goal)
    knot = HALF_ROPE + pulled if leader else HALF_ROPE - pulled
    cells = [*"━" * HALF_ROPE, "┃", *"━" * HALF_ROPE]
    cells[knot] = "🪢"
    first, second = (escape(shorten(seat.name, 12)) for seat in view.seats)
    rope = f"{first} {''.join(cells)} {second}"
    if view.over:
        return [rope]
    score = f"{second if leader else first} leads by {lead}" if lead else "Level"
    return [rope, f"-# {score}. To win, {first} must lead by {tug.goals[0]}, {second} by {tug.goals[1]}."]


def _race_bar(count: int, goal: int) -> str:
    length = 2 * HALF_ROPE
    filled = min(length, length * count // goal)
    return "█" * filled + "·" * (length - filled)


def _focus_buttons(view: CheckView) -> list[Button]:
    seats = [seat for seat in view.seats if seat.can_focus and not seat.spoiler]
    return [
        primary(
            f"Focus: {seat.name}" if view.shared else "Focus",
            Action.FOCUS(view.id, seat.id),
        )
        for seat in seats
    ]
