"""The buttons that a move's notice offers."""

from typing import assert_never

from bot.cards.combat import turn_card
from bot.cards.common.actions import Action
from bot.cards.common.card import Button
from bot.cards.common.option import Option
from bot.cards.health import harm
from bot.cards.killswitch import phrases
from bot.cards.table import next_steps, table_pause
from bot.rules.model import events
from bot.rules.model.table import Table


def private(table: Table, offer: events.Offer) -> bool:
    """Tell whether an offer belongs under the caller's own notice, and not the table's."""
    return isinstance(offer, events.Held) or (
        isinstance(offer, events.Escaped) and table.characters[offer.character].hidden
    )


def stays_with_caller(offer: events.Offer) -> bool:
    """Tell whether an offer is the GM's next step, which belongs in the channel where they are."""
    return isinstance(offer, events.FoesLeft | events.Lull | events.RestOffered)


def row(table: Table, offer: events.Offer) -> list[Button]:
    """Give an offer's buttons."""
    match offer:
        case events.Died(player):
            return phrases.after_death(player, player not in table.phrases)
        case events.PhraseSpent(player):
            return [phrases.new_phrase(player)]
        case events.PauseStands():
            return [table_pause.RESUME]
        case events.RestOffered():
            return list(harm.rests(offer))
        case events.Hurt(key):
            return [harm.fortitude_button(Option(table.characters[key].name, id=key))]
        case events.Escaped(encounter, key):
            fights = (fight for fight in table.encounters.values() if fight.id == encounter)
            return [turn_card.remove_fled(table, fight, table.characters[key]) for fight in fights]
        case events.FoesLeft(encounter):
            return [Button("Clear NPCs", Action.CLEAR_NPCS(encounter, 0))]
        case events.Lull(opening):
            return next_steps.next_steps(table, opening=opening)
        case events.Held(key):
            return [Button("Take it back", Action.UNQUEUE(key))]
    assert_never(offer)
