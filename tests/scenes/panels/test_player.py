"""`/player`: what waits, rolling, abilities, and adding to a sheet from menus."""

from bot.demo.reading import labels
from bot.formats import sheets
from bot.rules.model.abilities import Ability, Amount, Cost, Grant, Use
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import Defence, Track
from bot.rules.model.traits import SN, STRESS, Modifier, Refill
from tests.scenes.harness import PHRASE, fields


async def press(person, *taps):
    seen = await person("player")
    for label in taps:
        seen = await person.tap(seen, label)
    return seen


async def test_a_player_answers_what_waits_and_sees_to_their_own_affairs(t):
    nobody = await t.tam("player")
    assert "You have no character yet" in nobody.own
    assert "Ready-made character" in labels(nobody.card)

    asked = await t.gm("ask", what="Athletics", difficulty=20, who="Vex")
    assert "Ready-made character" in labels((await t.tam.tap(asked, "Roll")).card)
    assert "Nothing waits on you" in (await t.mara("player")).own
    panel = await t.vex("player")
    assert "Vex's Athletics roll" in panel.own
    assert "Body 12/12" in panel.own
    await t.restart()
    t.dice.load(60)
    assert "75" in (await t.vex.tap(panel, "Roll it")).table

    t.dice.load(50)
    assert "Will" in (await t.vex.pick(await press(t.vex, "Roll…"), "Will")).table
    await t.vex("character set", changes="talent Climber: +7 Athletics when climbing")
    form = await press(t.vex, "Roll…", "With…", "Athletics")
    t.dice.load(50)
    answers = {"Difficulty": 30, "Bonus": 1, "What counts": "Climber", "Who sees": "Only you"}
    private = await t.vex.fill_in(form, answers)
    assert "73" in private.own
    assert not private.public

    await t.vex("killswitch set", phrase=PHRASE)
    phrase = await press(t.vex, "My phrase")
    assert PHRASE in phrase.own
    assert not phrase.public
    assert "Rifle" in (await press(t.vex, "Sheet")).own
    away = await press(t.vex, "I am away")
    assert (await t.stored()).away == (t.vex.id,)
    await t.vex.tap(away, "I am back")
    assert not (await t.stored()).away

    await t.vex("character new", name="Rook", sheet="STR 2, END 2")
    await press(t.vex, "Switch", "Rook")
    switched = await press(t.vex, "Switch", "Vex")
    assert "Body 12/12" in switched.own
    assert (await t.stored()).active[t.vex.id] == (await t.character("Vex")).id

    await t.fight()
    assert "Attack" in labels((await press(t.vex, "Take my turn")).card)
    assert "Ready-made character" in labels((await t.tam("character edit")).card)
    paused = await press(t.mara, "Pause")
    assert "Play is paused" in paused.table
    assert t.mara.mention not in paused.table
    notice = paused.with_button("Resume")
    assert notice.reference is None
    assert notice.interaction_metadata is None


async def test_each_kind_of_entry_is_added_from_menus(either):
    t = either
    vex = t.vex
    is_d100 = t.ruleset == "d100"

    form = await vex.pick(await press(vex, "Add…", "Talent"), "Stealth")
    helps = "Less stress" if is_d100 else "A lower difficulty"
    page = await vex.fill_in(form, {"Name": "Calm", "How it helps": helps, "How much": 2})
    assert len(page.private) == 1
    form = await vex.pick(await vex.tap(page, "Bonus…"), "Will")
    await vex.fill_in(form, {"How much": 1, "Only when": "alone"})

    form = await press(vex, "Add…", "Item")
    answers = {"Name": "Medkit", "How many": 2, "It comes": "After a long", "Using": "Heals Body"}
    refused = await vex.fill_in(form, answers | {"How much": "lots"})
    assert "cannot read the amount" in refused.own
    again = await vex.tap(refused, "Mend it")
    assert fields(again)["Name"]["value"] == "Medkit"
    await vex.fill_in(again, {"How much": "1d6+1"})
    assert "already has" in (await vex.fill_in(await press(vex, "Add…", "Item"), {"Name": "medkit"})).own
    await vex.fill_in(await press(vex, "Add…", "Item"), {"Name": "Cells", "How many": 3})

    power = {"Damage": "2d6+1"} if is_d100 else {"Gear dice": 2}
    page = await vex.fill_in(await press(vex, "Add…", "Weapon"), {"Name": "Laser", "Shots": 4, **power})
    page = await vex.pick(await vex.tap(page, "Reloads with…"), "Cells")
    reach = {"It cannot reach": "Long"} if is_d100 else {"At Long": "It cannot"}
    await vex.fill_in(await vex.tap(page, "Range and"), reach)

    answers = {"Name": "Jolt", "It costs": "1 Mind", "What it does": "Damages Body", "How much": 3}
    page = await vex.fill_in(await press(vex, "Add…", "Ability"), answers)
    form = await vex.pick(await vex.tap(page, "Roll…"), "Spirit")
    page = await vex.fill_in(form, {"Plus": "Will", "Against": "Mental"})
    form = await vex.pick(await vex.tap(page, "Effect…"), "All checks")
    page = await vex.fill_in(form, {"The effect": "Dazed", "How much": -1, "It lasts": "2 rounds"})
    assert "Mental Defense" in page.own

    who = await t.character("Vex")
    calm, medkit, _ = who.sheet.all_traits
    assert calm.modifiers == (Modifier(STRESS if is_d100 else SN, -2, "Stealth"), Modifier("WLL", 1))
    assert calm.when == "alone"
    assert (medkit.count, medkit.maximum, medkit.per) == (2, 2, Refill.LONG_REST)
    assert medkit.use == Use(heals=Track.BODY, amount=Amount(1, 6, 1))
    numbers = {"damage_dice": 2, "damage_bonus": 1} if is_d100 else {"gear": 2}
    laser = Weapon("Laser", "Ranged Weapons", ranges=(0, 0, None), ammo=4, supply="Cells", **numbers)
    assert who.sheet.weapons[-1] == laser
    assert who.sheet.abilities == (
        Ability(
            "Jolt",
            costs=(Cost(1, "Mind"),),
            roll=("SPI", "WLL"),
            versus=Defence.MD,
            damages=Track.BODY,
            amount=Amount(plus=3),
            gives=Grant("Dazed", (Modifier("checks", -1),), 2),
        ),
    )
    assert sheets.read_text(sheets.write(who.profile)).sheet == who.sheet

    await t.gm("npc add", name="Lurker", sheet="END 3", hidden=True)
    aiming = await press(vex, "Ability", "Jolt")
    assert "Lurker" not in str(aiming.card.components)
    t.dice.load(*([90] if is_d100 else [12] * 3))
    assert "Jolt" in (await vex.pick(aiming, "Mara")).table
    assert (await t.character("Vex")).wounds == {Track.MIND: 1}
