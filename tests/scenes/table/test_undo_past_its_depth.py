"""Undo stops at the oldest change that it has kept, even if it has kept an older roll."""

from bot.store.schema import UNDO_DEPTH


async def test_an_old_roll_does_not_take_forgotten_changes_with_it(t):
    await t.gm("roll", dice="d6")
    for _ in range(UNDO_DEPTH + 2):
        await t.gm("counter", name="XP", amount=1, who="Vex")
    for _ in range(UNDO_DEPTH):
        await t.gm("undo")
    before = await t.character("Vex")
    assert "nothing left to undo" in (await t.gm("undo")).refusal
    assert await t.character("Vex") == before
