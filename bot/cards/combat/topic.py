"""Registers the words, cards and buttons of encounters, and decides when a turn card is redrawn."""

from collections.abc import Iterator, Sequence

from bot.cards.combat import joining, turn_card, turn_controls, words
from bot.cards.combat.views import turn_card as turn_view
from bot.cards.common import excerpts, read_buttons
from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card
from bot.cards.common.faces import face_of
from bot.cards.common.outbox import Draw
from bot.cards.common.presentation import Presentation
from bot.cards.common.registry import LiveKind, Offer, Registry, Rows, TableChange, changed_ids
from bot.rules.checks import contests
from bot.rules.combat import leftovers, loot, movement
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import AbilityQuoted, Escaped, FoesLeft, Groupable, Held, SurvivorsLeft
from bot.rules.model.facts.actions import ActionFact
from bot.rules.model.facts.encounters import EncounterFact
from bot.rules.model.facts.lineups import LineUpFact
from bot.rules.model.log import Note
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, replace
from bot.rules.model.viewer import PUBLIC

_SHOWN_ON_TURN_CARDS = ("phrases", "away", "active", "gms", "paused")


def register(registry: Registry) -> None:
    registry.words(ActionFact, words.action_line)
    registry.words(EncounterFact, words.encounter_line)
    registry.words(LineUpFact, words.lineup_line)
    registry.cue(Groupable, _offer_group)
    registry.cue(SurvivorsLeft, _ask_about_survivors)
    registry.offer(AbilityQuoted, _read_ability)
    registry.offer(Escaped, _remove_fled)
    registry.offer(FoesLeft, _clear_npcs)
    registry.offer(Held, _take_back_queued_attack)
    registry.expires(Action.REMOVE_FLED, 2, _still_away)
    registry.expires(Action.LOOT, 1, lambda table, fight: bool(loot.left(table, fight)))
    registry.expires(Action.CLEAR_NPCS, 1, lambda table, fight: bool(leftovers.clearable(table, fight)))
    registry.notice_rows.append(_hidden_delay)
    registry.next_steps = _rest_of_turn
    registry.live_kinds.append(LiveKind(_draw, _redraws, _channels))


def _offer_group(cards: Presentation, event: Groupable) -> None:
    cards.afterword.append(joining.offer_group(event.first, event.last))


def _ask_about_survivors(cards: Presentation, event: SurvivorsLeft) -> None:
    cards.afterword.append(joining.clear_survivors(event.encounter, event.names))


def _read_ability(table: Table, event: AbilityQuoted) -> Offer:
    if not excerpts.is_long(event.ability.text):
        return Offer([])
    button = read_buttons.read_ability(event.character, event.ability.name)
    return Offer([button], with_asides=table.characters[event.character].npc)


def _remove_fled(table: Table, event: Escaped) -> Offer:
    who = table.characters[event.character]
    encounter = _encounter(table, event.encounter)
    return Offer([turn_card.remove_fled(table, encounter, who)] if encounter else [], private=who.hidden)


def _still_away(table: Table, encounter_id: int, character: int) -> bool:
    encounter = _encounter(table, encounter_id)
    if encounter is None or character not in encounter.combatants:
        return False
    return bool(movement.fled_with(table, encounter, table.characters[character]))


def _encounter(table: Table, encounter_id: int) -> Encounter | None:
    return next((each for each in table.encounters.values() if each.id == encounter_id), None)


def _clear_npcs(table: Table, event: FoesLeft) -> Offer:
    buttons = [Button("Clear NPCs", Action.CLEAR_NPCS(event.encounter, 0))]
    if loot.left(table, event.encounter):
        buttons.insert(0, Button("Loot", Action.LOOT(event.encounter)))
    return Offer(buttons, stays_with_caller=True)


def _take_back_queued_attack(_table: Table, event: Held) -> Offer:
    return Offer([Button("Take it back", Action.UNQUEUE(event.character))], private=True)


def _hidden_delay(cards: Presentation, notes: Sequence[Note]) -> Rows:
    """Give a GM the buttons of a hidden NPC's Delay, which the turn card cannot show."""
    encounter = cards.table.encounters.get(cards.play.channel)
    if encounter is None or not cards.play.is_gm:
        return []
    named = (encounter.combatants.get(key) for note in notes for key in note.about)
    holder = next((each for each in named if each and (each.delay or each.fired)), None)
    if holder is None:
        return []
    if holder.delay:
        return [[turn_controls.fire(encounter.id, holder.character)]]
    return [turn_controls.menus(turn_view.view(cards.table, encounter, cards.play.viewer, whole=False))]


def _rest_of_turn(cards: Presentation) -> Card | None:
    """Offer what is left of the turn, after an action that was taken from one of its menus."""
    encounter = cards.table.encounters.get(cards.play.channel)
    if encounter is None or encounter.turn is None or cards.caller.card != encounter.turn.id:
        return None
    if not cards.play.controls(cards.table.characters[encounter.turn.character]):
        return None
    return turn_card.rest_of_turn(turn_view.view(cards.table, encounter, cards.play.viewer, whole=False))


def _draw(table: Table, key: int) -> Card | None:
    for encounter in table.encounters.values():
        if encounter.card == key:
            card = turn_card.card(turn_view.view(table, encounter, PUBLIC, whole=False))
            if table.has_portraits and encounter.turn:
                acting = (table.characters[each] for each in encounter.turn.members)
                seen = next((who for who in acting if not who.hidden), None)
                return replace(card, face=face_of(table, seen))
            return card
    return None


def _channels(table: Table) -> dict[int, ChannelId]:
    return {encounter.card: encounter.channel for encounter in table.encounters.values()}


def _redraws(change: TableChange) -> Iterator[Draw]:
    """Remove the card of each turn that is over, and draw those that are new or may read differently."""
    before = change.before
    after = change.after
    if not (before.encounters or after.encounters):
        return
    old = {encounter.card: encounter for encounter in before.encounters.values()}
    new = {encounter.card: encounter for encounter in after.encounters.values()}
    for key in old.keys() - new.keys():
        yield Draw(key, old[key].channel, last=True, closes=True)
    everywhere = change.touches(*_SHOWN_ON_TURN_CARDS)
    changed_checks = changed_ids(before.checks, after.checks)
    rolled_in = {(after.checks.get(key) or before.checks[key]).channel for key in changed_checks}
    for key, encounter in new.items():
        if (
            encounter is not old.get(key)
            or everywhere
            or encounter.channel in rolled_in
            or (change.characters and not change.characters.isdisjoint(_depends_on(after, encounter)))
        ):
            yield Draw(key, encounter.channel, new=key not in old)


def _depends_on(table: Table, encounter: Encounter) -> Iterator[int | None]:
    """List whom a turn card depends on: combatants, who could yet join, vehicles and sides of contests."""
    yield from encounter.combatants
    yield from table.active.values()
    yield from (table.characters[key].aboard for key in encounter.combatants)
    for check in contests.open_in(table, encounter.channel):
        yield from (seat.who.character for seat in check.seats)
