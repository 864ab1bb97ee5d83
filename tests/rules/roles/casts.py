from bot.formats.sheets import read_text
from bot.rules.campaign import casts, copying, editing, handover
from bot.rules.model.values import replace
from tests.rules import situations as at
from tests.rules.game import T
from tests.rules.roles import GM_ONLY, NOT_GM, USERS, VEXS, only, row

BULK_IMPORT = casts.Cast((read_text("Name: Rat, STR 1"),), (read_text("Name: Wren, STR 2"),))


def imported():
    g = at.calm()
    return g.do(USERS["gm"], casts.save, BULK_IMPORT)


def waiting():
    return imported().do(USERS["gm"], casts.offer, casts.Cast((read_text("Name: Rat, STR 2"),)))


def other_table(g):
    return {"#other": replace(g.table, id=7)}


ROWS = [
    row(at.calm, GM_ONLY, casts.offer, BULK_IMPORT),
    row(at.calm, VEXS, editing.merge_file, "Vex", read_text("STR 2")),
    row(waiting, GM_ONLY, casts.save_waiting, lambda g: g.table.staged.serial, True),
    row(at.calm, only(rest="^d100 has no dice pools"), casts.from_pools, BULK_IMPORT),
    row(imported, GM_ONLY, casts.pregens),
    row(imported, GM_ONLY, casts.remove_pregen, "Wren"),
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
