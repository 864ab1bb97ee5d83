"""A file that is refused, for a character who is already in play."""

from tests.scenes.harness import D12, VEX, labels

FRAIL = D12[VEX].replace("STR 5", "STR -1").encode()


async def mended(person, seen):
    form = await person.tap(seen, "Mend it")
    typed = form.result.modal["components"][0]["component"]["value"]
    return await person.fill(form, typed.replace("STR -1", "STR 1"))


async def test_a_mended_file_replaces_ones_own_character_or_makes_a_new_one(d12):
    for name in ("Vex", "Kit"):
        await mended(d12.vex, await d12.vex("character import", file=(f"{name}.txt", FRAIL)))
    held = [(c.name, c.sheet.stat("STR")) for c in (await d12.stored()).characters.values()]
    assert held == [("Vex", 1), ("Mara", 3), ("Kit", 1)]


async def test_a_refused_merge_offers_no_form_that_would_replace_the_sheet(d12):
    seen = await d12.vex("character import", file=("Vex.txt", FRAIL), mode="merge")
    assert "cannot be below 0" in seen.refusal
    assert labels(seen.card) == []
