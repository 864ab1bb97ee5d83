from bot.formats.sheets import read_text
from bot.rules.campaign import characters, editing, npcs, repairs
from bot.rules.health import effects, harm, lapses
from bot.rules.model.sheet import Profile
from tests.rules import situations as at
from tests.rules.game import VEX
from tests.rules.roles import ANYONE, GM_ONLY, SHEET, VEXS, only, row

ROWS = [
    row(at.calm, ANYONE, characters.create, read_text("Name: Tam, STR 2")),
    row(at.calm, ANYONE, characters.free_name, "Tam"),
    row(at.calm, only("gm", "stranger", "manager", rest="^You already play"), characters.adopt),
    row(at.calm, only("owner", rest="^Vex is not your character"), characters.use, "Vex"),
    row(at.calm, GM_ONLY, characters.fate, "Vex", True),
    row(at.calm, VEXS, characters.delete, "Vex"),
    row(at.calm, only("gm", rest="^Guard is not your character"), characters.delete, "Guard"),
    row(at.calm, only("owner", rest="^There is already a Vex"), editing.load, read_text(f"Name: Vex, {VEX}")),
    row(at.calm, VEXS, editing.revise, "Vex", SHEET),
    row(at.calm, VEXS, editing.merge, "Vex", SHEET),
    row(at.calm, VEXS, editing.edit, "Vex", SHEET),
    row(at.calm, VEXS, editing.change, "Vex", lambda g: Profile),
    row(at.calm, GM_ONLY, npcs.add, "Guard"),
    row(at.calm, GM_ONLY, npcs.save, "Dog", SHEET),
    row(at.calm, GM_ONLY, characters.tell_of_renamed),
    row(at.calm, GM_ONLY, repairs.tell_gm),
    row(at.calm, GM_ONLY, npcs.reveal, "Ghost"),
    row(at.calm, GM_ONLY, npcs.remove, "Guard"),
    row(at.calm, GM_ONLY, npcs.remove_sheet, "Guard"),
    row(at.opened, GM_ONLY, npcs.bring_in, ["Guard"]),
    row(at.opened, ANYONE, npcs.idle),
    row(at.hurt, VEXS, harm.damage, "Vex", "Body", 1),
    row(at.hurt, VEXS, harm.heal, "Vex", "Body", 1),
    row(at.calm, ANYONE, harm.require_undoomed, lambda g: g["Vex"]),
    row(at.hurt, VEXS, effects.add, "Vex", "Dazed", 2, {"PD": -1}),
    row(at.hurt, VEXS, effects.remove, "Vex", "Braced"),
    row(at.calm, GM_ONLY, lapses.hear),
]
