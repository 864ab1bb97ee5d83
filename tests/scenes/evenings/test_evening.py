"""A whole evening of play, and the demo's."""

import logging

import pytest

from bot.demo import transcript
from tests.scenes.harness import GUARD, MARA, labels, text


@pytest.mark.slow
async def test_a_whole_evening_with_restarts(empty, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    t = empty
    gm = empty.gm
    vex = empty.vex
    mara = empty.mara
    await gm("table setup")
    await vex("character new", name="Vex", sheet="STR 5, AGI 4, END 3, PER 4, CHA 3, Athletics 10")
    form = await mara("character new", name="Mara")
    await t.restart()
    assert "Body 11/11" in (await mara.fill(form, MARA)).own
    await gm("session start")
    await gm("killswitch deal")
    phrase = (await t.stored()).phrases[mara.id].text
    assert phrase in text(mara.inbox[0])

    await gm("stress", on=True)
    t.dice.load(7)
    failed = await vex("check", what="athletics", difficulty=15)
    assert "Automatic failure" in failed.table
    assert "7 + 10 Athletics + 5 STR = 22" in failed.table
    await t.restart()
    saved = await mara.tap(failed, "Focus")
    assert "Success" in saved.table
    assert saved.card.id == failed.card.id
    assert labels(saved.card) == []
    await gm("stress", on=False)

    await gm("encounter start")
    await vex.tap(t.turn_card(), "Join")
    await mara("encounter join", initiative=8)
    await gm("npc add", name="Guard", sheet=GUARD, count=2)
    assert (await gm.tap(t.turn_card(), "Begin")).pinged == [vex.id]
    await t.restart()
    assert "Vex's turn" in (await mara.tap(t.turn_card(), "End turn")).refusal
    assert (await vex.tap(t.turn_card(), "End turn")).pinged == [mara.id]
    assert (await mara("encounter next")).pinged == [gm.id]
    assert (await gm("encounter next")).pinged == []

    assert phrase not in t.everything(gm) + t.everything(vex) + caplog.text
    await t.restart()
    scene = await mara.say(f"Run, Vex! {phrase.upper()}.")
    assert scene.pinged == [gm.id]
    assert "Automatic success" in (await mara("check", what="Athletics", difficulty=500)).table
    await t.restart()
    assert "Only the GM" in (await mara.tap(scene, "Finish")).refusal
    assert "Mara is dead" in (await gm.tap(scene, "Finish")).table
    assert "Round 2" in (await gm("encounter next")).table
    await gm("encounter end")
    recap = (await gm("session end")).table
    for told in (
        "1 encounter, 1 round ",
        "Worst: Vex rolled 7 for Athletics",
        f"{mara.mention}: 1 lent",
        "Mara (dead)",
        phrase,
    ):
        assert told in recap
    assert f"{vex.mention} averaged 7.0 on 1 die (usual: 50.5)" in recap
    live = [labels(m) for m in t.channel.history(viewer=t.tam.actor)[1:] if labels(m)]
    assert live == [
        ["Ask a roll", "Start a fight", "Deal phrases"],
        ["Ready-made character", "Make my own", "New Kill Switch phrase"],
        ["Clear NPCs", "Ask a roll", "Start a fight", "End session"],
    ]
    assert "Run, Vex" not in caplog.text
    assert all(b"Run, Vex" not in path.read_bytes() for path in t.path.parent.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["d100", "d12"])
async def test_the_demo_plays_its_scene(ruleset, capsys, no_error_logs):
    await transcript.play(ruleset)
    printed = capsys.readouterr().out
    fight = ("damage to Body", "activates Brace", "Guard ×2 attacks", "Round 2")
    for part in (
        "Focus",
        "Spring Heels",
        "The brake was pulled",
        *fight,
        "Minion attacks Vex",
        "chronicle.html has these parts: The cast",
        "Kill Switch",
        "Mara is dead",
        "Doc Marrow · ▰",
        "recap",
    ):
        assert part in printed
