"""Making a character or an NPC from a typed sheet, and correcting one that is refused."""

import tomllib
from pathlib import Path

import pytest

from tests.scenes.harness import VEX, labels, text, words

CASES = Path(__file__).parents[2] / "cases"
DICE, SHEETS = (
    tomllib.loads((CASES / name).read_text(encoding="utf-8")) for name in ("dice.toml", "sheets.toml")
)


async def test_dice_as_people_type_them(t):
    for case in DICE["rolls"]:
        t.dice.load(*case["faces"])
        rolled = await t.vex("roll", dice=case["text"])
        lines = text(rolled.card).splitlines()
        assert all(
            str(total) in line.split("= ")[-1] + line
            for total, line in zip(case["totals"], lines[1:], strict=True)
        )
        assert case.get("label", "") in lines[0]
        assert case.get("verdict", "") in lines[1]
        assert rolled.pinged == []
    for wrong in filter(None, DICE["refused"]):
        assert (await t.vex("roll", dice=wrong)).refusal
    assert text((await t.vex("roll", dice=DICE["long"][0])).card).count("🎲") == 20


@pytest.mark.parametrize("label", ["short: one", "a *very* long \\ label @everyone " * 4])
async def test_roll_again_repeats_the_text_after_a_restart(t, label):
    first = await t.vex("roll", dice=f"d6+STR # {label}")
    await t.restart()
    t.dice.load(6)
    again = await t.mara.tap(first, "Roll again")
    assert "+ 3 STR = 9" in again.table
    assert (
        text(again.card).splitlines()[0].split(" · ", 1)[1]
        == text(first.card).splitlines()[0].split(" · ", 1)[1]
    )


async def test_roll_works_in_a_dm_and_as_a_users_own_app(empty):
    empty.dice.load(4, 5)
    assert "= 9" in (await empty.vex.dm("roll", dice="2d6")).table
    tree = empty.env.bot.tree
    installs = {c.name for c in tree.get_commands() if 1 in c.to_dict(tree)["integration_types"]}
    assert installs == {"roll"}


async def test_sheets_as_people_type_or_upload_them(empty):
    wanted = "Stats STR 5, AGI 4\nSkills Athletics 10, Ranged Weapons 12"
    for number, sheet in enumerate(SHEETS["same"]):
        assert wanted in (await empty.vex("character new", name=f"Typed {number}", sheet=sheet)).own
        assert (
            wanted
            in (await empty.vex("character import", file=(f"file{number}.csv", sheet.encode("utf-16")))).own
        )
    for case in SHEETS["refused"]:
        assert case["names"] in (await empty.mara("character new", name="Bad", sheet=case["text"])).refusal
    assert "Bad" not in (await empty.mara("character list")).own


async def test_a_refused_sheet_comes_back_for_mending(t):
    typed = "- **STR**: 5\nAthletcis 10\n\n# Gear"
    refused = await t.tam("character new", name="Tam: the 2nd", sheet=typed, kind="machine")
    await t.restart()
    form = await t.tam.tap(refused, "Mend it")
    assert form.result.modal["components"][0]["component"]["value"] == typed
    assert "Tam: the 2nd\n" + t.tam.mention + " · machine" in (await t.tam.fill(form, "Athletics 10")).own


async def test_export_then_import_gives_the_same_character(t):
    await t.vex(
        "character edit",
        sheet="STR 5, END 2, Xeno 3 INT, PD +2, talent Calm: stress -3, weapon Bow: ranged 2d6",
    )
    await t.vex("damage", target="Vex", amount="3")
    before = (await t.vex("character show")).own
    file = (await t.vex("character export")).card.attachments[0]
    elsewhere = t.vex.at(t.guild.create_text_channel("other"))
    assert (await elsewhere("character import", file=(file.filename, await file.read()))).own == before


async def test_editing_never_heals_by_itself(t):
    await t.vex("damage", target="Vex", amount="2")
    form = await t.vex("character edit")
    held = form.result.modal["components"][0]["component"]["value"]
    await t.gm("damage", target="Vex", amount="3")
    assert "Body 8/13" in (await t.vex.fill(form, held.replace("STR 5", "STR 6"))).own


