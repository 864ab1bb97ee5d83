from random import Random

import pytest

from bot.cards.common import sentences
from bot.formats.sheets import (
    read_modifiers,
    read_text,
    validate,
    write,
    write_line,
)
from bot.formats.sheets.limits import MAX_WRITTEN_LINE
from bot.rules.model.abilities import Ability, Activation, Amount, Cost, Grant
from bot.rules.model.limits import MAX_SIZE, size
from bot.rules.model.sheet import Profile, Sheet, Skill, Talent, Tweak, Weapon
from bot.rules.model.traits import MAX_COUNT, Modifier, Refill, Trait, TraitKind
from bot.rules.model.values import replace
from bot.rules.rulesets import RULESETS
from tests.formats.any_sheet import Maker, fullest
from tests.formats.helpers import cases, refusal

CASES = cases("sheets")
KNOWN = read_text("STR 2, stat Luck 3, Xenobiology 8 INT, counter Charges 2/3").sheet
ITEM = TraitKind.ITEM
COUNTER = TraitKind.COUNTER
LINES = {
    "talent Rooftop Kid: stress -5 when at heights": Trait(
        "Rooftop Kid", TraitKind.TALENT, (Modifier("stress", -5),), "at heights"
    ),
    "augmentation Legs: +2 STR and -1 all checks": Trait(
        "Legs", TraitKind.AUGMENTATION, (Modifier("STR", 2), Modifier("checks", -1))
    ),
    'gift Nose: SN -1 Luck "Never, ever: 3"': Trait(
        "Nose", TraitKind.GIFT, (Modifier("SN", -1, "Luck"),), text="Never, ever: 3"
    ),
    "item Kit: +10 Xenobiology x3 stowed": Trait(
        "Kit", ITEM, (Modifier("Xenobiology", 10),), count=3, stowed=True
    ),
    "counter Credits 500": Trait("Credits", COUNTER, count=500),
    "counter Ki 2/3 per rest": Trait("Ki", COUNTER, count=2, maximum=3, per=Refill.REST),
    "burden Haunted": Trait("Haunted", TraitKind.BURDEN),
    "weapon Rifle: ranged 3d6 hit +10 ammo 4/6": Weapon(
        "Rifle", "Ranged Weapons", 3, hit=10, ammo=6, fired=2
    ),
    "weapon Axe: melee +3 area x2 stowed critical Bleeding": Weapon(
        "Axe", "Melee Weapons", gear=3, count=2, stowed=True, area=True, critical="Bleeding"
    ),
    "ability Mend: both cost 1 Mind 2 Charges roll SPI+Luck heals Body": Ability(
        "Mend", Activation.BOTH, (Cost(1, "Mind"), Cost(2, "Charges")), ("SPI", "Luck"), heals="Body"
    ),
    "ability Dazzle: primary roll 2xCHA vs MD gives Burning 2": Ability(
        "Dazzle", roll=("CHA", "CHA"), versus="MD", gives=Grant("Burning", rank=2)
    ),
    "ability Zap: primary damages Mind 2d8+1 resist AGI": Ability(
        "Zap", damages="Mind", amount=Amount(2, 8, 1), resist="AGI"
    ),
    "ability Ward: primary gives Shielded (PD +2) for 3 rounds": Ability(
        "Ward", gives=Grant("Shielded", (Modifier("PD", 2),), 3)
    ),
}


@pytest.mark.parametrize(("line", "entry"), LINES.items(), ids=list(LINES))
def test_a_line_is_read_and_written_back(line, entry):
    sheet = read_text(line, known=KNOWN).sheet
    assert [*sheet.all_traits, *sheet.weapons, *sheet.abilities] == [entry]
    assert write_line(entry) == line


@pytest.mark.parametrize("case", CASES["kept"] + CASES["sloppy"], ids=lambda case: case["text"][:40])
def test_a_sheet_as_people_type_it_reads_like_a_clean_one(case):
    assert read_text(case["text"]).sheet == read_text(case["means"]).sheet


@pytest.mark.parametrize("case", CASES["faulty"], ids=lambda case: case["text"][:40])
def test_a_faulty_line_is_named_with_its_cause(case):
    assert case["names"] in refusal(read_text, case["text"])


@pytest.mark.parametrize(
    "name", ["Armor Repair", "Health", "Wealth", "Roll Over", "Area Denial", "Know When To Fold"]
)
def test_an_entry_that_reads_as_a_skill_stays_one(name):
    sheet = read_text(f"weapon Axe: {name} +2, {name} 4 Crafting, talent Calm: stress -5 {name}").sheet
    assert sheet == Sheet(
        skills={name: Skill(4, parent="Crafting")},
        weapons=(Weapon("Axe", name, gear=2),),
        talents=(Talent("Calm", 5, name),),
    )


def test_talents_that_only_lower_stress_may_share_a_name_and_take_nothing_after_a_comma():
    sheet = read_text("talent Calm: stress -5 Art, talent Calm: stress -2, PD +2").sheet
    assert sheet == Sheet(tweaks={"PD": Tweak(2)}, talents=(Talent("Calm", 5, "Art"), Talent("Calm", 2)))


def test_t6_stats_may_be_negative_and_have_another_games_names():
    profile = read_text("Strength -2, Dexterity 6, HP 30")
    assert profile.sheet == Sheet({"STR": -2, "AGI": 6}, tweaks={"Body": Tweak(30, fixed=True)})
    assert profile.remarks == ("“Dexterity” is read as AGI.", "“HP” is read as Body.")


