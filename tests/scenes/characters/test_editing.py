"""Changing a sheet by command or in a form, whole or one part at a time."""

from functools import partial

import discord
import pytest

from bot.formats.changes import changed
from bot.formats.sheets import read_text
from bot.rules.campaign import editing
from bot.runtime.service import Place
from tests.scenes.characters.helpers import WORDS, choices, vex_sheet
from tests.scenes.harness import VEX, text


def held(seen):
    return seen.result.modal["components"][0]["component"]["value"]


async def part(person, name):
    return await person.pick(await person("character edit"), name)


async def test_a_players_change_is_told_logged_and_undone(either):
    t = either
    before = await vex_sheet(either)
    seen = await t.vex("character set", changes="STR +1, item Rope")
    assert seen.table == f"{t.vex.mention} edits Vex: STR 5 → 6, gains Rope."
    assert seen.pinged == []
    assert "STR 6" in seen.own
    assert seen.result.response.ephemeral
    assert "STR 5 → 6" in (await t.mara("log")).own
    assert "Hat" in (await t.vex("character set", changes="STR +1, remove Hat")).refusal
    assert "not your" in (await t.mara("character set", changes="STR +1", character="Vex")).refusal
    long = f'STR +1, note "{WORDS}", remove Hat'
    assert long in (await t.vex("character set", changes=long)).refusal
    await t.vex("undo")
    assert await vex_sheet(t) == before


async def test_a_change_that_another_overtakes_counts_on_top_of_it(t, monkeypatch):
    service = t.env.bot.get_cog("Characters").service
    apply = t.env.bot.store.apply

    async def overtaken(*arguments, **options):
        monkeypatch.setattr(t.env.bot.store, "apply", apply)
        place = Place(t.channel.id, t.channel.id, t.guild.id)
        await service.move(
            place, t.gm.id, lambda play: editing.change(play, "Mara", partial(changed, "Charm +5"))
        )
        return await apply(*arguments, **options)

    monkeypatch.setattr(t.env.bot.store, "apply", overtaken)
    assert (await t.mara("character set", changes="Charm +5")).table.endswith("Charm 25 → 30.")


async def test_a_change_in_a_private_thread_stays_there_and_none_follows_a_kill_switch(t):
    thread = await t.thread("aside", kind=discord.ChannelType.private_thread)
    await t.env.bot.get_channel(thread.id).add_user(discord.Object(t.vex.id))
    assert "STR 5 → 6" in (await t.vex.at(thread)("character set", changes="STR +1")).table
    assert "STR 5 → 6" in (await t.gm("log")).own
    assert "STR 5 → 6" not in await t.mara.whole_log()
    await t.vex("killswitch set", phrase="the lanterns remember us")
    await t.vex("killswitch say", phrase="the lanterns remember us")
    assert "nothing can change" in (await t.vex("character set", changes="END +9")).refusal


@pytest.mark.slow
async def test_every_part_has_room_and_saves_as_it_was(full):
    t = full
    before = await vex_sheet(full)
    shown = []
    for label in choices(await t.vex("character edit")):
        form = await part(t.vex, label)
        shown.append(held(form))
        assert not (await t.vex.fill(form, held(form))).public
        assert await vex_sheet(t) == before
    assert max(map(len, shown)) <= 2400
    assert read_text("\n".join(shown)).sheet == before


async def test_a_part_replaces_only_what_it_showed_though_the_sheet_has_moved(full):
    t = full
    form = await part(t.vex, "Abilities, from Trick 1")
    await t.gm("character set", character="Vex", changes="Credits -50, remove Knack 1, ability Late: both")
    await t.restart()
    typed = "\n".join(["ability New: cost 2 Credits", *held(form).splitlines()[1:]])
    assert (await t.vex.fill(form, typed)).table.count("Trick") == 1
    now = await vex_sheet(t)
    assert [a.name for a in now.abilities] == [*(f"Trick {n}" for n in range(2, 11)), "Late", "New"]
    assert now.all_traits[0].name == "Knack 2"
    assert now.all_traits[-1].count == 450


async def test_a_part_does_not_put_back_what_was_spent_or_given_away(full):
    t = full
    form = await part(t.vex, "Items")
    typed = f"{held(form)}\nitem Rope"
    await t.vex("character set", changes="Credits -50")
    refused = await t.vex.fill(form, typed)
    assert "Credits 450 → 500" in refused.refusal
    assert typed in refused.own
    form = await t.vex.tap(refused, "Mend it")
    await t.vex("character set", changes="remove Kit")
    refused = await t.vex.fill(form, typed.replace("500", "450"))
    assert "gains Kit" in refused.refusal
    form = await t.vex.tap(refused, "Mend it")
    assert (await t.vex.fill(form, "counter Credits 450\nitem Rope")).table.endswith("Vex: gains Rope.")


async def test_a_part_asks_before_it_overwrites_another_parts_entry(full):
    form = await part(full.vex, "Rolls")
    assert (
        "Medkit (3 left) → (1 left)" in (await full.vex.fill(form, f"{held(form)}\nitem Medkit x1")).refusal
    )


async def test_a_faulty_part_is_handed_back(full):
    form = await part(full.vex, "Name and stats")
    typed = held(form).replace("STR 5", "STR five")
    form = await full.vex.tap(await full.vex.fill(form, typed), "Mend it")
    assert held(form) == typed
    assert (await full.vex.fill(form, typed.replace("five", "6"))).table.endswith("Vex: STR 5 → 6.")


async def test_a_whole_form_does_not_lose_what_came_while_it_was_open(t):
    form = await t.vex("character edit")
    typed = held(form).replace("STR 5", "STR 6")
    await t.gm("character set", character="Vex", changes="item Rope")
    refused = await t.vex.fill(form, typed)
    assert "loses Rope" in refused.refusal
    assert (await vex_sheet(t)).stat("STR") == 5
    form = await t.vex.tap(refused, "Mend it")
    assert (await t.vex.fill(form, f"{held(form)}\nitem Rope")).table.endswith("Vex: STR 5 → 6.")


async def test_editing_never_heals_by_itself(t):
    await t.vex("damage", target="Vex", amount="2")
    form = await t.vex("character edit")
    held = form.result.modal["components"][0]["component"]["value"]
    await t.gm("damage", target="Vex", amount="3")
    assert "Body 8/13" in (await t.vex.fill(form, held.replace("STR 5", "STR 6"))).own


async def test_a_players_edit_never_heals(t):
    await t.gm("damage", target="Vex", amount="5")
    edited = (await t.vex("character edit", sheet=f"{VEX}, Body 12/12")).own
    assert "Body 7/12" in edited
    assert "never heals" in edited
    await t.vex.tap(await t.vex("character edit", sheet="INT 2"), "Replace")
    assert "Body 7/12" in (await t.vex("character edit", sheet=VEX)).own


async def test_an_edit_of_only_a_track_is_shown_back_as_it_was_typed(t):
    asked = await t.gm("character edit", character="Vex", sheet="Body 3/12")
    assert text(asked.card).endswith("Body 3/12")
    assert "Body 3/12" in (await t.gm.tap(asked, "Merge")).own


async def test_a_change_names_what_it_dropped_in_private(t):
    await t.vex("character set", changes="item Rope: +10 Athletics")
    assert (
        "Dropped from Rope: +10 to Athletics." in (await t.vex("character set", changes="item Rope: x2")).own
    )
