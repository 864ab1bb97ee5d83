"""An evening that needs only `/table setup`, `/gm` and `/player`, with each job in a few taps."""

import re

import pytest

from tests.scenes.harness import labels, text

BUDGETS = {
    "Ask": 2,
    "Hurt or heal": 2,
    "Effect": 3,
    "Give": 3,
    "NPCs": 3,
    "Fight": 3,
    "Table": 3,
    "Players": 3,
}
"""The most taps for a job, by the button of `/gm` that it starts from."""


class Pick(str):
    """A choice in a drop-down."""

    __slots__ = ()


class Evening:
    """Follows steps from the panels. A button, a `Pick` and a form's answers are a tap each."""

    def __init__(self, scene):
        self.scene = scene
        self.jobs_done = set()

    async def gm(self, job, *steps):
        assert 1 + len(steps) <= BUDGETS[job], f"{job} takes {1 + len(steps)} taps"
        self.jobs_done.add(job)
        return await self._follow(self.scene.gm, "gm", job, *steps)

    async def player(self, person, *steps):
        return await self._follow(person, "player", *steps)

    async def _follow(self, person, command, *steps):
        seen = await person(command)
        for step in steps:
            if isinstance(step, dict):
                seen = await person.fill_in(seen, step)
            elif isinstance(step, Pick):
                seen = await person.pick(seen, step)
            else:
                seen = await person.tap(seen, step)
        return seen


async def party(t):
    table = await t.stored()
    return [table.characters[key] for key in table.active.values()]


async def npcs(t):
    return [who for who in (await t.stored()).characters.values() if who.npc]


def count_of(who, name):
    return sum(trait.count for trait in who.sheet.other_traits if trait.name == name)


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
async def test_three_commands_play_a_whole_evening(empty, ruleset):
    t = empty
    evening = Evening(t)
    players = [t.vex, t.mara, t.tam, t.person("ash")]

    welcome = await t.gm("table setup", ruleset=ruleset)
    assert "/gm" in welcome.table
    assert "/player" in welcome.table
    for place, person in enumerate(players):
        offered = await evening.player(person, "Ready-made")
        await person.tap(offered, labels(offered.card)[place])
    hero, healer, *_ = await party(t)
    assert len({who.name for who in await party(t)}) == 4
    assert "Session 1" in (await evening.gm("Table", "Start a session")).table
    await evening.gm("Table", "Deal phrases")

    asked = await evening.gm("Ask", {"Skill": "Perception", "What is": "Something moves in the reeds"})
    assert set(asked.pinged) == {person.id for person in players}
    for person in players:
        await evening.player(person, "Roll it")
        if "Settle roll" in labels((await evening.player(person)).card):
            await evening.player(person, "Settle roll", "Keep the dice")
    assert "⏳" not in text(t.now(asked.card))

    ambush = {
        "Which NPCs": "Minion",
        "How many": 6,
        "Their name": "Raider",
        "How they": ["As a", "An ambush"],
    }
    await evening.gm("Fight", "Start a fight", ambush)
    assert [who.name for who in await npcs(t)] == [f"Raider {number}" for number in range(1, 7)]
    for person in players:
        await evening.player(person, "Join")
    await evening.gm("Fight", "Begin")
    assert "Take my turn" not in labels((await evening.player(t.vex)).card)
    aiming = await t.gm.tap(t.turn_card(), "All attack")
    assert f"attacks {healer.name}" in (await t.gm.tap(aiming, healer.name)).table
    await evening.gm("Hurt or heal", {"Who": "The whole party", "Hurt or": "Heal everything"})

    await evening.gm("Effect", "Damage each turn", {"Who": hero.name, "How much": 2})
    assert "Poisoned" in (await evening.player(t.vex)).own
    for _ in range(len(players) + 1):
        if "Take my turn" in labels((await evening.player(t.vex)).card):
            break
        await t.gm.tap(await t.gm("gm"), "End turn")
    assert (await t.character(hero.name)).wounds["Body"] == 2
    struck = await evening.player(t.vex, "Take my turn", "Attack", Pick("Raider 1"))
    assert f"{hero.name} attacks Raider 1" in struck.table
    await evening.gm("Hurt or heal", {"Who": "Every Raider", "How much": 40})
    assert all(who.down for who in await npcs(t))
    await evening.gm("Fight", "End it")
    assert not (await t.stored()).encounters

    await evening.gm("Give", "Loot", "Stash it all")
    stash = await evening.player(t.mara, "Stash")
    assert "Shiv" in stash.own
    assert "30" in stash.own
    await evening.gm("NPCs", "Clear", {"Who": "Every Raider"})
    assert not await npcs(t)

    await evening.gm("Effect", Pick(f"{hero.name}: Poisoned"))
    await evening.gm("Table", "Long rest")
    assert not any(who.wounds or who.effects for who in await party(t))
    await evening.gm("Give", "XP", {"Amount": 3})
    await evening.gm("Give", "Money", {"What": "Marks", "Amount": 100, "Sharing": "Split"})
    assert [(count_of(who, "XP"), count_of(who, "Marks")) for who in await party(t)] == [(3, 25)] * 4
    await evening.gm("Players", Pick((await party(t))[-1].name))
    assert (await t.stored()).benched == (players[-1].id,)
    await evening.player(players[-1], "I am back")
    assert not (await t.stored()).benched

    phrase = re.search("“(.+?)”", (await evening.player(t.vex, "My phrase")).own)[1]
    scene = await t.vex.say(phrase)
    await t.vex.fill(await evening.player(t.vex, "In my own words"), "I hold the bridge.")
    assert f"{hero.name} is dead" in (await t.gm.tap(scene, "Finish")).table
    assert "Ready-made character" in labels((await evening.player(t.vex)).card)

    assert "Session 1" in (await evening.gm("Table", "End session", "End it")).table
    assert (await t.stored()).session is None
    assert evening.jobs_done == set(BUDGETS)
