"""The fields with which a GM picks NPCs in a form, and the placement that their answers mean."""

from bot.cards.common.forms import Answers, Box, Choice, Menu, open_menu
from bot.cards.common.plain_text import dotted
from bot.rules.campaign import npcs, stock
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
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


def who(play: Play, chosen: str = "", *, required: bool = True, joining: bool = False) -> Menu:
    """Offer the stock sheets, the NPCs at the table if they are `joining` an encounter, and the saved sheets.

    One that is `chosen` comes first. Single members of a numbered set come last, as they can be many.
    """
    sheets = {name: stock.line(play, name) or "Your saved sheet" for name in stock.sheets(play)}
    waiting = npcs.waiting(play) if joining else {}
    hints = sheets | {name: _at_the_table(play, picked) for name, picked in waiting.items()}
    in_sets = {npc.id for picked in waiting.values() if len(picked) > 1 for npc in picked}

    def rank(name: str) -> int:
        if name in waiting:
            first, *others = waiting[name]
            return 3 if first.id in in_sets and not others else 1
        return 2 if name in play.table.saved else 0

    names = sorted(hints, key=lambda name: (name != chosen, rank(name)))
    offered = [Choice(name, hints[name]) for name in names]
    hint = "" if required else "Leave it empty to add them later"
    return open_menu(Menu(WHO, offered, [chosen] if chosen else [], required=required, hint=hint))


def _at_the_table(play: Play, picked: list[Character]) -> str:
    hidden = sum(npc.hidden for npc in picked)
    secrecy = None
    if hidden:
        secrecy = "hidden" if hidden == len(picked) else f"{hidden} hidden"
    elif any(lookup.concealed(play.table, npc, play.channel) for npc in picked):
        secrecy = "unknown here until now"
    if len(picked) > 1:
        return dotted(f"{len(picked)} at the table", secrecy, "they join as they are")
    (npc,) = picked
    side = "ally" if npc.ally else None
    return dotted("At the table", secrecy, side, npc.health if npc.wounds else None, "joins as it is")


def how(*more: Choice) -> Menu:
    return Menu(HOW, [TOGETHER, HIDDEN, *more], [TOGETHER.words], several=True, ticks=True, required=False)


def where() -> Menu:
    places = [Choice(words) for words in _POSITIONS]
    return Menu(WHERE, places, [places[0].words])


def placement(play: Play, answers: Answers) -> Placement:
    """Read these fields. One that the form did not have keeps its default."""
    waiting = npcs.waiting(play) if play.channel in play.table.encounters else {}
    names = {name: name for name in (*stock.sheets(play), *waiting)}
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
