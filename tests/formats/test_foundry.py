import json

import pytest

from bot.formats.sheets import read_file, read_text, write
from bot.rules.model.sheet import Skill, Weapon
from bot.rules.model.stats import DERIVED
from tests.formats.helpers import CASES, refusal


@pytest.fixture
def actor():
    return json.loads((CASES / "foundry-actor.json").read_bytes())


def read(actor):
    return read_file("actor.json", json.dumps(actor).encode())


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
    actor["items"].append({"name": "Far sight", "type": "ability", "system": {}})
    remarks = " ".join(read(actor).remarks)
    assert all(
        words in remarks for words in ("maximum: Mind", "added to", "Spare plates", "Left out: Far sight")
    )


def test_a_specialisation_whose_total_omits_the_skill_has_a_full_rank(actor):
    actor["items"][0]["system"] |= {"specRank": 5, "total": 9}
    assert read(actor).sheet.rank("Slings") == 5
    assert "full ranks" in " ".join(read(actor).remarks)


def test_an_actor_from_before_foundry_10_reads_the_same(actor):
    assert read(json.loads(json.dumps(actor).replace('"system"', '"data"'))) == read(actor)


def test_a_burden_shifts_stats_and_tracks(actor):
    modifier = {"stat": {"will": {"value": "-1"}, "body": {"value": 2}}}
    actor["items"].append({"name": "Old wound", "type": "burden", "system": {"modifier": modifier}})
    sheet = read(actor).sheet
    assert (sheet.stat("WLL"), sheet.derived("Body")) == (2, 11)


def test_twin_weapons_are_both_kept_and_can_be_edited(actor):
    actor["items"].append(actor["items"][1])
    profile = read(actor)
    assert profile.sheet.weapons[-1].name == "Cord sling 2"
    assert read_text(write(profile)).sheet == profile.sheet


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
