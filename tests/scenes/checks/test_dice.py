"""Free dice and saved rolls with `/roll`."""

from tests.scenes.harness import text


async def test_a_saved_roll_is_rolled_by_name_with_the_characters_traits(t):
    await t.tam("character new", name="Oko", sheet="INT 3, gift Bright: +2 INT, roll Fireball: 6d1+INT")
    rolled = text((await t.tam("roll", dice="fireball+1")).card)
    assert "Fireball" in rolled
    assert "+ 5 INT + 1 = 12" in rolled
