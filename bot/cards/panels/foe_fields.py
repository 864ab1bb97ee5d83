"""The fields with which a GM picks NPCs in a form, and the placement that their answers mean."""

from bot.cards.common.forms import Answers, Box, Choice, Menu, open_menu
from bot.rules.campaign import stock
from bot.rules.engine.play import Play
from bot.rules.model.encounter import MAX_COMBATANTS
from bot.rules.model.lineups import Placement
from bot.rules.model.names import MAX_NAME, find

WHO = "Which NPCs"
HOW = "How they come"
WHERE = "Where they stand"

COUNT = Box("How many", "1", limit=3)
CALLED = Box("Their name", placeholder="Such as Raider", limit=MAX_NAME, required=False)

TOGETHER = Choice("As a group", "They share one turn")
HIDDEN = Choice("Hidden", "Players learn nothing of them until you reveal them")
ALLIED = Choice("On the party's side")

_POSITIONS = {
    "Where the party starts": 0,
    "2 steps off, at Medium range": 2,
    "4 steps off, at Long range": 4,
}


def who(play: Play, chosen: str = "", *, required: bool = True) -> Menu:
    """Offer the stock sheets, and then the saved ones. One that is `chosen` comes first."""
    names = sorted(stock.sheets(play), key=lambda name: (name != chosen, name in play.table.saved))
    offered = [Choice(name, stock.line(play, name) or "Your saved sheet") for name in names]
    hint = "" if required else "Leave it empty to add them later"
    return open_menu(Menu(WHO, offered, [chosen] if chosen else [], required=required, hint=hint))


def how(*more: Choice) -> Menu:
    return Menu(HOW, [TOGETHER, HIDDEN, *more], [TOGETHER.words], several=True, ticks=True, required=False)


def where() -> Menu:
    places = [Choice(words) for words in _POSITIONS]
    return Menu(WHERE, places, [places[0].words])


def placement(play: Play, answers: Answers) -> Placement:
    """Read these fields. One that the form did not have keeps its default."""
    names = {name: name for name in stock.sheets(play)}
    picked = answers.one_of(WHO, names)
    sheet = names.get(picked) or find(picked, names, "saved sheet", "Pick another.")
    ticked = answers.chosen(HOW)
    count = answers.number(COUNT.label, 1, MAX_COMBATANTS) or 1
    return Placement(
        sheet,
        count,
        together=TOGETHER.words in ticked and count > 1,
        hidden=HIDDEN.words in ticked,
        position=_POSITIONS.get(answers.text(WHERE), 0),
        side="players" if ALLIED.words in ticked else "npcs",
    )
