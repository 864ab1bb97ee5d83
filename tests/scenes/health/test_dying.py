"""Death's door, first aid and death."""

from bot.demo.reading import labels
from tests.rules.situations import PHRASE
from tests.scenes.harness import GUARD, text


async def test_from_bleeding_through_dying_and_first_aid_to_a_long_rest_by_buttons_alone(t):
    await t.gm("table settings", dying=True)
    await t.fight(sheet="STR 4, END 2, AGI 9, PER 9, weapon Saw: melee 2d6 critical Bleeding")

    async def tap(person, label, *dice):
        t.dice.load(*dice)
        return await person.tap(t.board(), label)

    menu = await tap(t.gm, "Attack")
    t.dice.load(99, 6, 6)
    assert "Vex gains Bleeding" in (await t.gm.tap(menu, "Vex")).table
    turn = await tap(t.gm, "End turn")
    assert turn.pinged == [t.vex.id]
    for said in (
        "Owes END against Bleeding",
        "Owes WLL to stay awake",
        "Kill Switch still works",
        "🩸 Bleeding",
    ):
        assert said in text(t.board())
    assert "not your character" in (await tap(t.mara, "Save: Bleeding")).refusal
    assert "Body -1/12, dying" in (await tap(t.vex, "Save: Bleeding", 20)).table
    await t.restart()
    assert "Vex falls unconscious" in (await tap(t.vex, "Save: Awake", 20)).table
    assert labels(t.board()) == ["Fortitude: Vex", "End turn", "GM view"]
    await tap(t.vex, "End turn")
    aid = (await tap(t.mara, "First aid", 90)).table
    assert "Bleeding ends on Vex.\nA Critical Success: Vex's Body is stable." in aid
    await tap(t.mara, "End turn")
    await tap(t.gm, "End turn")
    assert "Mara" in text(t.board()).splitlines()[0]
    assert "First aid" not in labels(t.board())
    menu = await tap(t.mara, "Attack")
    t.dice.load(99, 6, 6)
    await t.mara.tap(menu, "Guard")
    await tap(t.mara, "End turn")
    await tap(t.gm, "End turn")
    menu = await tap(t.mara, "Attack")
    t.dice.load(99, 6, 6)
    await t.mara.tap(menu, "Guard")
    ended = await tap(t.gm, "End encounter")
    assert "Only the GM" in (await t.vex.tap(ended, "Long rest")).refusal
    rest = await t.gm.tap(ended, "Long rest")
    assert text(rest.public[-1]) == "🌙 A long rest.\nVex: Body 12/12 (+13).\nMara: nothing to heal."


async def test_consent_is_asked_in_private_outlives_a_restart_and_nobody_answers_for_the_player(either):
    t = either
    await t.gm("table settings", dying=True, nudge_hours=1)
    await t.vex("killswitch set", phrase=PHRASE)
    await t.fight()
    await t.gm("encounter next")
    door = await t.gm("damage", target="Vex", amount="99")
    assert door.pinged == [t.vex.id]
    door = next(card for card in door.public if "death's door" in text(card).splitlines()[0])
    await t.restart()
    await t.env.advance_time(7200)
    await t.gm("skip", player=t.mara)
    assert "Only Vex's player" in (await t.gm.tap(door, "Decide")).refusal
    assert "death's door" in (await t.vex("status")).own
    asked = await t.vex.tap(t.board(), "Decide: Vex")
    assert (asked.public, "Kill Switch still works" in asked.own) == ([], True)
    assert "Vex lives" in (await t.vex.tap(asked, "No")).own
    died = await t.vex("character fate", character="Vex", fate="dead")
    assert "Vex is dead, by their player's choice" in died.table
    assert died.with_button("New character")
    await t.gm("undo")
    assert not (await t.character("Vex")).dead


