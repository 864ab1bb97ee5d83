"""The buttons that came with format 2: each id is written out as that release made it."""

import pytest

from tests.formats.test_casts import ADVENTURE
from tests.released.freeze import KIT
from tests.released.pressing import press, submit
from tests.scenes.harness import GUARD

# Who presses, the id, and what then shows. They are pressed in this order, from Vex's turn in round 1.
IN_A_FIGHT = [
    ("vex", "prepare:{ask}:0:open::", "when climbing"),
    ("vex", "roll_with:{ask}:{seat}:5:112c78", "2 Rope (climbing) + 5 bonus"),
    ("vex", "sheet:{table}:{vex}:1", "Credits · 40"),
    ("vex", "edit_part:{vex}:0", "Name: Vex"),
    ("vex", "map:{encounter}", "Ranges are from Vex"),
    ("vex", "ability:{turn}:{vex}:b787b5", "Mend on whom?"),
    ("vex", "arm:{turn}:{vex}:reload:a57d29", "Pistol is full"),
    ("vex", "tug:{encounter}:{turn}", "No contest is open"),
    ("vex", "recover:{turn}:{vex}:Panic", "Recover from Panic"),
    ("vex", "save:{turn}:{vex}:Bleeding", "owes no such save"),
    ("mara", "fortitude:{mara}:1", "moves 1 damage to Soul"),
    ("mara", "fate:{mara}:ask", "no longer at death's door"),
    ("mara", "unqueue:{mara}", "taken back"),
    ("vex", "volley:{turn}:{vex}:-1:{guard}", "Vex attacks Guard"),
    ("gm", "activate:{turn}:{vex}:b787b5:{mara}", "Mara is healed by 1: Body"),
    ("gm", "aid:{turn}:{vex}:{mara}", "First aid for Mara"),
    ("gm", "defend_anyway:{turn}:{vex}:{guard}", "defends against Guard"),
    ("gm", "member:{turn}:attack:{vex}", "Vex: attack whom?"),
    ("gm", "bench:{encounter}:0", "Add which NPC?"),
    ("gm", "add_npc:{encounter}:6ed33c", "Added Guard 2"),
    ("gm", "group:{rat 1}:{rat 2}", "now share one turn"),
    ("gm", "unhide:{encounter}:{lurker}", "Lurker is revealed"),
    ("gm", "let_go:{encounter}:{lurker}", "Lurker leaves"),
    ("vex", "join_as:{encounter}:{kit}", "Kit joins"),
    ("gm", "prepared:list:0:", "Which encounter?"),
    ("gm", "ask:40:Stealth", "Stealth · difficulty 40"),
    ("gm", "pregens", "Pick a character"),
    ("tam", "take:Wren", "Boat Hooks 4"),
    ("gm", "deal", "phrases are dealt"),
    ("gm", "renew:{player}", "has a phrase already"),
    ("vex", "rebind:{vex}", "now for Vex"),
    ("gm", "rest:1:long", "A long rest"),
    ("gm", "drop_sheet:Eel", "Eel is removed"),
    ("gm", "decline:1", "Nothing was changed"),
    ("gm", "rescue", "already done"),
    ("vex", "merge:{kit}:", "STR 2 "),
    ("vex", "replace:{kit}:", "STR 2 → 0"),
    ("tam", "build:{draft}:lean:0:Scout", "Hunting bow"),
    ("vex", "pause:{table}", "Play is paused"),
    ("gm", "resume", "Play goes on"),
    ("gm", "end_session:1:0", "End session 1,"),
]
FORMS = [
    ("tam", "build_name:{draft}:done:", "Juno", "Juno"),
    ("vex", "part_typed:{kit}:1:0:0", "STR 3", "STR 0 → 3"),
]
IN_D12 = [
    ("vex", "offers:{check}:{seat}", "raise dice? 8 left"),
    ("vex", "pauses:never", "never pause"),
    ("gm", "published", "Limit on initiative: 12"),
]
IDS = [row[1] for row in (*IN_A_FIGHT, *FORMS, *IN_D12)]


@pytest.fixture
async def ids(t):
    await t.gm("table settings", dying=True)
    await t.gm("npc import", file=("salt-road.db", ADVENTURE))
    await t.vex("character set", changes=KIT)
    await t.tam("character build")
    await t.fight()
    await t.vex("character new", name="Kit", sheet="STR 2", companion=True)
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm("npc add", name="Rat", sheet=GUARD, count=2)
    await t.gm("effect condition", target="Vex", kind="panic")
    await t.gm("effect condition", target="Mara", kind="bleeding")
    await t.gm("damage", target="Mara", amount="3")
    await t.mara("attack", target="Guard", queue=True)
    await t.gm("ask", what="Athletics", difficulty=40, who="Vex")
    table = await t.stored()
    (ask,) = table.checks.values()
    encounter = table.encounters[table.id]
    return {
        **{character.name.lower(): key for key, character in table.characters.items()},
        "ask": ask.id,
        "seat": ask.seats[0].id,
        "encounter": encounter.id,
        "turn": encounter.turn.id,
        "table": table.id,
        "player": t.vex.id,
        "draft": table.drafts[t.tam.id].id,
    }


async def test_buttons_and_forms_do_what_they_did(t, ids):
    t.dice.load(*[1] * 40)
    for who, custom_id, shown in IN_A_FIGHT:
        assert shown in await press(t, getattr(t, who), custom_id.format(**ids)), custom_id
    ids["draft"] = (await t.stored()).drafts[t.tam.id].id
    for who, custom_id, typed, shown in FORMS:
        assert shown in await submit(t, getattr(t, who), custom_id.format(**ids), typed), custom_id


async def test_the_buttons_of_d12_do_what_they_did(d12):
    d12.dice.load(7, 2)
    await d12.vex("check", what="INT")
    (check,) = (await d12.stored()).checks.values()
    for who, custom_id, shown in IN_D12:
        pressed = custom_id.format(check=check.id, seat=check.seats[0].id)
        assert shown in await press(d12, getattr(d12, who), pressed), custom_id
