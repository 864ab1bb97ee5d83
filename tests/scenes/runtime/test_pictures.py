"""A picture that cannot be sent comes in words."""

import pytest


async def test_without_attach_files_a_picture_comes_in_words(t):
    await t.fight()
    channel = t.env.bot.get_channel(t.channel.id)
    await channel.set_permissions(channel.guild.default_role, attach_files=False)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    await t.env.settle()
    shown = await t.vex("encounter map")
    assert "At 0, Short: Vex (Body 12/12), Mara (Body 11/11), Guard (foe, unhurt)." in shown.own
    assert not shown.card.attachments
    assert "Difficulty 110: 6%" in (await t.vex("odds", what="Athletics")).own


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (403, 50013), (413, 40005)])
async def test_a_refused_picture_comes_in_words(t, status, code):
    await t.fight()
    for command, options, fact in [
        ("encounter map", {}, "Guard (foe, unhurt)"),
        ("odds", {"what": "Athletics"}, "Difficulty 110: 6%"),
    ]:
        t.env.inject_error("POST", "/interactions/*", status=status, code=code, times=1)
        assert fact in (await t.vex(command, **options)).refusal


async def test_a_refused_redraw_comes_in_words(t):
    await t.fight()
    shown = await t.vex("encounter map")
    t.env.inject_error("POST", "/interactions/*", status=403, code=50013, times=1)
    assert "Guard (foe, unhurt)" in (await t.vex.tap(shown, "Refresh")).own
