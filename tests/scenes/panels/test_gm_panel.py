"""Asking, hurting, effects, the table and the bench, all from `/gm`."""

from bot.cards.common.forms import ANOTHER
from bot.cards.common.sentences import full_name
from bot.demo.reading import labels, parts
from bot.rules.model.harm import Until
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import STATS
from bot.rules.model.traits import Modifier
from tests.scenes.harness import GUARD, fields
from tests.scenes.helpers import forget, private_thread, under_more


async def tap(person, *path):
    seen = await person("gm")
    for label in path:
        seen = await person.tap(seen, label)
    return seen


def offered(form, label):
    return {option["value"] for option in fields(form)[label]["options"]}


async def latest_check(t):
    checks = (await t.stored()).checks
    return checks[max(checks)]


async def asked(t):
    return [seat.who.name for seat in (await latest_check(t)).seats]


async def test_any_skill_is_asked_in_two_taps_and_a_secret_one_is_revealed(either):
    t = either
    await t.gm("npc add", name="Sniper", sheet=t.sheet(GUARD), hidden=True)
    panel = await t.gm("gm")
    assert not panel.public
    form = await t.gm.tap(panel, "Ask")
    rarer = {option.value for part in parts(panel.card) for option in getattr(part, "options", ())}
    assert offered(form, "Skill or stat") | rarer >= set(map(full_name, Sheet().rollable()))
    assert offered(form, "Who rolls") == {"The whole party", "Vex", "Mara"}
    assert ("Under stress" in offered(form, "How")) == (t.ruleset == "d100")

    await t.restart()
    answers = {"Skill": "Perception", "Difficulty": "hard", "How": "Secret", "What is": "A wire glints"}
    refused = await t.gm.fill_in(await t.gm.tap(panel, "Ask"), answers)
    assert "whole number" in refused.refusal
    posted = await t.gm.fill_in(await t.gm.tap(refused, "Mend it"), {"Difficulty": 9})
    if not posted.public:  # The ruleset doubts so low a number.
        posted = await t.gm.tap(posted, "Use 9 anyway")
    check = await latest_check(t)
    assert (check.topic, check.difficulty, check.secret, check.reason) == ("PER", 9, True, "A wire glints")
    assert await asked(t) == ["Vex", "Mara"]
    assert "ifficulty 9" not in posted.table
    assert "Waiting for 2 rolls" in posted.own

    await t.gm.fill_in(await t.gm.pick(await t.gm("gm"), "Tracking"), {"Who": "Mara"})
    assert (await latest_check(t)).topic == "Tracking"
    assert await asked(t) == ["Mara"]

    revealed = await t.gm.pick(await tap(t.gm, "Table", "Reveal (1)"), "PER")
    assert "ifficulty 9" in revealed.table
    assert "Nothing is left" in revealed.own

    assert "Only the" in (await t.vex("gm")).refusal
    old = await t.gm("gm")
    form = await t.gm.tap(old, "Hurt or heal")
    await t.gm("table gm", player=t.tam, action="replace")
    assert "Only the" in (await t.gm.fill_in(form, {"Who": "Vex", "How much": 3})).refusal
    assert "Only the" in (await t.gm.tap(old, "Players")).refusal


async def test_harm_and_effects_reach_everyone_in_a_crowded_fight(t):
    await t.fight(count=30, hidden=True)
    panel = await t.gm.tap(t.turn_card(), "GM view")
    assert {"End turn", "End encounter", "Ask", "Players"} <= set(labels(panel.card))
    t.dice.load(2)
    answers = {"Who": ["Vex", "Every Guard"], "How much": "1d6+1"}
    hurt = await t.gm.fill_in(await t.gm.tap(panel, "Hurt or heal"), answers)
    assert "Vex" in hurt.table
    assert "Guard" not in hurt.table
    assert (await t.character("Guard 30")).wounds == (await t.character("Vex")).wounds == {"Body": 3}

    answers = {"Who": ["Vex", ANOTHER], "Hurt or": "Heal everything"}
    again = await t.gm.tap(await t.gm.fill_in(await tap(t.gm, "Hurt or heal"), answers), "Mend it")
    assert fields(again)["Who, by name"]["value"] == "Vex"
    await t.gm.fill_in(again, {"Who": "Vex, Guard 30"})
    assert not (await t.character("Guard 30")).wounds
    assert (await t.character("Guard 29")).wounds

    await t.gm.fill_in(await tap(t.gm, "Effect", "Condition"), {"Who": "Every Guard", "Condition": "Stun"})
    answers = {"Who": "Mara", "How much": "1d6", "How long": "3 rounds"}
    await t.gm.fill_in(await tap(t.gm, "Effect", "Damage each turn"), answers)
    answers = {"Who": "Mara", "Name": "Dazed", "What it": ["All checks", "Strength"], "How much": -2}
    await t.gm.fill_in(await tap(t.gm, "Effect", "Bonus"), answers | {"How long": "Until a long rest"})
    poison, dazed = (await t.character("Mara")).effects
    assert (poison.name, poison.rounds, poison.damage.sides) == ("Poisoned", 3, 6)
    assert (dazed.shifts, dazed.modifiers, dazed.until) == (
        {"checks": -2},
        (Modifier("STR", -2),),
        Until.REST,
    )

    old = await tap(t.gm, "Effect")
    lifted = await t.gm.pick(await tap(t.gm, "Effect"), "Guard 30: Stun")
    assert not (await t.character("Guard 30")).effects
    assert "Guard" not in lifted.table
    assert "has ended already" in (await t.gm.pick(old, "Guard 30: Stun")).refusal

    opened = await t.gm.tap(await t.gm("damage", target="Guard 1", amount="1"), "GM panel")
    assert "Hurt or heal" in labels(opened.card)


