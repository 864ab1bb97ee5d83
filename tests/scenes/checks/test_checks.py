"""Making a check, and asking players for one."""

import gc

import pytest

from bot.cards.common.presentation import Presentation
from tests.scenes.harness import GUARD, labels, text


@pytest.mark.slow
async def test_an_asked_check_fills_in_as_each_player_taps_once(t):
    asked = await t.gm("ask", what="athletics", difficulty=50)
    assert sorted(asked.pinged) == [t.vex.id, t.mara.id]
    assert "helped by Mara" in (await t.mara.tap(asked, "Assist")).table
    t.dice.load(42, 25)
    rolled = await t.vex.tap(asked, "Roll")
    assert "25 + 10 Athletics + 5 STR + 10 help = 50" in rolled.table
    assert "⏳ Mara" in rolled.table
    assert rolled.card.id == asked.card.id
    assert rolled.pinged == []
    assert "already been made" in (await t.vex.tap(asked, "Roll")).refusal
    assert "help comes before the die" in (await t.mara.tap(asked, "Assist")).refusal
    assert "is for Vex and Mara" in (await t.tam.tap(asked, "Roll")).refusal
    await t.env.advance_time(3 * 86_400)
    await t.restart()
    t.dice.load(1)
    done = await t.mara("check", what="ath")
    assert "Mara: Failure" in text(done.card)
    assert done.card.id == asked.card.id
    assert labels(done.card) == []


async def test_the_gm_names_who_is_asked_and_can_roll_or_close_for_them(t):
    asked = await t.gm("ask", what="STR", difficulty=50, who=f"vex, {t.tam.mention} and Mara")
    await t.gm.tap(await t.gm.tap(asked, "Roll"), "Vex")
    closed = await t.gm("skip")
    assert text(closed.card).count("did not roll") == 2
    assert "Did you mean Mara" in (await t.gm("ask", what="STR", difficulty=5, who="Marra")).refusal


async def test_a_waiting_player_is_named_before_the_skill_and_can_withdraw_by_command(t):
    started = await t.vex("contest start", what="Athletics", against="Mara")
    assert "⏳ Mara · Athletics" in started.table
    assert "Mara backs out" in (await t.mara("contest withdraw")).table
    assert "No contest is open" in (await t.vex("contest roll")).refusal


async def test_a_check_is_freed_without_the_garbage_collector(t):
    gc.collect()
    gc.disable()
    try:
        await t.vex("check", what="athletics", difficulty=50)
        assert not [thing for thing in gc.get_objects() if type(thing) is Presentation]
    finally:
        gc.enable()


async def test_deleting_the_last_who_had_to_roll_leaves_the_card_with_no_buttons(t):
    asked = await t.gm("ask", what="STR", difficulty=50)
    await t.vex.tap(asked, "Roll")
    await t.gm("character delete", character="Mara")
    assert labels(t.now(asked.card)) == []
    assert "Vex" in text(t.now(asked.card))


async def test_a_pool_of_one_term_is_not_added_up(d12):
    await d12.gm("npc add", name="Brute", sheet="STR 3")
    d12.dice.load(2, 3, 4)
    told = (await d12.gm("check", what="STR", character="Brute", mind=0)).table
    assert told.endswith("· 3 dice")
    assert "3 = 3 dice" not in told


async def test_a_check_typed_as_the_card_asks_answers_it(t):
    asked = await t.gm("ask", what="Athletics", difficulty=40, stress=True)
    assert (await t.vex("check", what="Athletics", difficulty=40, stress=True)).card.id == asked.card.id
    assert (await t.mara("check", what="Athletics", difficulty=41, stress=True)).card.id != asked.card.id
    await t.gm("damage", target="Mara", amount="99")
    assert (await t.mara("check", what="Athletics")).card.id == asked.card.id


async def test_stress_in_a_thread_is_that_threads_alone(t):
    docks = await t.thread("docks")
    roof = await t.thread("roof")

    async def stressed():
        places = (t.vex.at(where) for where in (t.channel, docks, roof))
        return ["under stress" in (await vex("check", what="STR")).table for vex in places]

    await t.gm.at(docks)("stress", on=True)
    assert await stressed() == [False, True, False]
    assert "under stress" in (await t.vex.at(docks)("status")).own
    await t.gm("stress", on=True)
    await t.gm.at(roof)("stress", on=False)
    assert await stressed() == [True, True, False]
    await t.gm("stress", on=False)
    assert await stressed() == [False, False, False]


async def test_the_stat_option_is_never_ignored(t):
    assert "only for a skill" in (await t.vex("check", what="STR", stat="AGI")).refusal
    assert "no sheet" in (await t.tam("check", what="Athletics", stat="AGI")).refusal
    await t.gm("ask", what="STR", difficulty=40)
    assert "only for a skill" in (await t.vex("check", what="STR", stat="AGI")).refusal


