"""Imports and copies over what a table already has, and the questions that gear commands ask."""

import pytest

from bot.demo.reading import labels
from tests.scenes.harness import GUARD, VEX

FILE = f"Name: Vex\n{VEX}\ncounter Credits 100\nitem Medkit x3\nweapon Pistol: ranged ammo 6"
CAST = ("cast.txt", b"Name: Guard\nSTR 9\n\nName: Rat\nSTR 1\n\nName: Wren (pregen)\nSTR 2")
NEWER_CAST = ("cast.txt", CAST[1].replace(b"STR 2", b"STR 3"))


async def count(t, name):
    return next(trait.count for trait in (await t.character("Vex")).sheet.all_traits if trait.name == name)


async def strengths(t, field="saved"):
    return {name: each.sheet.stat("STR") for name, each in getattr(await t.stored(), field).items()}


async def earn_spend_and_import(t, text):
    await t.vex("character import", file=("vex.txt", FILE.encode()))
    await t.vex("counter", name="Credits", amount=250)
    await t.vex("character set", changes="Medkit -2, item Idol, weapon Pistol: ranged ammo 1/6")
    return await t.vex("character import", file=("vex.txt", text.encode()))


async def test_an_import_lists_what_it_kept(t):
    seen = await earn_spend_and_import(t, FILE.replace("Athletics 10", "Athletics 11"))
    assert "Pistol (ammo 1/6), Credits (350), Medkit (1) and Idol" in seen.own
    assert "edits Vex: Athletics 10 → 11." in seen.table


async def test_replace_after_an_import_takes_the_file_as_it_is(t):
    seen = await earn_spend_and_import(t, FILE)
    await t.restart()
    await t.vex.tap(seen, "Replace")
    assert await count(t, "Credits") == 100
    await t.gm("undo")
    assert await count(t, "Credits") == 350


async def test_a_late_replace_does_not_wipe_what_was_gained_since(t):
    seen = await earn_spend_and_import(t, FILE)
    await t.gm("counter", name="XP", amount=50, who="Vex")
    late = await t.vex.tap(seen, "Replace")
    assert "sheet has changed since" in late.own
    assert await count(t, "XP") == 50


async def test_a_file_too_long_for_a_card_names_the_mode_option(t):
    notes = "\n".join(f'note "{number} {"long " * 55}"' for number in range(18))
    seen = await earn_spend_and_import(t, f"{FILE}\n{notes}")
    assert "mode option" in seen.own
    assert not any("Replace" in labels(message) for message in seen.private)


async def test_merging_a_short_file_keeps_the_counts(t):
    asked = await earn_spend_and_import(t, "Name: Vex\ncounter Credits 100\nCharm 4")
    await t.vex.tap(asked, "Merge")
    assert await count(t, "Credits") == 350
    assert (await t.character("Vex")).sheet.rank("Charm") == 4


async def test_a_change_names_what_it_dropped_in_private(t):
    await t.vex("character set", changes="item Rope: +10 Athletics")
    assert "Dropped from Rope: +10 Athletics." in (await t.vex("character set", changes="item Rope: x2")).own


async def test_near_misses_are_answered_with_a_tap(either):
    await either.vex("character set", changes="counter Credits 5, item Medkit")
    await either.vex.tap(await either.vex("counter", name="Credit", amount=5), "Credits")
    asked = await either.vex("character set", changes="item Medkt, Credit +1")
    await either.vex.tap(await either.vex.tap(asked, "Credits"), "Medkit")
    assert (await count(either, "Credits"), await count(either, "Medkit")) == (11, 2)


async def test_a_gms_gift_is_told_to_the_table(t):
    assert "Vex gets Lantern." in (await t.gm("item give", item="Lantern", to="Vex")).table


async def test_the_builder_says_that_a_body_is_at_least_1(t):
    seen = await t.tam.pick(await t.tam("character build", name="Tam"), "Blank")
    seen = await t.tam.pick(await t.tam.tap(seen, "Stats"), "Strength")
    for _ in range(4):
        seen = await t.tam.tap(seen, "−1")
    assert "Health: Body 1," in seen.own
    assert "A person's Body is at least 1" in seen.own
    await t.tam.tap(await t.tam.tap(seen, "Back"), "Done")
    assert (await t.character("Tam")).maximum("Body") == 1


