"""Copying characters and NPCs from another table."""

import pytest

from tests.scenes.characters.helpers import strengths
from tests.scenes.harness import GUARD, PHRASE


async def gm_in_another_server(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    server = t.env.create_guild()
    gm = type(t.gm)(t, server.add_member(t.gm.actor.user), server.create_text_channel("far"))
    await gm("table setup")
    return gm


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


async def test_only_a_gm_of_both_tables_copies_an_npc(t):
    await t.gm("npc add", name="Guard", sheet=GUARD, hidden=True)
    north, south = map(t.guild.create_text_channel, ("north", "south"))
    gm = t.gm.at(north)
    vex = t.vex.at(south)
    await gm("table setup")
    await vex("table setup")
    assert await vex.suggest("npc bring", "name") == []
    assert "You run no other table" in (await vex("npc bring", name="Guard")).refusal
    assert await gm.suggest("npc bring", "name") == ["Guard"]
    assert "Saved for `/npc add`: Guard" in (await gm("npc bring", name="gua")).refusal
    assert (await t.env.bot.store.get(north.id)).saved["Guard"].sheet == (await t.character("Guard")).sheet


async def test_a_player_copies_only_their_own_and_names_the_table_if_need_be(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.gm("effect add", target="Vex", name="Dazed")
    north, south = map(t.guild.create_text_channel, ("north", "south"))
    assert "no character of yours" in (await t.vex.at(north)("character bring", character="Mara")).refusal
    await t.vex.at(north)("character bring", character="Vex")
    there = await t.env.bot.store.get(north.id)
    (copy,) = there.characters.values()
    assert copy.sheet == (await t.character("Vex")).sheet
    assert copy.effects == ()
    assert there.phrases == {}
    assert await t.vex.at(south).suggest("character bring", "character") == ["Vex · #table", "Vex · #north"]
    await t.vex("character set", changes="STR +1")
    assert "could be" in (await t.vex.at(south)("character bring", character="Vex")).refusal
    assert "Vex" in (await t.vex.at(south)("character bring", character="Vex · #north")).own
    assert "Vex 2" in (await t.vex("character bring", character="Vex · #south")).own
