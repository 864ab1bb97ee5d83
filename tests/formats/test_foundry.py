import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.sheets import read_file, read_text, write
from bot.rules.model.abilities import Ability
from bot.rules.model.limits import MAX_ABILITIES, MAX_PROSE, MAX_SIZE, MAX_TRAITS, size
from bot.rules.model.sheet import Skill, Weapon
from bot.rules.model.stats import DERIVED, STATS, TRACKS
from bot.rules.model.traits import SN, Modifier
from tests.formats.helpers import CASES, refusal, seeded

WHOLE = """
STR 2, AGI 4, END 3, INT 3, PER 3, WIS 2, SPI 2, CHA 2, WLL 3
Ranged 3, Melee 2, Medicine 2, Boat Hooks 4 Melee
weapon Boat Hook: Boat Hooks +2 0/X/X critical Bleeding "Two Handed. Ash & iron."
counter Wealth 4
item Reed splints: SN -1 Medicine "Enough for one leg."
armor Quilted coat: PD +1
gift Sure Footed: "Level 2, Knack. At home on a wet deck."
burden Trusting: SN +1 WIS "Level 1"
ability Still Water: both cost 1 Mind 2 Soul roll SPI+WLL "Calms a stretch of river. It lasts until dusk."
note "Archetype: Ferry pilot, Age: 31"
note "Long-term goal: Buy the ferry"
note "Biography: Raised on the river. Owes the dock guild."
"""

AWKWARD = ["Rope", "rope", "Wealth", "SN", "checks", "stress", "Art", "Health", "when", "x2", "3d6", "🙂", ""]
WORDS = st.sampled_from(AWKWARD) | st.text(max_size=60) | st.text('ab "“”<>&,:;é', max_size=400)
AMOUNT = st.fixed_dictionaries({"value": st.sampled_from([None, "", 0, "-1", 2]), "skill": st.just("melee")})
MODIFIER = st.fixed_dictionaries(
    dict.fromkeys(("pd", "init", "dp", "sn", "sn1"), AMOUNT)
    | {"stat": st.dictionaries(st.sampled_from(["will", "body", "agility", "wealth"]), AMOUNT)}
)
ITEMS = st.builds(
    lambda name, kind, **system: item(name, kind, skill="melee", specRank=2, **system),
    WORDS,
    st.sampled_from(["ability", "armor", "gift", "burden", "item", "specialization", "weapon"]),
    modifier=MODIFIER | st.none(),
    equipped=st.booleans(),
    level=st.integers(0, 3),
    traits=WORDS | WORDS.map("Critical: {}".format),
    **dict.fromkeys(("notes", "value", "diceCheck", "shortDesc", "category"), WORDS),
)


@pytest.fixture
def actor():
    return json.loads((CASES / "foundry-actor.json").read_bytes())


def read(actor):
    profile = read_file("actor.json", json.dumps(actor).encode())
    again = read_text(write(profile))
    assert (again.sheet, again.name, again.current) == (profile.sheet, profile.name, profile.current)
    return profile


def item(name, kind, /, **system):
    return {"name": name, "type": kind, "system": system}


def holding(actor, *items):
    return read(actor | {"items": items})


def test_the_known_actor_gives_its_numbers(actor):
    profile = read(actor)
    sheet = profile.sheet
    assert [sheet.derived(name) for name in DERIVED] == [11, 8, 5, 5, 9, 8, 7]
    assert (profile.name, profile.current, sheet.legendary) == (
        "Ione Marsh",
        {"Body": 7, "Mind": 8, "Soul": 7},
        1,
    )
    assert (sheet.rank("Ranged Weapons"), sheet.rank("Stealth")) == (3, 0)
    assert sheet.skills["Slings"] == Skill(4, parent="Ranged Weapons")
    assert sheet.weapons == (
        Weapon("Cord sling", "Ranged Weapons", gear=2, ranges=(-1, 0, None)),
        Weapon("Boat hook", "Melee Weapons", gear=1),
    )


