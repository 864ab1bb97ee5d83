"""The GM's private list of a fight's loot."""

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Select, back, lines, primary
from bot.cards.common.choosing import paginate
from bot.cards.panels import things
from bot.cards.panels.views import gear
from bot.rules.combat import leftovers
from bot.rules.engine.play import Play

ALL = "all"


def page(play: Play, encounter: int, number: int = 0) -> Card:
    lootable = gear.lootable(play, encounter)
    shown, _, turns = paginate(lootable, things.ON_A_PAGE, number, Action.LOOT_PAGE(encounter))
    if not shown:
        can_clear = leftovers.clearable(play.table, encounter)
        clearing = [primary("Clear NPCs", Action.CLEAR_NPCS(encounter, 0))] if can_clear else []
        buttons = [*clearing, Button("Give", Action.GM_GIVE()), back(Action.GM)]
        return Card("### Loot\nNothing is left on this fight's fallen foes.", rows=[buttons])
    listed = (things.line(things.with_number(thing), thing) for thing in shown)
    choices = [(things.with_number(thing), things.pile_key(thing)) for thing in shown]
    menu = Select("Tick what goes to the stash", Action.LOOT_TAKE(encounter), choices, several=True)
    buttons = [primary("Stash it all", Action.LOOT_TAKE(encounter, ALL)), *turns, back(Action.GM)]
    return Card(lines("### Loot", *listed), rows=[menu, buttons])
