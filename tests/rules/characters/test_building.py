"""What a new character costs, and the draft that the builder keeps."""

import random
from itertools import combinations_with_replacement

import pytest

from bot.formats import export
from bot.rules.campaign import archetypes, budget, building, characters, erasure, tables
from bot.rules.campaign.bounds import MAX_DRAFTS, MAX_VISITORS
from bot.rules.campaign.readymade import ready_made
from bot.rules.model.events import SheetRead
from bot.rules.model.sheet import Profile, Sheet, Skill
from bot.rules.model.stats import SKILLS, STATS
from bot.rules.model.traits import CHECKS, SN, Modifier, Trait, TraitKind
from bot.rules.rulesets import RULESETS
from tests.rules.game import GM, Game, M, T, V, refused

GIFT = TraitKind.GIFT
BURDEN = TraitKind.BURDEN
D12 = RULESETS["d12"].points
STAT_COSTS = {1: 0, 2: 3, 3: 6, 4: 10, 5: 15}


def sheet(*stats, gifts=(), **ranks):
    """A sheet whose gifts are levels, with a burden's below 0."""
    traits = [Trait(f"T{n}", GIFT if n > 0 else BURDEN, (Modifier(SN, -n),)) for n in gifts]
    skills = {name: rank if isinstance(rank, Skill) else Skill(rank) for name, rank in ranks.items()}
    return Sheet(dict(zip(STATS, stats, strict=False)), skills).with_traits(traits)


def drafted(g, user=T, archetype="Scout"):
    g.do(user, building.begin).do(user, building.lean, g.table.drafts[user].id, archetype)
    return g.table.drafts[user].id


def remarks(g):
    return " ".join(g.reported(SheetRead)[0].remarks)


@pytest.mark.parametrize(("value", "cost"), STAT_COSTS.items())
def test_t7_a_d12_stat_costs_0_3_6_10_15_and_three_points_come_free(value, cost):
    assert D12.cost(sheet(8, value)).stats == 15 + cost


@pytest.mark.parametrize(("rank", "cost"), list(enumerate((1, 3, 6, 10, 15, 21), 1)))
def test_t7_a_d12_rank_and_a_specialisation_cost_as_listed_and_one_rank_comes_free(rank, cost):
    assert D12.cost(sheet(Art=7, Charm=rank)).skills == 21 + cost
    if rank < 6:
        assert D12.cost(sheet(Art=7, Flattery=Skill(rank + 1, parent="Charm"))).skills == 21 + cost


def test_t7_the_free_stat_points_are_placed_as_well_as_they_can_be():
    pick = random.Random(7)
    for _ in range(60):
        values = [pick.randint(2, 6) for _ in STATS]
        ways = (
            [value - free.count(at) for at, value in enumerate(values)]
            for free in combinations_with_replacement(range(9), 3)
        )
        costs = [sum(map(STAT_COSTS.get, way)) for way in ways if set(way) <= STAT_COSTS.keys()]
        assert bool(D12.faults(sheet(*values))) == (not costs)
        assert not costs or D12.cost(sheet(*values)).stats == min(costs)


def test_t7_a_specialisation_stands_above_its_skill_and_only_the_free_rank_passes_6():
    assert D12.faults(sheet(Art=6, Murals=Skill(7, parent="Art"))) == []
    assert "see Murals" in D12.faults(sheet(Art=3, Murals=Skill(3, parent="Art")))[0]
    assert "one free rank" in D12.faults(sheet(Art=7, Charm=7))[0]


@pytest.mark.parametrize(
    ("last", "gifts", "left", "warned"),
    [
        (2, (), (0, 0, 5), []),
        (2, (3, 2), (0, 0, 0), []),
        (3, (2,), (0, 0, 0), []),
        (3, (3,), (-1, 0, 0), ["Over the budget for stats by 1 point."]),
        (3, (3, -1), (0, 0, 0), []),
        (1, (3, 2, 1), (3, 0, -1), ["Over the budget for gifts by 1 point."]),
    ],
)
def test_t7_five_more_points_buy_gifts_or_go_to_either_sum_and_a_burden_pays(last, gifts, left, warned):
    play = Game("d12").play(T)
    built = sheet(4, 4, 3, 3, 3, 3, 2, 2, last, gifts=gifts, Art=7, Charm=6)
    assert budget.left(play, built) == left
    assert budget.warnings(play, built) == warned


