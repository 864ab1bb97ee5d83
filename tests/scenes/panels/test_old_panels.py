"""Panels where features meet: old forms, awkward names, hidden NPCs, and what the stash gives back."""

from tests.scenes.harness import fields, labels

HURT = {"How much": 2}


def offered(form):
    return str(form.result.modal)


async def test_an_old_form_means_only_what_it_offered(t):
    for name in ("Vex, Mara", "The whole party", "Rat", "Rat King"):
        await t.gm("npc add", name=name, sheet="END 9")
    for name in ("Vex, Mara", "Rat"):
        form = await t.gm.tap(await t.gm("gm"), "Hurt or heal")
        values = [option["value"] for option in fields(form)["Who"]["options"]]
        assert len(values) == len(set(values))
        await t.gm("character delete", character=name)
        refused = await t.gm.fill_in(form, {"Who": name, **HURT})
        assert "is gone or has a new name" in refused.own
    assert not any(who.wounds for who in (await t.stored()).characters.values())

    await t.vex("character set", changes="item Rope; item Rope ladder")
    form = await t.vex.tap(await t.vex("item stash"), "Put in")
    await t.vex("item give", item="Rope", to="Mara")
    assert "is gone" in (await t.vex.fill_in(form, {"What": "Rope"})).own

    panel = await t.gm("gm")
    form = await t.gm.tap(panel, "Hurt or heal")
    await t.gm("table gm", player=t.mara)
    await t.mara("table gm", player=t.gm, action="remove")
    assert "Only the GM" in (await t.gm.fill_in(form, {"Who": "Vex", **HURT})).own
    for page in ("Ask", "Effect", "Give", "NPCs", "Fight", "Table", "Players"):
        assert "Only the GM" in (await t.gm.tap(panel, page)).refusal


async def test_the_stash_keeps_things_whole_and_names_no_hidden_npc(t):
    await t.gm("npc add", name="Lurker", sheet="END 3, item Key", hidden=True)
    form = await t.gm.tap(await t.gm.tap(await t.gm("gm"), "Give"), "An item")
    await t.gm.fill_in(form, {"What": "Medkit x3", "Using one": 4, "Sharing": "Split"})
    await t.gm("damage", target="Vex", amount="5")
    await t.vex("item use", item="Medkit")
    assert (await t.character("Vex")).wounds == {"Body": 1}
    assert (await t.stored()).stash.traits == (await t.character("Mara")).sheet.other_traits

    kit = 'weapon Gun: ranged 1d6 ammo 2/6 critical Stun "Old"; item Wand: 2/3 per rest'
    await t.vex("character set", changes=kit)
    before = (await t.character("Vex")).sheet
    for name in ("Gun", "Wand"):
        await t.vex.fill_in(await t.vex.tap(await t.vex("item stash"), "Put in"), {"What": name})
        await t.restart()
        await t.vex.pick(await t.vex("item stash"), name)
    assert (await t.character("Vex")).sheet == before

    await t.gm("item give", item="Key", to="stash", character="Lurker")
    form = await t.gm.tap(await t.gm.tap(await t.gm("gm"), "Give"), "From the stash")
    await t.gm.fill_in(form, {"What": "Key", "To": "Lurker"})
    gun = await t.vex.pick(await t.vex.tap(await t.vex("player"), "Gear"), "Gun")
    assert "Lurker" not in offered(await t.vex.tap(gun, "Give"))
    assert "Lurker" not in t.everything(t.vex) + await t.vex.whole_log()


async def test_both_panels_follow_a_turn_and_the_end_card_has_six_buttons(t):
    await t.gm("npc add", name="Lurker", sheet="END 3, item Key", hidden=True)
    await t.fight()
    await t.gm("encounter join", character="Lurker", initiative=1)
    await t.gm("effect condition", target="Vex", kind="bleeding")
    assert "First aid" in labels((await t.vex.tap(await t.vex("player"), "Take my turn")).card)
    await t.vex("attack", target="Guard")
    spent = await t.vex.tap(await t.vex("player"), "Take my turn")
    assert "You can still move" in spent.own
    assert "Attack" not in labels(spent.card)
    await t.vex("encounter next")
    await t.mara("encounter next")
    assert "attack whom?" in (await t.gm.tap(await t.gm("gm"), "Attack")).own

    await t.gm("damage", target="Guard, Lurker", amount="99")
    await t.gm("damage", target="Guard", amount="5")
    assert "Guard takes no further damage" in await t.gm.whole_log()
    old_panel = await t.gm("gm")
    end_card = (await t.gm("encounter end")).with_button("Loot")
    assert labels(end_card) == ["First aid", "Short rest", "Long rest", "Loot", "Clear NPCs", "Ask a roll"]
    assert "Key" in (await t.gm.tap(end_card, "Loot")).own
    assert "and so is its encounter" in (await t.gm.tap(old_panel, "End turn")).refusal
    assert "The encounter ends" in (await t.gm.tap(await t.gm.tap(old_panel, "Table"), "Log")).own
