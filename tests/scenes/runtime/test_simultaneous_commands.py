"""Two people send a command that names no turn or move, and mean the same one."""

import pytest


async def at_once(person, command, **options):
    """Send a command with no time passing before it."""
    return await person.watch(person.actor.slash(person.channel, command, **options))


async def turn(t):
    table = await t.stored()
    return table.characters[table.encounters[t.channel.id].turn.character].name


@pytest.fixture
async def two_gms(t):
    """Tam is a GM too, and it is Vex's turn."""
    await t.gm("table gm", player=t.tam, action="add")
    await t.fight()
    return t


@pytest.mark.parametrize("command", ["encounter next", "skip"])
async def test_of_two_gms_only_the_first_passes_a_turn(two_gms, command):
    t = two_gms
    await t.gm(command)
    t.env.backend.advance_clock(1.9)
    assert f"{t.gm.mention} used `/{command}`" in (await at_once(t.tam, command)).refusal
    assert await turn(t) == "Mara"


async def test_a_gm_does_not_end_the_turn_after_the_one_that_its_player_just_ended(two_gms):
    t = two_gms
    await t.vex("encounter next")
    assert "at the same moment" in (await at_once(t.gm, "encounter next")).refusal
    assert await turn(t) == "Mara"


async def test_of_two_gms_only_the_first_undoes_a_move_even_from_another_thread(two_gms):
    t = two_gms
    side = await two_gms.thread("side")
    for amount in "12":
        await t.gm("damage", target="Mara", amount=amount)
    await t.gm("undo")
    assert "at the same moment" in (await at_once(t.tam.at(side), "undo", anywhere=True)).refusal
    assert (await t.character("Mara")).wounds == {"Body": 1}


async def test_the_yes_to_an_undo_counts_as_that_undo(two_gms):
    t = two_gms
    await t.gm.at(await t.thread("side"))("damage", target="Mara", amount="1")
    await t.gm.tap(await t.gm("undo"), "Undo it")
    assert "at the same moment" in (await at_once(t.tam, "undo")).refusal


async def test_it_is_when_a_command_was_sent_that_counts_and_not_how_long_it_waited(two_gms, monkeypatch):
    t = two_gms
    apply = two_gms.env.bot.store.apply

    def after_a_wait(*args, **kwargs):
        t.env.backend.advance_clock(2.5)
        return apply(*args, **kwargs)

    monkeypatch.setattr(t.env.bot.store, "apply", after_a_wait)
    await t.gm("encounter next")
    assert "at the same moment" in (await at_once(t.tam, "encounter next")).refusal


async def test_two_seconds_later_it_is_meant(two_gms):
    t = two_gms
    await t.gm("encounter next")
    t.env.backend.advance_clock(2)
    await at_once(t.tam, "encounter next")
    assert await turn(t) == "Guard"


async def test_one_person_may_send_it_twice_running(two_gms):
    t = two_gms
    await t.gm("encounter next")
    await at_once(t.gm, "encounter next")
    assert await turn(t) == "Guard"


async def test_a_refused_command_stops_nobody(two_gms):
    t = two_gms
    assert "not yours to end" in (await t.mara("encounter next")).refusal
    await at_once(t.gm, "encounter next")
    assert await turn(t) == "Mara"


async def test_a_turn_in_another_thread_is_another_turn(two_gms):
    t = two_gms
    side = await two_gms.thread("side")
    await t.tam.at(side)("encounter start")
    await t.tam.at(side)("npc add", name="Wolf", sheet="STR 3, AGI 3, END 3")
    await t.tam.at(side)("encounter begin")
    await t.gm("encounter next")
    assert "Round 2" in (await at_once(t.tam.at(side), "encounter next")).table


async def test_a_skip_that_names_another_player_is_meant(two_gms):
    t = two_gms
    await t.gm("skip", player=t.vex)
    await at_once(t.tam, "skip", player=t.mara.actor)
    assert await turn(t) == "Guard"


async def test_other_commands_at_once_both_count(two_gms):
    t = two_gms
    for gm in (t.gm, t.tam):
        await at_once(gm, "damage", target="Mara", amount="1")
    assert (await t.character("Mara")).wounds == {"Body": 2}


async def test_end_turn_on_the_card_counts_as_the_command(two_gms):
    t = two_gms
    await t.vex.tap(t.turn_card(), "End turn")
    assert "at the same moment" in (await at_once(t.gm, "encounter next")).refusal
    assert await turn(t) == "Mara"


async def test_skip_on_a_reminder_counts_as_the_command(two_gms):
    t = two_gms
    await t.gm.tap(await t.vex("away"), "Skip")
    assert "at the same moment" in (await at_once(t.tam, "skip")).refusal
    assert await turn(t) == "Mara"


async def test_end_turn_on_the_new_card_is_never_too_soon(two_gms):
    t = two_gms
    await t.vex("encounter next")
    await t.mara.tap(t.turn_card(), "End turn")
    assert await turn(t) == "Guard"
