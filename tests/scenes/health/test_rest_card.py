"""The card of a rest."""


async def test_a_rest_with_too_many_dice_to_show_still_gives_everyones_result(d12):
    t = d12
    for number in range(8):
        sheet = "END 40, WIS 40, WLL 40"
        await t.person(f"player{number}")("character new", name=f"Hero {number}", sheet=sheet)
    for track in ("body", "mind", "soul"):
        await t.gm("damage", target="party", amount="2", track=track)
    rested = await t.gm.tap(await t.gm("session start"), "Long rest")
    assert "Hero 7: Body" in rested.table
    assert "🎲" not in rested.table
    assert "for a long rest" in await t.gm.whole_log()
