"""Reading a sheet in pages and in a DM, changing it, and editing one that is too long for a form."""

from functools import partial

import discord
import pytest

from bot.demo.reading import parts
from bot.formats.changes import changed
from bot.formats.sheets import read_text
from bot.rules.campaign import editing
from bot.runtime.service import Place
from tests.scenes.harness import GUARD, VEX, labels, text

WORDS = "It hums when the tide turns, and nobody on the docks will say why. " * 3
FULL = "\n".join(
    [
        VEX.replace("3d6", "3d6 ammo 4/6"),
        *(f'talent Knack {n}: +{n} Charm when at sea "{WORDS}"' for n in range(1, 17)),
        "augmentation Legs: +2 STR",
        "item Kit: +10 Athletics stowed",
        "item Medkit x3",
        "counter Credits 500",
        *(f'ability Trick {n}: cost 1 Mind "{WORDS}"' for n in range(1, 11)),
        "roll Fireball: 6d6",
        'note "Owes the dock guild"',
    ]
)


def held(seen):
    return seen.result.modal["components"][0]["component"]["value"]


def choices(seen):
    return [o.label for p in parts(seen.card) if isinstance(p, discord.SelectMenu) for o in p.options]


async def pages(person, seen):
    read = [seen.own]
    while onward := [label for label in labels(seen.card) if label.endswith("›")]:
        seen = await person.tap(seen.card, onward[0])
        read.append(seen.own)
    return read


async def part(person, name):
    return await person.pick(await person("character edit"), name)


async def sheet(t):
    return (await t.character("Vex")).sheet


@pytest.fixture
async def full(t):
    await t.vex("character import", file=("Vex.txt", FULL.encode()))
    assert await sheet(t) == read_text(FULL).sheet
    return t


async def test_a_players_change_is_told_logged_and_undone(either):
    t, before = either, await sheet(either)
    seen = await t.vex("character set", changes="STR +1, item Rope")
    assert (seen.table, seen.pinged) == (f"{t.vex.mention} edits Vex: STR 5 → 6, gains Rope.", [])
    assert ("STR 6" in seen.own, seen.result.response.ephemeral) == (True, True)
    assert "STR 5 → 6" in (await t.mara("log")).own
    assert "Hat" in (await t.vex("character set", changes="STR +1, remove Hat")).refusal
    assert "not your" in (await t.mara("character set", changes="STR +1", character="Vex")).refusal
    long = f'STR +1, note "{WORDS}", remove Hat'
    assert long in (await t.vex("character set", changes=long)).refusal
    await t.vex("undo")
    assert await sheet(t) == before


async def test_a_change_that_another_overtakes_counts_on_top_of_it(t, monkeypatch):
    service, apply = t.env.bot.get_cog("Characters").service, t.env.bot.store.apply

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
    assert "STR 5 → 6" not in (await t.mara("log")).own
    await t.vex("killswitch set", phrase="the lanterns remember us")
    await t.vex("killswitch say", phrase="the lanterns remember us")
    assert "nothing can change" in (await t.vex("character set", changes="END +9")).refusal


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
        "PD 9 (base 7)",
        "STR 5, AGI 6 (base 4), END 3",
        "Legs (+2 AGI)\nThey tick",
        "Abilities Hop",
    ):
        assert line in seen.own


async def test_a_full_sheets_pages_hold_all_of_it_even_after_a_restart(full):
    first = await full.vex("character show")
    await full.restart()
    read = await pages(full.vex, first)
    whole = "\n".join(read)
    assert (len(choices(first)), whole.count(WORDS.strip())) == (len(read), 26)
    assert max(map(len, read)) < 1300
    for line in (
        "ammo 4/6",
        "+16 Charm when at sea",
        "stowed",
        "Medkit x3",
        "Credits 500",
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


async def test_every_part_has_room_and_saves_as_it_was(full):
    t, before = full, await sheet(full)
    shown = []
    for label in choices(await t.vex("character edit")):
        form = await part(t.vex, label)
        shown.append(held(form))
        assert not (await t.vex.fill(form, held(form))).public
        assert await sheet(t) == before
    assert (max(map(len, shown)) <= 2400, read_text("\n".join(shown)).sheet) == (True, before)


async def test_a_part_replaces_only_what_it_showed_though_the_sheet_has_moved(full):
    t = full
    form = await part(t.vex, "Abilities, from Trick 1")
    await t.gm("character set", character="Vex", changes="Credits -50, remove Knack 1, ability Late: both")
    await t.restart()
    typed = "\n".join(["ability New: cost 2 Credits", *held(form).splitlines()[1:]])
    assert (await t.vex.fill(form, typed)).table.count("Trick") == 1
    now = await sheet(t)
    assert [a.name for a in now.abilities] == [*(f"Trick {n}" for n in range(2, 11)), "Late", "New"]
    assert (now.all_traits[0].name, now.all_traits[-1].count) == ("Knack 2", 450)


async def test_a_part_does_not_put_back_what_was_spent_or_given_away(full):
    t = full
    form = await part(t.vex, "Items")
    typed = f"{held(form)}\nitem Rope"
    await t.vex("character set", changes="Credits -50")
    refused = await t.vex.fill(form, typed)
    assert ("Credits 450 → 500" in refused.refusal, typed in refused.own) == (True, True)
    form = await t.vex.tap(refused, "Mend it")
    await t.vex("character set", changes="remove Kit")
    refused = await t.vex.fill(form, typed.replace("500", "450"))
    assert "gains Kit" in refused.refusal
    form = await t.vex.tap(refused, "Mend it")
    assert (await t.vex.fill(form, "counter Credits 450\nitem Rope")).table.endswith("Vex: gains Rope.")


async def test_a_part_asks_before_it_overwrites_another_parts_entry(full):
    form = await part(full.vex, "Rolls")
    assert "Medkit x3 → x1" in (await full.vex.fill(form, f"{held(form)}\nitem Medkit x1")).refusal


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
    assert ("loses Rope" in refused.refusal, (await sheet(t)).stat("STR")) == (True, 5)
    form = await t.vex.tap(refused, "Mend it")
    assert (await t.vex.fill(form, f"{held(form)}\nitem Rope")).table.endswith("Vex: STR 5 → 6.")


async def test_a_long_import_that_leaves_most_out_saves_nothing_until_it_is_told_how(full):
    t, before = full, await sheet(full)
    file = ("Vex.txt", "\n".join(f'item Relic {n}: "{WORDS}"' for n in range(19)).encode())
    asked = await t.vex("character import", file=file)
    assert ("mode option" in asked.refusal, await sheet(t)) == (True, before)
    await t.vex("character import", file=("Vex.txt", b"STR 9"), mode="merge")
    assert ((await sheet(t)).stat("STR"), (await sheet(t)).abilities) == (9, before.abilities)
    assert "replaces the sheet" in text(
        (await t.vex("character import", file=file, mode="replace")).private[0]
    )
    assert len((await sheet(t)).all_traits) == 19
