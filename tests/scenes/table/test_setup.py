"""Who may set a table up, and what it starts with."""

from tests.scenes.harness import VEX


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
