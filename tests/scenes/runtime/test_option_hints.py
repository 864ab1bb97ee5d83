"""An option strips the hint from its own autocomplete labels, and from nothing else."""

import pytest
from discord import app_commands

from tests.scenes.harness import GUARD, VEX


async def test_each_option_takes_the_hints_off_its_own_labels(t):
    await t.fight()
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm("npc add", name="Cart", sheet=GUARD, kind="vehicle")
    commands = [c for c in t.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    kinds = {
        p._annotation: (c.qualified_name, p) for c in commands for p in c._params.values() if p.autocomplete
    }
    hinted = 0
    for kind, (command, option) in kinds.items():
        hint = getattr(kind, "_hint", None)
        for choice in await t.gm.actor.autocomplete(t.channel, command, option.display_name, ""):
            assert (hint.sub("", choice["name"]) if hint else choice["name"]) == choice["value"], command
            hinted += choice["name"] != choice["value"]
    assert hinted > 50


async def test_a_new_name_that_ends_like_a_hint_replaces_nothing(t):
    await t.gm("npc add", name="Ogre", sheet=GUARD)
    await t.gm("encounter prepare", name="Ambush", npcs="Ogre")
    await t.vex("counter", name="Arrows", amount=9)
    await t.gm("npc add", name="Ogre (hurt)", sheet=VEX)
    await t.gm("encounter prepare", name="Ambush +2", npcs="3 Ogre")
    await t.vex("counter", name="Arrows +1", amount=2)
    table = await t.stored()
    counts = {each.name: each.count for each in (await t.character("Vex")).sheet.all_traits}
    assert list(table.saved) == ["Ogre", "Ogre (hurt)"]
    assert list(table.prepared) == ["Ambush", "Ambush +2"]
    assert counts == {"Arrows": 9, "Arrows +1": 2}


@pytest.mark.parametrize("typed", ["Sword +1", "sword +1"])
async def test_a_weapon_whose_name_ends_like_a_hint_is_the_one_used(t, typed):
    await t.tam(
        "character new", name="Tam", sheet=f'{GUARD}\nweapon Sword: melee 1d6\nweapon "Sword +1": melee 2d6'
    )
    assert "Tam attacks Vex · Sword +1" in (await t.tam("attack", target="Vex", weapon=typed)).table
