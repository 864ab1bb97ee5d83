"""Registers the words, cards and buttons of damage, effects, dying and rests."""

from bot.cards.common.actions import Action
from bot.cards.common.option import Option
from bot.cards.common.presentation import Presentation
from bot.cards.common.registry import Offer, Registry
from bot.cards.health import blows as blow_cards
from bot.cards.health import harm, words
from bot.rules.health import blows, dying
from bot.rules.model.events import BlowReopened, ConsentAsked, Hurt, LeftOut, RestOffered
from bot.rules.model.facts.health import HealthFact
from bot.rules.model.facts.lasting import LastingFact
from bot.rules.model.table import Table


def register(registry: Registry) -> None:
    registry.words(HealthFact, words.track_or_effect_line)
    registry.words(LastingFact, words.lasting_harm_line)
    registry.cue(ConsentAsked, _at_deaths_door)
    registry.cue(LeftOut, lambda cards, event: cards.afterword.append(harm.left_out(cards.table, event)))
    registry.offer(Hurt, _fortitude)
    registry.offer(RestOffered, lambda _, offered: Offer(harm.rests(offered), stays_with_caller=True))
    registry.offer(BlowReopened, lambda table, event: Offer(blow_cards.buttons(table, event.check)))
    registry.expires(Action.BLOW, 1, blows.waits)
    registry.expires(Action.FATE, 1, _undecided)
    registry.expires(Action.FORTITUDE, 1, _just_hurt)
    registry.expires(Action.REST, 1, lambda table, offer: offer > table.rested)


def _at_deaths_door(cards: Presentation, event: ConsentAsked) -> None:
    cards.show(harm.at_the_door(cards.table.characters[event.character]))


def _fortitude(table: Table, event: Hurt) -> Offer:
    who = table.characters[event.character]
    return Offer([harm.fortitude_button(Option(who.name, id=who.id))])


def _undecided(table: Table, character: int) -> bool:
    return character in table.characters and dying.undecided(table, table.characters[character])


def _just_hurt(table: Table, character: int) -> bool:
    return character in table.characters and table.characters[character].recent is not None
