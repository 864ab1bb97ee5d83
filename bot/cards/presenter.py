"""Turning a move's events into cards, each for its own audience. Nothing here is sent.

An event is a `Note` or an `Aside`, which is a fact that `wording` has put into words, or a cue, such as
`CheckChanged`. Notes become notices: plain cards with a line for each. A cue goes to the function that its
topic registered, which adds cards, or offers buttons to go under a notice.
"""

from collections.abc import Sequence
from itertools import groupby

from bot.cards import expiry, redraws
from bot.cards.common import placeholders
from bot.cards.common.card import Card, lines, notice, with_one_highlight
from bot.cards.common.outbox import Handout, Strike, Whisper
from bot.cards.common.presentation import Caller, Presentation
from bot.cards.common.registry import DirectMessage, Offer, Rows
from bot.cards.common.text import size
from bot.cards.topics import REGISTRY
from bot.rules.engine.play import Play
from bot.rules.model.events import Event, Outcome
from bot.rules.model.log import REMARK, Aside, Note, Past
from bot.rules.model.story import Showing
from bot.rules.model.table import Table
from bot.rules.model.values import UserId, replace
from bot.rules.model.viewer import PUBLIC, Viewer

MAX_OFFERS = 4
"""The rows of buttons under one notice."""
MAX_BUTTONS = 6
NOTICE_ROOM = 3_700


def present(
    play: Play, before: Table, outcome: Outcome, caller: Caller, undone: Past | None = None
) -> Presentation:
    """Collect the cards of a move, or of an undo that took back the move `undone`.

    This also notes on `play.table` which buttons will expire, so store that table and not the outcome's.
    """
    cards = Presentation(play, before, outcome.events, caller, is_undo=undone is not None)
    dropped = placeholders.CLOSED
    if undone:
        channel = undone.entry.channel
        dropped = placeholders.undone(undone.entry.in_brief(PUBLIC))
        struck = placeholders.undone(undone.entry.in_brief(Viewer(channel=channel)))
        cards.outbox.append(Strike(undone.step, channel, struck))
    _add_events(cards)
    # DMs go after the notices, so that the table hears of the move before it hears of a DM that failed.
    cards.outbox.sort(key=lambda item: isinstance(item, Whisper))
    cards.outbox += redraws.between(before, cards.table, cards.drawn, dropped)
    cards.outbox = expiry.follow(play, cards.outbox)
    return cards


def receipt(cards: Presentation, aside: Card | None = None) -> Card:
    """Draw the private card that tells the caller that their move is done, starting from `aside` if given."""
    offered = REGISTRY.next_steps(cards)
    if offered and aside:
        rows = with_one_highlight([*aside.rows, *offered.rows])
        return replace(aside, body=lines(aside.body, offered.body), rows=rows)
    if offered:
        return offered
    if aside:
        return aside
    unposted = (event for event in cards.events if isinstance(event, Note) and event.silent)
    readable = filter(None, (note.read_by(cards.play.viewer) for note in unposted))
    return notice([f"✓ {next(readable, 'The result is in the channel.')}"])


def after_delivery(cards: Presentation, unreached: Sequence[UserId], reads_chat: bool) -> list[Card]:
    """Give what the caller should know once the cards are sent. `unreached` have closed their DMs."""
    return [card for cards_of in REGISTRY.after_delivery for card in cards_of(cards, unreached, reads_chat)]


def direct_message(table: Table, item: Whisper, reads_chat: bool) -> DirectMessage | None:
    """Draw a DM from the table as it stands now, unless the table no longer has what it was about."""
    return REGISTRY.whisper(table, item, reads_chat)


def handout(table: Table, item: Handout, showing: Showing, picture: bytes | None, by: UserId | None) -> Card:
    return REGISTRY.handout(table, item, showing, picture, by)


def _add_events(cards: Presentation) -> None:
    """Go through the events in order. Each run of notes becomes one notice, and each cue its own cards."""
    events: Sequence[Event] = cards.events
    for rearrange in REGISTRY.rearrangers:
        events = rearrange(cards, events)
    asides: list[str] = []
    offers: list[Offer] = []
    shown: list[Event] = []
    for event in events:
        if isinstance(event, Aside):
            asides.append(event.text)
        elif type(event) in REGISTRY.offers:
            offers.append(REGISTRY.offers[type(event)](cards.table, event))
        elif not (isinstance(event, Note) and event.silent):
            shown.append(event)
    if asides:
        # A group's members each make the same offer, so the first stands for all.
        rows = [offer.buttons for offer in offers if offer.with_asides][:1]
        cards.afterword.append(replace(notice(dict.fromkeys(asides)), rows=rows))
    offers = [offer for offer in offers if offer.buttons and not offer.with_asides]
    for are_notes, run in groupby(shown, key=lambda event: isinstance(event, Note)):
        if are_notes:
            _add_notices(cards, [event for event in run if isinstance(event, Note)], offers)
        else:
            for cue in run:
                REGISTRY.cues[type(cue)](cards, cue)


def _add_notices(cards: Presentation, notes: list[Note], offers: list[Offer]) -> None:
    """Post the public notes in the channels where they happened, and show the caller the private ones."""
    public = (note for note in notes if note.only is None)
    for channel, run in groupby(public, key=lambda note: note.channel):
        rows = _take_offers(offers, private=False, elsewhere=channel is not None)
        cards.show(replace(_fitting_notice([note.text for note in run]), rows=rows), channel)
    private = (note.read_by(cards.play.viewer) for note in notes if note.only is not None)
    readable = list(filter(None, private))
    if readable:
        rows = _take_offers(offers, private=True, elsewhere=False)
        rows += [row for rows_of in REGISTRY.notice_rows for row in rows_of(cards, notes)]
        cards.private.append(replace(notice(readable), rows=rows))


def _fitting_notice(texts: list[str]) -> Card:
    """Draw a notice. If it would be cut short, leave out the working, which the log's download has."""
    whole = notice(texts)
    return whole if size(whole.body) <= NOTICE_ROOM else notice(text.partition(REMARK)[0] for text in texts)


def _take_offers(offers: list[Offer], *, private: bool, elsewhere: bool) -> Rows:
    """Remove from `offers` those that belong under a notice, and give their buttons."""
    fitting = [
        offer for offer in offers if offer.private == private and not (elsewhere and offer.stays_with_caller)
    ]
    taken = fitting[:MAX_OFFERS]
    offers[:] = [offer for offer in offers if offer not in taken]
    rows = [offer.buttons for offer in taken]
    excess = sum(map(len, rows)) - MAX_BUTTONS
    if excess > 0 and taken[-1].stays_with_caller:  # The GM's next steps come last, and `/gm` has them too.
        rows[-1] = rows[-1][:-excess]
    return [*rows]
