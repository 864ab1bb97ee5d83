"""The cards of rolls: checks and attacks, a group's rolls, the GM's ask, contests, and free dice."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.cards.checks import paused_dice, seats
from bot.cards.checks.views.checks import CheckView, SeatView, Tug
from bot.cards.checks.views.group_rolls import Brief, GroupRollView
from bot.cards.common import read_buttons
from bot.cards.common.actions import Action, key
from bot.cards.common.card import VERDICTS, Button, Card, Tone, first_highlighted, highlighted, lines, primary
from bot.cards.common.choosing import TAPS
from bot.cards.common.text import MAX_CHARACTERS, clip, escape, plain, size
from bot.cards.health import harm
from bot.rules.model.names import clean, command, listed, shorten
from bot.rules.model.rolls import Throw
from bot.rules.model.values import UserId, replace

HALF_ROPE = 4  # The cells on each side of the middle of a contest's rope.
MARKS = {True: "✓", False: "✗", None: "·"}
MOST_BUTTONS = 6
GROUP_ROOM = 2400  # The characters that a group's rolls may take.


def card(view: CheckView, first: Sequence[Button] = ()) -> Card:
    """Draw any kind of check, an attack among them. A single roll's own buttons come after `first`."""
    return _shared(view) if view.shared else _solo(view, view.seats[0], first)


def in_spoiler(drawn: Card, lead: str = "") -> Card:
    """Hide a card's text in a spoiler, after a readable `lead`. Drop its colour, which shows the verdict."""
    return replace(drawn, body=lead + seats.spoiler_text(drawn.body, MAX_CHARACTERS - 500), tone=Tone.PLAIN)


def peek(view: CheckView) -> Card:
    """Draw a secret check for a GM, with its difficulty and verdicts."""
    drawn = card(view)
    reveal = [primary("Reveal", Action.REVEAL(view.id))] if view.veiled else []
    return Card(drawn.body, drawn.tone, [reveal])


def revealable(told: str, roll: int) -> Card:
    """Tell a GM of a roll that the table has not seen, with a button to reveal it."""
    return Card(plain(told), rows=[[Button("Reveal", Action.REVEAL(roll))]])


def group_roll(view: GroupRollView) -> Card:
    """Draw a group's rolls: the outcome first, then the working of those against each target."""
    shown = _fitting(view.rolls)
    left_out = len(view.rolls) - len(shown)
    verdicts = {roll.passed for roll in view.rolls}
    mark, tone = VERDICTS["Success" if True in verdicts else "Failure"]
    if verdicts == {None}:
        mark = "🎲"
        tone = Tone.PLAIN
    body = lines(
        f"### {mark} {plain(view.headline)}",
        seats.subject(view.title),
        clip(lines(*(plain(line) for line in view.totals)), 1100),
        *_group_working(shown),
        f"-# … and {left_out} more: see {command('log')}." if left_out else None,
    )
    drawn = Card(body, tone, [[harm.fortitude_button(who) for who in view.fortitude[:TAPS]]])
    return in_spoiler(drawn) if view.spoiler else drawn


def _fitting(rolls: Sequence[Brief]) -> Sequence[Brief]:
    """Give as many of a group's rolls as one card has room for."""
    room = GROUP_ROOM
    for index, roll in enumerate(rolls):
        room -= size(plain(roll.line)) + 8
        if not index or roll.against != rolls[index - 1].against:
            room -= size(plain(roll.against)) + 8
        if room < 0:
            return rolls[:index]
    return rolls


def _group_working(rolls: Sequence[Brief]) -> Iterator[str]:
    """Write for each target a line of the rolls that passed, and a line of those that failed."""
    for against, run in groupby(rolls, key=lambda roll: roll.against):
        own = list(run)
        if against:
            yield f"-# **{plain(seats.capitalized(against))}**"
        for passed, mark in MARKS.items():
            if alike := [plain(roll.line) for roll in own if roll.passed is passed]:
                yield f"-# {mark} {' · '.join(alike)}"


def answer(view: CheckView, seat: SeatView) -> Card:
    """Repeat one roll of an ask where it was typed, since the ask's own card may be far above.

    It has none of that card's buttons, by which a message is known to be the live card.
    """
    focus = seats.FOCUS_BY_COMMAND if seat.can_focus else None
    alone = replace(view, title=seat.title, details=(), result=lines(*seat.outcome, view.result))
    body, tone = _told(alone, seat)
    offers = [primary("Settle roll", Action.OFFERS(view.id, seat.id))] if seat.paused else []
    drawn = Card(lines(body, focus), tone, [offers])
    return in_spoiler(drawn, f"**{plain(seat.name)}** · ") if seat.spoiler else drawn


def all_in(view: CheckView, gms: Sequence[UserId]) -> Card:
    """Call the GM back to an ask whose last roll is in, with each result that the table can see."""
    called = " ".join(f"<@{gm}>" for gm in gms)
    results = (
        f"**{plain(shorten(seat.name, 40))}**: {'rolled' if seat.spoiler else seat.result}"
        for seat in view.seats
    )
    body = lines(f"The rolls are in: {plain(view.title)} {called}", view.result, *results)
    return Card(body, Tone.WAITING, ping=gms)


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
    headline = _throw_headline(rolled)
    if headline:
        results = [f"-# 🎲 {escape(rolled.lines[0].removesuffix(f' · {rolled.verdict}'))}"]
    else:
        results = [f"🎲 {escape(line)}" for line in rolled.lines]
    if rolled.bare_skills:
        skills = escape(listed(rolled.bare_skills, "or", most=2))
        results.append(f"-# No stat was added to {skills}, only the rank. {command('check')} adds both.")
    roller = f"{escape(rolled.sheet_of or clean(name))} <@{rolled.player}> · "
    body = lines(f"**{escape(rolled.title)}**", *results)
    if rolled.spoiler:
        return in_spoiler(Card(lines(headline, body), rows=[buttons]), roller)
    tone = VERDICTS[rolled.verdict][1] if rolled.verdict else Tone.PLAIN
    return Card(lines(headline, roller + body), tone, [buttons], kept=None if fits else rolled.text)


