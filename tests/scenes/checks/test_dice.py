"""Free dice and saved rolls with `/roll`."""

import tomllib

import pytest

from tests.formats.helpers import CASES
from tests.scenes.harness import text

DICE, SHEETS = (
    tomllib.loads((CASES / name).read_text(encoding="utf-8")) for name in ("dice.toml", "sheets.toml")
)


async def test_a_saved_roll_is_rolled_by_name_with_the_characters_traits(t):
    await t.tam("character new", name="Oko", sheet="INT 3, gift Bright: +2 INT, roll Fireball: 6d1+INT")
    rolled = text((await t.tam("roll", dice="fireball+1")).card)
    assert "Fireball" in rolled
    assert "+ 5 INT + 1 = 12" in rolled


async def test_dice_as_people_type_them(t):
    for case in DICE["rolls"]:
        t.dice.load(*case["faces"])
        rolled = await t.vex("roll", dice=case["text"])
        lines = text(rolled.card).splitlines()
        title, *sums = lines[-1 - len(case["totals"]) :]
        assert all(str(total) in line for total, line in zip(case["totals"], sums, strict=True))
        assert case.get("label", "") in title
        assert case.get("verdict", "") in (lines[0] if len(sums) == 1 else sums[0])
        assert len(sums) > 1 or lines[0].endswith(f" {case['totals'][0]}".replace("-", "−"))
        assert rolled.pinged == []
    for wrong in filter(None, DICE["refused"]):
        assert (await t.vex("roll", dice=wrong)).refusal
    assert text((await t.vex("roll", dice=DICE["long"][0])).card).count("🎲") == 20


@pytest.mark.parametrize("label", ["short: one", "a *very* long \\ label @everyone " * 4])
async def test_roll_again_repeats_the_text_after_a_restart(t, label):
    first = await t.vex("roll", dice=f"d6+STR # {label}")
    await t.restart()
    t.dice.load(6)
    again = await t.mara.tap(first, "Roll again")
    assert "+ 3 STR = 9" in again.table
    assert (
        text(again.card).splitlines()[1].split(" · ", 1)[1]
        == text(first.card).splitlines()[1].split(" · ", 1)[1]
    )


async def test_roll_works_in_a_dm_and_as_a_users_own_app(empty):
    empty.dice.load(4, 5)
    assert "= 9" in (await empty.vex.dm("roll", dice="2d6")).table
    tree = empty.env.bot.tree
    installs = {c.name for c in tree.get_commands() if 1 in c.to_dict(tree)["integration_types"]}
    assert installs == {"roll"}
