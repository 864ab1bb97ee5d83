"""There is always a way on, and a card that offers it."""

import pytest

from tests.scenes.harness import GUARD, VEX, labels, text

PHRASE = "the lanterns remember us"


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
    assert (len(asked.public), asked.pinged) == (1, [t.vex.id])
    for _ in range(2):
        await t.vex.tap(asked, "Roll")
    assert text(t.now(asked.card)).count("🎲") >= 2
    assert "to roll" not in text(t.now(asked.card))


async def test_help_for_a_player_with_two_rolls_is_shown_on_the_one_that_gets_it(t):
    await t.vex("character new", name="Oko", sheet="STR 1")
    asked = await t.gm("ask", what="STR", difficulty=50, who="Vex, Oko")
    assert (await t.mara.tap(asked, "Assist")).table.count("helped by Mara") == 1


async def test_a_death_offers_a_new_character_and_a_new_phrase(either):
    t = either
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.say(PHRASE)
    death = await t.gm("killswitch finish")
    await t.restart()
    assert "Sable Quill" in (await t.vex.tap(await t.vex.tap(death, "New character"), "Sable")).own
    assert "That offer is for" in (await t.mara.tap(death, "New phrase")).refusal
    await t.vex.tap(death, "New phrase")
    assert "Sable Quill succeeds, and dies" in text(t.vex.inbox[-1])
    late = await t.vex.press_id(death.with_button("New phrase"), f"renew:{t.vex.id}")
    assert "has a phrase already" in late.refusal


async def test_nothing_waits_for_the_dead(t):
    asked = await t.gm("ask", what="STR", difficulty=50, who="Vex")
    contest = await t.mara("contest start", what="STR", against="Vex")
    assert "New character" in labels(
        (await t.gm("character fate", character="Vex", fate="dead")).with_button("New")
    )
    assert [labels(t.now(seen.card)) for seen in (asked, contest)] == [[], []]
    assert "Sable Quill" in (await t.vex("character ready", name="Sable")).own


async def test_the_turn_card_rolls_a_contest_and_shows_its_lead(t):
    await t.gm("table settings", contests="tug")
    await t.fight()
    await t.vex("contest start", what="Athletics", against="Guard")
    assert "Vex and Guard are level" in text(t.board())
    assert "Vex's next roll in a contest" in (await t.vex("status")).own
    t.dice.load(5, 90, 50)
    await t.vex.tap(t.board(), "Roll contest")
    assert ("Primary: contest" in text(t.board()), "Roll contest" in labels(t.board())) == (True, False)
    for _ in range(2):
        await t.gm("encounter next")
    rolled = await t.gm.tap(await t.gm.tap(t.board(), "Check"), "Roll contest")
    assert "Guard leads by 1 of 2" in text(t.board())
    assert "Guard · Athletics: 🎲 90" in rolled.table
    await t.gm("encounter next")
    assert "set aside" in (await t.vex.tap(await t.vex.tap(t.board(), "Check"), "Athletics")).table


async def test_a_hidden_npcs_delay_has_buttons_for_the_gm_alone(t):
    await t.fight(name="Lurker", hidden=True, initiative=12)
    delayed = await t.gm("act delay", until="they pass")
    await t.gm("encounter next")
    assert "Fire Delay" not in labels(t.board())
    assert "Fire Delay" in labels((await t.gm.tap(t.board(), "GM view")).card)
    assert "Lurker waits until" in (await t.gm("status")).own
    await t.vex("status")
    fired = await t.gm.tap(delayed, "Fire Delay")
    assert "Lurker: attack whom?" in (await t.gm.tap(fired, "Attack")).own
    assert "Lurker" not in t.everything(t.vex)


async def test_what_runs_out_on_a_hidden_npc_reaches_the_gm_once(t):
    await t.fight(name="Lurker", hidden=True, initiative=12)
    await t.gm("effect add", target="Lurker", name="Veiled", rounds=1)
    await t.gm("act delay", until="they pass")
    await t.gm("encounter next")
    await t.vex("encounter next")
    await t.mara("encounter next")
    await t.restart()
    told = (await t.gm.tap(t.board(), "GM view")).own
    assert ("Veiled ends on Lurker" in told, "Lurker's Delay lapses" in told) == (True, True)
    assert "Veiled" not in (await t.gm("status")).own + t.everything(t.mara)


async def test_a_taken_name_is_mended_with_a_name_line(t):
    refused = await t.tam("character new", name="Vex", sheet="STR 3")
    assert "Juno" in (await t.tam.fill(await t.tam.tap(refused, "Mend it"), "Name: Juno\nSTR 3")).own
    refused = await t.tam("character import", file=("Mara.txt", b"STR 4"))
    await t.tam.fill(await t.tam.tap(refused, "Mend it"), "Name: Kit\nSTR 4")
    refused = await t.tam("character new", name="n" * 99, sheet="STR 5")
    await t.tam.fill(await t.tam.tap(refused, "Mend it"), "Name: Nim\nSTR 5")
    assert [(await t.character(name)).sheet.stat("STR") for name in ("Juno", "Kit", "Nim")] == [3, 4, 5]


async def test_mending_an_npc_leaves_out_the_option_that_was_refused(t):
    refused = await t.gm("npc add", name="Guard", sheet=GUARD, initiative=5)
    assert "Added Guard" in (await t.gm.fill(await t.gm.tap(refused, "Mend it"), GUARD)).own


