"""Who may set a table up or change its GM, and what a new table starts with."""

import discord

from bot.runtime.permissions import PERMISSIONS
from tests.scenes.harness import GUARD, VEX, labels


async def test_a_stranger_cannot_take_a_thread_from_its_table(t):
    thread = await t.thread("docks")
    refused = await t.tam.at(thread)("table setup")
    assert "Manage Channels" in refused.refusal
    assert await t.env.bot.store.get(thread.id) is None


async def test_its_gm_or_a_manager_can(t):
    for person in (t.gm, t.manager()):
        thread = await t.thread(f"thread of {person.id}")
        await person.at(thread)("table setup")
        assert (await t.env.bot.store.get(thread.id)).gms == (person.id,)


async def test_anyone_can_set_up_a_thread_whose_channel_has_no_gm(empty):
    thread = await empty.thread("docks")
    await empty.tam.at(thread)("table setup")
    assert (await empty.env.bot.store.get(thread.id)).gms == (empty.tam.id,)


async def test_a_new_tables_contests_are_races_however_far_it_is_undone(empty):
    t = empty
    await t.vex("character new", name="Vex", sheet=VEX)
    await t.gm("table setup")
    await t.gm("damage", target="Vex", amount="1")
    await t.gm("undo")
    await t.gm("undo")
    assert (await t.stored()).house.contests == "race"


async def test_a_thread_shares_its_parents_table_unless_set_up_or_a_forum_post(t):
    shared = await t.thread("shared")
    own = await t.thread("own")
    forum = t.guild.create_forum_channel("games")
    first = await t.thread("first", forum)
    second = await t.thread("second", forum)
    await t.gm.at(own)("table setup")
    await t.vex.at(first)("character ready", name="Sable")
    for where, expected in ((shared, ["Vex"]), (own, []), (first, ["Sable"]), (second, [])):
        listed = (await t.vex.at(where)("character list")).own
        assert [name for name in ("Vex", "Sable") if name in listed] == expected


async def test_someone_with_manage_channels_changes_the_gm_in_public(t):
    manager = t.person(
        "mod", roles=[t.guild.create_role("mods", permissions=discord.Permissions(manage_channels=True))]
    )
    assert "already has a GM" in (await manager("table setup")).refusal
    assert "Only the GM" in (await t.vex("table gm", player=t.vex)).refusal
    assert f"run by {t.vex.mention}" in (await manager("table gm", player=t.vex, action="replace")).table
    assert "Only the GM" in (await t.gm("table settings", combat_base=1)).refusal
    assert "Base difficulty to hit: 50\ncombat_base" in (await t.gm("table settings")).own


async def test_a_thread_with_an_open_ask_is_set_up_only_by_the_gm_or_a_manager(t):
    thread = await t.thread("side")
    asked = await t.gm.at(thread)("ask", what="STR", difficulty=50)
    assert "Manage Channels" in (await t.vex.at(thread)("table setup")).refusal
    assert "table is set" in (await t.manager().at(thread)("table setup")).table
    assert labels(t.now(asked.card)) == []
    assert (await t.stored()).checks == {}


async def test_a_table_whose_gm_left_is_taken_over_only_by_a_manager(t):
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm.tap(await t.gm("forget"), "Erase my data")
    await t.restart()
    assert "Manage Channels" in (await t.vex("table setup")).refusal
    await t.manager()("table gm", player=t.tam)
    assert "Lurker" in (await t.tam("npc list")).own


async def test_players_can_roll_and_make_characters_before_any_setup(empty):
    empty.dice.load(40)
    assert "40 + 20 bonus = 60" in (await empty.vex("check", what="climb", bonus=20)).table
    assert "Sable Quill" in (await empty.vex("character ready", name="Sable")).own
    assert "/table setup" in (await empty.vex("session start")).refusal


async def test_with_no_bot_member_setup_gives_the_invite_link(empty):
    t = empty
    t.env.bot._connection._remove_guild(t.env.bot.get_guild(t.guild.id))
    assert f"permissions={PERMISSIONS.value}" in (await t.gm("table setup")).table
