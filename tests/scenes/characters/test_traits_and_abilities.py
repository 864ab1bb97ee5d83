"""Applying traits to a roll, and using abilities."""

from bot.demo.reading import labels
from tests.scenes.harness import GUARD, text

KIT = """talent Rooftop Kid: +10 Athletics when at heights
item Rope: +5 Athletics when climbing
weapon Pistol: ranged 1d6 ammo 1/6
weapon Knife: melee stowed
ability Mend: cost 1 Mind heals Body 3
ability Dazzle: secondary cost 1 Soul roll 2xCHA vs MD gives Dazzled (checks -1)
ability Overload: damages Body 4 resist AGI"""


async def equip(t):
    await t.vex("character set", changes=KIT.replace("\n", "; "))


async def test_an_asked_card_offers_traits_and_a_bonus_and_is_one_tap_for_whoever_has_none(t):
    await equip(t)
    asked = await t.gm("ask", what="Athletics", difficulty=60)
    assert "Mara: " in (await t.mara.tap(asked, "Roll")).table
    offer = await t.vex.tap(asked.card, "Roll")
    assert not offer.public
    assert "Rooftop Kid: Athletics +10 when at heights" in offer.own
    await t.restart()
    offer = await t.vex.pick(await t.vex.pick(offer, "Rooftop Kid", "Rope"), "−10")
    assert offer.own.startswith("Vex · Athletics +20")
    t.dice.load(40)
    told = (await t.vex.tap(offer, "Roll")).table
    assert "5 STR + 10 Rooftop Kid (at heights) + 5 Rope (climbing) − 10 bonus = 60" in told

    asked = await t.gm("ask", what="Charm", difficulty=60)
    assert (await t.vex.tap(asked, "Roll")).public
    offer = await t.mara.pick(await t.mara.tap(asked.card, "Bonus…"), "+5")
    assert "+ 5 bonus" in (await t.mara.tap(offer, "Roll")).table


async def test_one_trait_takes_one_more_tap_and_a_gm_can_add_it_for_a_player(t):
    await equip(t)
    assert await t.vex.suggest("check", "using", "Rope, ") == ["Rope, Rooftop Kid", "Rope, Rope"]
    asked = await t.gm("ask", what="Athletics", difficulty=60, using="Rope")
    offer = await t.gm.tap(await t.gm.tap(asked, "Bonus…"), "Vex")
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
    assert "Vex's turn" in (await t.mara.tap(t.board(), "Ability")).refusal
    menu = await t.vex.tap(t.board(), "Ability")
    assert "Mend · primary · 1 Mind" in menu.own
    whom = await t.vex.tap(menu, "Mend")
    await t.restart()
    done = await t.vex.tap(whom, "Mara")
    assert "Vex activates Mend on Mara, for 1 Mind.\nMara is healed 3 Body: Body 9/11." in done.table
    assert "used this round" in (await t.vex.tap(t.board(), "Ability")).own
    await t.vex("undo")
    after = await t.stored()
    assert (after.characters, after.encounters) == (before.characters, before.encounters)
    await t.vex.tap(t.board(), "End turn")
    assert "Ability" not in labels(t.board())


async def test_several_targets_save_on_one_card_that_pings_only_who_must_roll(t):
    await equip(t)
    await t.fight()
    whom = await t.vex.tap(await t.vex.tap(t.board(), "Ability"), "Overload")
    t.dice.load(1)
    card = await t.vex.pick(whom, "Guard", "Mara")
    assert card.pinged == [t.mara.id]
    assert "Guard takes 4 damage to Body: hurt." in card.table
    t.dice.load(2)
    assert "Mara takes 4 damage to Body: Body 7/11." in (await t.mara.tap(card, "Roll")).table
    await t.mara("forget")
    await t.mara.tap(t.mara.latest_with_controls(1)[0], "Erase")
    assert "Mara" not in (await t.gm("log")).own


async def test_ammunition_shows_on_the_cards_with_reload_when_it_is_needed(t):
    await equip(t)
    await t.fight()
    assert "Pistol: ammo 1/6" in text(t.board())
    assert "Reload" not in labels(t.board())
    shot = await t.vex("attack", target="Guard", weapon="Pistol")
    assert "Ammo 0/6" in shot.table
    card = next(message for message in shot.public if "Ammo" in text(message))
    assert "not your character" in (await t.mara.tap(card, "Reload")).refusal
    assert "Vex reloads Pistol: ammo 6/6." in (await t.vex.tap(t.board(), "Reload")).table
    assert "Pistol is full" in (await t.vex.tap(card, "Reload")).refusal
    for _ in range(3):
        await t.gm("encounter next")
    assert "Vex draws Knife." in (await t.vex.tap(await t.vex.tap(t.board(), "Attack"), "Draw Knife")).table


async def test_a_hidden_npc_uses_its_ability_from_more_and_the_table_sees_only_the_harm(t):
    await t.fight(name="Lurker", sheet=f"{GUARD}, ability Gloom: damages Soul 2", hidden=True, initiative=20)
    assert "Ability" not in labels(t.board())
    menu = await t.gm.tap(await t.gm.tap(t.board(), "More…"), "Ability")
    done = await t.gm.tap(await t.gm.tap(menu, "Gloom"), "Vex")
    assert "Vex takes 2 damage to Soul" in done.table
    assert not {"Lurker", "Gloom"} & set(t.everything(t.vex).split())


async def test_items_and_counters_by_command(t):
    await t.gm("counter", name="Credits", amount=50, who="party")
    await t.vex("character set", changes="armor Vest: PD +2")
    assert await t.vex.suggest("item give", "item") == ["Credits", "Vest", "Rifle"]
    assert await t.gm.suggest("counter", "name") == ["Credits", "Vest"]
    assert "It is stowed" in (await t.vex("item give", item="Vest", to="Mara")).table
    assert "Mara equips Vest." in (await t.mara("item equip", item="Vest")).table
    assert "Vex has 50 Credits" in (await t.vex("counter", name="Credits", amount=-51)).refusal
    assert (await t.character("Mara")).derived("PD") == 10
