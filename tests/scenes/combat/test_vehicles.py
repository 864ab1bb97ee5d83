"""Rules that hold where two features meet."""

import pytest

from tests.scenes.harness import GUARD, VEX, labels, text

PHRASE = "the lanterns remember us"
VAN = {"name": "Van", "sheet": "AGI 2, END 4, weapon Turret: ranged 4d6", "kind": "vehicle"}


async def positions(t):
    table = await t.stored()
    return {
        table.characters[key].name: c.position for key, c in table.encounters[table.id].combatants.items()
    }


@pytest.mark.parametrize("ending", ["encounter next", "skip", "encounter remove", "encounter end"])
async def test_a_paused_attack_is_settled_before_play_goes_on(d12, ending):
    t = d12
    await t.fight(sheet="AGI 4, END 4, Body 2, Initiative 10")
    t.dice.load(9, 9, 7, 2, 2, 2)
    paused = (await t.vex("attack", target="Guard")).with_button("Keep")
    assert "The dice of Vex wait for Focus" in text(t.board())
    options = {"skip": {"player": t.vex}, "encounter remove": {"character": "Vex"}}.get(ending, {})
    await t.gm(ending, **options)
    assert ("Guard: down" in text(t.now(paused)), labels(t.now(paused))) == (True, [])
    if ending != "encounter end":
        assert f"{t.mara.mention}, your turn" in text(t.board())
        assert "wait for Focus" not in text(t.board())


async def test_a_wreck_does_not_drive_fire_take_passengers_or_give_cover(t):
    await t.fight()
    await t.gm("npc add", **VAN)
    await t.vex("act board", vehicle="Van")
    assert "+4 cover" in text(t.board())
    await t.gm("damage", target="Van", amount="99")
    assert "cover" not in text(t.board())
    assert "wreck" in (await t.vex("act move", target="Guard", direction="away")).refusal
    assert "wreck" in (await t.vex("attack", target="Guard", weapon="Turret")).refusal
    await t.vex("encounter next")
    assert "wreck" in (await t.mara("act board", vehicle="Van")).refusal
    assert "Board Van" not in labels((await t.mara.tap(t.board(), "More…")).card)


async def test_a_vehicle_is_where_its_crew_is_and_the_next_aboard_drives(t):
    await t.gm("npc add", **VAN)
    for person in (t.vex, t.mara):
        await person("act board", vehicle="Van")
    await t.fight()
    await t.vex("act move", target="Guard", direction="away")
    await t.gm("encounter join", character="Van")
    assert await positions(t) == {"Vex": 1, "Mara": 1, "Van": 1, "Guard": 0}
    await t.gm("encounter remove", character="Vex")
    await t.mara("act move", target="Guard", direction="away")
    await t.vex("encounter join")
    assert await positions(t) == {"Vex": 2, "Mara": 2, "Van": 2, "Guard": 0}


async def test_a_vehicle_that_is_not_in_the_encounter_is_boarded_only_from_beside_its_crew(t):
    await t.gm("npc add", **VAN)
    await t.mara("act board", vehicle="Van")
    await t.fight()
    await t.gm("encounter place", character="Mara", position=3)
    assert "beyond Short range" in (await t.vex("act board", vehicle="Van")).refusal


async def test_a_downed_player_cannot_get_themselves_up(t):
    await t.gm("effect add", target="Vex", name="Dazed", checks=-5)
    await t.gm("damage", target="Vex", amount="99")
    for command, options in [
        ("heal", {"target": "Vex", "amount": "5"}),
        ("effect remove", {"target": "Vex", "name": "Dazed"}),
        ("effect add", {"target": "Vex", "name": "dazed", "rounds": 1}),
        ("character edit", {"sheet": f"{VEX}, Body 12/12"}),
        ("character edit", {"sheet": VEX.replace("STR 5", "STR 9")}),
        ("character import", {"file": ("Vex.txt", f"{VEX}, Body 12/12".encode())}),
    ]:
        assert "GM" in (await t.vex(command, **options)).refusal
    vex = await t.character("Vex")
    assert (vex.down, [(effect.name, effect.rounds) for effect in vex.effects]) == (True, [("Dazed", None)])
    assert "Body 12/12" in (await t.gm("character edit", character="Vex", sheet=f"{VEX}, Body 12/12")).own


async def test_a_players_edit_never_heals(t):
    await t.gm("damage", target="Vex", amount="5")
    edited = (await t.vex("character edit", sheet=f"{VEX}, Body 12/12")).own
    assert ("Body 7/12" in edited, "never heals" in edited) == (True, True)
    await t.vex.tap(await t.vex("character edit", sheet="INT 2"), "Replace")
    assert "Body 7/12" in (await t.vex("character edit", sheet=VEX)).own


async def test_a_check_typed_as_the_card_asks_answers_it(t):
    asked = await t.gm("ask", what="Athletics", difficulty=40, stress=True)
    assert (await t.vex("check", what="Athletics", difficulty=40, stress=True)).card.id == asked.card.id
    assert (await t.mara("check", what="Athletics", difficulty=41, stress=True)).card.id != asked.card.id
    await t.gm("damage", target="Mara", amount="99")
    assert (await t.mara("check", what="Athletics")).card.id == asked.card.id


