"""Applying traits to a roll, and using abilities."""

from tests.scenes.characters.helpers import equip
from tests.scenes.harness import GUARD, labels

LONG = "Ŵ*_" * 14


async def test_an_asked_card_offers_traits_and_a_bonus_and_is_one_tap_for_whoever_has_none(t):
    await equip(t)
    asked = await t.gm("ask", what="Athletics", difficulty=60)
    assert "Mara: " in (await t.mara.tap(asked, "Roll")).table
    offer = await t.vex.tap(asked.card, "With…")
    assert not offer.public
    assert "Rooftop Kid: +10 to Athletics when at heights" in offer.own
    await t.restart()
    offer = await t.vex.pick(await t.vex.pick(offer, "Rooftop Kid", "Rope"), "−10")
    assert offer.own.startswith("Vex · Athletics +20")
    t.dice.load(40)
    told = (await t.vex.tap(offer, "Roll")).table
    assert "5 STR + 10 Rooftop Kid (at heights) + 5 Rope (climbing) − 10 bonus = 60" in told

    asked = await t.gm("ask", what="Charm", difficulty=60)
    assert (await t.vex.tap(asked, "Roll")).public
    offer = await t.mara.pick(await t.mara.tap(asked.card, "With…"), "+5")
    assert "+ 5 bonus" in (await t.mara.tap(offer, "Roll")).table


async def test_one_trait_takes_one_more_tap_and_a_gm_can_add_it_for_a_player(t):
    await equip(t)
    assert await t.vex.suggest("check", "using", "Rope, ") == ["Rope, Rooftop Kid", "Rope, Rope"]
    asked = await t.gm("ask", what="Athletics", difficulty=60, using="Rope")
    offer = await t.gm.tap(await t.gm.tap(asked, "With…"), "Vex")
    assert "Already counted: Rope (climbing)" in offer.own
    stale = offer.card
    await t.vex("character set", changes="remove Rooftop Kid")
    assert "no longer on the sheet" in (await t.gm.tap(stale, "With Rooftop Kid")).refusal
    await t.vex("undo")
    assert "10 Rooftop Kid (at heights) + 5 Rope" in (await t.gm.tap(stale, "With Rooftop Kid")).table
    assert "Counting Rope (climbing)" in (await t.vex("odds", what="Athletics", using="Rope")).own


async def test_an_ability_is_picked_on_the_turn_card_and_undoes_as_one_move(either):
    t = either
    await equip(t)
    await t.gm("damage", target="Mara", amount="5")
    await t.fight()
    before = await t.stored()
    assert "Vex's turn" in (await t.mara.tap(t.turn_card(), "Ability")).refusal
    menu = await t.vex.tap(t.turn_card(), "Ability")
    assert "Mend · an action · costs 1 Mind" in menu.own
    whom = await t.vex.tap(menu, "Mend")
    await t.restart()
    done = await t.vex.tap(whom, "Mara")
    assert "Vex activates Mend on Mara, for 1 Mind.\nMara is healed by 3: Body 9/11." in done.table
    assert "used this round" in (await t.vex.tap(t.turn_card(), "Ability")).own
    await t.vex("undo")
    after = await t.stored()
    assert after.characters == before.characters
    assert after.encounters == before.encounters
    await t.vex.tap(t.turn_card(), "End turn")
    assert "Ability" not in labels(t.turn_card())


async def test_several_targets_save_on_one_card_that_pings_only_who_must_roll(t):
    await equip(t)
    await t.fight()
    whom = await t.vex.tap(await t.vex.tap(t.turn_card(), "Ability"), "Overload")
    t.dice.load(1)
    card = await t.vex.pick(whom, "Guard", "Mara")
    assert card.pinged == [t.mara.id]
    assert "Guard takes 4 damage to Body: hurt." in card.table
    t.dice.load(2)
    assert "Mara takes 4 damage: Body 7/11." in (await t.mara.tap(card, "Roll")).table
    await t.mara("forget")
    await t.mara.tap(t.mara.latest_with_controls(1)[0], "Erase")
    assert "Mara" not in await t.gm.whole_log()


