"""An NPC added in a private thread or channel is unknown outside, until the GM uses it there."""

import discord
import pytest

from bot.formats import export
from bot.rules.engine import lookup
from bot.rules.model.viewer import Viewer
from tests.scenes.harness import GUARD
from tests.scenes.linking import linked, restrict


async def private_thread(t, name="cellar"):
    thread = await t.thread(name, kind=discord.ChannelType.private_thread)
    for person in (t.gm, t.vex):
        await t.env.bot.get_channel(thread.id).add_user(discord.Object(person.id))
    await t.env.settle()
    return thread


@pytest.fixture(params=["thread", "channel"])
async def room(t, request):
    """A private place in which the GM has added a Spy."""
    if request.param == "thread":
        place = await private_thread(t)
    else:
        place = await linked(t, "cellar")
        await restrict(t, place, t.vex)
    await t.gm.at(place)("npc add", name="Spy", sheet=GUARD)
    return place


async def listed(person):
    return (await person("character list")).own


async def test_it_is_known_inside_and_to_the_gm(t, room):
    assert "Spy" in await listed(t.vex.at(room))
    assert "Spy" in await listed(t.gm)
    assert "NPC · private" in (await t.gm("character show", character="Spy")).own


async def test_it_stays_unknown_in_the_tables_file(t, room):
    game = export.read_table(export.write_table(await t.stored())).as_table()
    assert list(lookup.known(game, Viewer(channel=t.channel.id))) == ["Vex", "Mara"]


async def test_outsiders_find_no_trace_of_it_even_after_a_restart(t, room):
    await t.gm.at(room)("damage", target="Spy", amount="1")
    await t.restart()
    assert "Spy" not in await listed(t.mara)
    assert "Spy" not in (await t.mara("npc list")).own
    assert await t.mara.suggest("attack", "target", "Sp") == []
    assert "There is no character called" in (await t.mara("character show", character="Spy")).refusal
    assert "Did you mean" not in (await t.mara("character show", character="Spyy")).refusal


async def test_its_name_is_free_outside(t, room):
    await t.tam("character new", name="Spy", sheet=GUARD)
    assert "Spy" in await listed(t.mara)


async def test_numbers_outside_do_not_count_it(t, room):
    await t.gm("npc add", name="Spy")
    assert "Spy 2" not in await listed(t.mara)
    assert "Spy" in await listed(t.mara)


async def test_a_shared_name_means_the_one_that_belongs_to_each_place(t, room):
    await t.gm("npc add", name="Spy")
    await t.gm.at(room)("damage", target="Spy", amount="1")
    await t.gm("damage", target="Spy", amount="2")
    spies = [who for who in (await t.stored()).characters.values() if who.npc]
    assert [spy.wounds for spy in spies] == [{"Body": 1}, {"Body": 2}]


async def test_npcs_outside_leaves_it_out(t, room):
    await t.gm("npc add", name="Dog", sheet=GUARD)
    assert "Spy" not in (await t.gm("damage", target="npcs", amount="1")).table


@pytest.mark.parametrize(("command", "option"), [("npc remove", "name"), ("character delete", "character")])
async def test_removing_it_from_outside_tells_only_the_gm(t, room, command, option):
    assert "Spy" in (await t.gm(command, **{option: "Spy"})).refusal
    assert "Spy" not in await t.mara.whole_log()


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("damage", {"target": "Spy", "amount": "1"}),
        ("npc reveal", {"name": "Spy"}),
        ("ask", {"what": "Stealth", "difficulty": 40, "who": "Spy"}),
        ("check", {"what": "Stealth", "character": "Spy"}),
    ],
)
async def test_using_it_in_the_open_makes_it_known_and_undo_takes_that_back(t, room, command, options):
    await t.gm(command, **options)
    assert "Spy" in await listed(t.mara)
    await t.gm("undo")
    assert "Spy" not in await listed(t.mara)


async def test_a_private_roll_for_it_outside_does_not_make_it_known(t, room):
    await t.gm("check", what="Stealth", character="Spy", private=True)
    assert "Spy" not in await listed(t.mara)


async def test_it_takes_a_number_when_it_meets_its_namesake(t, room):
    await t.gm("npc add", name="Spy")
    await t.gm("encounter start")
    seen = await t.gm("encounter join", character="Spy (elsewhere)")
    assert "this one is now Spy 2" in seen.table
    assert "Spy 2" in await listed(t.mara)


async def test_using_it_in_a_second_private_thread_shows_it_only_there(t, room):
    attic = await private_thread(t, "attic")
    await t.gm.at(attic)("damage", target="Spy", amount="1")
    assert "Spy" in await listed(t.vex.at(attic))
    assert "Spy" in await listed(t.vex.at(room))
    assert "Spy" not in await listed(t.mara)


async def test_a_hidden_npc_that_is_revealed_inside_stays_unknown_outside(t, room):
    await t.gm("npc add", name="Ghost", sheet=GUARD, hidden=True)
    await t.gm.at(room)("npc reveal", name="Ghost")
    assert "Ghost" in await listed(t.vex.at(room))
    assert "Ghost" not in await listed(t.mara)


async def test_players_sheets_are_shared_wherever_they_come_from(t, room):
    await t.vex.at(room)("character new", name="Rook", sheet=GUARD)
    await t.gm.at(room)("character give", character="Spy", player=t.vex)
    assert "Rook" in await listed(t.mara)
    assert "Spy" in await listed(t.mara)


async def test_an_npc_of_an_open_channel_or_thread_is_known_everywhere(t):
    await t.gm.at(await linked(t))("npc add", name="Spy", sheet=GUARD)
    await t.gm.at(await t.thread("yard"))("npc add", name="Dog", sheet=GUARD)
    assert "Spy" in await listed(t.mara)
    assert "Dog" in await listed(t.mara)


async def test_the_tables_own_channel_can_be_the_private_one(t):
    lobby = await linked(t, "lobby")
    await restrict(t, t.channel, t.vex)
    await t.gm("npc add", name="Spy", sheet=GUARD)
    assert "Spy" in await listed(t.vex)
    assert "Spy" not in await listed(t.mara.at(lobby))
