from bot.rules.campaign import clearing, lineups, npcs, skirmish, stock
from bot.rules.model.lineups import Placement
from tests.rules import situations as at
from tests.rules.game import GM
from tests.rules.roles import GM_ONLY, row


def prepared():
    return at.calm().npc("Thug").do(GM, lineups.prepare, "Gate", (Placement("Thug", 2), Placement("Boss")))


ROWS = [
    row(prepared, GM_ONLY, lineups.prepare, "Yard", (Placement("Thug"),)),
    row(prepared, GM_ONLY, lineups.extend, "Gate", Placement("Drone")),
    row(prepared, GM_ONLY, lineups.trim, "Gate", Placement("Boss")),
    row(at.calm, GM_ONLY, stock.sheets),
    row(at.calm, GM_ONLY, npcs.sheet_named, "Boss"),
    row(at.calm, GM_ONLY, npcs.add_from, Placement("Minion", 2), "Raider"),
    row(prepared, GM_ONLY, clearing.clear_chosen, lambda g: [g["Thug"].id]),
    row(prepared, GM_ONLY, lineups.named, "Ga"),
    row(prepared, GM_ONLY, lineups.on_offer),
    row(prepared, GM_ONLY, lineups.remove, "Gate"),
    row(prepared, GM_ONLY, lineups.start, "Gate"),
    row(at.calm, GM_ONLY, lineups.start, skirmish.NAME),
]