async def test_a_hidden_npc_uses_its_ability_from_more_and_the_table_sees_only_the_harm(t):
    await t.fight(name="Lurker", sheet=f"{GUARD}, ability Gloom: damages Soul 2", hidden=True, initiative=20)
    assert "Ability" not in labels(t.turn_card())
    menu = await t.gm.tap(await t.gm.tap(t.turn_card(), "More…"), "Ability")
    done = await t.gm.tap(await t.gm.tap(menu, "Gloom"), "Vex")
    assert "Vex takes 2 damage: Soul" in done.table
    assert not {"Lurker", "Gloom"} & set(t.everything(t.vex).split())


async def test_sixty_traits_and_twenty_abilities_with_the_longest_names_fit_their_cards(either):
    t = either
    traits = [f'talent "{LONG}{n:03}": +1 Athletics when {"x" * 57}{n:03}' for n in range(60)]
    abilities = [f'ability "{LONG}a{n:03}": cost 1 Mind 1 Soul damages Body 1' for n in range(20)]
    for start in range(0, 80, 10):
        changed = await t.vex("character set", changes="; ".join([*traits, *abilities][start : start + 10]))
        assert changed.public, changed.own
    offer = await t.vex.tap(await t.gm("ask", what="Athletics", difficulty=9, who="Vex"), "With…")
    assert "not listed, use `/check`" in offer.own
    assert "can name 8 traits" in (await t.vex.pick(offer, LONG)).own
    offer = await t.vex.pick(offer, *(f"{LONG}{n:03}" for n in range(8)))
    assert "+ 1 " in (await t.vex.tap(offer, "Roll")).table
    await t.fight()
    menu = await t.vex.tap(t.turn_card(), "Ability")
    assert "takes 1 damage" in (await t.vex.tap(await t.vex.pick(menu, f"{LONG}a019"), "Guard")).table


async def test_twenty_targets_with_the_longest_names_are_each_told_of(either):
    t = either
    result = "damages Body 2d6 gives Burning 2"
    kit = f"ability Flat: {result}; ability Wide: {result} resist AGI; ability Aimed: roll STR vs PD {result}"
    await t.vex("character set", changes=kit)
    await t.gm("npc add", name=LONG.replace("*_", "ww"), sheet="STR 90, AGI 1", count=20)
    await t.gm("table settings", combat_base=0)
    assert (await t.vex("act ability", name="Flat", target="npcs")).table.count("gains Burning") == 20
    aimed = await t.vex(
        "act ability", name="Aimed", target="npcs", **{"mind": 0} if t.ruleset == "d12" else {}
    )
    assert aimed.table.count("gains Burning") == 20
    saves = await t.vex("act ability", name="Wide", target="npcs", difficulty=200)
    if t.ruleset == "d12":
        saves = await t.vex.tap(saves, "Use 200 anyway")
    assert saves.table.count("takes") == 20
    assert "20 targets at most" in (await t.vex("act ability", name="Flat", target="npcs, Mara")).refusal
    assert (await t.gm("rest", length="long", who="npcs, party")).table.count("still has") == 20


async def test_a_slip_for_an_ability_gets_a_button_for_each_meaning(t):
    await t.vex("character set", changes="ability Ward: gives Shielded (PD +2)")
    await t.fight()
    asked = await t.vex("act ability", name="Wrad")
    assert labels(asked.card) == ["Ward", "Improvise Wrad", "No, leave it"]
    assert "Vex gains Shielded" in (await t.vex.tap(asked, "Ward")).table


async def test_a_long_improvised_name_still_fits_its_button(t):
    await t.vex("character set", changes="ability Ward the gate: gives Shielded (PD +2)")
    await t.fight()
    asked = await t.vex("act ability", name="Ward the gate against " + "very " * 13 + "bad foes")
    assert "Vex activates Ward the gate against" in (await t.vex.tap(asked, "Improvise")).table