def _throw_headline(rolled: Throw) -> str | None:
    """Give the total of a single roll. Several have a line each, with their labels and verdicts."""
    if len(rolled.totals) != 1:
        return None
    total = str(rolled.totals[0]).replace("-", "−")
    if rolled.verdict:
        return f"### {VERDICTS[rolled.verdict][0]} {rolled.verdict} with {total}"
    return f"### 🎲 {total}"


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


def _solo(view: CheckView, seat: SeatView, first: Sequence[Button]) -> Card:
    """Draw a check that has one roller."""
    buttons = [*first, *map(highlighted, _focus_buttons(view))]
    if view.empty and not seat.paused:
        owner, weapon = view.empty
        buttons.append(Button("Reload", Action.READY_WEAPON(0, owner, "reload", key(weapon))))
    if view.shortened:
        buttons.append(read_buttons.read_ability(*view.shortened))
    if view.fortitude:
        buttons.append(Button("Fortitude", Action.FORTITUDE(view.fortitude, 0)))
    if view.veiled and not seat.paused:
        buttons.append(Button("Reveal", Action.REVEAL(view.id)))
    body, tone = _told(view, seat)
    if seat.spoiler:
        # A button cannot stand inside a spoiler, so none of these names a result or an offer.
        body = lines(body, seats.FOCUS_BY_COMMAND if seat.can_focus else None)
        buttons = [Button("Settle roll", Action.DICE(view.id, seat.id))] if seat.paused else buttons
        return in_spoiler(Card(body, rows=[buttons]), f"**{plain(seat.name)}** · ")
    return Card(body, tone, paused_dice.rows(view.id, seat) if seat.paused else [buttons])


def _told(view: CheckView, seat: SeatView) -> tuple[str, Tone]:
    """Write one roll by itself: how it went, what it was for, what it did, and the working."""
    if seat.verdict:
        mark, tone = VERDICTS[seat.verdict]
    elif seat.paused:
        mark = "⏳"
        tone = Tone.WAITING
    else:
        mark = "🎲"
        tone = Tone.PLAIN
    body = lines(
        f"### {mark} {plain(seats.capitalized(view.headline or seat.result))}",
        seats.subject(view.title),
        plain(seat.quote),
        clip(lines(*map(plain, view.result.splitlines())), 2400) if view.result else None,
        paused_dice.question(seat) if seat.paused else None,
        seats.working(seat),
        *(f"-# {plain(seats.capitalized(detail))}" for detail in view.details),
    )
    return body, Tone.DOOM if seat.fated else tone


def _shared(view: CheckView) -> Card:
    """Draw a check that has a row for each roller."""
    title = plain(view.title)
    head = [f"### {plain(view.result)}", seats.subject(view.title)] if view.result else [f"### {title}"]
    head += [*map(plain, view.details), *(_rope(view, view.tug) if view.tug else ())]
    room = (MAX_CHARACTERS - 800) // len(view.seats)
    rows = [seats.row(view, seat, room) for seat in view.seats]
    buttons, left_out = _shared_buttons(view)
    more = f"-# To cancel a failure that has no button, use {command('focus')}." if left_out else None
    present = [seat for seat in view.seats if not seat.away]
    return Card(
        lines(*head, *rows, more),
        Tone.PLAIN if view.over else Tone.WAITING,
        [buttons],
        [seat.player for seat in present if seat.player and seat.waiting],
        mentions=[seat.player for seat in present if seat.player],
    )


def _shared_buttons(view: CheckView) -> tuple[list[Button], bool]:
    """Give a shared card's buttons with the first highlighted, and whether one for Focus found no room."""
    buttons = []
    if view.tug and not view.over:
        buttons.append(Button("Roll", Action.CONTEST(view.id, view.tug.exchange)))
        buttons.append(Button("Withdraw", Action.WITHDRAW(view.id)))
    elif any(seat.waiting or seat.again for seat in view.seats):
        buttons.append(Button("Roll", Action.ROLL(view.id, 0)))
        if view.topic:
            buttons.append(Button("Assist", Action.ASSIST(view.id, 0)))
        buttons.append(Button("With…", Action.PREPARE(view.id, 0, "open", "", "")))
    if any(seat.paused for seat in view.seats):
        buttons.append(Button("Settle roll", Action.DICE(view.id, 0)))
    for_gm = []
    if view.veiled:
        for_gm.append(Button(f"{view.gm} view", Action.PEEK(view.id)))
        for_gm.append(Button("Reveal", Action.REVEAL(view.id)))
    focus = _focus_buttons(view)
    room = MOST_BUTTONS - len(buttons) - len(for_gm)
    buttons += [*focus[:room], *for_gm]
    return first_highlighted(buttons), len(focus) > room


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
    return [
        Button(f"Focus: {shorten(seat.name, 16)}" if view.shared else "Focus", Action.FOCUS(view.id, seat.id))
        for seat in view.seats
        if seat.can_focus and not seat.spoiler
    ]
