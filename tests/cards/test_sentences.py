"""Every part of the sheet's notation has plain words, in both rulesets."""

import pytest

from bot.cards.common import sentences
from bot.formats import sheets
from bot.rules.rulesets import RULESETS


def sheet(line):
    return sheets.read(f"STR 3\ncounter Charges 3\n{line}").profile.sheet


@pytest.mark.parametrize(
    ("ruleset", "written", "price", "sentence"),
    [
        (
            "d100",
            "cost 1 Mind roll Ranged Weapons vs PD gives Pinned (-10 all checks) for 2 rounds",
            "an action · costs 1 Mind",
            "Roll Ranged Weapons against the target's Physical Defense. "
            "On a success it gives the effect Pinned (−10 to checks) for 2 rounds.",
        ),
        (
            "d100",
            "secondary roll SPI+WLL heals Body",
            "a quick action",
            "Roll Spirit + Will. On a success it heals 1d6 Body.",
        ),
        (
            "d12",
            "both roll 2xCHA damages Mind",
            "an action and a quick action",
            "Roll twice your Charisma. On a success it deals 1 damage to Mind for each success.",
        ),
        ("d12", "narrative heals Soul", "outside encounters", "It heals 1 Soul."),
        (
            "d12",
            "reaction cost 1 Soul 2 Charges damages Body 2d6-1 gives Burning 2 resist AGI",
            "a reaction, on any turn · costs 1 Soul and 2 Charges",
            "It deals 2d6−1 damage to Body and gives the effect Burning 2. "
            "A target who saves with Agility is untouched.",
        ),
        ("d100", '"Only text"', "an action", ""),
    ],
)
def test_an_ability(ruleset, written, price, sentence):
    (ability,) = sheet(f"ability Trick: {written}").abilities
    assert sentences.ability_head(ability) == f"Trick · {price}"
    assert sentences.ability_sentence(ability, RULESETS[ruleset]) == sentence


@pytest.mark.parametrize(
    ("written", "d100", "d12"),
    [
        ("+2 STR and PD +1 and Body -1", "+2 Strength, +1 Physical Defense and −1 maximum Body", None),
        ("+1 Athletics when climbing", "+1 to Athletics when climbing", "+1 die to Athletics when climbing"),
        ("stress -5 Piloting and SN -1 PER", "5 less stress for Piloting", "difficulty −1 for Perception"),
        ("2/3 per rest stowed", "2 of 3 left, refills at a rest · stowed", None),
        ("x3", "3 left", None),
    ],
)
def test_a_trait(written, d100, d12):
    held = sheet(f"item Kit: {written}").all_traits[-1]
    assert sentences.trait(held, RULESETS["d100"]) == d100
    assert sentences.trait(held, RULESETS["d12"]) == (d12 or d100)


def test_a_weapon_shows_the_numbers_that_its_ruleset_reads():
    (gun,) = sheet("weapon Gun: ranged +2 -1/0/X 3d6+1 hit +10 ammo 4/6 area stowed critical Stun").weapons
    shared = "not at Long range · 4 of 6 shots · can hit several targets · Stun on a critical hit · stowed"
    assert sentences.weapon(gun, RULESETS["d100"]) == f"Ranged Weapons · 3d6+1 damage · +10 to hit · {shared}"
    assert (
        sentences.weapon(gun, RULESETS["d12"])
        == f"Ranged Weapons · +2 dice · difficulty −1 at Short range · {shared}"
    )