async def test_the_table_page_runs_the_session_and_the_house_rules(t):
    await t.gm("damage", target="Vex", amount="3")
    old = await tap(t.gm, "Table")
    rested = await tap(t.gm, "Table", "Long rest")
    assert not (await t.character("Vex")).wounds
    assert "a rest since" in (await t.gm.tap(old, "Long rest")).refusal
    undone = await t.gm.tap(rested, "Undo")
    assert (await t.character("Vex")).wounds
    stressed = await t.gm.tap(undone, "Stress")
    assert "Lift stress" in labels(stressed.private[0])
    await t.gm.fill_in(await tap(t.gm, "Ask"), {"Skill": "Stealth", "How": "Free of stress"})
    assert (await latest_check(t)).stress is False

    await t.gm.fill_in(await t.gm.pick(old, "Dying below 0: off"), {"Dying": "On"})
    form = await t.gm.pick(await tap(t.gm, "Table"), "Focus a session")
    refused = await t.gm.fill_in(form, {"Focus": 21})
    assert "from 0 to 20" in refused.refusal
    await t.gm.fill_in(await t.gm.tap(refused, "Mend it"), {"Focus": 2})
    house = (await t.stored()).house
    assert (house.dying, house.focus_per_session) == (True, 2)

    await tap(t.gm, "Table", "Deal phrases")
    assert set((await t.stored()).phrases) == {t.vex.id, t.mara.id}
    await tap(t.gm, "Table", "End session", "End it")
    assert "Session 2" in (await tap(t.gm, "Start a session")).own
    await t.vex("pause")
    await tap(t.gm, "Resume play")
    assert not (await t.stored()).paused


async def test_a_benched_player_is_out_of_the_party_until_they_are_back(t):
    await t.tam("character new", name="Tam", sheet=GUARD)
    old = await tap(t.gm, "Players")
    benched = await t.gm.pick(await tap(t.gm, "Players"), "Mara")
    assert f"{t.mara.mention} (on the bench) · Mara" in benched.own
    assert "already" in (await t.gm.pick(old, "Mara")).refusal
    await t.restart()
    await t.gm("damage", target="party", amount="2")
    assert not (await t.character("Mara")).wounds
    posted = await t.gm.fill_in(await tap(t.gm, "Ask"), {"Skill": "Charm"})
    assert await asked(t) == ["Vex", "Tam"]
    assert t.mara.id not in posted.pinged
    assert t.mara.id in (await t.stored()).away

    await t.mara("away")
    gm = t.gm.at(await private_thread(t, t.gm, t.mara))
    await gm.fill_in(await tap(gm, "Ask"), {"Skill": "Charm"})
    assert await asked(t) == ["Mara"]

    benched = await t.gm.pick(await tap(t.gm, "Players"), "Vex")
    await t.gm.pick(benched, "Vex")
    table = await t.stored()
    assert table.benched == table.away == ()
    await t.gm.pick(await tap(t.gm, "Players"), "Tam")
    await forget(t.tam)
    assert (await t.stored()).benched == ()
    assert str(t.tam.id) not in await t.gm.whole_log()


async def test_in_a_fight_the_storys_pages_are_under_one_button(t):
    await t.fight()
    panel = await t.gm("gm")
    assert "Journal" not in labels(panel.card)
    assert labels((await t.gm.tap(panel, "Story")).card) == [
        "Journal",
        "Clocks",
        "Chronicle",
        "Speak",
        "Back",
    ]


async def test_the_gm_sees_who_is_away_and_is_told_why_an_ask_leaves_them_out(t):
    await t.mara("away")
    assert "Mara · away · Body" in (await t.gm("gm")).own
    form = await tap(t.gm, "Ask")
    hints = [option.get("description") for option in fields(form)["Who rolls"]["options"]]
    assert hints == ["Vex, Mara (away)", None, "away"]
    left_out = "I left out Mara, whose player is away."
    assert left_out in (await t.gm.fill_in(form, {"Skill": "Charm"})).own
    assert await asked(t) == ["Vex"]
    assert left_out in (await t.gm("ask", what="Charm", difficulty=20)).own
    assert left_out not in (await t.gm("ask", what="Charm", difficulty=20, who="Vex")).own
    await t.vex("away")
    assert "Every player is away" in (await t.gm("ask", what="Charm", difficulty=20)).refusal


async def test_the_session_cards_ask_spells_out_the_stats(either):
    t = either
    skills = await t.gm.tap(await t.gm("session start"), "Ask a roll")
    listed = [option.label for menu in parts(skills.card) for option in getattr(menu, "options", ())]
    assert set(STATS.values()) <= set(listed)
    assert not STATS.keys() & set(listed)
    levels = await t.gm.pick(skills, "Agility")
    assert "How hard is Agility here?" in levels.own
    assert "Agility" in (await t.gm.tap(levels, "Fair")).table
    assert (await latest_check(t)).topic == "AGI"


async def test_the_turn_cards_check_spells_out_the_stats(t):
    await t.fight()
    skills = await under_more(t, t.vex, "Check")
    assert "Vex · Wisdom" in (await t.vex.pick(skills, "Wisdom")).table
