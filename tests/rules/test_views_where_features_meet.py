"""What cards, pictures and options make of hidden NPCs, groups and odd names."""

import pytest
from discord import app_commands

from bot.cards.checks.views import group_rolls
from bot.cards.combat.views import map as map_view
from bot.rules.campaign import npcs
from bot.rules.combat import abilities, grouping, turn_taking
from bot.rules.health import effects, harm
from bot.rules.model.events import GroupRolled
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import AS_GM, GM, V
from tests.scenes import conftest as scenes
from tests.scenes.harness import GUARD, VEX

scene, env, empty, t = scenes.scene, scenes.env, scenes.empty, scenes.t


def test_the_map_does_not_tell_that_a_fallen_npc_has_a_hidden_mate(g):
    g.gather().npc(count=2, together=True, hidden=True).do(GM, npcs.reveal, "Guard 1")
    g.do(GM, turn_taking.begin).do(GM, harm.damage, "Guard 1", "Body", 99).next(2)
    assert (g.turn, g.board().acting) == ("Guard 2", None)
    seen = map_view.view(g.table, g.encounter, PUBLIC)
    assert (seen.whose_turn, seen.measured_from) == ("GM", None)
    assert not any(token.acting for token in seen.tokens)


def test_the_map_marks_all_who_were_parted_on_their_turn(g):
    g.gather().npc(count=2, together=True).do(GM, turn_taking.begin).next(2)
    g.do(GM, grouping.group, "Guard", False)
    seen = map_view.view(g.table, g.encounter, PUBLIC)
    assert [token.name for token in seen.tokens if token.acting] == ["Guard 1", "Guard 2"]


def test_healing_an_npc_does_not_tell_players_its_body(f):
    f.do(GM, harm.damage, "Guard", "Body", 99).do(GM, harm.heal, "Guard", "Body", 3)
    assert "healed 3 Body" in f.heard_by(V)
    f.do(GM, harm.heal, "Guard", "Body", 99)
    assert not any(map(str.isdigit, f.heard_by(V)))
    assert "healed 7 Body: Body 10/10" in f.outcome.entry.read_by(AS_GM)


def test_a_groups_card_does_not_give_one_target_the_defence_of_another(g):
    sheet = f"{GUARD}\nability Sweep: primary, roll Melee Weapons vs PD, damage 1"
    g.gather().npc(sheet=sheet, count=2, together=True).do(GM, turn_taking.begin).next(2)
    g.do(GM, effects.add, "Vex", "Shield", None, {"PD": 20})
    g.do(GM, abilities.activate, "Sweep", None, "Vex, Mara", dice=[60, 60])
    rolled = g.reported(GroupRolled)[0].checks
    assert group_rolls.view(g.table, rolled, PUBLIC).rolls[0].against == "At Vex and Mara · ADR 58 to 77"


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
    assert (list(table.saved), list(table.prepared), counts) == (
        ["Ogre", "Ogre (hurt)"],
        ["Ambush", "Ambush +2"],
        {"Arrows": 9, "Arrows +1": 2},
    )


@pytest.mark.parametrize("typed", ["Sword +1", "sword +1"])
async def test_a_weapon_whose_name_ends_like_a_hint_is_the_one_used(t, typed):
    await t.tam(
        "character new", name="Tam", sheet=f'{GUARD}\nweapon Sword: melee 1d6\nweapon "Sword +1": melee 2d6'
    )
    assert "Tam attacks Vex · Sword +1" in (await t.tam("attack", target="Vex", weapon=typed)).table
