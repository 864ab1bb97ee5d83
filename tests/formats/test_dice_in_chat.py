import time

import pytest

from bot.formats.dice.in_chat import TypedCheck, after_mention, inline, is_roll, read_check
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


@pytest.mark.parametrize(
    ("content", "asked"),
    [
        ("*She nods.* <@1> 2d6* 2", "2d6* 2"),
        ("***Now** I leap <@1> d20*", "d20"),
        ("**Bold** and ***both*** <@1> d20 hit *hard*", "d20 hit *hard*"),
        ("*I leap <@1> **d20***", "d20"),
        ("(aside) <@1> (d6+1)*2", "(d6+1)*2"),
        ("||<@1>|| d20", "d20"),
        ("||a|| <@1> d20\n||b||", "d20"),
        ("<@1> d20 ||a\nb||", "||d20 a||"),
    ],
)
def test_only_marks_that_are_open_at_the_mention_end_its_roll(content, asked):
    assert after_mention(content, ["<@1>"]) == asked


def test_a_skill_that_looks_like_another_languages_dice_is_no_roll():
    assert is_roll("K9 40", Sheet())
    assert not is_roll("K9 40", Sheet(skills={"K9": Skill(1, "INT")}))


@pytest.mark.parametrize("start", ["<@1> ", "<@1> *a", "*a <@1> a", "[[", ""])
@pytest.mark.parametrize("mark", "*_|[(")
def test_a_message_full_of_marks_is_read_quickly(start, mark):
    content = f"{start}{mark * 3900} x]] <@1>"
    began = time.process_time()
    after_mention(content, ["<@1>"])
    inline(content)
    assert time.process_time() - began < 0.5
