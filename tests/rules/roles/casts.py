from bot.formats.sheets import read_text
from bot.rules.campaign import bulk_import, copying, editing, handover
from bot.rules.model.values import replace
from tests.rules import situations as at
from tests.rules.game import T
from tests.rules.roles import GM_ONLY, NOT_GM, USERS, VEXS, only, row

CAST = bulk_import.Cast((read_text("Name: Rat, STR 1"),), (read_text("Name: Wren, STR 2"),))


def cast():
    g = at.calm()
    return g.do(USERS["gm"], bulk_import.save, CAST)


def waiting():
    return cast().do(USERS["gm"], bulk_import.offer, bulk_import.Cast((read_text("Name: Rat, STR 2"),)))


def other_table(g):
    return {"#other": replace(g.table, id=7)}


ROWS = [
    row(at.calm, GM_ONLY, bulk_import.offer, CAST),
    row(at.calm, VEXS, editing.merge_file, "Vex", read_text("STR 2")),
    row(waiting, GM_ONLY, bulk_import.save_waiting, lambda g: g.table.staged.serial, True),
    row(at.calm, only(rest="^d100 has no dice pools"), bulk_import.from_pools, CAST),
    row(cast, GM_ONLY, bulk_import.pregens),
    row(cast, GM_ONLY, bulk_import.remove_pregen, "Wren"),
    row(at.calm, GM_ONLY, handover.give, "Vex", T),
    row(at.calm, only("gm", rest=NOT_GM), copying.bring_npc, other_table, "Ghost"),
    row(
        at.calm,
        only("owner", other="^There is no character of yours", rest="^You have no character at another"),
        copying.bring_character,
        other_table,
        "Vex",
    ),
]
