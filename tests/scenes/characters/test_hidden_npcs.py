"""Players learn nothing of a hidden NPC until the GM reveals it."""

from tests.scenes.harness import GUARD, labels
from tests.scenes.helpers import end_turn


async def test_players_learn_nothing_of_a_hidden_npc_until_it_is_revealed(either):
    t = either
    await t.fight(name="Lurker", hidden=True, initiative=10)
    assert (
        "Round 1 · " + {"d100": "GM", "d12": "Story Guide"}[t.ruleset] + "'s turn"
        in (await end_turn(t, t.vex)).table
    )
    t.dice.load(*{"d100": [99, 2], "d12": [9, 9, 2, 2, 2, 2]}[t.ruleset])
    struck = await t.gm("attack", target="Mara")
    assert struck.result.response.ephemeral
    assert "Mara takes" in struck.table
    await t.gm("damage", target="Lurker", amount="1")
    await t.gm("undo")
    for command, options in [
        ("attack", {"target": "Lurkr"}),
        ("act cover", {}),
        ("encounter next", {}),
        ("encounter show", {"private": True}),
        ("npc list", {}),
        ("status", {}),
        ("log", {}),
    ]:
        await t.vex(command, **options)
    await t.vex.tap(t.turn_card(), "Attack")
    offered = [
        await t.vex.suggest(*where)
        for where in (("attack", "target"), ("npc add", "name"), ("npc reveal", "name"))
    ]
    assert "Lurker" not in t.everything(t.vex) + str(offered)
    assert "▶️ Lurker" in (await t.gm("npc reveal", name="lurker")).table
    assert "Removed from the table: Lurker" in (await t.gm("npc remove", name="lurker")).table


async def test_a_hidden_npc_in_a_list_is_left_out_of_what_the_table_hears(t):
    await t.gm("npc add", name="Lurker", sheet=f"{GUARD}, item Key", hidden=True)
    await t.vex(
        "character set", changes="ability Blast: damages Body 2; ability Wave: damages Body 2 resist AGI"
    )
    both = "Mara, Lurker"
    for command, options in (
        ("act ability", {"name": "Blast", "target": both, "character": "Vex"}),
        ("act ability", {"name": "Wave", "target": both, "character": "Vex"}),
        ("effect condition", {"target": both, "kind": "bleeding"}),
        ("counter", {"name": "XP", "amount": 1, "who": both}),
        ("rest", {"length": "short", "who": both}),
        ("heal", {"target": both, "amount": "full"}),
    ):
        seen = await t.gm(command, **options)
        assert seen.result.response.ephemeral, command
        assert "Mara" in seen.table, (command, options)
    await t.gm("item give", item="Key", to="Mara", character="Lurker")
    await t.gm("act aid", target="Mara", character="Lurker")
    assert "Lurker" not in t.everything(t.vex) + await t.vex.whole_log()


async def test_the_gms_view_adds_and_reveals_npcs(t):
    await t.fight()
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    adding = await t.gm.tap(await t.gm.tap(t.turn_card(), "GM view"), "Add NPCs")
    assert "Guard 2 joins" in (await t.gm.pick(adding, "Guard")).table
    assert (
        "Hound joins"
        in (await t.gm.fill(await t.gm.tap(adding, "Type a new"), "Name: Hound\nAGI 5, END 2")).table
    )
    await t.gm("npc add", name="Spy", sheet=GUARD, hidden=True)
    whom = await t.gm.tap(await t.gm.tap(t.turn_card(), "GM view"), "Reveal…")
    assert "Lurker is revealed" in (await t.gm.tap(whom, "Lurker")).table
    assert "Spy is revealed" in (await t.gm.tap(await t.gm.tap(t.turn_card(), "GM view"), "Reveal Spy")).table
    assert "Reveal" not in str(labels((await t.gm.tap(t.turn_card(), "GM view")).card))
