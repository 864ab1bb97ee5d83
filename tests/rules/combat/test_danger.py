"""The chances of a prepared encounter, against real attacks."""

import random
from collections import Counter
from itertools import product
from math import inf
from statistics import fmean, stdev

import pytest

from bot.cards.combat.views import danger
from bot.demo.table import SHEETS, STATS
from bot.rules.campaign import characters, lineups, readymade, skirmish
from bot.rules.combat import attacks, joining
from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.model.character import Effect
from bot.rules.model.events import CheckChanged
from bot.rules.model.lineups import Placement
from bot.rules.model.rolls import Attempt, Term
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import Track
from bot.rules.model.values import replace
from bot.rules.rulesets import RULESETS
from bot.rules.rulesets.damages import Spread, attacks_needed
from tests.rules.game import CHANNEL, GM, GUARD, Game, equipped

D100 = RULESETS["d100"]
D12 = RULESETS["d12"]


def weighed(g, sheet=GUARD, kind=None, **placed):
    g.npc("Foe", sheet, hidden=True, count=2, kind=kind)
    g.do(GM, lineups.prepare, "Gate", (Placement("Foe", **placed),))
    return danger.view(g.play(GM), "Gate")


def ready_made(ruleset, size=4):
    g = Game(ruleset)
    g.table = replace(g.table, characters={}, active={})
    for player, profile in enumerate(readymade.ready_made(RULESETS[ruleset])[-size:], 10):
        g.do(player, characters.create, profile)
    return g


@pytest.mark.parametrize("bonus", [-20, -7, 0, 3])
def test_damage_dice_spread_as_every_throw_of_them_does(bonus):
    weapon = Weapon("Gun", "Ranged Weapons", 3, bonus)
    attempt = Attempt((), 50)
    ways = Counter(sum(faces) + bonus for faces in product(range(1, 7), repeat=3))
    spread = D100.damages.spread(attempt, 0.5, weapon, D100, 12)
    assert [*spread.amounts, *[0] * 12][:12] == pytest.approx([ways[n] / 432 for n in range(1, 13)])
    assert spread.harms == pytest.approx(sum(count for n, count in ways.items() if n > 0) / 432)


@pytest.mark.parametrize(("size", "sn"), [*product((0, 1, 4, 11), (1, 5, 8, 12, 13, 15)), (60, 8)])
def test_the_nets_of_a_pool_add_up_to_its_odds(size, sn):
    attempt = Attempt((Term("pool", size),), sn, shifts=(Term("gift", sn % 2),))
    nets = D12.damages.spread(attempt, 1, attacks.FISTS, D12, 200).amounts
    assert sum(nets) == pytest.approx(float(D12.odds(attempt, ()).success), abs=1e-12)
    assert D12.damages.spread(attempt, 1, attacks.FISTS, D12, 3).amounts == pytest.approx(nets[:3])


def test_one_die_nets_what_its_critical_chain_gives():
    nets = D12.damages.spread(Attempt((Term("pool", 1),), 8), 1, attacks.FISTS, D12, 5).amounts
    assert nets == pytest.approx([4 / 12, 7 / 12**2, 4 / 12**2, 7 / 12**3, 4 / 12**3])


def test_misses_and_wasted_damage_count_as_attacks():
    assert attacks_needed(Spread(0.5, [0, 0, 0.5]), 7) == 6
    assert attacks_needed(Spread(0, []), 7) == inf


@pytest.mark.parametrize(
    ("ruleset", "house"), [("d100", {"defense_weight": 3, "combat_base": 35}), ("d12", {})]
)
def test_the_figures_are_those_of_real_attacks(ruleset, house):
    g = equipped("item Vest: +2 PD", "gift Aim: +2 Ranged Weapons, -1 SN", ruleset=ruleset, **house)
    g.table = replace(g.table, stress=ruleset == "d100")
    foe = "STR 3, AGI 4, END 3, PER 2, Ranged Weapons 3, weapon Club: melee, weapon Bow: ranged 2d6+1 0/1/2"
    match = weighed(g, foe, position=2).entries[0].matches[0]
    g.do(GM, lineups.start, "Gate", answer="Show the name").do(GM, joining.join, None, "Vex")
    rng = random.Random(3)
    spend = {"mind": 0} if ruleset == "d12" else {}
    for threat, one, other in ((match.deals, g["Vex"], g["Foe"]), (match.takes, g["Foe"], g["Vex"])):
        counts = []
        for _ in range(250):
            play = Play(g.table, GM, CHANNEL, 0, rng)
            count = 0
            while play.table.characters[other.id].track(Track.BODY):
                attacks.attack(play, other.id, character=one.id, **spend)
                count += 1
            counts.append(count)
        real = [event.check for event in play.events if isinstance(event, CheckChanged)][-1]
        assert real.weapon.name == threat.weapon
        assert play.ruleset.odds(real.seats[0].roll.attempt, ()).success == threat.hit
        assert fmean(counts) == pytest.approx(threat.attacks, abs=3 * stdev(counts) / len(counts) ** 0.5)


