"""The party's stash, rewards and loot."""

import random
from collections import Counter

import pytest

from bot.formats import export, sheets
from bot.rules.combat import encounters, loot
from bot.rules.gear import counts, giving, holdings, rewards, stash
from bot.rules.health import harm
from bot.rules.model.stash import MAX_STASHED
from bot.rules.model.stats import Track
from bot.rules.model.traits import TraitKind
from bot.rules.model.values import replace
from tests.rules.game import GM, GUARD, MARA, VEX, Game, M, V, equipped, refused

VARIANTS = [
    ["item Rope", "item Rope x3", 'item Rope: "Frayed."', 'item Rope: x2 "Silk."'],
    ["item Vest: PD +2 stowed", "item Vest: PD +1 x2 stowed"],
    ["item Wand: 1/3 per long rest", "item Wand: 0/3 per long rest use damages Body 2"],
    ["item Stim: x4 use heals Body 1d6", "item Stim: x2 use heals Mind 2"],
    ["counter Credits 50", "counter Credits 7"],
    ['weapon Gun: ranged 2d6 ammo 1/6 reloads with "Cells"', "weapon Gun: ranged 2d6 ammo 6 stowed"],
    ["weapon Dart: ranged 1d6 x3", "weapon Dart: melee 1d6 x2"],
    ["Bows 5 Ranged Weapons\nweapon Bow: Bows 2d6", "weapon Bow: ranged 2d6"],
]


def labels(g):
    return {pile.label: pile.number for pile in stash.piles(g.table)}


def gear_of(g, name):
    return Counter(holdings.carried(g[name].sheet))


@pytest.mark.parametrize("seed", range(15))
def test_it_gives_back_exactly_what_was_put_in_even_through_the_tables_file(seed):
    rng = random.Random(seed)
    vex, mara = ("\n".join([sheet, *map(rng.choice, VARIANTS)]) for sheet in (VEX, MARA))
    g = Game(vex=vex, mara=mara)
    before = gear_of(g, "Vex"), gear_of(g, "Mara")
    deposits = []
    for _ in range(20):
        user, name = rng.choice([(V, "Vex"), (M, "Mara")])
        held = [each for each in holdings.carried(g[name].sheet) if giving.goes_whole(each) or each.count]
        if not held:
            continue
        entry = rng.choice(held)
        number = 1 if giving.goes_whole(entry) else rng.randint(1, counts.held(entry))
        deposits.append((user, stash.unit_of(stash.as_stored(entry, g[name].sheet)), number))
        g.do(user, stash.put, entry.name, number)
    g.table = replace(g.table, stash=export.read_table(export.write_table(g.table)).stash)
    rng.shuffle(deposits)
    for user, unit, number in deposits:
        (label,) = (pile.label for pile in stash.piles(g.table) if pile.unit == unit)
        g.do(user, stash.take, label, None, number, sheets.validate)
    assert (gear_of(g, "Vex"), gear_of(g, "Mara")) == before
    assert labels(g) == {}


def test_a_character_called_stash_keeps_the_name_for_those_who_know_of_it():
    g = equipped("item Rope x3").npc("Stash", "Body 5, item Crown", hidden=True)
    g.do(V, stash.give, "Rope", "stash")
    g.do(GM, stash.give, "Gem", "stash")
    assert labels(g) == {"Rope": 1}
    assert g.holding("Stash", "Gem")

    g = equipped("item Rope x3").npc("Stash", "Body 5, item Crown")
    g.do(V, stash.give, "Rope", "stash")
    assert g.holding("Stash", "Rope").count == 1
    assert labels(g) == {}
    with refused("not your character"):
        g.do(V, stash.give, "Crown", "Vex", None, "stash")


def test_it_is_bounded_and_gives_no_more_than_it_has():
    g = equipped("item Rope")
    for number in range(MAX_STASHED):
        g.do(GM, stash.make, f"Gem {number}", TraitKind.ITEM, 1)
    with refused("holds 100 things at most"):
        g.do(V, stash.put, "Rope")
    with refused("has 1 Gem 7, so 2 cannot"):
        g.do(V, stash.take, "Gem 7", None, 2)


def test_a_file_with_an_unsound_stash_is_refused():
    g = Game().do(GM, stash.make, "Gold", TraitKind.COUNTER, 77)
    with refused("In the stash: The count"):
        export.read_table(export.write_table(g.table).replace(b'"count": 77', b'"count": -1'))


def test_a_split_loses_nothing_and_says_its_remainder():
    g = Game()
    both = [g["Vex"].id, g["Mara"].id]
    g.do(GM, rewards.give_new, "Gold", TraitKind.COUNTER, 101, both, True)
    assert "101 Gold split among 2 is 50 each, with 1 left over in the stash." in g.notes
    g.do(GM, rewards.give_new, "XP", TraitKind.COUNTER, 5, both, True)
    assert "2 each, with 1 left over." in g.notes
    g.do(V, stash.put, "Gold", 4).do(GM, rewards.give_stashed, "Gold", None, both, True)
    assert [g.holding(name, "Gold").count for name in ("Vex", "Mara")] == [48, 52]
    assert labels(g) == {"Gold": 1}
    with refused("takes 2 Gold, and the stash has 1"):
        g.do(GM, rewards.give_stashed, "Gold", 1, both)


def test_loot_is_only_the_gear_of_this_fights_fallen_foes():
    g = Game().npc("Bystander", f"{GUARD}\nitem Hat").fight()
    g.npc("Sniper", f"{GUARD}\nitem Scope", hidden=True)
    g.npc("Brute", f"{GUARD}\nweapon Fists: unarmed 1d6\ncounter Rage 2/3\ncounter Gold 9")
    for name in ("Bystander", "Sniper", "Brute"):
        g.do(GM, harm.damage, g[name].id, Track.BODY, 99)
    fight = g.encounter.id
    g.do(GM, encounters.end).do(GM, loot.take, fight)
    assert labels(g) == {"Gold": 9, "Baton": 2, "Scope": 1}
    with refused("loot is gone"):
        g.do(GM, loot.take, fight)


def test_a_mistyped_counter_is_split_under_the_name_that_was_meant():
    g = equipped("counter Credits 1")
    both = [g["Vex"].id, g["Mara"].id]
    g.do(GM, rewards.give_new, "Credit", TraitKind.COUNTER, 11, both, True, answer="Credits")
    assert "11 Credits split among 2" in g.notes
    assert [g.holding(name, "Credits").count for name in ("Vex", "Mara")] == [6, 5]
    assert labels(g) == {"Credits": 1}


@pytest.mark.parametrize(("name", "answer"), [("xp", ()), ("Body", "Heal 2 Body")])
def test_what_is_left_of_split_xp_or_healing_is_not_stashed(name, answer):
    g = Game()
    g.do(GM, rewards.give_new, name, TraitKind.COUNTER, 5, [g["Vex"].id, g["Mara"].id], True, answer=answer)
    assert labels(g) == {}
