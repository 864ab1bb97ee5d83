"""Damage and healing."""

from tests.scenes.harness import GUARD, VEX


async def test_healing_and_damage_say_what_changed(t):
    await t.gm("damage", target="Vex", amount="3")
    assert "healed by 3: Body 12/12" in (await t.gm("heal", target="Vex", amount="50")).table
    assert (
        "takes 12 damage, all that was left: Body" in (await t.gm("damage", target="Vex", amount="50")).table
    )
    await t.gm("damage", target="Mara", amount="9")
    await t.gm("npc add", name="Guard", sheet=GUARD)
    t.dice.load(99, 6)
    assert (
        "2 damage to Body, all that was left"
        in (await t.gm("attack", target="Mara", character="Guard")).table
    )


async def test_the_table_does_not_learn_what_a_fallen_npc_had_left(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    assert "takes 50 damage to Body: down" in (await t.gm("damage", target="Guard", amount="50")).table
    assert "takes 10 damage" in (await t.gm("log")).own


async def test_a_track_that_is_not_there_is_not_hurt(t):
    await t.gm("npc add", name="Drone", sheet="STR 3, AGI 3, INT 1")
    assert "has no Soul to lose" in (await t.gm("damage", target="Drone", amount="1", track="soul")).table
    t.dice.load(99)
    assert "has no Soul to lose" in (await t.vex("attack", target="Drone", defense="sd")).table
    await t.gm("encounter start", kind="social")
    card = await t.vex("contest start", what="CHA", against="Drone")
    t.dice.load(90, 5)
    await t.vex.tap(card, "Roll")
    assert "Drone loses 1 Mind." in (await t.gm.tap(card, "Roll")).table
    assert "Soul" not in (await t.gm("npc list")).own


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
    assert vex.down
    assert [(effect.name, effect.rounds) for effect in vex.effects] == [("Dazed", None)]
    assert "Body 12/12" in (await t.gm("character edit", character="Vex", sheet=f"{VEX}, Body 12/12")).own


async def test_saying_no_to_needless_healing_keeps_the_charge(t):
    await t.vex("character set", changes="counter Charges 1, ability Mend: cost 1 Charges heals Body 3")
    asked = await t.vex("act ability", name="Mend", target="Mara")
    assert asked.refusal == "Mara has no Body to regain, so Mend would heal nothing."
    await t.vex.tap(asked, "No, leave it")
    assert (await t.character("Vex")).sheet.other_traits[0].count == 1


async def test_damage_that_comes_to_nothing_says_so(t):
    t.dice.load(1)
    assert "Vex takes 0 damage: Body" in (await t.gm("damage", target="Vex", amount="1d4-3")).table


async def test_dice_that_come_to_less_than_nothing_do_no_damage(t):
    t.dice.load(1)
    assert "1d4 [1] − 3" in (await t.gm("damage", target="Vex", amount="1d4-3")).table
    assert (await t.character("Vex")).wounds == {}
