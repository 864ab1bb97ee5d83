"""Items, counters and ammunition."""

from tests.scenes.characters.helpers import equip, trait_count
from tests.scenes.harness import labels, text


async def test_ammunition_shows_on_the_cards_with_reload_when_it_is_needed(t):
    await equip(t)
    await t.fight()
    assert "Pistol: 1/6 shots" in text(t.turn_card())
    assert "Reload" not in labels(t.turn_card())
    shot = await t.vex("attack", target="Guard", weapon="Pistol")
    assert "0/6 shots" in shot.table
    card = next(
        message for message in shot.public if "shots" in text(message) and "your turn" not in text(message)
    )
    assert "not your character" in (await t.mara.tap(card, "Reload")).refusal
    assert "Vex reloads Pistol: 6 shots." in (await t.vex.tap(t.turn_card(), "Reload")).table
    assert "Pistol is full" in (await t.vex.tap(card, "Reload")).refusal
    for _ in range(3):
        await t.gm("encounter next")
    assert (
        "Vex draws Knife." in (await t.vex.tap(await t.vex.tap(t.turn_card(), "Attack"), "Draw Knife")).table
    )


async def test_items_and_counters_by_command(t):
    await t.gm("counter", name="Credits", amount=50, who="party")
    await t.vex("character set", changes="armor Vest: PD +2")
    assert await t.vex.suggest("item give", "item") == ["Credits", "Vest", "Rifle"]
    assert await t.gm.suggest("counter", "name") == ["Credits", "Vest"]
    assert "It is stowed" in (await t.vex("item give", item="Vest", to="Mara")).table
    assert "Mara equips Vest." in (await t.mara("item equip", item="Vest")).table
    assert "Vex has 50 Credits" in (await t.vex("counter", name="Credits", amount=-51)).refusal
    assert (await t.character("Mara")).derived("PD") == 10


async def test_near_misses_are_answered_with_a_tap(either):
    await either.vex("character set", changes="counter Credits 5, item Medkit")
    await either.vex.tap(await either.vex("counter", name="Credit", amount=5), "Credits")
    asked = await either.vex("character set", changes="item Medkt, Credit +1")
    await either.vex.tap(await either.vex.tap(asked, "Credits"), "Medkit")
    assert await trait_count(either, "Credits") == 11
    assert await trait_count(either, "Medkit") == 2


async def test_a_gms_gift_is_told_to_the_table(t):
    assert "Vex gets Lantern." in (await t.gm("item give", item="Lantern", to="Vex")).table


async def test_a_pasted_potion_heals_and_a_pasted_jacket_protects(either):
    t = either
    pasted = "STR 4, AGI 3, END 4\nBody 2/12\nhealing potion x2 (heals 1d6)\nLeather jacket (+1 PD)"
    made = (await t.tam("character new", name="Tam", sheet=pasted)).own
    assert "Taken as an item: healing potion and Leather jacket." in made
    assert "Taken as what using one does: healing potion (heals 1d6 Body)." in made
    assert "1d6 [" in (await t.tam("item use", item="healing potion")).table
    tam = await t.character("Tam")
    assert tam.track("Body") > 2
    assert tam.derived("PD") == tam.sheet.with_traits([]).derived("PD") + 1


async def test_overspending_says_what_there_is(t):
    await t.vex("character set", changes="counter XP 10, item Torch x2, item Rope")
    refusal = (await t.vex("character set", changes="Charm +5, XP -15, -3 Torch, Rope -= 2")).refusal
    assert "Vex has 10 XP, and this takes 15." in refusal
    assert "Vex has 2 Torch, and this takes 3." in refusal
    assert "Vex has 1 Rope, and this takes 2." in refusal
    await t.vex("character set", changes="XP -10")
    assert await trait_count(t, "XP") == 0


async def test_a_pasted_potion_is_undone_whole_and_is_secret_on_a_hidden_npc(either):
    t = either
    await t.vex("character set", changes="Potion x2 (heals 1d6)")
    await t.gm("damage", target="Vex", amount="5")
    hurt = await t.character("Vex")
    assert "Vex is healed" in (await t.vex("item use", item="Potion")).table
    await t.gm("undo")
    assert await trait_count(t, "Potion") == 2
    assert (await t.character("Vex")).wounds == hurt.wounds

    await t.gm("npc add", name="Lurker", sheet="END 3\nElixir x2 (heals 1d6)", hidden=True)
    await t.gm("damage", target="Lurker", amount="1")
    assert "Lurker is healed" in (await t.gm("item use", item="Elixir", character="Lurker")).refusal
    assert "Elixir" not in await t.mara.whole_log()
