"""Anyone presses anything. The harness fails on no answer, a broken limit or a logged error."""

import random

import discord

from tests.scenes.harness import GUARD, labels, parts

TYPED = ["3", "7>9", "the door opens", "STR 2, AGI 6"]


def commands(t, pick):
    name, player = pick.choice(["Vex", "Mara", "Guard", "Lurker", "Van"]), pick.choice([t.vex, t.mara])
    return [
        (player, "check", {"what": "STR", "difficulty": 9, "private": pick.random() < 0.4}),
        (player, "oppose", {"what": "STR", "against": name}),
        (player, "contest start", {"what": "CHA", "against": name}),
        (player, "roll", {"dice": "2d6", "private": True}),
        (player, pick.choice(["log", "away", "character show", "undo", "focus"]), {}),
        (player, "killswitch set", {"phrase": "once and for all"}),
        (player, "killswitch say", {"phrase": "once and for all"}),
        (t.gm, "ask", {"what": "INT", "difficulty": 7, "secret": pick.random() < 0.5}),
        (t.gm, "character fate", {"character": name, "fate": "alive"}),
        (t.gm, "heal", {"target": name, "amount": "9", "track": pick.choice(["body", "mind"])}),
        (
            t.gm,
            pick.choice(["undo", "skip", "reveal", "encounter start", "encounter show", "table setup"]),
            {},
        ),
    ]


async def test_random_presses_are_all_answered(either, request):
    t = either
    pick = random.Random(request.node.name)
    await t.gm("table settings", stress_limit=60)
    await t.gm("stress", on=True)
    await t.fight()
    await t.gm("npc add", name="Lurker", sheet=t.sheet(GUARD), hidden=True)
    await t.gm("npc add", name="Van", sheet="AGI 2, END 9", kind="vehicle")
    pressed = set()
    for _ in range(1500 if request.config.getoption("--long") else 100):
        person = pick.choice([t.gm, t.gm, t.vex, t.mara, t.tam])
        cards = person.latest_with_controls(4)
        if pick.random() < 0.25 or not cards:
            person, command, options = pick.choice(commands(t, pick))
            await person(command, **options)
            continue
        card = pick.choice(cards)
        control = pick.choice([part for part in parts(card) if getattr(part, "custom_id", None)])
        pressed.add(control.custom_id.partition(":")[0])
        if isinstance(control, discord.SelectMenu):
            value = pick.choice(control.options).value
            await person.watch(person.actor.select(card, [value], custom_id=control.custom_id))
        elif (seen := await person.watch(person.actor.click(card, custom_id=control.custom_id))).result.modal:
            await person.fill(seen, pick.choice(TYPED))
    assert sum("More…" in labels(card) for card in t.tam.latest_with_controls(10_000)) <= 1
    assert len(pressed) >= 8