async def test_odds_count_help_that_was_tapped_on_a_card(t):
    asked = await t.gm("ask", what="Athletics", difficulty=60)
    assert "56% vs" in (await t.vex("odds", what="Athletics", difficulty=60)).own
    await t.mara.tap(asked, "Assist")
    helped = (await t.vex("odds", what="Athletics", difficulty=60)).own
    assert ("60.9% vs" in helped, "help from Mara" in helped) == (True, True)
    assert "60.9%" in (await t.gm("odds", what="Athletics", difficulty=60)).own
    assert "help" not in (await t.vex("odds", what="STR", difficulty=60)).own


async def test_help_waits_through_a_check_with_no_adr_until_it_is_withdrawn(t):
    await t.mara("assist", player=t.vex)
    t.dice.load(50)
    rolled = await t.vex("check", what="Athletics")
    assert ("= 65" in rolled.table, "Help from Mara waits" in rolled.own) == (True, True)
    assert f"Mara will help {t.vex.mention}" in (await t.vex("status")).own
    assert "No help is waiting" in (await t.tam("assist", player=t.vex, withdraw=True)).refusal
    assert "no longer helping Vex" in (await t.vex("assist", player=t.mara, withdraw=True)).table
    assert "will help" not in (await t.vex("status")).own


async def test_a_waiting_card_shows_help_that_is_given_or_taken_back_by_command(t):
    asked = await t.gm("ask", what="STR", difficulty=40, who="Vex")
    await t.mara("assist", player=t.vex)
    assert "helped by Mara" in text(t.now(asked.card))
    await t.mara("assist", player=t.vex, withdraw=True)
    assert "helped by" not in text(t.now(asked.card))


async def test_stress_in_a_thread_is_that_threads_alone(t):
    docks, roof = await t.thread("docks"), await t.thread("roof")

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


async def test_free_text_is_matched_whole_and_takes_no_other_actions_place(t):
    await t.fight()
    assert "use `/act defend`" in (await t.vex("act other", action="Defend")).own
    for action in ("Move", "pull the drawbridge lever", "draw the curtain", "reload"):
        assert action in (await t.vex("act other", action=action)).table
    assert "already used" in (await t.vex("act other", action="Draw my rifle")).refusal
    await t.vex("act move", target="Guard", direction="away")
    assert "takes cover" in (await t.vex("act cover")).table
    assert "Primary: free" in text(t.board())


async def test_the_stat_option_is_never_ignored(t):
    assert "only for a skill" in (await t.vex("check", what="STR", stat="AGI")).refusal
    assert "no sheet" in (await t.tam("check", what="Athletics", stat="AGI")).refusal
    await t.gm("ask", what="STR", difficulty=40)
    assert "only for a skill" in (await t.vex("check", what="STR", stat="AGI")).refusal


async def test_an_action_that_would_change_nothing_is_refused_and_not_spent(t):
    await t.fight()
    await t.vex("act cover")
    for _ in range(3):
        await t.gm("encounter next")
    assert "already where" in (await t.vex("act move", target="Guard", direction="toward")).refusal
    assert "already in cover" in (await t.vex("act cover")).refusal
    assert "already 11" in (await t.vex("act initiative", to=11)).refusal
    assert labels((await t.vex.tap(t.board(), "Move")).card) == ["Away from Guard", "Away from Mara"]
    assert ("+4 cover" in text(t.board()), "Primary: free · Secondary: free" in text(t.board())) == (
        True,
        True,
    )


async def test_last_sessions_ask_is_answered_only_by_its_button(t):
    asked = await t.gm("ask", what="Athletics", difficulty=40)
    await t.gm("session start")
    assert "ADR" not in (await t.vex("check", what="Athletics")).table
    assert "vs ADR 40" in (await t.vex.tap(asked, "Roll")).table


@pytest.mark.parametrize(
    "form", ["(( {} ))", "||{}||", "> {}", "so:\n>>> yes\n{}", "`{}`", "```\n{}\n```", "~~{}~~"]
)
async def test_a_phrase_that_is_set_apart_is_asked_about(t, form):
    await t.vex("killswitch set", phrase=PHRASE)
    assert (await t.vex.say(form.format(PHRASE))).public == []
    await t.vex.dm.tap(t.vex.inbox[-1], "Say it")
    assert "will succeed" in t.everything(t.tam)


async def test_a_phrase_beside_an_aside_or_in_speech_marks_fires(t):
    await t.vex("killswitch set", phrase=PHRASE)
    assert "will succeed" in (await t.vex.say(f'> Run!\n((brb)) "{PHRASE}"')).table


async def test_a_phrase_completed_by_an_edit_is_asked_about(t):
    await t.vex("killswitch set", phrase=PHRASE)
    sent = (await t.vex.say("the lanterns remember")).result
    assert (await t.vex.watch(t.vex.actor.edit(sent, PHRASE))).public == []
    assert "message that you edited" in text(t.vex.inbox[-1])
    await t.vex.dm.tap(t.vex.inbox[-1], "Say it")
    assert "will succeed" in t.everything(t.tam)


async def test_an_object_goes_aboard_and_never_drives(t):
    await t.fight(sheet=GUARD)
    await t.gm("npc add", **VAN)
    await t.vex("character new", name="Crate", sheet="Body 5", kind="object")
    await t.vex("encounter join", character="Crate")
    assert "Crate boards Van" in (await t.vex("act board", vehicle="Van", character="Crate")).table
    await t.vex("act board", vehicle="Van")
    await t.vex("act move", target="Guard", direction="away")
    assert (await positions(t))["Crate"] == 1
    assert "Crate gets off Van" in (await t.vex("act leave", character="Crate")).table
