"""What a move shows of Kill Switch phrases: their DMs, their scenes, and what follows a death."""

from collections.abc import Iterator, Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Card, Tone, notice
from bot.cards.common.outbox import Draw, Whisper
from bot.cards.common.presentation import Presentation
from bot.cards.common.registry import DirectMessage, LiveKind, Offer, Registry, TableChange
from bot.cards.killswitch import last_stand, phrases, views, words
from bot.rules.engine import lookup
from bot.rules.model.events import (
    DeedShown,
    Died,
    Mourned,
    PhraseLeft,
    PhraseSaid,
    PhraseSent,
    PhraseSpent,
    Spared,
)
from bot.rules.model.facts.killswitch import KillSwitchFact
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId, replace
from bot.rules.model.viewer import Viewer
from bot.rules.rulesets import ruleset_of


def register(registry: Registry) -> None:
    registry.words(KillSwitchFact, words.phrase_line)
    registry.cue(PhraseSent, _send_phrase)
    registry.cue(PhraseSaid, _open_scene)
    registry.cue(PhraseLeft, _offer_to_move_phrase)
    registry.cue(DeedShown, _show_deed)
    registry.cue(Mourned, _mourn)
    registry.cue(Died, _offer_a_character)
    registry.cue(Spared, _spare)
    registry.offer(PhraseSpent, lambda _, event: Offer([last_stand.new_phrase(event.player)]))
    registry.expires(Action.RENEW, 1, _needs_a_phrase)
    registry.whisper = _phrase_by_dm
    registry.after_delivery.append(_warnings)
    registry.live_kinds.append(LiveKind(_draw_scene, _close_scenes, _channels))


def _send_phrase(cards: Presentation, event: PhraseSent) -> None:
    phrase = cards.table.phrases[event.owner]
    cards.outbox.append(Whisper(phrase.id, event.owner, event.to, cards.play.channel))


def _phrase_by_dm(table: Table, item: Whisper, reads_chat: bool) -> DirectMessage | None:
    phrase = views.phrase(table, item.owner, lookup.viewer_of(table, item.to))
    if phrase is None or phrase.id != item.phrase:
        return None
    card = phrases.secret(phrase, table.home, item.to, reads_chat)
    return DirectMessage(card, phrases.closed_dms([item.to]) if item.owner == item.to else None)


def _warnings(cards: Presentation, unreached: Sequence[UserId], reads_chat: bool) -> list[Card]:
    """Tell whoever sent phrases if the bot cannot hear them in chat, and whom a DM did not reach."""
    warnings = []
    if not reads_chat and any(isinstance(item, Whisper) and item.owner == item.to for item in cards.outbox):
        warnings.append(notice([phrases.NO_CHAT], Tone.WARNING))
    if unreached and any(isinstance(item, Whisper) for item in cards.outbox):
        warnings.append(phrases.unreached(unreached))
    return warnings


def _open_scene(cards: Presentation, event: PhraseSaid) -> None:
    table = cards.table
    phrase = table.phrases[event.player]
    cards.outbox.append(Draw(phrase.id, cards.play.channel, new=True))
    if table.gms:
        cards.show(phrases.call(table.characters[phrase.character or 0].name, table.gms))


def _offer_to_move_phrase(cards: Presentation, event: PhraseLeft) -> None:
    bearer = cards.table.characters[event.bearer]
    active = cards.table.characters[event.active]
    cards.private.append(phrases.left_behind(bearer.name, active.name, active.id))


def _show_deed(cards: Presentation, event: DeedShown) -> None:
    cards.show(last_stand.deed(cards.table.characters[event.character].name, event.told))


def _mourn(cards: Presentation, event: Mourned) -> None:
    cards.show(last_stand.memorial(event.memorial), event.channel)


def _offer_a_character(cards: Presentation, event: Died) -> None:
    spent = event.player not in cards.table.phrases
    cards.show(last_stand.next_character(event.player, spent=spent), event.channel)


def _spare(cards: Presentation, event: Spared) -> None:
    who = cards.table.characters[event.character]
    card = notice([words.lives(who.name)])
    if who.player and _needs_a_phrase(cards.table, who.player):
        card = replace(card, rows=[[last_stand.new_phrase(who.player)]])
    if event.channel:
        cards.show(card, event.channel)
    else:
        cards.private.append(card)


def _needs_a_phrase(table: Table, player: int) -> bool:
    return player in table.seated() and player not in table.phrases


def _draw_scene(table: Table, key: int) -> Card | None:
    for player, phrase in table.phrases.items():
        if phrase.id == key and (said := views.phrase(table, player, Viewer(channel=phrase.said_in))):
            return phrases.scene(said, ruleset_of(table).gm)
    return None


def _channels(table: Table) -> dict[int, ChannelId]:
    return {phrase.id: phrase.said_in for phrase in table.phrases.values() if phrase.said_in is not None}


def _close_scenes(change: TableChange) -> Iterator[Draw]:
    """Close the card of each scene that is over. It is deleted if its player has erased their data.

    A closed card is no part of the move that closed it, so it stays as it is when that is undone.
    """
    for player, old in change.before.phrases.items():
        if old.said_in is None or player in change.after.phrases:
            continue
        said = views.phrase(change.before, player, Viewer(channel=old.said_in))
        if said and old.character in change.after.characters:
            yield Draw(old.id, old.said_in, phrases.ended(said), last=True, closes=True)
        else:
            yield Draw(old.id, old.said_in, last=True, closes=True)