def test_t7_the_five_points_are_shared_by_both_sums():
    built = sheet(4, 4, 3, 3, 3, 3, 2, 2, 3, Art=7, Charm=6, Music=2)
    assert budget.left(Game("d12").play(T), built) == (0, -1, 0)


def test_t7_the_d100_budget_is_what_a_ready_made_character_costs_at_a_point_for_a_point(g):
    play = g.play(T)
    left = [budget.left(play, profile.sheet) for profile in ready_made(play.ruleset)]
    assert budget.allowed(play) == (28, 55)
    assert left == [(1, 0, 1), (1, 0, 1), (0, 5, 1), (1, 5, 1)]
    assert budget.left(play, sheet(10, 10, 10, -1, Art=56)) == (-1, -1, 1)


def test_t7_the_gm_sets_either_budget_and_only_then_is_a_typed_sheet_warned(g):
    assert remarks(g.pc(T, "Tam", "STR 40")) == ""
    g.do(GM, tables.configure, {"stat_points": 30})
    assert budget.allowed(g.play(T)) == (30, 55)
    assert remarks(g.pc(T, "Kit", "STR 40")) == "Over the budget for stats by 10 points."
    assert remarks(g.pc(T, "Van", "Kind: vehicle, STR 40")) == ""
    assert export.read_table(export.write_table(g.table)).house == g.table.house
    assert remarks(g.do(GM, tables.configure, {"stat_points": 0}).pc(T, "Lux", "STR 40")) == ""


def test_t7_going_over_in_the_builder_warns_and_never_refuses(g):
    key = drafted(g)
    g.do(T, building.set_rank, key, "Art", 9).do(T, building.finish, key, "Juno")
    assert remarks(g) == "Over the budget for skills by 9 points."
    assert g["Juno"].sheet.rank("Art") == 9


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_archetype_spends_the_usual_budget_exactly_and_any_other_without_going_over(ruleset):
    g = Game(ruleset)
    for archetype in (each for each in archetypes.ARCHETYPES.values() if each.stats):
        built = archetypes.spent(g.play(T), archetype)
        assert budget.left(g.play(T), built)[:2] == (0, 0)
        assert min(built.stats.values()) == 2
        assert built.rank(built.weapons[0].skill) > 0
        assert set(archetype.stats) == set(STATS)
        assert set(archetype.skills) - SKILLS.keys() == set()
    for points in (9, 30, 999):
        play = g.do(GM, tables.configure, {"stat_points": points, "skill_points": points}).play(T)
        assert budget.warnings(play, archetypes.spent(play, archetypes.ARCHETYPES["Scout"])) == []


def test_a_d12_character_at_the_edge_of_the_rules_can_be_built():
    g = Game("d12")
    key = drafted(g, archetype="Blank")
    g.do(T, building.set_stat, key, "STR", 8).do(T, building.set_rank, key, "Art", 6)
    g.do(T, building.specialise, key, "Art", "Murals")
    g.do(T, building.set_level, key, GIFT, "Lucky", 3).do(T, building.set_level, key, BURDEN, "Bad Name")
    built = g.do(T, building.finish, key, "Juno", answer="Save anyway")["Juno"].sheet
    assert remarks(g) == ""
    assert built.stat("STR") == 8
    assert built.skills["Murals"] == Skill(7, parent="Art")
    assert [(t.modifiers, t.when) for t in built.all_traits] == [
        ((Modifier(SN, -3),), "it applies"),
        ((Modifier(SN, 1),), "dealing with the law"),
    ]


