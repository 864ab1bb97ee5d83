"""How few taps and commands take a new table to its first roll and its first fight."""

import pytest

from bot.demo.reading import labels
from tests.scenes.harness import GUARD, text


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
async def test_after_setup_buttons_alone_lead_to_the_first_round_in_12_taps(empty, ruleset):
    t, taps = empty, []

    async def tap(person, card, label):
        taps.append(label)
        return await person.tap(card, label)

    welcome = await t.gm("table setup", ruleset=ruleset)
    await tap(t.vex, await tap(t.vex, welcome, "Ready-made"), "Sable")
    session = await tap(t.gm, welcome, "Start session")
    for label in ("Deal phrases", "Ask a roll", "Start a fight"):
        assert "Only the" in (await t.vex.tap(session, label)).refusal
    await tap(t.gm, session, "Deal phrases")
    assert "“" in text(t.vex.inbox[-1])
    asked = await tap(t.gm, await tap(t.gm, await tap(t.gm, session, "Ask a roll"), "Stealth"), "Fair")
    t.dice.load(*([50] if ruleset == "d100" else [1] * 9))
    assert "Sable Quill: " in (await tap(t.vex, asked, "Roll")).table
    await tap(t.gm, await tap(t.gm, session, "Start a fight"), "Start Scrapyard")
    await tap(t.vex, t.board(), "Join")
    await tap(t.gm, t.board(), "Begin")
    assert len(taps) == 12
    attack = await t.vex.tap(await t.vex.tap(t.board(), "Attack"), "Scavenger 1")
    assert "Sable Quill attacks Scavenger 1" in attack.table

    ended = await t.gm.tap(await t.gm.tap(t.board(), labels(t.board())[-1]), "End encounter")
    assert "Session 1" in (await t.gm.tap(await t.gm.tap(ended, "End session"), "End it")).table


async def test_the_gms_view_adds_and_reveals_npcs(t):
    await t.fight()
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    adding = await t.gm.tap(await t.gm.tap(t.board(), "GM view"), "Add NPCs")
    assert "Guard 2 joins" in (await t.gm.pick(adding, "Guard")).table
    assert (
        "Hound joins"
        in (await t.gm.fill(await t.gm.tap(adding, "Type a new"), "Name: Hound\nAGI 5, END 2")).table
    )
    whom = await t.gm.tap(await t.gm.tap(t.board(), "GM view"), "Reveal")
    assert "Lurker is revealed" in (await t.gm.tap(whom, "Lurker")).table
    assert "Reveal…" not in labels((await t.gm.tap(t.board(), "GM view")).card)


async def test_a_cause_is_posted_before_its_result(t):
    await t.gm("encounter start")
    await t.vex("encounter join")
    await t.gm("npc add", name="Guard", sheet=GUARD)
    t.dice.load(99)
    await t.gm("encounter surprise", by="players")
    told = t.everything(t.mara)
    assert told.index("Surprise · Vex") < told.index("The NPCs are surprised")
