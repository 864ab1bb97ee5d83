import pytest

from bot.formats.dice.in_chat import TypedCheck, after_mention, inline, read_check
from bot.rules.model.sheet import Sheet, Skill


@pytest.mark.parametrize(
    ("content", "asked"),
    [
        ("<@1> d20", "d20"),
        ("I leap. <@1>: d20 leap\nThen I run.", "d20 leap"),
        ("<@1> `d20`", "`d20`"),
        ("<@1>", ""),
        ("<@12> d20", None),
        ("type `<@1> d20`", None),
        ("> <@1> d20\nnice", None),
    ],
)
def test_a_mention_takes_the_rest_of_its_line(content, asked):
    assert after_mention(content, ["<@1>"]) == asked


@pytest.mark.parametrize(
    ("content", "found"),
    [
        ("I swing [[d20+5]] for [[2d6[fire]]].", ["d20+5", "2d6[fire]"]),
        ("`[[d4]]` ``[[d4]]`` ```\n[[d4]]\n``` [[d6]]", ["d6"]),
        ("> [[d4]]\n[[d6]]\n>>> a\n[[d4]]", ["d6"]),
        (r"\[[d4]] [[d4", []),
        ("[I swing [[d6]]]", ["d6"]),
    ],
)
def test_inline_rolls_are_found_outside_code_and_quotes(content, found):
    assert inline(content) == found


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("athletics", TypedCheck("athletics")),
        ("Ranged Weapons 40", TypedCheck("Ranged Weapons", 0, 40)),
        ("check athletics −5 vs 40!", TypedCheck("athletics", -5, 40)),
        ("stealth check SN 8 # quietly", TypedCheck("stealth", 0, 8)),
        ("Area 51", TypedCheck("Area 51")),
        ("Area 51 40", TypedCheck("Area 51", 0, 40)),
    ],
)
def test_a_check_is_a_name_with_any_bonus_and_difficulty(text, check):
    assert read_check(text, Sheet(skills={"Area 51": Skill(1, "INT")})) == check
