"""Commands that name the whole party while some of it is outside the fight."""

import pytest


async def fight_without_mara(t):
    await t.gm("encounter start")
    await t.vex("encounter join")
    await t.gm("encounter begin")


async def test_an_award_to_the_party_reaches_whoever_is_not_in_the_fight(t):
    await fight_without_mara(t)
    seen = await t.gm("counter", name="XP", amount=10, who="party")
    assert "Vex's XP: 0 → 10" in seen.table
    assert "Mara's XP: 0 → 10" in seen.table


async def test_a_rest_of_the_party_is_taken_by_whoever_is_not_in_the_fight(t):
    await t.gm("damage", target="Mara", amount="3")
    await fight_without_mara(t)
    await t.gm("rest", length="long", who="party")
    assert not (await t.character("Mara")).wounds


async def test_damage_to_the_party_spares_whoever_is_not_in_the_fight(t):
    await fight_without_mara(t)
    await t.gm("damage", target="party", amount="3")
    assert not (await t.character("Mara")).wounds


async def test_a_question_about_an_award_names_who_lacks_the_counter(t):
    await t.gm("counter", name="Gold", amount=3, who="Vex")
    await t.mara("character set", changes="item Golden key")
    assert "Mara has no Gold yet." in (await t.gm("counter", name="Gold", amount=3, who="party")).refusal


@pytest.mark.parametrize("amount", ["3", "full"])
async def test_healing_the_party_reaches_whoever_is_not_in_the_fight(t, amount):
    await t.gm("damage", target="Mara", amount="3")
    await fight_without_mara(t)
    await t.gm("heal", target="party", amount=amount)
    assert not (await t.character("Mara")).wounds
