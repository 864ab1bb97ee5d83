"""Entries with long texts: shortened on cards, read whole on request, and kept whole by edits and files."""

import pytest

from bot.formats.sheets import read_text
from bot.runtime.wire import custom_ids
from tests.scenes.characters.helpers import WORDS, choices, vex_sheet
from tests.scenes.harness import GUARD, labels, text

END = "At last the river stands still."
LONG = WORDS * 14 + END


async def last_page(person, **options):
    seen = await person("character show", **options)
    while onward := [label for label in labels(seen.card) if label.endswith("›")]:
        seen = await person.tap(seen.card, onward[0])
    return seen


async def test_a_long_text_is_shortened_everywhere_and_anyone_reads_a_players_whole(t):
    await t.vex("character set", changes=f'ability Call: roll CHA "{LONG}"')
    seen = await t.vex("character set", changes=f'ability Hush: "{LONG}"')
    assert END not in seen.table + seen.own
    page = await last_page(t.mara, character="Vex")
    assert END not in page.own
    used = await t.vex("act ability", name="Hush")
    t.dice.load(50)
    rolled = await t.vex("act ability", name="Call", difficulty=1)
    assert END not in used.table + rolled.table + await t.vex.whole_log()
    await t.restart()
    for card, name in ((page.card, "Hush"), (used.card, "Hush"), (rolled.card, "Call")):
        assert "…" in text(card)
        assert LONG in (await t.mara.tap(card, f"📖 Read {name}")).refusal
    in_dm = await last_page(t.vex.dm)
    assert LONG in (await t.vex.dm.tap(in_dm.card, "📖 Read Call")).own

    await t.vex("character set", changes=f'remove Hush, note "{"*_" * 1490} The end"')
    assert "no longer on the sheet" in (await t.mara.tap(used.card, "📖 Read")).refusal
    notes = await last_page(t.vex)
    seen = await t.vex.tap(notes.card, "📖 Read")
    read = seen.own
    while "Next" in labels(seen.card):
        seen = await t.vex.tap(seen.card, "Next")
        read += seen.own
    assert (read.count("*"), read.count("_"), read.count("The end")) == (1490, 1490, 1)


async def test_only_a_gm_reads_the_long_text_of_an_npc_or_a_saved_sheet(t):
    saved = await t.gm("npc save", name="Guard", sheet=f'{GUARD}; ability Hush: "{LONG}"')
    assert END not in saved.own
    assert LONG in (await t.gm.tap(saved.card, "📖 Read Hush")).refusal
    await t.gm("npc add", name="Guard")
    used = await t.gm("act ability", name="Hush", character="Guard")
    assert not any(label.startswith("📖") for card in used.public for label in labels(card))
    aside = used.with_button("📖 Read Hush")
    assert LONG in (await t.gm.tap(aside, "📖 Read Hush")).refusal

    own = (await t.vex("character show")).card
    own_in_dm = (await t.vex.dm("character show")).card
    for card in (saved.card, aside):
        (button,) = (each for each in custom_ids(card) if each.startswith("read"))
        assert "GM" in (await t.vex.press_id(own, button)).refusal
        assert END not in (await t.vex.dm.press_id(own_in_dm, button)).own
    assert "It hums" not in t.everything(t.vex)


@pytest.mark.slow
async def test_a_sheet_of_more_parts_than_a_menu_holds_is_edited_and_exported_whole(t):
    talents = [f'talent Knack {n}: +1 Charm "{WORDS * 6}{n}"' for n in range(1, 27)]
    typed = "\n".join(["Name: Vex", "STR 5", *talents, f'ability Hush: "{LONG}"'])
    await t.vex("character import", file=("Vex.txt", typed.encode()), mode="replace")
    assert await vex_sheet(t) == read_text(typed).sheet

    offered = await t.vex("character edit")
    assert len(choices(offered)) == 25
    form = await t.vex.pick(await t.vex.tap(offered.card, "More parts"), "Abilities")
    shown = form.result.modal["components"][0]["component"]["value"]
    assert LONG in shown
    await t.vex.fill(form, shown.replace("At last", "At once"))
    assert "rewords Hush" in (await t.vex("log")).own
    edited = await vex_sheet(t)
    assert edited == read_text(typed.replace("At last", "At once")).sheet

    exported = await (await t.vex("character export")).card.attachments[0].read()
    await t.gm("npc import", file=("Vex.txt", exported))
    assert (await t.stored()).saved["Vex"].sheet == edited
