"""The GM's private list of a fight's loot."""

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Select, back, lines, primary
from bot.cards.common.choosing import paginate
from bot.cards.common.text import escape
from bot.cards.panels import things
from bot.cards.panels.views import gear
from bot.rules.combat import leftovers, loot
from bot.rules.engine.play import Play
from bot.rules.model.names import listed

ALL = "all"


def page(play: Play, encounter: int, number: int = 0) -> Card:
    lootable = gear.lootable(play, encounter)
    shown, _, turns = paginate(lootable, things.ON_A_PAGE, number, Action.LOOT_PAGE(encounter))
    if not shown:
        can_clear = leftovers.clearable(play.table, encounter)
        clearing = [primary("Clear NPCs", Action.CLEAR_NPCS(encounter, 0))] if can_clear else []
        buttons = [*clearing, Button("Give", Action.GM_GIVE()), back(Action.GM)]
        return Card("### Loot\nNothing is left on this fight's fallen foes.", rows=[buttons])
    written = (things.line(things.with_number(thing), thing) for thing in shown)
    choices = [(things.with_number(thing), things.pile_key(thing)) for thing in shown]
    menu = Select("Tick what goes to the stash", Action.LOOT_TAKE(encounter), choices, several=True)
    buttons = [primary("Stash it all", Action.LOOT_TAKE(encounter, ALL)), *turns, back(Action.GM)]
    unseen = listed(map(escape, loot.hidden_bearers(play.table, encounter)), most=3)
    remark = f"-# Still hidden: {unseen}. The table is told what you stash, but not whose it was."
    return Card(lines("### Loot", remark if unseen else None, *written), rows=[menu, buttons])