@pytest.mark.parametrize(("top", "tweaks"), [(14, {}), (20, {"Body": Tweak(18, fixed=True)})])
def test_a_tracks_maximum_counts_the_traits(top, tweaks):
    sheet = read_text(f"STR 12, Body 7/{top}, gift Tough: Body +2").sheet
    assert (sheet.tweaks, sheet.derived("Body")) == (tweaks, top)


def test_a_part_leans_on_the_known_sheet_and_gives_only_itself():
    sheet = read_text("Luck 4, Xenobiology 9, roll Bet: d6+Luck", known=KNOWN).sheet
    assert sheet == Sheet({"Luck": 4}, {"Xenobiology": Skill(9, "INT")}, rolls={"Bet": "d6+Luck"})


def test_modifiers_are_read_and_written_alone():
    modifiers = read_modifiers("STR −1, +1 SN on tracking", KNOWN)
    assert modifiers == (Modifier("STR", -1), Modifier("SN", 1, "Tracking"))
    assert sentences.modifiers(modifiers) == "−1 Strength and difficulty +1 for Tracking"


def test_a_card_shows_names_bare_and_leaves_the_text_out():
    sheet = read_text(
        '"Hit 2" 1 INT, item Kit: +1 "Hit 2" "Dented", ability Hum, roll A: d6, note "Owes"'
    ).sheet
    assert sentences.trait(sheet.all_traits[0], RULESETS["d100"]) == "+1 to Hit 2"
    assert sentences.ability_head(sheet.abilities[0]) == "Hum · an action"


def test_long_running_text_is_cut_into_notes_and_the_rest_is_named():
    days = "\n".join(f"Day {n} was " + f"long {n} " * 700 for n in range(9))
    profile = read_text(f"STR 2\n## Notes\n{days}")
    assert profile.sheet.notes[0].startswith("Day 0 was long")
    assert "Day 8" in profile.remarks[0]


@pytest.mark.parametrize(
    "sheet",
    [
        Sheet(other_traits=(Trait("Gold", COUNTER),)),
        Sheet(other_traits=(Trait("Nose", TraitKind.GIFT, stowed=True),)),
        Sheet(other_traits=(Trait("Kit", ITEM, count=1, per=Refill.REST),)),
        Sheet(other_traits=(Trait("Kit", ITEM, (Modifier("Lore", 1),)),)),
        Sheet(other_traits=(Trait("Kit", ITEM, (Modifier("PD", 1, "Art"),)),)),
        Sheet(other_traits=(Trait("Kit", ITEM, (Modifier("stress", 1, "STR"),)),)),
        Sheet(other_traits=(Trait("Kit", ITEM, text="two\nlines"),)),
        Sheet(other_traits=(Talent("Calm", 5).trait,)),
        Sheet(talents=(Talent("kit", 5),), other_traits=(Trait("Kit", ITEM),)),
        Sheet(weapons=(Weapon("Axe", "Art", fired=1),)),
        Sheet(abilities=(Ability("Zap", costs=(Cost(1, "Charges"),)),)),
        Sheet(abilities=(Ability("Zap", amount=Amount(1)),)),
        Sheet(abilities=(Ability("Zap", gives=Grant("Stun", rank=2)),)),
        Sheet({"Luck": 1}, {"luck": Skill(1, "INT")}),
        Sheet(rolls={"Bet": "d6+Luck"}),
        Sheet(notes=("",)),
    ],
)
def test_a_line_that_could_not_be_typed_is_invalid(sheet):
    assert refusal(validate, Profile(sheet))


@pytest.mark.slow
def test_any_sheet_survives_being_written_and_read():
    for seed in range(150):
        profile = Maker(Random(seed)).profile()
        assert replace(read_text(write(profile)), remarks=()) == profile, seed


@pytest.mark.parametrize("letter", ["a", '"', "漢"])
def test_the_fullest_sheet_reads_back_in_any_state_of_play(letter):
    sheet = fullest(lambda length: letter * length)
    spent = sheet.with_traits(replace(trait, count=MAX_COUNT, stowed=True) for trait in sheet.all_traits)
    text = write(Profile(spent))
    assert size(spent) == size(sheet)
    assert max(map(len, text.splitlines())) <= MAX_WRITTEN_LINE
    assert read_text(text).sheet == spent
    assert f"{MAX_SIZE:,}" in refusal(validate, Profile(replace(sheet, notes=(*sheet.notes, "x" * 3000))))


def test_each_condition_that_has_ranks_can_be_given_with_one():
    gives = read_text("ability Cut: gives Bleeding 2").sheet.abilities[0].gives
    assert (gives.name, gives.rank) == ("Bleeding", 2)


def test_a_trait_that_is_called_none_is_written_so_that_it_is_kept():
    profile = read_text('item "None"')
    assert [trait.name for trait in read_text(write(profile)).sheet.all_traits] == ["None"]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("STR-5", "read as a minus"),
        ("STR 4, AGI 4, END 4, Body 7 (12)", "Body's maximum"),
        ("STR 4\nIron Grip +1 STR", "If it is a talent"),
    ],
)
def test_what_may_have_meant_something_else_is_remarked_on(text, remark):
    assert remark in " ".join(read_text(text).remarks)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Name,Max\nSTR,5", 'Name: "Max"\nSTR 5'),
        ("Name,Vex\nHome,docks\nSTR,5", 'Name: Vex\nSTR 5\nnote "Home: docks"'),
        ("Player,Sam,STR,5\nAGI,4", 'STR 5, AGI 4\nnote "Player: Sam"'),
    ],
)
def test_a_first_row_that_only_looks_like_a_header_is_read(text, written):
    assert write(read_text(text)) == written