def test_a_d100_gift_adds_to_checks_and_is_gone_at_level_0(g):
    key = drafted(g)
    g.do(T, building.set_level, key, GIFT, "Owl Eyes", 2).do(T, building.set_level, key, GIFT, "owl eyes")
    assert g.table.drafts[T].sheet.all_traits == (
        Trait("Owl Eyes", GIFT, (Modifier(CHECKS, 20),), "in the dark"),
    )
    with refused("already your gift"):
        g.do(T, building.set_level, key, BURDEN, "Owl Eyes")
    assert g.do(T, building.set_level, key, GIFT, "Owl Eyes", 0).table.drafts[T].sheet.all_traits == ()


def test_a_draft_has_limits():
    g = Game("d12")
    key = drafted(g)
    for number in range(building.MAX_SPECIALISATIONS):
        g.do(T, building.specialise, key, "Art", f"Style {number}")
    for number in range(building.MAX_GIFTS):
        g.do(T, building.set_level, key, GIFT, f"Gift {number}")
    for saying, move, *args in [
        ("25 specialisations", building.specialise, "Art", "Murals"),
        ("already a skill", building.specialise, "Art", "style 1"),
        ("15 gifts and burdens", building.set_level, BURDEN, "Bad Name"),
        ("from 0 to 3", building.set_level, GIFT, "Gift 1", 4),
        ("from 1 to 8", building.set_stat, "STR", 0),
        ("from 0 to 7", building.set_rank, "Art", 8),
    ]:
        with refused(saying):
            g.do(T, move, key, *args)


def test_a_draft_is_in_no_log_undo_snapshot_or_export_and_forget_erases_it(g):
    before = export.write_table(g.table)
    drafted(g)
    assert g.outcome.entry is None
    assert g.outcome.snapshot is None
    assert export.write_table(g.table) == before
    drafted(g, M)
    assert g.pc(V, "Kit", "STR 1").outcome.snapshot.drafts == {}
    assert list(g.do(T, erasure.forget).table.drafts) == [M]


def test_the_draft_left_longest_makes_room_and_visitors_push_out_only_visitors(g):
    visitors = range(1000, 1001 + MAX_VISITORS)
    players = range(2000, 2000 + MAX_DRAFTS)
    for user in (V, M, *visitors, V):
        g.do(user, building.begin)
    assert list(g.table.drafts) == [M, *visitors[1:], V]
    for user in players[1:]:
        g.do(user, characters.adopt).do(user, building.begin)
    assert list(g.table.drafts) == [*visitors[1:], V, *players[1:]]


def test_t6_a_new_d12_character_has_no_stat_below_0():
    with refused("cannot be below 0 in d12"):
        Game("d12").do(T, characters.create, Profile(sheet(-1), "Tam"))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_ready_made_character_has_a_trait_and_an_ability_that_it_can_use(ruleset):
    for built in (profile.sheet for profile in ready_made(RULESETS[ruleset])):
        (trait,) = built.all_traits
        (ability,) = built.abilities
        assert trait.when is None
        assert trait.modifiers[0].what in built.skills
        assert ability.has_result
        assert set(ability.roll) <= built.skills.keys()


@pytest.mark.parametrize(
    ("ruleset", "archetype", "budgets", "left"),
    [
        ("d12", "Blank", {}, "42 stat points and 42 skill points"),
        ("d100", "Scout", {"skill_points": 80}, "25 skill points"),
    ],
)
def test_finishing_with_over_a_quarter_of_a_budget_left_asks_first(ruleset, archetype, budgets, left):
    g = Game(ruleset)
    key = drafted(g, archetype=archetype)
    if budgets:
        g.do(GM, tables.configure, budgets)
    with refused(f"Juno still has {left} to spend"):
        g.do(T, building.finish, key, "Juno")
    assert g.do(T, building.finish, key, "Juno", answer="Save anyway")["Juno"].player == T


def test_finishing_with_a_few_points_left_asks_nothing(g):
    key = drafted(g)
    g.do(GM, tables.configure, {"skill_points": 70})
    assert g.do(T, building.finish, key, "Juno")["Juno"].player == T
