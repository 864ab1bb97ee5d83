"""How few taps and commands take a new table to its first roll and its first fight."""

import pytest

from tests.formats.test_casts import ADVENTURE
from tests.scenes.harness import labels, text


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
async def test_after_setup_buttons_alone_lead_to_the_first_round_in_12_taps(empty, ruleset):
    t = empty
    taps = []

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
    await tap(t.vex, t.turn_card(), "Join")
    await tap(t.gm, t.turn_card(), "Begin")
    assert len(taps) == 12
    attack = await t.vex.tap(await t.vex.tap(t.turn_card(), "Attack"), "Scavenger 1")
    assert "Sable Quill attacks Scavenger 1" in attack.table

    ended = await t.gm.tap(await t.gm.tap(t.turn_card(), labels(t.turn_card())[-1]), "End encounter")
    assert "Session 1" in (await t.gm.tap(await t.gm.tap(ended, "End session"), "End it")).table


async def test_from_an_upload_to_the_first_attack_in_five_commands(d12):
    t = d12
    commands = []

    async def gm(command, **options):
        commands.append(command)
        return await t.gm(command, **options)

    posted = await t.gm.tap(await gm("npc import", file=("adventure.db", ADVENTURE)), "Post the pregens")
    (pregen, *_) = (await t.stored()).pregens
    (foe, *_) = (await t.stored()).saved
    assert pregen in (await t.tam.tap(posted, pregen[:12])).own
    assert not (await gm("encounter prepare", name="Gate", npcs=f"3 {foe} together initiative 99")).public
    await gm("encounter start", prepared="Gate")
    await t.tam.tap(t.turn_card(), "Join")
    await t.gm.tap(next(m for m in t.channel.history(viewer=t.vex.actor) if "Begin" in labels(m)), "Begin")
    assert f"{foe} ×3 attacks {pregen}" in (await gm("attack", target=pregen)).table
    assert len(commands) <= 5


async def test_setup_leads_to_a_first_roll_in_three_taps(empty):
    welcome = await empty.gm("table setup")
    sheet = await empty.vex.tap(await empty.vex.tap(welcome, "Ready-made character"), "Sable")
    empty.dice.load(50)
    assert "50 + 20 Stealth + 5 AGI = 75" in (await empty.vex.tap(sheet, "🎲 Stealth")).table
    assert "Sable Quill · taken" in (await empty.mara.tap(welcome, "Ready-made character")).own
    form = await empty.tam.tap(await empty.tam.tap(welcome, "Make my own"), "Type a sheet")
    own = await empty.tam.fill(form, "Name: Tam\nSTR 2")
    assert "STR 2" in own.own
    assert "Session 1" in (await empty.gm.tap(welcome, "Start session")).table
    assert "already open" in (await empty.gm.press_id(welcome.card, "session")).refusal


async def test_the_welcome_offers_to_start_a_session_only_while_none_is_open(empty):
    welcome = (await empty.gm("table setup")).card
    await empty.gm("session start")
    assert labels(empty.now(welcome)) == ["Ready-made character", "Make my own", "Help"]
    assert "Start session" not in text(empty.now(welcome))
    await empty.gm("session end")
    assert "Start session" in labels(empty.now(welcome))
