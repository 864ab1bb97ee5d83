"""Turning a stored move's events into cards, each for its own audience."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model import events
from bot.rules.model.checks import Check, Shared, visible
from bot.rules.model.events import Outcome
from bot.rules.model.log import Aside, Note, Recap
from bot.rules.model.names import listed, mention
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId
from bot.rules.model.viewer import PUBLIC
from bot.rules.rulesets import ruleset_of
from bot.runtime.check_cards import CheckCards
from bot.runtime.client import GameClient
from bot.runtime.responder import Responder
from bot.runtime.sender import Sender
from bot.runtime.turn_cards import TurnCards
from bot.store import Post, StoreError
from bot.store.messages import Trail
from bot.ui import board, checks, killswitch, log, sheets, tables
from bot.ui.card import Button, Card, Tone, notice
from bot.views import board as board_view
from bot.views import checks as check_view
from bot.views import options
from bot.views import sheets as sheet_view


class Outlets(NamedTuple):
    """What cards go out through. `moves` numbers the moves as they are presented."""

    client: GameClient
    sender: Sender
    turn_cards: TurnCards
    check_cards: CheckCards
    moves: Iterator[int]


class Presenter:
    """The cards of one move. There is no `reply` when the move came from chat or a timer."""

    def __init__(
        self, outlets: Outlets, play: Play, before: Table, outcome: Outcome, reply: Responder | None
    ) -> None:
        self._outlets = outlets
        self._sender = outlets.sender
        self._play = play
        self._before = before
        self._table = outcome.table
        self._events = outcome.events
        self._step = outcome.step
        self._undone = outcome.entry if outcome.entry and outcome.entry.undoing else None
        self._trail: list[tuple[int, Post]] = []
        self._reply = reply
        self._viewer = lookup.viewer_of(outcome.table, play.actor)
        self._number = next(outlets.moves)
        self._open_offers = [e for e in outcome.events if isinstance(e, events.Died | events.Escaped)]
        self._echoed = False
        self._private: list[Card] = []
        self._afterword: list[Card] = []
        self._public: list[Callable[[], Awaitable[object]]] = []

    async def send(self, closing: Callable[[Table], Card] | None = None) -> None:
        """Send it all: what is private first, as that keeps a command's options out of sight."""
        self._sort()
        reply = self._reply
        if closing:
            (self._private.append if reply and reply.discreet else self._post)(closing(self._table))
        if reply and (self._private or reply.discreet or reply.menu):
            reply.discreet = reply.discreet or (bool(self._private) and reply.interaction.message is None)
            if not self._private:
                self._private.append(self._receipt(self._afterword.pop(0) if self._afterword else None))
            for card in self._private:
                await reply.private(card)
        trail = await self._take_back()
        while self._public:  # Emptied, as each item refers back to this, and cycles are slow to collect.
            await self._public.pop(0)()
        await self._follow(trail)
        await self._close_scenes()
        await self._outlets.turn_cards.after_move(self._before, self._table, self._play.channel, reply)
        self._sender.save_soon()
        if reply:
            for card in self._afterword or ([] if reply.answered else [self._receipt(None)]):
                await reply.private(card)
        if phrases := [event for event in self._events if isinstance(event, events.PhraseSent)]:
            await self._send_phrases(phrases)

    def _sort(self) -> None:
        """Sort events into private cards, public cards, and asides to follow them."""
        shown = [e for e in self._events if not (isinstance(e, Note) and e.silent)]
        asides = [event.text for event in shown if isinstance(event, Aside)]
        self._afterword += [notice(dict.fromkeys(asides))] if asides else []
        for is_note, run in groupby(shown, key=lambda event: isinstance(event, Note | Aside)):
            if is_note:
                self._sort_notes([event for event in run if isinstance(event, Note)])
            else:
                for event in run:
                    self._sort_event(event)

    def _sort_notes(self, notes: list[Note]) -> None:
        for channel, public in groupby(
            (note for note in notes if note.only is None), key=lambda note: note.channel
        ):
            self._post(
                replace(notice(note.text for note in public), rows=self._offers(hidden=False)), channel
            )
        if own := [line for note in notes if note.only is not None and (line := note.read_by(self._viewer))]:
            self._private.append(
                replace(notice(own), rows=self._offers(hidden=True) + self._hidden_delay(notes))
            )

    def _offers(self, *, hidden: bool) -> list[list[Button]]:
        """Take the buttons that the move's notice offers: the table's, or those about a hidden NPC."""
        rows: list[list[Button]] = []
        for offer in list(self._open_offers):
            escaped = self._table.characters[offer.character] if isinstance(offer, events.Escaped) else None
            if hidden == bool(escaped and escaped.hidden) and len(rows) < 2:
                self._open_offers.remove(offer)
                if isinstance(offer, events.Died):
                    rows.append(killswitch.after_death(offer.player, offer.player not in self._table.phrases))
                elif escaped:
                    rows.append([board.let_go(offer.encounter, escaped.id, escaped.name)])
        return rows

    def _hidden_delay(self, notes: list[Note]) -> list[list[Button]]:
        """Give a GM the buttons of a hidden NPC's Delay, which the turn card cannot show."""
        encounter = self._table.encounters.get(self._play.channel)
        about = (encounter.combatants.get(key) for note in notes for key in note.about) if encounter else ()
        holder = next((c for c in about if c and (c.delay or c.fired)), None)
        if encounter is None or holder is None or not self._viewer.gm:
            return []
        if holder.delay:
            return [[board.fire(encounter.id, holder.character)]]
        return [board.turn_buttons(board_view.view(self._table, encounter, self._viewer))]

    def _sort_event(self, event: events.Event) -> None:
        table = self._table
        match event:
            case events.CheckChanged(check):
                self._sort_check(check)
            case events.Thrown(throw, private):
                (self._private.append if private else self._post)(checks.throw(throw, private))
            case events.SheetRead(key, remarks):
                character = table.characters[key]
                best = [] if character.npc else options.best(self._play, character)
                self._private.append(
                    sheets.card(sheet_view.view(table, character, self._viewer), remarks, best)
                )
            case events.PhraseSaid(player):
                self._public.append(partial(self._open_scene, player))
            case events.PhraseLeft(bearer, active):
                self._private.append(
                    killswitch.left_behind(
                        table.characters[bearer].name, table.characters[active].name, active
                    )
                )
            case events.SheetKept(name):
                self._private.append(sheets.kept(name))
            case Recap():
                self._post(tables.recap(event))

    def _sort_check(self, check: Check) -> None:
        table, viewer, reply = self._table, self._viewer, self._reply
        by_command = reply is not None and reply.interaction.message is None
        if check.private or (check.secret and viewer.gm and by_command):
            if visible(check, viewer):
                own = check_view.view(table, check, viewer)
                self._private.append(checks.card(own) if check.private else checks.peek(own))
            if check.private:
                return
        was = self._before.checks.get(check.id)
        from_afar = by_command or (reply is not None and self._on_a_turn_card(reply))
        if from_afar and was and not was.private and not self._echoed:
            told = [e.text for e in self._events if isinstance(e, Note) and e.silent and e.only is None]
            if told:
                self._echoed = True
                self._post(notice(told[:8]))
        self._public.append(partial(self._show_check, check))
        for seat in check.seats if isinstance(check, Shared) else ():
            if (
                seat.roll
                and seat.roll.paused
                and self._play.controls(seat.who)
                and not (was and seat in was.seats)
            ):
                own = check_view.view(table, check, viewer)
                self._afterword.append(checks.paused(own, own.seats[check.seats.index(seat)]))

    def _on_a_turn_card(self, reply: Responder) -> bool:
        encounter = self._before.encounters.get(self._play.channel)
        return encounter is not None and reply.card in (encounter.id, encounter.turn and encounter.turn.id)

    def _post(self, card: Card, channel: ChannelId | None = None) -> None:
        self._public.append(partial(self._post_now, card, channel or self._play.channel))

    async def _post_now(self, card: Card, channel: ChannelId) -> None:
        if post := await self._sender.post(self._table, channel, card, self._reply):
            self._trail.append((0, post))

    async def _show_check(self, check: Check) -> None:
        was = self._before.checks.get(check.id)
        new = not self._undone and (was is None or was.private)
        if post := await self._outlets.check_cards.show(
            self._table, check, self._number, self._reply, new=new
        ):
            self._trail.append((check.id, post))

    async def _take_back(self) -> Trail:
        """Give an undone move's messages. A check that is open again takes its old card back."""
        if not (self._undone and self._step):
            return []
        table, messages = self._table, self._outlets.client.store.messages
        try:
            trail = await messages.trail(table.id, self._step)
        except StoreError:
            return []
        for key, post in trail:
            if key in table.checks and key not in self._before.checks:
                messages.place(table.id, key, post)
        return trail

    async def _follow(self, undone: Trail) -> None:
        """Bring up to date the cards that the move did not name, and note or mark its own."""
        table, cards = self._table, self._outlets.check_cards
        shown = {event.check.id for event in self._events if isinstance(event, events.CheckChanged)}
        if self._undone is None:
            await cards.follow(self._before, table, self._number, shown, checks.CLOSED)
            if self._step and self._trail:
                self._outlets.client.store.messages.leave_trail(table.id, self._step, self._trail)
            return
        mark = log.undone(self._undone.read_by(PUBLIC))
        await cards.follow(self._before, table, self._number, shown, mark)
        for key, post in undone:
            if key not in table.checks or table.checks[key].private:
                await self._sender.edit(0, post, mark, None)

    async def _open_scene(self, player: UserId) -> None:
        table = self._table
        if said := sheet_view.phrase(table, player, PUBLIC):
            card = killswitch.scene(said, table.gms, ruleset_of(table).gm)
            if post := await self._sender.post(table, self._play.channel, card, self._reply):
                await self._sender.remember(table.id, said.id, post)

    async def _close_scenes(self) -> None:
        for player, old in self._before.phrases.items():
            if old.said_in is not None and player not in self._table.phrases:
                said = sheet_view.phrase(self._before, player, PUBLIC)
                assert said is not None
                post = (await self._sender.posts(self._table.id)).get(old.id)
                await self._sender.edit(old.id, post, killswitch.ended(said), None)
                self._outlets.client.store.messages.place(self._table.id, old.id, None)

    async def _send_phrases(self, sent: list[events.PhraseSent]) -> None:
        unreached: list[UserId] = []
        table, reads_chat = self._table, self._outlets.client.reads_chat
        for event in sent:
            phrase = sheet_view.phrase(table, event.owner, lookup.viewer_of(table, event.to))
            if phrase and not await self._sender.dm(
                event.to, killswitch.secret(phrase, table.id, event.to, reads_chat)
            ):
                unreached.append(event.to)
        dealt = any(event.owner == event.to for event in sent)
        told = [tables.NO_CHAT] if dealt and not reads_chat else []
        if unreached:
            told.append(
                f"I could not DM {listed(map(mention, unreached))}, whose DMs seem closed. "
                "`/killswitch show` gives them the phrase."
            )
        if self._reply and told:
            await self._reply.private(notice(told, Tone.WARNING))
        if unreached and dealt:
            await self._sender.post(table, self._play.channel, killswitch.closed_dms(unreached), self._reply)

    def _receipt(self, aside: Card | None) -> Card:
        """Tell the caller that it is done. On their turn, a menu leaves them End turn within reach."""
        table, encounter = self._table, self._table.encounters.get(self._play.channel)
        turn = encounter.turn if encounter else None
        from_turn_menu = turn is not None and self._reply is not None and self._reply.card == turn.id
        if encounter and turn and from_turn_menu and self._play.controls(table.characters[turn.character]):
            end_turn = board.end_turn(board_view.view(table, encounter, PUBLIC))
            return replace(aside or Card("✓ Done."), rows=[[end_turn]])
        notes = (e.read_by(self._viewer) for e in self._events if isinstance(e, Note) and e.silent)
        return aside or notice([f"✓ {next(filter(None, notes), 'Done.')}"])
