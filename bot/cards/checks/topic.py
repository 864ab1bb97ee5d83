"""Registers the words and cards of checks and free dice, and decides when an open check is redrawn."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.cards.checks import paused_dice, rolls, words
from bot.cards.checks.views import checks as check_view
from bot.cards.checks.views import group_rolls
from bot.cards.common.card import Card, notice
from bot.cards.common.outbox import Draw
from bot.cards.common.presentation import Presentation
from bot.cards.common.registry import LiveKind, Registry, TableChange
from bot.cards.health import blows
from bot.rules.engine import lookup
from bot.rules.model.checks import Aimed, Ask, Check, Contest, Shared, visible
from bot.rules.model.events import CheckChanged, Event, GroupRolled, Thrown
from bot.rules.model.facts.checks import CheckFact
from bot.rules.model.log import Note, Recap
from bot.rules.model.names import command
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, replace
from bot.rules.model.viewer import PUBLIC

MAX_REPEATED_LINES = 8
SLOW_ASK_SECONDS = 10 * 60  # After this long, the GM may have looked away.
_SHOWN_ON_CHECKS = ("assists", "away", "stress", "thread_stress", "house", "phrases")


def register(registry: Registry) -> None:
    registry.words(CheckFact, words.check_line)
    registry.cue(CheckChanged, _check_changed)
    registry.cue(GroupRolled, _group_rolled)
    registry.cue(Thrown, _thrown)
    registry.rearrangers += [_last_change_only, _repeat_results]
    registry.live_kinds.append(LiveKind(_draw, _redraws, _channels))


def _check_changed(cards: Presentation, event: CheckChanged) -> None:
    """Post a new check's card or edit an open one's, and tell the caller what the table may not see."""
    play = cards.play
    check = event.check
    cards.drawn.add(check.id)
    if check.private:
        if visible(check, play.viewer):
            cards.private.append(rolls.card(check_view.view(cards.table, check, play.viewer)))
        return
    old = cards.before.checks.get(check.id)
    if play.is_gm and cards.caller.by_command:
        if check.secret:
            cards.private.append(rolls.peek(check_view.view(cards.table, check, play.viewer)))
        if old is None and isinstance(check, Aimed) and any(mark.hidden for mark in check.marks):
            cards.private.append(notice(["The table's card leaves out the hidden targets."]))
    card = rolls.card(check_view.public(play, check), blows.buttons(cards.table, check.id))
    if check.seats[0].who.character is None and not isinstance(check, Shared):
        card = rolls.with_name(card, play.actor, cards.caller.name)
    new = not cards.is_undo and (old is None or old.private)
    last = check.id not in cards.table.checks
    if new and last:
        cards.show(card, check.channel)
    else:
        cards.outbox.append(Draw(check.id, check.channel, card, new, last, waiting=not (last or check.over)))
    if isinstance(check, Shared):
        _offer_paused_dice(cards, check, old)
    if isinstance(check, Ask) and old and not cards.is_undo:
        _follow_ask(cards, check, old)


def _follow_ask(cards: Presentation, ask: Ask, old: Check) -> None:
    """Answer a typed roll where it was typed, and call the GM once the last roll of a slow ask is in."""
    play = cards.play
    view = check_view.public(play, ask)
    if (index := _typed_answer(cards, ask)) is not None:
        cards.show(rolls.answer(view, view.seats[index]), ask.channel)
    slow = play.now - ask.asked_at >= SLOW_ASK_SECONDS
    rolled = any(seat.roll and seat not in old.seats for seat in ask.seats)
    if slow and rolled and ask.over and not old.over:
        gms = [ask.caller] if ask.caller in cards.table.gms else list(cards.table.gms)
        if gms and play.actor not in gms:
            cards.show(rolls.all_in(view, gms), ask.channel)


def _typed_answer(cards: Presentation, check: Check) -> int | None:
    """Give the index of the one seat of an ask that a command or a post has just rolled."""
    old = cards.before.checks.get(check.id)
    typed = cards.caller.by_command or cards.caller.in_chat
    if not (typed and old and isinstance(check, Ask)) or cards.is_undo:
        return None
    earlier = {seat.id for seat in old.seats}
    rolled = [index for index, seat in enumerate(check.seats) if seat.roll and seat.id not in earlier]
    return rolled[0] if len(rolled) == 1 else None


def _offer_paused_dice(cards: Presentation, check: Check, old: Check | None) -> None:
    """Give the caller a private card for each roll of theirs that has just paused on a shared check."""
    for index, seat in enumerate(check.seats):
        just_paused = seat.roll and seat.roll.paused and not (old and seat in old.seats)
        if just_paused and cards.play.controls(seat.who):
            own = check_view.view(cards.table, check, cards.play.viewer)
            cards.afterword.append(paused_dice.card(own.id, own.seats[index]))


def _group_rolled(cards: Presentation, event: GroupRolled) -> None:
    private = event.checks[0].private
    view = group_rolls.view(cards.table, event.checks, cards.play.viewer if private else PUBLIC)
    cards.answer(rolls.group_roll(view), private=private)


def _thrown(cards: Presentation, event: Thrown) -> None:
    player = event.throw.player
    if character := lookup.playing(cards.table, player, cards.play.channel):
        name = character.name
    else:
        name = cards.caller.name if player == cards.play.actor else ""
    cards.answer(rolls.throw(event.throw, event.private, name), private=event.private)


def _last_change_only(_cards: Presentation, events: Sequence[Event]) -> Sequence[Event]:
    """Leave out all but the last change to each check."""
    last = {event.check.id: event for event in events if isinstance(event, CheckChanged)}
    return [event for event in events if not isinstance(event, CheckChanged) or last[event.check.id] is event]


def _repeat_results(cards: Presentation, events: Sequence[Event]) -> Sequence[Event]:
    """Post a check's results as new lines too, if its card may have scrolled out of sight.

    Those notes are usually silent, since the edited card already says them.
    """
    if not (cards.before.checks and _edits_an_older_card(cards, events)):
        return events
    notes = [event for event in events if isinstance(event, Note)]
    public: list[Note] = []
    for channel, run in groupby((note for note in notes if note.only is None), key=lambda note: note.channel):
        repeated = 0
        for note in run:
            repeated += note.silent
            if not note.silent or repeated <= MAX_REPEATED_LINES:
                public.append(replace(note, silent=False))
        if repeated > MAX_REPEATED_LINES:
            more = f"… and {repeated - MAX_REPEATED_LINES} more: see {command('log')}."
            public.append(Note(more, channel=channel))
    private = [note for note in notes if note.only is not None]
    return [*public, *private, *(event for event in events if not isinstance(event, Note))]


def _edits_an_older_card(cards: Presentation, events: Sequence[Event]) -> bool:
    """Tell whether a command, a post or a press on the turn card has changed an older public check."""
    encounter = cards.before.encounters.get(cards.play.channel)
    on_turn_card = encounter is not None and cards.caller.card in (encounter.id, encounter.card)
    from_afar = cards.caller.by_command or cards.caller.in_chat or on_turn_card
    if not from_afar or any(isinstance(event, Recap) for event in events):
        return False
    changed = (event.check for event in events if isinstance(event, CheckChanged))
    # An interrupted contest has a note of its own, and the move that caused it has its own card.
    acted_on = (
        check for check in changed if not (isinstance(check, Contest) and check.interruption is not None)
    )
    unanswered = (check for check in acted_on if _typed_answer(cards, check) is None)
    earlier = (old for check in unanswered if (old := cards.before.checks.get(check.id)) and not old.private)
    # Dice that the turn card keeps were rolled in this turn, so their card is still near it.
    return any(not (on_turn_card and _is_paused(old)) for old in earlier)


def _is_paused(check: Check) -> bool:
    return any(seat.roll and seat.roll.paused for seat in check.seats)


def _draw(table: Table, key: int) -> Card | None:
    check = table.checks.get(key)
    if check is None or check.private:
        return None
    return rolls.card(check_view.view(table, check, PUBLIC), blows.buttons(table, key))


def _channels(table: Table) -> dict[int, ChannelId | None]:
    return {
        key: None if check.private or check.over else check.channel for key, check in table.checks.items()
    }


def _redraws(change: TableChange) -> Iterator[Draw]:
    for key, old in change.before.checks.items():
        if key in change.drawn or old.private:
            continue
        new = change.after.checks.get(key)
        if new is None and old.over:
            yield Draw(key, old.channel, last=True)
        elif new is None:
            yield Draw(key, old.channel, change.closed, last=True, closes=True)
        elif not (new.over and old.over) and (
            new != old or change.touches(*_SHOWN_ON_CHECKS) or _seats_differ(change, new)
        ):
            yield Draw(key, new.channel)


def _seats_differ(change: TableChange, check: Check) -> bool:
    """Tell whether a change to a roller, or to someone who is helping one, shows on a check's card."""
    helped = {assist.player for assist in change.after.assists if assist.helper in change.characters}
    return any(
        check_view.seat_view(change.before, check, seat, PUBLIC)
        != check_view.seat_view(change.after, check, seat, PUBLIC)
        for seat in check.seats
        if seat.who.character in change.characters
        or seat.who.player in helped
        or any(helper.who.character in change.characters for helper in seat.helpers)
    )
