"""With several characters, threads, Delays and deaths, whoever is meant is who acts."""

import pytest

from tests.scenes.harness import GUARD, labels, text

PHRASE = "the lanterns remember us"
OKO = "STR 1, AGI 1, END 1, INT 1"


async def test_each_thread_plays_the_character_who_is_in_its_fight(either):
    t = either
    docks, roof = await t.thread("docks"), await t.thread("roof")
    await t.fight(docks)
    await t.vex("character new", name="Oko", sheet=OKO)
    await t.gm.at(roof)("encounter start")
    await t.vex.at(roof)("encounter join")
    vex, keep = t.vex.at(docks), {"mind": 0} if t.ruleset == "d12" else {}
    assert f"Vex {t.vex.mention} · 1d6 + STR" in (await vex("roll", dice="d6+STR")).table
    assert "Vex attacks Guard" in (await vex("attack", target="Guard", **keep)).table
    await t.gm.at(docks)("encounter next")
    assert "Vex · STR" in (await vex("check", what="STR", **keep)).table
    assert "Vex · STR" in (await vex("odds", what="STR")).own
    assert "Oko · STR" in (await t.vex.at(roof)("check", what="STR", **keep)).table
    assert "Oko · STR" in (await t.vex("check", what="STR", **keep)).table
    asked = (await t.gm.at(docks)("ask", what="INT", difficulty=9)).table
    assert ("Vex" in asked, "Oko" in asked) == (True, False)
    assert "Vex takes" in (await t.gm.at(docks)("damage", target=t.vex.mention, amount="1")).table


async def test_a_pet_acts_on_its_own_turn_and_its_owner_on_theirs(t):
    await t.fight()
    await t.vex("character new", name="Wolf", sheet=OKO, kind="animal")
    await t.vex("encounter join")
    assert "Vex · STR" in (await t.vex("check", what="STR")).table
    await t.vex("character use", character="Vex")
    for _ in range(3):
        await t.gm("encounter next")
    assert "Wolf attacks Guard" in (await t.vex("attack", target="Guard")).table


async def test_a_check_answers_the_card_that_waits_for_a_benched_character(t):
    asked = await t.gm("ask", what="Athletics", difficulty=40, who="Vex")
    await t.vex("character new", name="Oko", sheet=OKO)
    assert (await t.vex("check", what="Athletics")).card.id == asked.card.id


async def test_a_gms_roll_with_an_npcs_numbers_is_private(t):
    await t.fight(initiative=99, hidden=True)
    rolled = await t.gm("roll", dice="d6+STR")
    assert "Guard <@" in rolled.refusal
    assert "Guard" not in (await t.gm("roll", dice="d6")).table + (await t.vex("log")).own


@pytest.mark.parametrize("kind", ["vehicle", "object"])
async def test_a_vehicle_or_an_object_never_becomes_the_active_character(t, kind):
    await t.vex("character new", name="Skiff", sheet="Body 9", kind=kind)
    await t.vex("character import", file=("Skiff.txt", f"Kind: {kind}\nBody 10".encode()))
    assert "Vex · STR" in (await t.vex("check", what="STR")).table
    await t.vex("character new", name="Oko", sheet=OKO)
    await t.vex("character edit", sheet=f"Kind: {kind}, {OKO}")
    assert "Vex · STR" in (await t.vex("check", what="STR")).table
    await t.vex("character delete", character="Vex")
    assert "Sable Quill" in (await t.vex("character ready", name="Sable")).own


async def test_a_new_character_is_told_whom_the_phrase_is_for_and_can_take_it(t):
    await t.vex("killswitch set", phrase=PHRASE)
    made = await t.vex("character new", name="Oko", sheet=OKO)
    assert ("still for Vex" in made.own, made.public) == (True, [])
    await t.restart()
    await t.vex.tap(made, "Move it to Oko")
    assert "still for Oko" in (await t.vex("character use", character="Vex")).own
    assert "Oko (" in (await t.vex.say(PHRASE)).table