def test_remarks_say_what_was_assumed_and_left_out(actor):
    actor["items"].append({"name": "Canoe", "type": "vehicle", "system": {}})
    actor["system"]["states"] = {"panic": {"active": True}}
    assert read(actor).remarks == (
        "Left out: Canoe and the state “panic”.",
        "Stowed, as not equipped: Spare plates.",
        "Specialisation ranks taken as added to the skill's rank: Slings 4.",
        "Not filled in, so taken as the maximum: Mind.",
    )


def test_a_whole_actor_reads_as_its_typed_sheet():
    profile = read_file("actor.json", (CASES / "foundry-whole-actor.json").read_bytes())
    assert profile.sheet == read_text(WHOLE).sheet
    assert "Weapons that roll a specialisation: Boat Hook (Boat Hooks)." in profile.remarks


@pytest.mark.parametrize(
    ("general", "stored", "total", "equipped", "rank"),
    [
        (2, 4, 9, True, 4),  # Both explain the total, and the stored rank is above the skill's.
        (2, 4, 9, False, 6),
        (2, 2, 7, True, 4),
        (3, 5, 8, True, 5),
        (3, 5, 10, True, 5),
        (3, 4, 10, True, 7),  # The weapon's 2 dice do not explain it.
        (1, 2, 6, True, 2),  # Gear dice count only up to the skill's rank.
        (2, 4, 0, False, 4),
    ],
)
def test_a_specialisations_total_tells_a_full_rank_from_an_added_one(
    actor, general, stored, total, equipped, rank
):
    actor["items"][0]["system"] |= {"skillRank": general, "specRank": stored, "statRank": 3, "total": total}
    actor["items"][1]["system"]["equipped"] = equipped
    profile = read(actor)
    assert profile.sheet.rank("Slings") == rank
    assert f"{'full ranks' if rank == stored else 'rank'}: Slings {rank}." in " ".join(profile.remarks)


@pytest.mark.parametrize(
    ("weapon", "specialisation", "kind", "linked"),
    [
        ("Reed Knife", "reed knives", "melee", True),
        ("Ice Ax", "Ice-Axes", "melee", True),
        ("Cutlass", "Cutlasses", "select", True),
        ("Spear", "Spears", "ranged", False),
        ("Spear", "Spades", "melee", False),
    ],
)
def test_a_weapon_rolls_the_specialisation_named_for_it(actor, weapon, specialisation, kind, linked):
    arm = item(weapon, "weapon", weaponTypes=kind)
    sheet = holding(actor, arm, arm, item(specialisation, "specialization", skill="melee", specRank=3)).sheet
    assert [each.skill == specialisation for each in sheet.weapons] == [linked, linked]


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ({"activate": "", "value": "None", "diceCheck": None}, "primary"),
        ({"activate": "reaction", "value": "2 Points of Mind"}, "reaction cost 2 Mind"),
        ({"activate": "narrative", "value": "1 soul and 3 Mind."}, "narrative cost 1 Soul 3 Mind"),
        ({"activate": "secondary", "diceCheck": "2x Spirit"}, "secondary roll 2xSPI"),
        ({"diceCheck": "Charisma"}, "roll CHA"),
        ({"diceCheck": "Wisdom + Perception Check"}, "roll WIS+PER"),
        ({"diceCheck": "Ceremony"}, "roll Ceremony"),
        ({"shortDesc": "Hums", "description": "<p>It is <b>loud</b>.</p>"}, '"Hums. It is loud."'),
    ],
)
def test_an_ability_brings_its_activation_cost_check_and_text(actor, stored, typed):
    profile = holding(actor, item("Hum", "ability", **stored))
    assert profile.sheet.abilities == read_text(f"ability Hum: {typed}").sheet.abilities
    assert "only as text" not in " ".join(profile.remarks)


def test_a_cost_or_check_that_cannot_be_applied_leads_the_text(actor):
    profile = holding(actor, item("Hum", "ability", value="1 Mind, 1 Body", diceCheck="Will or Art"))
    assert profile.sheet.abilities == (Ability("Hum", text="Cost: 1 Mind, 1 Body. Check: Will or Art"),)
    assert "the cost of Hum and the check of Hum" in profile.remarks[0]


