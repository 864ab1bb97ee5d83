"""Buttons on old messages: each id is written out as the first release made it."""

import pytest

from tests.released import interface, test_campaign_buttons
from tests.released.pressing import press, submit
from tests.scenes.harness import GUARD

PHRASE = "the lanterns remember us"

# Who presses, the id, and what then shows. Each is pressed in round 1, on Vex's turn.
IN_A_FIGHT = [
    ("vex", "menu:{encounter}:{turn}:attack", "Vex: attack whom?"),
    ("vex", "weapon:{turn}:{vex}:Rifle", "With Rifle"),
    ("vex", "attack:{turn}:{vex}:-1:{guard}", "Vex attacks Guard"),
    ("vex", "check:{turn}:{vex}:0:Stealth", "Vex · Stealth"),
    ("vex", "move:{turn}:{vex}:away:{guard}", "moves away from Guard"),
    ("vex", "defend:{turn}:{vex}:{guard}", "defends against Guard"),
    ("vex", "dodge:{turn}:{vex}:Long", "from Long range"),
    ("vex", "board:{turn}:{vex}:{van}", "boards Van"),
    ("vex", "stance:{turn}:{vex}:cover", "takes cover"),
    ("vex", "prompt:{turn}:{vex}:delay", "Wait until what?"),
    ("vex", "fire:{encounter}:0", "holding no action"),
    ("vex", "end_turn:{encounter}:{turn}", ", your turn"),
    ("gm", "overview:{encounter}:-1", "Body 10/10"),
    ("gm", "join:{encounter}", "Which NPCs join?"),
    ("gm", "bring:{encounter}:{van}", "Van joins"),
    ("gm", "begin:{encounter}", "already begun"),
    ("vex", "initiative:{encounter}:{vex}:3", "already in this encounter"),
    ("gm", "end:{encounter}", "The encounter ends"),
    ("gm", "skip:{turn}", "Skipped: Vex's turn"),
    ("gm", "act_for:{turn}", "Acting for Vex"),
    ("vex", "roll:{ask}:0", "5 STR"),
    ("mara", "assist:{ask}:0", "helped by Mara"),
    ("gm", "peek:{ask}", "difficulty 77"),
    ("gm", "reveal:{ask}", "difficulty 77"),
    ("mara", "focus:{failed}:{seat}", "Focus spent"),
    ("vex", "contest:{contest}:1", "hidden for now"),
    ("vex", "withdraw:{contest}", "Vex backs out"),
    ("vex", "again:2d6 # twice: over", "twice: over"),
    ("tam", "ready", "Sable Quill"),
    ("tam", "own", "Your character"),
    ("vex", "try:{vex}:Athletics", "Vex · Athletics"),
    ("vex", "edit:{vex}", "Vex's sheet"),
    ("vex", "mend:new_sheet::Kit", "Mend the sheet"),
    ("vex", "roster:0:0", "Mara"),
    ("vex", "which:show:{table}", PHRASE),
    ("vex", "say:{table}:{table}:{phrase}", "will succeed"),
    ("gm", "cancel:{phrase}", "Vex lives"),
    ("gm", "finish:{phrase}", "scene is not open"),
    ("gm", "session", "already open"),
    ("gm", "ruleset:d12", "during an encounter"),
    ("gm", "import:1", "End it, then import"),
    ("gm", "delete:1", "moved on since you asked"),
    ("gm", "undo:1", "no longer the latest move"),
    ("vex", "log:0:0", "Vex lives"),
    ("vex", "download:0", "The log, as you may see it"),
    ("vex", "help:dice", "keeps the highest three"),
    ("vex", "dismiss", "Nothing was changed"),
    ("tam", "forget", "erased"),
]
PAUSED = [
    ("dice:{check}:0", "Spend Mind to raise dice?"),
    ("by_hand:{check}:{seat}", "Which dice?"),
    ("settle:{check}:{seat}:1", "7→8"),
]
FORMS = [
    ("vex", "typed:{turn}:{vex}:delay", "dawn", "waits until “dawn”"),
    ("tam", "new_sheet:machine:Kit", "STR 2", "machine"),
    ("vex", "edit_sheet:{vex}:,,", "STR 6, AGI 4, END 3, INT 2, PER 4, WIS 2, SPI 1, CHA 3", "Body 13/13"),
    ("gm", "npc_sheet:2::1:4:Rat", "STR 1", "Added Rat 1 and Rat 2, hidden"),
]


@pytest.fixture
async def ids(t):
    await t.gm("npc add", name="Van", sheet=GUARD, kind="vehicle")
    await t.vex("killswitch set", phrase=PHRASE)
    await t.fight()
    t.dice.load(3)
    await t.mara("check", what="Athletics", difficulty=9, stress=True)
    await t.gm("ask", what="STR", difficulty=77, who="Vex", secret=True)
    await t.vex("contest start", what="CHA", against="Guard")
    table = await t.stored()
    failed, ask, contest = table.checks.values()
    encounter = table.encounters[table.id]
    return {
        **{character.name.lower(): key for key, character in table.characters.items()},
        "failed": failed.id,
        "seat": failed.seats[0].id,
        "ask": ask.id,
        "contest": contest.id,
        "encounter": encounter.id,
        "turn": encounter.turn.id,
        "table": table.id,
        "phrase": table.phrases[t.vex.id].id,
    }


def test_every_released_word_is_replayed():
    replayed = [row[1] for row in (*IN_A_FIGHT, *FORMS)] + [row[0] for row in PAUSED] + ["moved"]
    replayed += test_campaign_buttons.IDS
    released = {
        fact.split()[1].partition(":")[0] for fact in interface.released() if fact.startswith("button")
    }
    assert {custom_id.partition(":")[0] for custom_id in replayed} == released


async def undo_back_to(t, table):
    while (await t.stored()).encounters != table.encounters or (await t.stored()).checks != table.checks:
        assert (await t.gm("undo", anywhere=True)).public


async def test_old_buttons_and_forms_do_what_they_did(t, ids):
    start = await t.stored()
    for who, custom_id, shown in IN_A_FIGHT:
        assert shown in await press(t, getattr(t, who), custom_id.format(**ids)), custom_id
        await undo_back_to(t, start)
    for who, custom_id, typed, shown in FORMS:
        assert shown in await submit(t, getattr(t, who), custom_id.format(**ids), typed), custom_id


async def test_old_buttons_settle_a_paused_roll(d12):
    async def pause():
        d12.dice.load(7, 2)
        await d12.vex("check", what="INT")
        (check,) = (await d12.stored()).checks.values()
        return {"check": check.id, "seat": check.seats[0].id}

    ids = await pause()
    for custom_id, shown in PAUSED:
        assert shown in await press(d12, d12.vex, custom_id.format(**ids)), custom_id
    assert "7→9" in await submit(d12, d12.vex, "moved:{check}:{seat}".format(**await pause()), "7>9")