async def test_a_dead_characters_unsaid_phrase_passes_to_the_next(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.gm("character fate", character="Vex", fate="dead")
    await t.vex.say(PHRASE)
    assert "no living character" in text(t.vex.inbox[-1])
    assert "phrase is now for Sable Quill" in (await t.vex("character ready", name="Sable")).own
    assert "Sable Quill (" in (await t.vex.say(PHRASE)).table


async def test_a_delay_that_the_gm_fires_is_acted_on_for_its_holder(t):
    await t.fight()
    await t.vex("act delay", until="he moves")
    for _ in range(2):
        await t.gm("encounter next")
    await t.gm.tap(t.board(), "Fire Delay")
    assert ("Vex acts now" in text(t.board()), "▶️ Vex" in text(t.board())) == (True, True)
    assert "Vex: attack whom?" in (await t.gm.tap(t.board(), "Attack")).own
    t.dice.load(1)
    assert "Vex attacks Guard" in (await t.gm("attack", target="Guard")).table
    assert "Guard: attack whom?" in (await t.gm.tap(t.board(), "Attack")).own


async def test_an_unused_fired_delay_lapses_with_the_turn(t):
    await t.fight(initiative=12, count=2)
    await t.gm("act delay", until="they run")
    for _ in range(2):
        await t.gm("encounter next")
    await t.gm("act trigger")
    assert "Guard 1's Delay has fired" in (await t.vex.tap(t.board(), "Attack")).refusal
    assert "Guard 1's Delay lapses" in (await t.vex.tap(t.board(), "End turn")).table
    assert "Mara: attack whom?" in (await t.gm.tap(t.board(), "Attack")).own


async def test_a_hidden_npcs_fired_delay_does_not_show_in_a_players_buttons(t):
    await t.fight(initiative=12, hidden=True)
    await t.gm("act delay", until="they run")
    await t.gm("encounter next")
    await t.gm("act trigger")
    assert "Vex: attack whom?" in (await t.vex.tap(t.board(), "Attack")).own
    assert "Guard" not in t.everything(t.vex)


async def test_another_sheets_specialisation_is_rolled_as_its_general_skill(d12):
    t = d12
    await t.tam("character new", name="Tam", sheet="INT 1, WIS 1, Folklore 4 Knowledge, Xenology 3 INT")
    asked = await t.gm("ask", what="Folklore", difficulty=8, who="Vex, Tam")
    assert ("Roll · Folklore" in asked.table, "· Knowledge: to roll" in asked.table) == (True, True)
    assert "0 Knowledge + 2 INT = 2 dice" in (await t.vex("check", what="Folklore", mind=0)).table
    assert "Mara · Knowledge" in (await t.mara("check", what="folklore", mind=0)).table
    assert "Vex 2d12" in (await t.gm("odds", what="Folklore", difficulty=8)).own
    await t.mara("assist", player=t.tam)
    assert "Mara helps with Knowledge" in (await t.tam.tap(asked, "Roll")).table
    assert "· INT: to roll" in (await t.gm("ask", what="Xenology", difficulty=8, who="Mara")).table


async def test_a_player_cannot_find_an_npcs_skill_by_checking_it(t):
    await t.gm("npc add", name="Sage", sheet=f"{GUARD}, Folklore 4 Knowledge")
    assert "no skill or stat called" in (await t.vex("check", what="Folklore")).refusal


async def test_a_check_where_there_is_no_game_points_to_the_players_table(d12):
    chat = d12.guild.create_text_channel("chat")
    pointer = f"Vex plays in <#{d12.channel.id}>"
    for _ in range(2):
        d12.dice.load(40)
        rolled = await d12.vex.at(chat)("check", what="Athletics")
        assert ("🎲 40" in rolled.table, pointer in rolled.own) == (True, True)
    assert pointer in (await d12.vex.at(chat)("character show")).own
    assert (await d12.vex.at(chat)("roll", dice="d6")).private == []
    assert (await d12.tam.at(chat)("check", what="Athletics")).private == []


async def test_join_offers_a_players_other_characters(t):
    await t.vex("character new", name="Oko", sheet=OKO)
    await t.gm("encounter start")
    joined = await t.vex.tap(t.board(), "Join")
    assert labels(joined.with_button("Bring")) == ["Bring Vex"]
    await t.vex.tap(joined, "Bring Vex")
    assert ("Vex" in text(t.board()), "Oko" in text(t.board())) == (True, True)