async def test_fortitude_is_offered_with_the_damage_and_an_npcs_ticks_undo_with_the_turn(t):
    await t.gm("table settings", dying=True)
    hurt = await t.gm("damage", target="Vex", amount="4")
    moved = await t.vex.pick(await t.vex.tap(hurt, "Fortitude"), "Move 3")
    assert "Body 11/12, Soul 3/6" in moved.table
    await t.fight(initiative=10)
    await t.gm("effect add", target="Guard", name="Acid", damage="1d6", change="-1 AGI", until="encounter")
    await t.gm("effect condition", target="Guard", kind="burning", rank=2)
    t.dice.load(3)
    await t.vex.tap(t.board(), "End turn")
    assert "Acid: −3 Body\n➜ Burning: −2 Body as this turn ends" in text(t.board())
    assert "Recover" in labels(t.board())
    await t.restart()
    await t.gm("undo")
    assert (await t.character("Guard")).wounds == {}
    assert (
        "cannot read the amount" in (await t.gm("effect add", target="Vex", name="X", damage="lots")).refusal
    )


async def test_forgetting_the_acting_player_starts_the_next_turn_once(t):
    await t.fight(initiative=10)
    await t.gm("effect add", target="Guard", name="Acid", damage="2")
    await t.vex.tap(await t.vex("forget"), "Erase")
    assert "Acid: −2 Body" in text(t.board())
    await t.gm("encounter next")
    assert (await t.character("Guard")).track("Body") == 8


async def test_the_gm_hears_of_a_hidden_npcs_save_with_their_next_answer(t):
    await t.fight(name="Lurker", sheet=GUARD, hidden=True, initiative=10)
    await t.gm("effect condition", target="Lurker", kind="bleeding")
    t.dice.load(1)
    await t.vex.tap(t.board(), "End turn")
    assert "Bleeding" not in t.everything(t.vex)
    assert "Lurker, Bleeding save: failed" in (await t.gm.tap(t.board(), "GM view")).own


async def test_a_session_offers_a_rest_and_full_heals_every_track(t):
    await t.gm("damage", target="party", amount="3", track="mind")
    t.dice.load(2, 3)
    assert "Vex: Mind 7/8 (+2, 1d6 [2])" in (await t.gm.tap(await t.gm("session start"), "Short rest")).table
    assert "Vex is healed in full" in (await t.vex("heal", target="Vex", amount="Full")).table
    assert "Short rest" not in labels((await t.gm("session start")).public[-1])


async def test_the_settings_card_shows_what_applies_and_d12_has_the_published_games_button(either):
    card = await either.gm("table settings")
    assert ("defense_weight" in card.own) == (either.ruleset == "d100") == (not labels(card.card))
    if either.ruleset == "d12":
        assert "dying is on" in (await either.gm.tap(card, "Use the published")).table
        assert not labels((await either.gm("table settings")).card)


async def test_a_tables_file_keeps_conditions_and_dying(t):
    await t.gm("table settings", dying=True, contests="race", defense_weight=2)
    await t.gm("effect condition", target="Vex", kind="burning", rank=3)
    await t.gm("effect add", target="Vex", name="Acid", damage="2d4+1", change="SN +1 STR", until="rest")
    await t.gm("damage", target="Vex", amount="99")
    before, house = await t.character("Vex"), (await t.stored()).house
    data = await (await t.gm("table export")).card.attachments[0].read()
    await t.gm("heal", target="Vex", amount="full")
    await t.gm.tap(await t.gm("table import", file=("table.json", data)), "Replace")
    after = await t.character("Vex")
    assert (after.effects, after.dying, after.wounds) == (before.effects, before.dying, before.wounds)
    assert (await t.stored()).house == house


async def test_help_follows_the_house_rules_for_dying_and_contests(either):
    async def pages():
        return "\n".join([(await either.vex("help", topic=topic)).own for topic in ("wounds", "contests")])

    await either.gm("table settings", contests="tug")
    usual = await pages()
    await either.gm("table settings", dying=True, contests="race")
    changed = await pages()
    assert ("is down" in usual, "your lead" in usual, "death's door" in usual) == (True, True, False)
    assert ("only if you agree" in changed, "your count" in changed, "is down" in changed) == (
        True,
        True,
        False,
    )
    assert {"d100": "ADR 50", "d12": "Success Number 8"}[either.ruleset] in usual