@pytest.mark.parametrize(
    ("kind", "inner", "read_as"),
    [("gift", "", "gift"), ("gift", "burden", "burden"), ("burden", "", "burden")],
)
def test_a_gift_or_burden_with_no_modifier_is_text_alone(actor, kind, inner, read_as):
    (trait,) = holding(actor, item("Odd", kind, type=inner, level="2", notes="Owns a boat.")).sheet.all_traits
    assert (trait.kind, trait.modifiers, trait.when) == (read_as, (), None)
    assert trait.text == "Level 2. Owns a boat."


@pytest.mark.parametrize("kind", ["ability", "weapon", "armor", "item", "gift", "burden"])
@pytest.mark.parametrize("word", ["tide ", "字"])
def test_an_entry_keeps_3000_characters_and_a_longer_one_is_named(actor, kind, word):
    text = (word * MAX_PROSE)[: MAX_PROSE - 1] + "."
    styled = f'<p style="{"color: red; " * 2000}">{text}</p>'
    profile = holding(actor, item("Whole", kind, description=styled), item("Over", kind, notes=f"A {text}"))
    whole, over = (*profile.sheet.abilities, *profile.sheet.weapons, *profile.sheet.all_traits)
    assert whole.text == text
    assert over.text.endswith("…")
    assert len(over.text) > MAX_PROSE - 10
    assert "Text shortened, as an entry holds 3,000 characters: Over." in profile.remarks


def test_a_sheet_that_is_too_long_loses_only_the_ends_of_its_longest_texts(actor):
    short = [item(f"Short {at}", "ability", description="ab " * 400) for at in range(8)]
    long = [item(f"Long {at}", "ability", description="ab " * 1000) for at in range(10)]
    profile = holding(actor, *short, *long)
    assert [each.text.endswith("…") for each in profile.sheet.abilities] == [False] * 8 + [True] * 10
    assert size(profile.sheet) > MAX_SIZE - 100
    assert profile.remarks[0].startswith("Text shortened to fit the sheet: Long 0, ")


@pytest.mark.parametrize("kind", ["armor", "item", "weapon"])
def test_what_changes_a_number_counts_only_when_equipped(actor, kind):
    for equipped, defence in ((True, 9), (False, 7)):
        sheet = holding(actor, item("Shield", kind, equipped=equipped, modifier={"pd": {"value": 2}})).sheet
        assert (sheet.derived("PD"), sheet.all_traits[0].stowed) == (defence, not equipped)


def test_a_specialisation_keeps_its_own_sn_modifier(actor):
    knots = item("Knots", "specialization", skill="Crafting", specRank=2, modifier={"sn": {"value": "-1"}})
    assert holding(actor, knots).sheet.all_traits[0].modifiers == (Modifier(SN, -1, "Knots"),)


def test_a_modifier_that_means_nothing_here_is_named(actor):
    modifier = {"sn": {"value": -1, "skill": "select"}, "stat": {"wealth": {"value": 1}}}
    told = holding(actor, item("Purse", "item", modifier=modifier)).remarks[0]
    assert told == "Left out: the wealth modifier of Purse and an SN modifier of Purse for no skill or stat."


def test_more_modifiers_than_a_line_holds_all_count(actor):
    modifier = {"stat": {name.lower(): {"value": 1} for name in STATS.values()}}
    sheet = holding(actor, item("Blessed", "gift", modifier=modifier)).sheet
    assert [sheet.derived(track) for track in TRACKS] == [12, 11, 10]


def test_like_items_are_counted_and_unlike_ones_numbered(actor):
    rope = item("Rope", "item")
    other = item("rope", "item", notes="Frayed")
    traits = holding(actor, rope, rope, other, rope).sheet.all_traits
    assert [(trait.name, trait.count) for trait in traits] == [("Rope", 3), ("rope 2", None)]


