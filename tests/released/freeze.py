"""Add today's stored format and interface to this folder: `python -m tests.released.freeze`."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import simcord

from bot.demo import portrait
from bot.formats import export
from bot.store import documents, schema
from tests.formats.helpers import CASES
from tests.formats.test_casts import ADVENTURE
from tests.released import interface, stored_schemas
from tests.scenes.harness import GUARD, Scene
from tests.scenes.linking import linked

KIT = (
    "item Rope: +2 Athletics when climbing; counter Credits: 40; weapon Pistol: ranged 1d6 ammo 6; "
    "ability Mend: cost 1 Mind heals Body"
)


async def play(t, ruleset):
    """Leave a table in the middle of as many things as it can hold."""
    gm = t.gm
    vex = t.vex
    mara = t.mara
    await t.seat(ruleset)
    await gm("table settings", nudge_hours=24, initiative_cap=12, contests="tug")
    await gm("killswitch deal", player=vex, phrase="the lanterns remember us")
    await gm("killswitch deal", player=mara, phrase="nine herons at the gate")
    await vex("killswitch share", player=mara)
    await vex("roll", dice="2d6+3 in private", private=True)
    await vex("check", what="Athletics", **({"mind": 0} if ruleset == "d12" else {}))
    await gm("npc add", name="Sniper", sheet=f"{t.sheet(GUARD)}, PD +2, talent Calm: stress -5", hidden=True)
    await gm("npc add", name="Skiff", sheet="Body 20", kind="vehicle")
    await t.fight()
    await gm("effect add", target="Mara", name="Dazed", rounds=2, pd=-1)
    await gm("damage", target="Guard", amount="3")
    await vex("act cover")
    await vex("act delay", until="the door opens")
    await gm("contest start", what="STR", against="Mara", character="Guard")
    await gm("ask", what="PER", difficulty=9, secret=True)
    await mara("assist", player=vex, what="Athletics")
    await mara("killswitch say", phrase="nine herons at the gate")
    await vex("away")
    await gm("encounter place", character="Guard", position=0)
    if ruleset == "d12":
        await mara("focus", offers="never")
        t.dice.load(7, 3, 10, 5, 1, 9)
        await vex("check", what="Athletics", difficulty=8)
    else:
        t.dice.load(4)
        await gm("attack", target="Guard", character="Vex", bonus=60, stress=True)


async def campaign(t):
    """Leave the last table with all that a campaign adds to a scene."""
    gm = t.gm
    vex = t.vex
    mara = t.mara
    await t.seat("d100")
    await gm(
        "table settings", dying=True, defense_weight=2, contests="race", skip_hours=48, inline_rolls=True
    )
    await linked(t, "chatter", phrases=False)
    await vex("character set", changes=KIT)
    await vex("character new", name="Moth", sheet="AGI 2, END 1", companion=True)

    await t.tam("character build", name="Tam")
    await gm("npc import", file=("salt-road.db", ADVENTURE))
    await gm("encounter prepare", name="Toll gate", npcs="2 Toll Guard together at 2, Eel hidden")
    await gm("npc add", name="Guide", sheet=GUARD, side="players")
    await t.fight(count=2, together=True)
    t.dice.load(99, 1, 1, 1)
    await vex("attack", target="Guard 1", reason="for the toll")
    await mara("attack", target="Guard 2", queue=True)
    await gm("effect condition", target="Mara", kind="bleeding", rank=2)
    await gm("effect add", target="Guard 1", name="Venom", damage="1d4", until="encounter")
    await gm("damage", target="Mara", amount=str((await t.character("Mara")).track("Body") + 1))
    await gm("ask", what="Tracking or PER", difficulty=30, goal=10)
    await vex("check", what="WIS", blind=True)
    await mara("pause")


async def story(t):
    """Leave a table with a story, and give its exported file."""
    gm = t.gm
    vex = t.vex
    mara = t.mara
    await t.seat("d100")
    await vex("character set", changes=KIT)
    await vex("character portrait", picture=("vex.png", portrait.draw()))
    await vex("item give", item="Rope", to="stash")
    await vex("say", text="We go at dawn.")
    vow = await mara.actor.send(t.channel, "I swear it.")
    await mara.watch(mara.actor.context_menu(t.channel, "Keep in the chronicle", vow))
    await gm("journal add", title="The letter", text="Come at once.\nGM: It is forged.")
    await gm("journal show", page="The letter", to="Vex")
    await gm("journal add", title="The cellar", text="1+ Wet footprints\n9+ A key")
    t.dice.load(30)
    await vex.tap(await gm("ask", what="PER", difficulty=30, who="Vex", clues="The cellar"), "Roll")
    await gm("clock", name="The alarm", size=6, by=2, hidden=True)
    await mara("killswitch set", phrase="nine herons at the gate")
    await mara("killswitch say", phrase="nine herons at the gate")
    await gm("killswitch finish")
    form = await gm.tap(await gm("session end"), "Write a summary")
    await gm.fill_in(form, {"Title": "The Gate", "What": "We held it."})
    await t.tam("character new", name="Tam", sheet="STR 3\nStelth 2")
    return await (await gm("table export")).card.attachments[0].read()


async def freeze(target):
    with tempfile.TemporaryDirectory() as folder:
        t = Scene(Path(folder))
        async with simcord.run(t.bot(), settle_timeout=60) as env:
            for fill in (partial(play, ruleset="d100"), partial(play, ruleset="d12"), story, campaign):
                t.open(env)
                await env.settle()
                if exported := await fill(t):
                    (CASES / f"table-v{export.VERSION}.json").write_bytes(exported)
            await env.bot.store.close()
        with closing(sqlite3.connect(t.path)) as database:
            database.execute("VACUUM INTO ?", (str(target),))


if __name__ == "__main__":
    game = Path(__file__).with_name(f"schema-{schema.REVISION}-format-{documents.current_format()}.sqlite")
    if not game.exists():
        asyncio.run(freeze(game))
    facts = sorted(interface.released() | interface.current())
    interface.FILE.write_text("".join(f"{fact}\n" for fact in facts), encoding="utf-8")
    stored_schemas.mark_released()