def test_stress_lowers_a_sure_hit():
    g = equipped("talent Aim: +90 Ranged Weapons")
    assert weighed(g).entries[0].matches[0].deals.hit == 1
    g.table = replace(g.table, stress=True)
    assert float(danger.view(g.play(GM), "Gate").entries[0].matches[0].deals.hit) == 0.9


def test_whoever_has_no_weapon_that_reaches_moves_first():
    vex, mara = weighed(Game(), position=4).entries[0].matches
    assert [(t.weapon, t.moves) for t in (vex.deals, mara.deals, vex.takes)] == [
        ("Rifle", 0),
        ("Axe", 3),
        ("Baton", 3),
    ]


def test_the_party_is_weighed_as_it_stands():
    g = Game()
    fresh = weighed(g).entries[0].matches[0]
    g.do(GM, harm.damage, "Vex", "Body", 11).do(GM, harm.damage, "Mara", "Body", 99)
    (hurt,) = danger.view(g.play(GM), "Gate").entries[0].matches
    assert hurt.takes.attacks == pytest.approx(1 / hurt.takes.hit)
    assert hurt.takes.attacks < fresh.takes.attacks


def test_an_ally_fights_for_the_party():
    g = Game()
    alone = weighed(g, count=4)
    g.do(
        GM,
        lineups.prepare,
        "Gate",
        (Placement("Foe", 4), Placement("Foe", 5, side="players")),
        answer="Replace it",
    )
    assert alone.verdict == "deadly"
    assert danger.view(g.play(GM), "Gate").verdict == "easy"


@pytest.mark.parametrize(
    ("sheet", "kind", "verdict"),
    [(GUARD, "spirit", "deadly"), (GUARD, "object", None), (f"{GUARD}, Body 301", None, None)],
)
def test_what_weapons_cannot_settle(sheet, kind, verdict):
    assert weighed(Game(), sheet, kind).verdict == verdict


def test_a_pool_that_would_be_refused_gives_no_verdict():
    view = weighed(Game("d12"), "STR 5, END 3, Melee Weapons 70, weapon Maul: melee")
    assert view.entries[0].matches[0].takes.hit is None
    assert view.verdict is None


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
def test_the_verdict_rises_with_the_number_of_ordinary_guards(ruleset):
    guard = f"{STATS['Guard']}, {SHEETS[ruleset]['Guard']}"
    verdicts = [weighed(ready_made(ruleset), guard, count=count).verdict for count in (3, 4, 5, 6)]
    assert verdicts == ["easy", "even", "dangerous", "deadly"]


@pytest.mark.parametrize(("ruleset", "size"), list(product(("d100", "d12"), (2, 3, 4))))
def test_our_encounter_is_fair_to_ready_made_characters(ruleset, size):
    assert danger.view(ready_made(ruleset, size).play(GM), skirmish.NAME).verdict in ("easy", "even")


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
def test_an_open_fight_counts_each_npcs_effects(ruleset):
    g = Game(ruleset).gather().npc(count=3)
    (before,) = danger.of_encounter(g.play(GM)).entries
    for name, rounds in (("Guard 2", 2), ("Guard 3", 5)):
        shield = Effect("Shield", rounds, {"PD": 4, "checks": 2})
        g.do(GM, Play.put, g[name], effects=(shield,))
    bare, shielded = danger.of_encounter(g.play(GM)).entries
    assert (bare.placement.count, shielded.placement.count) == (1, 2)
    assert bare.matches == before.matches
    assert shielded.matches[0].deals.hit < bare.matches[0].deals.hit
    assert shielded.matches[0].takes.hit > bare.matches[0].takes.hit