async def test_last_sessions_ask_is_answered_only_by_its_button(t):
    asked = await t.gm("ask", what="Athletics", difficulty=40)
    await t.gm("session start")
    assert "difficulty" not in (await t.vex("check", what="Athletics")).table
    assert "difficulty 40" in (await t.vex.tap(asked, "Roll")).table


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("ask", {"what": "STR", "difficulty": 50, "who": "Vex, Oko"}),
        ("contest start", {"what": "STR", "against": "Oko", "character": "Vex"}),
    ],
)
async def test_two_characters_of_one_player_get_one_card_and_one_ping(t, command, options):
    await t.vex("character new", name="Oko", sheet="STR 1")
    asked = await t.gm(command, **options)
    assert len(asked.public) == 1
    assert asked.pinged == [t.vex.id]
    for _ in range(2):
        await t.vex.tap(asked, "Roll")
    assert text(t.now(asked.card)).count("🎲") >= 2
    assert "⏳" not in text(t.now(asked.card))


async def test_a_card_follows_the_loss_of_those_it_waits_on(t):
    both = await t.gm("ask", what="STR", difficulty=50)
    alone = await t.gm("ask", what="INT", difficulty=50, who="Vex")
    await t.vex("character delete", character="Vex")
    assert "Vex" not in text(t.now(both.card))
    assert "Roll" in labels(t.now(both.card))
    assert "closed" in text(t.now(alone.card))
    assert labels(t.now(alone.card)) == []
    await t.gm("undo")
    assert "Vex" in text(t.now(both.card))
    assert len([m for m in t.tam.latest_with_controls(9) if "Intelligence · difficulty" in text(m)]) == 1
    await t.mara.tap(await t.mara("forget"), "Erase my data")
    assert "Mara" not in text(t.now(both.card))
    await t.gm.tap(await t.gm("table settings", ruleset="d12"), "Change to d12")
    assert labels(t.now(both.card)) == []


async def test_another_sheets_specialisation_is_rolled_as_its_general_skill(d12):
    t = d12
    await t.tam("character new", name="Tam", sheet="INT 1, WIS 1, Folklore 4 Knowledge, Xenology 3 INT")
    asked = await t.gm("ask", what="Folklore", difficulty=8, who="Vex, Tam")
    assert "Folklore · difficulty" in asked.table
    assert "· Knowledge" in asked.table
    assert "2 dice from 2 INT" in (await t.vex("check", what="Folklore", mind=0)).table
    assert "Mara · Knowledge" in (await t.mara("check", what="folklore", mind=0)).table
    assert "Vex 2d12" in (await t.gm("odds", what="Folklore", difficulty=8)).own
    await t.mara("assist", player=t.tam)
    assert "Mara helps with Knowledge" in (await t.tam.tap(asked, "Roll")).table
    assert "· Intelligence" in (await t.gm("ask", what="Xenology", difficulty=8, who="Mara")).table


async def test_a_player_cannot_find_an_npcs_skill_by_checking_it(t):
    await t.gm("npc add", name="Sage", sheet=f"{GUARD}, Folklore 4 Knowledge")
    assert "no skill or stat called" in (await t.vex("check", what="Folklore")).refusal


async def test_a_check_where_there_is_no_game_points_to_the_players_table(d12):
    chat = d12.guild.create_text_channel("chat")
    pointer = f"Vex plays in <#{d12.channel.id}>"
    for _ in range(2):
        d12.dice.load(40)
        rolled = await d12.vex.at(chat)("check", what="Athletics")
        assert "🎲 40" in rolled.table
        assert pointer in rolled.own
    assert pointer in (await d12.vex.at(chat)("character show")).own
    assert (await d12.vex.at(chat)("roll", dice="d6")).private == []
    assert (await d12.tam.at(chat)("check", what="Athletics")).private == []


async def test_autocomplete_shows_what_helps_and_own_skills_first(t):
    await t.fight()
    assert (await t.vex.suggest("check", "what"))[:2] == ["Ranged Weapons +16", "Athletics +15"]
    assert (await t.gm.suggest("check", "what", "cha", character="Mara"))[0] == "Charm +23"
    assert await t.vex.suggest("attack", "target") == ["Guard (unhurt)", "Mara (Body 11/11)"]
    assert (await t.vex.suggest("attack", "weapon"))[0] == "Rifle +16"
    assert await t.vex.suggest("attack", "weapon", character="Guard") == []
    assert await t.gm.suggest("ask", "who", "Vex, ma") == ["Vex, Mara (Body 11/11)"]


@pytest.mark.parametrize("command", ["ask", "check", "odds"])
async def test_a_d100_number_in_d12_is_asked_about_in_private(d12, command):
    question = await d12.gm(command, what="Athletics", difficulty=50)
    assert "looks like a d100 number" in question.refusal
    done = await d12.gm.tap(question, "Use 50 anyway")
    assert "Athletics" in done.table + done.own
