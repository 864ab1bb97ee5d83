"""Moving damage to another track with Fortitude."""

from tests.scenes.harness import labels, text


async def test_fortitude_leaves_an_attack_that_focus_turned_into_a_hit(t):
    await t.fight()
    await t.gm("table settings", dying=True)
    await t.gm("stress", on=True)
    t.dice.load(1)
    missed = await t.vex("attack", target="Mara", bonus=50)
    card = missed.with_button("Focus")
    t.dice.load(1, 1, 1)
    await t.vex.tap(card, "Focus")
    assert "Fortitude" in labels(t.now(card))
    await t.restart()
    await t.gm("encounter next")
    assert "Fortitude" not in labels(t.now(card))


async def test_fortitude_leaves_an_attack_that_waited_for_its_dice_to_be_kept(empty):
    t = await empty.seat("d12")
    await t.fight()
    await t.gm("table settings", dying=True)
    t.dice.load(10, 10, 10, 7, 7, 3)
    card = (await t.vex("attack", target="Mara")).with_button("Keep the dice")
    await t.vex.tap(card, "Keep the dice")
    assert "Fortitude" in labels(t.now(card))
    await t.gm("encounter next")
    assert "Fortitude" not in labels(t.now(card))


async def test_fortitude_is_offered_with_the_damage_and_an_npcs_ticks_undo_with_the_turn(t):
    await t.gm("table settings", dying=True)
    hurt = await t.gm("damage", target="Vex", amount="4")
    moved = await t.vex.pick(await t.vex.tap(hurt, "Fortitude"), "Move 3")
    assert "Body 11/12, Soul 3/6" in moved.table
    await t.fight(initiative=10)
    await t.gm("effect add", target="Guard", name="Acid", damage="1d6", change="-1 AGI", until="encounter")
    await t.gm("effect condition", target="Guard", kind="burning", rank=2)
    t.dice.load(3)
    await t.vex.tap(t.turn_card(), "End turn")
    assert "Acid: −3 Body\n➜ Burning: −2 Body as this turn ends" in text(t.turn_card())
    assert "Recover" in labels(t.turn_card())
    await t.restart()
    await t.gm("undo")
    assert (await t.character("Guard")).wounds == {}
    assert (
        "cannot read the amount" in (await t.gm("effect add", target="Vex", name="X", damage="lots")).refusal
    )


async def test_fortitude_warns_of_an_amount_that_takes_soul_to_deaths_door(t):
    await t.gm("table settings", dying=True)
    door = await t.gm("damage", target="Vex", amount="16")
    menu = await t.vex.tap(door, "Fortitude")
    assert "Soul -2 (at death's door)" in str(menu.card.components[0].to_dict())


async def test_a_second_character_is_asked_about_and_takes_fortitude_for_itself(t):
    await t.gm("table settings", dying=True)
    await t.vex("character new", name="Hound", sheet="STR 2, END 2, WLL 4")
    hurt = await t.gm("damage", target="Vex, Hound", amount="3")
    moved = await t.vex.pick(await t.vex.tap(hurt, "Fortitude: Vex"), "Move 2")
    assert "Vex moves 2 damage" in moved.table
    door = await t.gm("damage", target="Vex", amount="99")
    assert "Vex is dead" in (await t.vex.tap(await t.vex.tap(door, "Decide"), "Yes")).table
    assert not (await t.character("Hound")).dead
