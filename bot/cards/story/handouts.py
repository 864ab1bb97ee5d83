"""A page's Markdown on a card, and the card of a page that is shown or whispered."""

import re
from collections.abc import Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Picture, Tone, lines, notice
from bot.cards.common.outbox import Handout
from bot.cards.common.presentation import Presentation
from bot.cards.common.text import escape
from bot.rules.engine import lookup
from bot.rules.model.events import PageShown
from bot.rules.model.names import command, listed, mention
from bot.rules.model.story import Showing
from bot.rules.model.table import Table
from bot.rules.model.values import UserId, replace
from bot.rules.story import prose
from bot.rules.story.pages import CLUES_TITLE

_MENTION = re.compile(r"<(?=@|/[^<>]*:\d+>)|@(?=everyone|here)")
_DEEP_HEADING = re.compile(r"^#{1,6} +", re.MULTILINE)


def markdown(text: str) -> str:
    """Keep a page's Markdown, but break its mentions. No heading is larger than the card's title."""
    return _DEEP_HEADING.sub("### ", _MENTION.sub("\\g<0>\u200b", prose.tidy(text)))


def heading(title: str) -> str:
    return f"## {escape(title)}"


def with_picture(card: Card, title: str, picture: bytes | None) -> Card:
    if picture is None:
        return card
    words = lines(card.body, "-# Its picture needs the Attach Files permission here.")
    return replace(card, picture=Picture(picture, f"The picture of {title}", words))


def send(cards: Presentation, event: PageShown) -> None:
    cards.outbox.append(Handout(event.page, event.showing, cards.play.channel, event.to))


def card(table: Table, item: Handout, showing: Showing, picture: bytes | None, by: UserId | None) -> Card:
    """Draw what was shown. A long text has its first part, and the rest is read privately."""
    first, *rest = prose.parts(showing.text)
    whispered = f"-# 🤫 A whisper from <#{table.home}>" if item.to else None
    more = f"-# It goes on in {command('journal read')} there." if rest and item.to else None
    read_on = Button("Read on", Action.JOURNAL_SHOWN(item.page, item.showing, 1))
    rows = [[read_on]] if rest and not item.to else []
    body = lines(
        whispered, _shared_by(table, item, showing, by), heading(showing.title), markdown(first), more
    )
    return with_picture(Card(body, rows=rows), showing.title, picture)


def _shared_by(table: Table, item: Handout, showing: Showing, by: UserId | None) -> str | None:
    """Name who shares something with the table, unless that is a GM showing a page."""
    if by is None or item.to or (by in table.gms and showing.title != CLUES_TITLE):
        return None
    who = lookup.playing(table, by, item.channel, companions=False)
    name = escape(who.name) if who else f"<@{by}>"
    return f"-# Shared by {name}"


def closed_dms(cards: Presentation, unreached: Sequence[UserId], _reads_chat: bool) -> list[Card]:
    """Tell a GM whom a whisper's DM did not reach. The table is told nothing."""
    missed = [
        item.to for item in cards.outbox if isinstance(item, Handout) and item.to and item.to in unreached
    ]
    if not (missed and cards.play.is_gm):
        return []
    told = f"I could not DM {listed(map(mention, missed))}. The whisper waits in their {command('player')}."
    return [notice([told], Tone.WARNING)]