async def test_a_card_follows_the_loss_of_those_it_waits_on(t):
    both = await t.gm("ask", what="STR", difficulty=50)
    alone = await t.gm("ask", what="INT", difficulty=50, who="Vex")
    await t.vex("character delete", character="Vex")
    assert ("Vex" in text(t.now(both.card)), "Roll" in labels(t.now(both.card))) == (False, True)
    assert ("closed" in text(t.now(alone.card)), labels(t.now(alone.card))) == (True, [])
    await t.gm("undo")
    assert "Vex" in text(t.now(both.card))
    assert len([m for m in t.tam.latest_with_controls(9) if "Roll · INT" in text(m)]) == 1
    await t.mara.tap(await t.mara("forget"), "Erase my data")
    assert "Mara" not in text(t.now(both.card))
    await t.gm.tap(await t.gm("table settings", ruleset="d12"), "Change to d12")
    assert labels(t.now(both.card)) == []


async def test_standing_enemies_come_first_and_the_rest_are_marked(t):
    await t.fight(count=2)
    await t.gm("npc add", name="Van", sheet="AGI 2, END 4", kind="vehicle")
    await t.gm("damage", target="Guard 1", amount="99")
    await t.vex("act board", vehicle="Van")
    offered = labels((await t.vex.tap(t.board(), "Attack")).card)
    assert offered == ["Guard 2", "Mara (ally)", "Van (own vehicle)", "Guard 1 (down)"]


async def test_defend_warns_before_it_is_spent_on_someone_who_has_acted(t):
    await t.fight(initiative=12)
    await t.gm("encounter next")
    warned = await t.vex.tap(await t.vex.tap(t.board(), "Defend…"), "Against Guard (has acted)")
    assert "already acted" in warned.own
    assert "already acted" in (await t.vex("act defend", against="Guard")).refusal
    assert "Secondary: free" in text(t.board())
    assert "defends against Guard" in (await t.vex.tap(warned, "Defend anyway")).table
    assert "already acted" in (await t.vex("act dodge", range="short")).own
    await t.gm("table settings", stances_until="next_turn")
    await t.vex("encounter next")
    assert "defends against Guard" in (await t.mara("act defend", against="Guard")).table


async def test_getting_out_of_range_is_announced_and_the_gm_may_let_them_go(t):
    await t.fight()
    await t.gm("npc add", name="Van", sheet="AGI 2, END 4", kind="vehicle")
    await t.vex("act board", vehicle="Van")
    assert "got away" not in (await t.gm("encounter place", character="Vex", position=4)).table
    fled = await t.vex("act move", target="Guard", direction="away")
    assert "Vex is out of range of Guard, and got away" in fled.table
    assert "Only the GM" in (await t.vex.tap(fled, "Remove Vex")).refusal
    assert (await t.gm.tap(fled, "Remove Vex")).pinged == [t.mara.id]
    assert ("Vex" in text(t.board()), "Van" in text(t.board())) == (False, False)


async def test_a_hidden_npcs_escape_is_offered_privately(t):
    await t.fight(name="Lurker", hidden=True)
    fled = await t.gm("encounter place", character="Lurker", position=9)
    assert "Remove Lurker" in labels(fled.with_button("Remove"))
    assert "Lurker" not in t.everything(t.vex) + str([labels(m) for m in t.vex.latest_with_controls(9)])


async def test_a_late_arrival_chooses_an_initiative_until_their_first_turn(t):
    await t.fight()
    await t.vex("encounter next")
    await t.tam("character new", name="Tam", sheet=VEX)
    joined = await t.tam.tap(t.board(), "Join")
    assert "next round" in text(t.board())
    await t.tam.pick(joined, "8")
    assert (await t.mara("encounter next")).pinged == [t.tam.id]
    assert "/act initiative" in (await t.tam("encounter join", initiative=2)).refusal


async def test_the_gms_join_list_reaches_every_npc(t):
    await t.gm("npc add", name="Rat", sheet="STR 1", count=60)
    await t.gm("encounter start")
    last = await t.gm.tap(await t.gm.tap(await t.gm.tap(t.board(), "Join"), "Next"), "Next")
    await t.gm.pick(last, "Rat 60")
    await t.gm.tap(t.board(), "Begin")
    await t.gm.pick(await t.gm.tap(await t.gm.tap(t.board(), "GM view"), "Add NPCs"), "Rat 25")
    assert ("Rat 60" in text(t.board()), "Rat 25" in text(t.board())) == (True, True)


async def test_a_thread_with_an_open_ask_is_set_up_only_by_the_gm_or_a_manager(t):
    thread = await t.thread("side")
    asked = await t.gm.at(thread)("ask", what="STR", difficulty=50)
    assert "Manage Channels" in (await t.vex.at(thread)("table setup")).refusal
    assert "table is set" in (await t.manager().at(thread)("table setup")).table
    assert (labels(t.now(asked.card)), (await t.stored()).checks) == ([], {})


async def test_a_table_whose_gm_left_is_taken_over_only_by_a_manager(t):
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm.tap(await t.gm("forget"), "Erase my data")
    await t.restart()
    assert "Manage Channels" in (await t.vex("table setup")).refusal
    await t.manager()("table gm", player=t.tam)
    assert "Lurker" in (await t.tam("npc list")).own