async def test_an_empty_form_says_that_a_body_is_at_least_1(t):
    seen = await t.tam.fill(await t.tam("character new", name="Tam"), "")
    assert "A person's Body is at least 1" in seen.own


async def import_over_guard(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    return await t.gm("npc import", file=CAST)


async def test_an_npc_import_saves_the_new_sheets_and_leaves_the_old_until_it_is_answered(t):
    asked = await import_over_guard(t)
    assert not asked.public
    assert labels(asked.with_button("Replace")) == ["Replace", "Keep both", "No, leave it"]
    assert await strengths(t) == {"Guard": 4, "Rat": 1}


@pytest.mark.parametrize(
    ("answer", "saved"),
    [
        ("Replace", {"Guard": 9, "Rat": 1}),
        ("Keep both", {"Guard": 4, "Rat": 1, "Guard 2": 9}),
        ("No, leave it", {"Guard": 4, "Rat": 1}),
    ],
)
async def test_the_answer_to_an_npc_import_outlives_a_restart(t, answer, saved):
    card = (await import_over_guard(t)).with_button(answer)
    await t.restart()
    assert not (await t.gm.tap(card, answer)).public
    assert await strengths(t) == saved
    assert labels(t.now(card)) == []
    assert (await t.stored()).staged is None


async def test_undo_brings_a_replaced_sheet_back(t):
    await t.gm.tap(await import_over_guard(t), "Replace")
    await t.gm("undo")
    assert await strengths(t) == {"Guard": 4, "Rat": 1}


async def test_a_pregen_that_differs_is_asked_about_and_an_identical_sheet_is_not(t):
    await t.gm("npc import", file=CAST)
    asked = await t.gm("npc import", file=NEWER_CAST)
    assert "Wren differs from" in asked.own
    await t.gm.tap(asked, "Keep both")
    assert await strengths(t, "pregens") == {"Wren": 2, "Wren 2": 3}
    assert await strengths(t) == {"Guard": 9, "Rat": 1}


async def test_a_question_whose_file_no_longer_waits_changes_nothing(t):
    first = await import_over_guard(t)
    await t.gm("npc import", file=("Rat.txt", b"STR 7"))
    assert "no longer waiting" in (await t.gm.tap(first, "Replace")).refusal
    assert await strengths(t) == {"Guard": 4, "Rat": 1}


@pytest.mark.parametrize(
    ("answer", "saved"), [("Replace", {"Guard": 9}), ("Keep both", {"Guard": 4, "Guard 2": 9})]
)
async def test_bringing_an_npc_over_another_asks(t, answer, saved):
    north = t.gm.at(t.guild.create_text_channel("north"))
    await north("table setup")
    await north("npc add", name="Guard", sheet="STR 9")
    await t.gm("npc add", name="Guard", sheet=GUARD)
    asked = await t.gm("npc bring", name="Guard")
    assert await strengths(t) == {"Guard": 4}
    await t.gm.tap(asked, answer)
    assert await strengths(t) == saved


async def gm_in_another_server(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    server = t.env.create_guild()
    gm = type(t.gm)(t, server.add_member(t.gm.actor.user), server.create_text_channel("far"))
    await gm("table setup")
    return gm


async def test_a_gm_brings_npcs_from_another_server(t):
    gm = await gm_in_another_server(t)
    assert await gm.suggest("npc bring", "name") == ["Guard"]
    assert "Saved for `/npc add`: Guard" in (await gm("npc bring", name="Guard")).own


async def test_another_servers_npcs_stay_shut_while_discord_does_not_answer(t, monkeypatch):
    gm = await gm_in_another_server(t)

    async def unanswered(*_):
        raise TimeoutError

    monkeypatch.setattr(t.env.bot.http, "get_member", unanswered)
    assert await gm.suggest("npc bring", "name") == []


async def test_a_gm_who_has_left_a_server_brings_nothing_from_it(t):
    gm = await gm_in_another_server(t)
    t.guild.remove_member(t.gm.actor)
    assert await gm.suggest("npc bring", "name") == []
    assert "no other table that has NPCs" in (await gm("npc bring", name="Guard")).refusal
