"""A picture that cannot be sent comes in words."""

import discord
import pytest

from bot.demo.reading import parts


def alt(message):
    (gallery,) = (p for p in parts(message) if isinstance(p, discord.components.MediaGalleryComponent))
    (item,) = gallery.items
    assert 0 < len(item.description.encode("utf-16-le")) <= 2 * 1024
    return item.description


async def test_the_map_is_private_and_its_button_redraws_it(either):
    t = either
    assert "no encounter" in (await t.vex("encounter map")).refusal.lower()
    await t.fight()
    await t.gm("npc add", name="Lurker", hidden=True)
    await t.gm("encounter place", character="Guard", position=2)
    shown = await t.mara("encounter map")
    assert "Round 1 · Vex's turn" in shown.refusal
    assert "At 2, Medium: Guard (foe, unhurt)." in alt(shown.card)
    assert "Lurker" not in alt(shown.card)
    assert "Lurker (foe, hidden" in alt((await t.gm("encounter map")).card)
    await t.gm("undo")
    await t.restart()
    again = await t.mara.tap(shown, "Refresh")
    assert again.card.id == shown.card.id
    assert "At 2" not in alt(again.card)
    assert len(again.card.attachments) == 1
    await t.gm("encounter end")
    over = await t.mara.tap(again, "Refresh")
    assert "over" in over.own


async def test_a_threads_map_is_its_own_and_may_be_empty(t):
    await t.fight()
    thread = await t.thread("cellar")
    await t.gm.at(thread)("encounter start")
    assert "Nobody is on the map yet" in (await t.vex.at(thread)("encounter map")).own


async def test_long_names_stay_within_the_limit_of_alt_text(t):
    await t.fight()
    await t.gm("npc add", name="🐉" * 40, count=20)
    shown = await t.vex("encounter map")
    assert alt(shown.card).endswith("…")
    assert f"`#20`\u00a0{'🐉' * 40} 20" in shown.own


async def test_without_attach_files_a_picture_comes_in_words(t):
    await t.fight()
    channel = t.env.bot.get_channel(t.channel.id)
    await channel.set_permissions(channel.guild.default_role, attach_files=False)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    await t.env.settle()
    shown = await t.vex("encounter map")
    assert "At 0, Short: Vex (Body 12/12), Mara (Body 11/11), Guard (foe, unhurt)." in shown.own
    assert not shown.card.attachments
    assert "ADR 110: 6%" in (await t.vex("odds", what="Athletics")).own


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (403, 50013), (413, 40005)])
async def test_a_refused_picture_comes_in_words(t, status, code):
    await t.fight()
    for command, options, fact in [
        ("encounter map", {}, "Guard (foe, unhurt)"),
        ("odds", {"what": "Athletics"}, "ADR 110: 6%"),
    ]:
        t.env.inject_error("POST", "/interactions/*", status=status, code=code, times=1)
        assert fact in (await t.vex(command, **options)).refusal


async def test_a_refused_redraw_comes_in_words(t):
    await t.fight()
    shown = await t.vex("encounter map")
    t.env.inject_error("POST", "/interactions/*", status=403, code=50013, times=1)
    assert "Guard (foe, unhurt)" in (await t.vex.tap(shown, "Refresh")).own


async def test_odds_are_charted_with_their_figures_in_words(t):
    chart = await t.vex("odds", what="Athletics", stress=True)
    assert "ADR 20: 90% · 40: 76% · 60: 56%" in chart.refusal
    assert "ADR 20: 90% → 96%" in alt(chart.card)
    await t.tam("character new", name="影", sheet="STR 1")
    party = await t.gm("odds", what="Athletics")
    assert "Best vs ADR 60: Vex 56%, Mara 49%" in party.own
    assert "`#1`\u00a0影" in party.own
    assert "vs ADR 20, 40, 60, 80. Vex: 96%, 76%, 56%, 36%." in alt(party.card)