async def test_an_oversized_file_is_refused_before_it_is_downloaded(t, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    assert "the limit is" in (await t.vex("character import", file=("big.txt", b" " * 3_000_000))).refusal


async def test_a_foundry_actor_is_imported_and_rolls_its_pools(d12):
    card = (
        await d12.tam("character import", file=("actor.json", (CASES / "foundry-actor.json").read_bytes()))
    ).own
    assert "Body 7/9, Mind 8/8, Soul 7/7\nPD 8 (base 7) · MD 5 · SD 5 · Initiative 11" in card
    offered = [await d12.tam.suggest("check", "what", start) for start in ("ranged", "sling", "stealth")]
    assert offered == [["Ranged Weapons 7d12"], ["Slings 8d12"], ["Stealth 3d12"]]
    assert "JSON" in (await d12.tam("character import", file=("actor.json", b"[" * 9999))).refusal


async def test_characters_are_switched_listed_killed_and_deleted(t):
    await t.vex("character new", name="Zoë O’Neil", sheet="STR 1")
    assert "now plays Vex" in (await t.vex("character use", character="vex")).table
    assert "STR 1" in (await t.vex("character show", character="zoe o'neil")).own
    assert "not your character" in (await t.mara("character delete", character="Vex")).refusal
    assert "already a" in (await t.mara("character new", name="VEX", sheet="STR 1")).refusal
    await t.gm("character fate", character="Mara", fate="dead")
    await t.vex("character delete", character="Vex")
    listed = (await t.tam("character list")).own
    assert ("Vex" in listed, "dead" in listed, f"Neil · {t.vex.mention} · active" in listed) == (
        False,
        True,
        True,
    )


async def test_autocomplete_shows_what_helps_and_own_skills_first(t):
    await t.fight()
    assert (await t.vex.suggest("check", "what"))[:2] == ["Ranged Weapons +16", "Athletics +15"]
    assert (await t.gm.suggest("check", "what", "cha", character="Mara"))[0] == "Charm +23"
    assert await t.vex.suggest("attack", "target") == ["Guard (unhurt)", "Mara (Body 11/11)"]
    assert (await t.vex.suggest("attack", "weapon"))[0] == "Rifle +16"
    assert await t.vex.suggest("attack", "weapon", character="Guard") == []
    assert await t.gm.suggest("ask", "who", "Vex, ma") == ["Vex, Mara (Body 11/11)"]


@pytest.mark.parametrize(
    "name",
    [
        "@everyone <@&1> **x** `y` ||z|| [a](http://b.c)",
        "# שלום עולם \u202e مرحبا",
        "🧙‍♀️" * 12,
        "*" * 48,
        "龍" * 48,
    ],
)
async def test_awkward_names_neither_ping_nor_break_a_card(either, name):
    t, shown = either, name.replace("\u202e ", "")
    made = await t.tam("character new", name=name, sheet="STR 2, AGI 30, END 2")
    assert shown.split()[-1] in made.own
    await t.gm("encounter start")
    await t.tam("encounter join")
    await t.gm("npc add", name=name, count=6, sheet="STR 1")
    await t.gm("encounter begin")
    steps = [
        t.tam("act delay", until=name * 2),
        t.tam("effect add", target=t.tam.mention, name=name, rounds=2),
        t.tam.tap(t.board(), "Attack"),
        t.tam.tap(t.board(), "Move"),
        t.tam("roll", dice=f"d6 # {name}"),
        t.tam("check", what="STR"),
        t.tam("character list"),
        t.gm("odds", what="STR"),
        t.gm("undo"),
        t.gm("session end"),
        t.gm("log"),
    ]
    for step in steps:
        seen = await step
        assert seen.pinged == []
        for message in (*seen.public, *seen.private):
            assert not any(live in words(message) for live in ("@everyone", "<@&", "||", "](", "\u202e"))
            assert all(labels(message))
    assert await t.gm.suggest("damage", "target")


async def test_importing_ones_own_name_replaces_that_sheet(t):
    file = ("Vex.txt", VEX.replace("STR 5, AGI 4", "STR 9").encode())
    assert "Dropped from the sheet: AGI" in (await t.vex("character import", file=file)).own
    (sheet,) = [c.sheet for c in (await t.stored()).characters.values() if c.player == t.vex.id]
    assert (sheet.stat("STR"), sheet.stat("AGI")) == (9, 0)
