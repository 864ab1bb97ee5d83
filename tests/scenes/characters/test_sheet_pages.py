"""Reading a sheet, in pages and in a DM."""

from tests.scenes.characters.helpers import WORDS, choices
from tests.scenes.harness import GUARD, labels


async def pages(person, seen):
    read = [seen.own]
    while onward := [label for label in labels(seen.card) if label.endswith("›")]:
        seen = await person.tap(seen.card, onward[0])
        read.append(seen.own)
    return read


async def test_an_npcs_changes_and_pages_never_reach_a_player(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    for name in ("Guard", "Lurker"):
        seen = await t.gm(
            "character set",
            character=name,
            changes=f'STR 77, ability Ruse: "{WORDS}", note "{WORDS}", item Key "{WORDS}"',
        )
        assert "STR 77" in seen.refusal
    own = (await t.vex("character show")).card
    for name, answer in (("Guard", "Guard\nNPC\nunhurt"), ("Lurker", "That character is no longer")):
        forged = f"sheet:{t.channel.id}:{(await t.character(name)).id}:2"
        assert (await t.vex.press_id(own, forged)).own.startswith(answer)
        assert (
            "no longer have" in (await t.vex.dm.press_id((await t.vex.dm("character show")).card, forged)).own
        )
    await t.gm("undo")
    await t.vex("log")
    assert not any(secret in t.everything(t.vex) for secret in ("→ 77", "STR 77", "Ruse", "Lurker"))


async def test_a_short_sheet_is_one_page_and_shows_both_numbers(t):
    await t.vex("character set", changes='augmentation Legs: +2 AGI "They tick", ability Hop: secondary')
    seen = await t.vex("character show")
    assert [label for label in labels(seen.card) if "🎲" not in label] == ["Edit"]
    for line in (
        "Physical 9 (base 7)",
        "STR 5    AGI 6    END 3",
        "AGI 6 (base 4)",
        "Legs · +2 Agility\nThey tick",
        "ABILITIES\nHop",
    ):
        assert line in seen.own


async def test_a_full_sheets_pages_hold_all_of_it_even_after_a_restart(full):
    first = await full.vex("character show")
    await full.restart()
    read = await pages(full.vex, first)
    whole = "\n".join(read)
    assert len(choices(first)) == len(read)
    assert whole.count(WORDS.strip()) == 26
    assert max(map(len, read)) < 1300
    for line in (
        "4 of 6 shots",
        "+16 to Charm when at sea",
        "stowed",
        "Medkit · 3 left",
        "Credits · 500",
        "6d6",
        "Owes the",
    ):
        assert line in whole


async def test_a_dm_shows_only_the_callers_own_characters_at_any_table(full):
    t = full
    assert "no character yet" in (await t.gm.dm("character show")).own
    assert "Charm 20" in (await t.mara.dm("character show")).own
    assert "no character called" in (await t.mara.dm("character show", character="Vex")).own
    await t.vex.at(t.guild.create_text_channel("other"))("character new", name="Kit", sheet="STR 9")
    asked = await t.vex.dm("character show")
    assert sorted(choices(asked)) == ["Kit · #other", "Vex · #table"]
    first = await t.vex.dm.pick(asked, "Vex")
    assert labels(first.card) == ["Gear ›"]
    assert "Owes the dock guild" in (await pages(t.vex.dm, first))[-1]
    assert "STR 9" in (await t.vex.dm("character show", character="kit")).own
    for command, options in (("set", {"changes": "STR +1"}), ("edit", {}), ("list", {}), ("export", {})):
        assert "Use it in a server channel" in (await t.vex.dm(f"character {command}", **options)).own