def test_html_becomes_plain_text(actor):
    html = "<h2>Map</h2><ul><li>Na&iuml;ve<br>&lt;3</li></ul><!-- x -->See @UUID[Item.a1]{the <i>key</i>}."
    assert (
        holding(actor, item("Map", "item", notes=html)).sheet.all_traits[0].text
        == "Map Naïve <3 See the key."
    )


@pytest.mark.parametrize("word", ["word ", "字", '"'])
def test_an_actor_with_too_much_is_cut_to_fit_and_told(actor, word):
    kinds = ["item"] * 70 + ["ability"] * 21 + ["weapon"] * 2
    items = [item(f"Thing {at}", kind, description=word * 600) for at, kind in enumerate(kinds)]
    profile = holding(actor, *items, item("Last", "armor", equipped=True, modifier={"pd": {"value": 2}}))
    assert (len(profile.sheet.all_traits), len(profile.sheet.abilities)) == (MAX_TRAITS, MAX_ABILITIES)
    assert profile.sheet.derived("PD") == 9
    assert profile.sheet.abilities[0].text.endswith("…")
    assert profile.remarks[0].startswith("Left out, as the sheet is full: Thing 59, ")
    assert profile.remarks[1].startswith("Text shortened")


def test_an_npc_is_of_the_kind_that_its_archetype_names(actor):
    actor["system"]["info"] |= {"archetype": {"value": "Machine"}, "age": {"value": "icon"}}
    assert read(actor).kind is None
    profile = read(actor | {"type": "npc"})
    assert (profile.kind, profile.sheet.notes) == ("machine", ("Archetype: Machine, Type: Icon",))


@pytest.mark.slow
@seeded(60)
@given(WORDS, WORDS, st.lists(ITEMS, max_size=8))
def test_any_actor_is_read_and_survives_export(name, story, items):
    actor = json.loads((CASES / "foundry-actor.json").read_bytes()) | {"name": name}
    actor["system"]["bio"] = {"notes": story, "shortGoal1": story, "shortGoal2": story}
    sheet = holding(actor, *items).sheet
    assert len(sheet.weapons) == sum(each["type"] == "weapon" for each in items)
    assert len(sheet.abilities) == sum(each["type"] == "ability" for each in items)


def test_an_actor_from_before_foundry_10_reads_the_same(actor):
    assert read(json.loads(json.dumps(actor).replace('"system"', '"data"'))) == read(actor)


def test_a_burden_shifts_stats_and_tracks(actor):
    modifier = {"stat": {"will": {"value": "-1"}, "body": {"value": 2}}}
    actor["items"].append({"name": "Old wound", "type": "burden", "system": {"modifier": modifier}})
    sheet = read(actor).sheet
    assert (sheet.stat("WLL"), sheet.derived("SD"), sheet.derived("Body")) == (3, 4, 11)


def test_twin_weapons_are_both_kept(actor):
    actor["items"].append(actor["items"][1])
    profile = read(actor)
    assert profile.sheet.weapons[-1].name == "Cord sling 2"


def test_each_field_that_is_no_number_is_named(actor):
    actor["system"]["stats"]["agility"]["value"] = "four"
    actor["items"][0]["system"]["specRank"] = 1.5
    first, second = refusal(read, actor).splitlines()
    assert "system.stats.agility.value" in first
    assert "items[0].system.specRank" in second


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"_stats": {"systemId": "dnd5e"}}', "another Foundry system"),
        ('{"system": {"abilities": {}}}', "another system"),
        ("[1]", "not a Coyote & Crow actor"),
        ('{"format": "lastword-table"}', "`/table import`"),
        ('{\n"name": ', "broken at line 2"),
        ("[" * 50 + "]" * 50, "not a Coyote & Crow actor"),
        ('{"name": "A", "name": "B"}', "twice"),
        ("[" * 100_000, "too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_other_json_is_refused(text, cause):
    assert cause in refusal(read_file, "actor.json", text.encode())


def test_a_reference_to_no_character_is_dropped_from_a_text(actor):
    actor["system"]["bio"] = {"notes": f"Caf&#233;&#{'1' * 5000}; owner"}
    assert "Biography: Café owner" in read_file("a.json", json.dumps(actor).encode()).sheet.notes
