"""Nothing that a player can read names a hidden NPC or an unrevealed number, whatever the GM aims at them.

The commands come from the bot's own tree, so a new one that takes a name is tried without a change here.
"""

import re

import pytest
from discord import AppCommandOptionType as Type

from bot.demo import reference
from tests.scenes.harness import GUARD, MARA, VEX
from tests.scenes.random_play.game import Game
from tests.scenes.random_play.secrets import seen

HIDDEN_NAME = re.compile("lurk", re.IGNORECASE)
NPC_BODY = 487
SECRET_DIFFICULTY = 7331
BLIND_TOTAL = 8642
NUMBERS = re.compile(rf"\b({NPC_BODY}|{SECRET_DIFFICULTY}|{BLIND_TOTAL})\b")
NAME_OPTIONS = {"character", "target", "who", "against", "to", "winner", "npcs", "vehicle"}
SPELLINGS = [
    "Lurker",
    "lurk",
    "Guard 1, Lurker",
    "LURKER, Vex",
    "Mara,lurke",
    "Lurkling 2, Guard",
    "Lurkling",
]
OTHERS = ["Vex", "Mara", "Guard 1", "Guard"]
VALUES = {"what": "Athletics", "amount": "1", "item": "Baton", "changes": "STR +1", "difficulty": 8}
NAMES = {"effect add": "Dazed", "effect remove": "Dazed", "counter": "Credits", "act ability": "Shout"}
# These would end the game that is being searched, or make the secret public on purpose.
LEFT_OUT = {"character delete", "character bring", "encounter prepare", "encounter end"}
LOOKS = [
    ("status", {}),
    ("log", {}),
    ("log", {"download": True}),
    ("npc list", {}),
    ("character list", {}),
    ("character show", {"character": "Guard 1"}),
    ("encounter show", {"private": True}),
    ("encounter map", {}),
]


def named_options(command):
    return [o.name for o in command.parameters if o.name in NAME_OPTIONS and o.type is Type.string]


def aimed(g, command, option):
    """Fill a command in, with a hidden NPC named in one option."""
    options = {}
    for each in command.parameters:
        if each.name == option:
            options[option] = g.pick.choice(SPELLINGS)
        elif each.name in named_options(command) and (each.required or g.pick.random() < 0.5):
            options[each.name] = g.pick.choice(OTHERS)
        elif each.required:
            options[each.name] = usual(g, command, each)
    return options


def usual(g, command, option):
    if option.choices:
        return g.pick.choice(option.choices).value
    if option.type is Type.user:
        return g.scene.mara.actor
    if option.type is Type.integer:
        return VALUES["difficulty"] if option.name == "difficulty" else 1
    return VALUES.get(option.name) or NAMES.get(command.qualified_name, "something")


def judge(g, step):
    typed = "\n".join(map(str, step.options.values()))
    for reader, words in seen(step, typed):
        if reader != g.gm.id:
            assert not HIDDEN_NAME.search(words), words
            assert not NUMBERS.search(words), words


async def set_the_scene(g):
    t = g.scene
    here = g.places[0]
    await g.do(g.gm, here, "table setup", ruleset=t.ruleset)
    await g.do(g.gm, here, "session start")
    await g.do(g.gm, here, "encounter start")
    for person, name, sheet in ((t.vex, "Vex", VEX), (t.mara, "Mara", MARA)):
        await g.do(person, here, "character new", name=name, sheet=f"{t.sheet(sheet)}, Body 200")
        await g.do(person, here, "encounter join")
    npc = f"{t.sheet(GUARD)}, Body {NPC_BODY}, weapon Grenade: ranged area"
    await g.do(g.gm, here, "npc add", name="Guard", sheet=npc, count=2, together=True)
    await g.do(g.gm, here, "npc add", name="Lurker", sheet=npc, hidden=True)
    await g.do(g.gm, here, "npc add", name="Lurkling", sheet=npc, hidden=True, count=2)
    await g.do(g.gm, here, "encounter begin")
    await g.do(g.gm, here, "effect add", target="Vex, Mara, Guard", name="Dazed")
    await g.do(t.vex, here, "roll", dice=f"1d1+{BLIND_TOTAL - 1}", blind=True)
    await g.do(g.gm, here, "ask", what="STR", difficulty=SECRET_DIFFICULTY, secret=True)
    assert any(check.difficulty == SECRET_DIFFICULTY for check in g.table.checks.values())


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
async def test_no_player_reads_a_hidden_name_or_an_unrevealed_number(empty, ruleset, caplog):
    empty.ruleset = ruleset
    g = Game(empty, f"secrets {ruleset}", caplog, judged=False)
    here = g.places[0]
    commands = [command for command in reference.commands() if command.qualified_name not in LEFT_OUT]
    slots = [(command, option) for command in commands for option in named_options(command)]
    assert len(slots) > 50
    try:
        await set_the_scene(g)
        for command, option in g.pick.sample(slots * 2, 2 * len(slots)):
            step = await g.send(g.gm, here, command.qualified_name, **aimed(g, command, option))
            judge(g, step)
            if step.question:
                judge(g, await g.agree(step))
            if any(who.player and who.name.startswith("Guard") for who in g.table.characters.values()):
                judge(g, await g.do(g.gm, here, "undo"))  # A guard who is given to a player has no secrets.
            player = g.pick.choice(g.players[:2])
            if g.pick.random() < 0.3:
                judge(g, await g.suggest(player, here, command.qualified_name, option))
            elif g.pick.random() < 0.4:
                look, options = g.pick.choice(LOOKS)
                judge(g, await g.do(player, here, look, **options))
            elif g.pick.random() < 0.3:
                judge(g, await g.do(g.gm, here, "encounter next"))
    except Exception as error:
        error.add_note(g.story())
        raise
