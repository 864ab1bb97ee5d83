"""A move's events as cards, each for its own audience. Nothing here is sent."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards import expiry, offers, redraws
from bot.cards.characters import sheets
from bot.cards.characters.views import sheets as sheet_view
from bot.cards.checks import paused_dice, rolls
from bot.cards.checks.views import checks as check_view
from bot.cards.checks.views import group_rolls, skills
from bot.cards.combat import joining, turn_card
from bot.cards.combat.views import turn_card as turn_view
from bot.cards.common import closed as closed_cards
from bot.cards.common.card import Button, Card, Select, notice
from bot.cards.common.outbox import Draw, Item, Show, Strike, Whisper
from bot.cards.health import harm
from bot.cards.killswitch import phrases
from bot.cards.story import recap
from bot.cards.table import table_pause, tables
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model import events
from bot.rules.model.checks import Aimed, Check, Contest, Shared, visible
from bot.rules.model.events import Outcome
from bot.rules.model.log import Aside, Note, Past, Recap
from bot.rules.model.names import command
from bot.rules.model.table import Table
from bot.rules.model.values import Value, replace
from bot.rules.model.viewer import PUBLIC, Viewer

ECHOED_LINES = 8
OFFERED_ROWS = 4


class Caller(Value, frozen=True):
    """How a move was asked for. One from chat or a timer has neither a command nor a card."""

    by_command: bool = False
    card: int | None = None  # The first argument of the button that was pressed.
    name: str = ""  # As Discord shows it, for a roller with no character.


def _is_interrupted(check: Check) -> bool:
    return isinstance(check, Contest) and check.interruption is not None


class Presentation:
    """The cards of one move: `private` to answer its caller, `owed` to the table, then `afterword`."""

    def __init__(
        self, play: Play, before: Table, outcome: Outcome, caller: Caller, undone: Past | None = None
    ) -> None:
        self.private: list[Card] = []
        self.outbox: list[Item] = []
        self.afterword: list[Card] = []
        self._play, self._before, self._table = play, before, outcome.table
        self._caller, self._undone = caller, undone
        self._events = outcome.events
        self._offers = [e for e in outcome.events if isinstance(e, events.Offer)]
        self._checks = {e.check.id: e for e in outcome.events if isinstance(e, events.CheckChanged)}

        closed = closed_cards.CLOSED
        if undone:
            channel = undone.entry.channel
            closed = closed_cards.undone(undone.entry.in_brief(PUBLIC))
            self.outbox.append(
                Strike(
                    undone.step, channel, closed_cards.undone(undone.entry.in_brief(Viewer(channel=channel)))
                )
            )
        self._sort()
        # A DM that fails is told to the table, which should first have heard of the deal.
        if self._table.phrases:
            self.outbox.sort(key=lambda item: isinstance(item, Whisper))
        self.outbox += redraws.between(before, self._table, self._checks, closed)
        self.outbox = expiry.follow(play, self.outbox)
        self.table = play.table  # The outcome's, with the buttons that are now watched.

    def receipt(self, aside: Card | None = None) -> Card:
        """Tell the caller that it is done. On their turn, a menu leaves them End turn within reach."""
        play, encounter = self._play, self._table.encounters.get(self._play.channel)
        turn = encounter.turn if encounter else None
        if (
            encounter
            and turn
            and self._caller.card == turn.id
            and play.controls(self._table.characters[turn.character])
        ):
            return replace(aside or Card("✓ Done."), rows=[[turn_card.end_turn(encounter.id, turn.id)]])
        notes = (e.read_by(play.viewer) for e in self._events if isinstance(e, Note) and e.silent)
        return aside or notice([f"✓ {next(filter(None, notes), 'Done.')}"])

    def _sort(self) -> None:
        if asides := [event.text for event in self._events if isinstance(event, Aside)]:
            self.afterword.append(notice(dict.fromkeys(asides)))
        shown = [event for event in self._events if self._is_shown(event)]
        if self._before.checks and self._echoes():
            self._sort_notes([event for event in self._events if isinstance(event, Note)], ECHOED_LINES)
            shown = [event for event in shown if not isinstance(event, Note)]
        for is_note, run in groupby(shown, key=lambda event: isinstance(event, Note)):
            if is_note:
                self._sort_notes([event for event in run if isinstance(event, Note)])
            else:
                for event in run:
                    self._sort_event(event)

    def _is_shown(self, event: events.Event) -> bool:
        """Leave out what a card says already, and all but the last change to each check."""
        if isinstance(event, events.CheckChanged):
            return self._checks[event.check.id] is event
        return not (event.silent if isinstance(event, Note) else isinstance(event, Aside | events.Offer))

    def _echoes(self) -> bool:
        """Tell whether a card that may have scrolled away was changed from elsewhere."""
        encounter = self._before.encounters.get(self._play.channel)
        on_turn_card = encounter is not None and self._caller.card in (
            encounter.id,
            encounter.card,
        )
        # An interrupted contest has a note of its own, and the move that caused it has its own card.
        acted_on = (key for key, event in self._checks.items() if not _is_interrupted(event.check))
        old = (self._before.checks.get(key) for key in acted_on)
        changed = any(check and not check.private for check in old)
        return (
            changed
            and (self._caller.by_command or on_turn_card)
            and not any(isinstance(e, Recap) for e in self._events)
        )

    def _sort_notes(self, notes: list[Note], most: int | None = None) -> None:
        for channel, run in groupby(
            (note for note in notes if note.only is None), key=lambda note: note.channel
        ):
            told = list(run)
            skipped = set([index for index, note in enumerate(told) if note.silent][most:] if most else [])
            lines = [note.text for index, note in enumerate(told) if index not in skipped]
            if skipped:
                lines.append(f"… and {len(skipped)} more: see {command('log')}.")
            rows = self._offered(hidden=False, elsewhere=channel is not None)
            self._show(replace(notice(lines), rows=rows), channel)
        unseen = (note for note in notes if note.only is not None and not note.silent)
        if own := [line for note in unseen if (line := note.read_by(self._play.viewer))]:
            self.private.append(
                replace(notice(own), rows=[*self._offered(hidden=True), *self._hidden_delay(notes)])
            )

    def _offered(self, *, hidden: bool, elsewhere: bool = False) -> list[list[Button]]:
        """Take the buttons that the move's notice offers: the table's, or the caller's own."""
        fitting = (offer for offer in self._offers if not (elsewhere and offers.stays_with_caller(offer)))
        taken = [offer for offer in fitting if offers.private(self._table, offer) == hidden][:OFFERED_ROWS]
        self._offers = [offer for offer in self._offers if offer not in taken]
        return [offers.row(self._table, offer) for offer in taken]

    def _hidden_delay(self, notes: list[Note]) -> list[Sequence[Button] | Select]:
        """Give a GM the buttons of a hidden NPC's Delay, which the turn card cannot show."""
        encounter = self._table.encounters.get(self._play.channel)
        about = (encounter.combatants.get(key) for note in notes for key in note.about) if encounter else ()
        holder = next((c for c in about if c and (c.delay or c.fired)), None)
        if encounter is None or holder is None or not self._play.is_gm:
            return []
        if holder.delay:
            return [[turn_card.fire(encounter.id, holder.character)]]
        return turn_card.turn_buttons(turn_view.view(self._table, encounter, self._play.viewer))

    def _sort_event(self, event: events.Event) -> None:
        play, table = self._play, self._table
        match event:
            case events.CheckChanged(check):
                self._sort_check(check)
            case events.GroupRolled(rolled):
                hidden = rolled[0].private
                group_roll = rolls.group_roll(
                    group_rolls.view(table, rolled, play.viewer if hidden else PUBLIC)
                )
                (self.private.append if hidden else self._show)(group_roll)
            case events.HandedOver(wait):
                self._show(tables.reminder(wait, table.gms, play.ruleset.gm), wait.channel)
            case events.PauseAsked(channels):
                for channel in channels:
                    self._show(
                        table_pause.card(table.gms if channel == channels[0] else (), play.ruleset.gm),
                        channel,
                    )
            case events.Groupable(first, last):
                self.afterword.append(joining.offer_group(first, last))
            case events.Thrown(throw, private):
                own = lookup.playing(table, throw.player, play.channel)
                caller = self._caller.name if throw.player == play.actor else ""
                card = rolls.throw(throw, private, own.name if own else caller)
                (self.private.append if private else self._show)(card)
            case events.SheetRead(key, remarks):
                character = table.characters[key]
                best = [] if character.npc else skills.best(play, character)
                self.private.append(
                    sheets.card(sheet_view.view(table, character, play.viewer), remarks, best)
                )
            case events.SheetKept(name):
                self.private.append(sheets.kept(name))
            case events.SurvivorsLeft(encounter, standing):
                self.afterword.append(joining.clear_survivors(encounter, standing))
            case events.PhraseSent(owner, to):
                self.outbox.append(Whisper(table.phrases[owner].id, owner, to, play.channel))
            case events.PhraseSaid(player):
                phrase = table.phrases[player]
                self.outbox.append(Draw(phrase.id, play.channel, new=True))
                if table.gms:
                    self._show(phrases.call(table.characters[phrase.character or 0].name, table.gms))
            case events.PhraseLeft(bearer, active):
                names = (table.characters[bearer].name, table.characters[active].name)
                self.private.append(phrases.left_behind(*names, active))
            case events.ConsentAsked(key):
                self._show(harm.at_the_door(table.characters[key]))
            case Recap():
                self._show(recap.card(event))

    def _sort_check(self, check: Check) -> None:
        play, table, was = self._play, self._table, self._before.checks.get(check.id)
        if check.private:
            if visible(check, play.viewer):
                self.private.append(rolls.card(check_view.view(table, check, play.viewer)))
            return
        if check.secret and play.is_gm and self._caller.by_command:
            self.private.append(rolls.peek(check_view.view(table, check, play.viewer)))
        aimed = check.marks if isinstance(check, Aimed) and was is None else ()
        if play.is_gm and self._caller.by_command and any(mark.hidden for mark in aimed):
            self.private.append(notice(["The table's card leaves out the hidden targets."]))
        card = rolls.card(check_view.public(play, check))
        if check.seats[0].who.character is None and not isinstance(check, Shared):
            card = rolls.with_name(card, play.actor, self._caller.name)
        new, last = not self._undone and (was is None or was.private), check.id not in table.checks
        if new and last:
            self.outbox.append(Show(check.channel, card))
        else:
            self.outbox.append(
                Draw(check.id, check.channel, card, new, last, waiting=not (last or check.over))
            )
        for index, seat in enumerate(check.seats if isinstance(check, Shared) else ()):
            if seat.roll and seat.roll.paused and play.controls(seat.who) and not (was and seat in was.seats):
                own = check_view.view(table, check, play.viewer)
                self.afterword.append(paused_dice.card(own.id, own.seats[index]))

    def _show(self, card: Card, channel: int | None = None) -> None:
        self.outbox.append(Show(channel or self._play.channel, card))
