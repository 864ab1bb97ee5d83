"""A phrase goes by DM only to someone who chose to play at that table."""

from bot.formats import export
from tests.scenes.harness import PHRASE, text


async def test_a_deal_to_someone_who_does_not_play_points_them_to_show(t):
    dealt = await t.gm("killswitch deal", player=t.tam, phrase=PHRASE)
    assert t.tam.inbox == []
    assert dealt.pinged == []
    assert PHRASE not in dealt.table
    assert f"{t.tam.mention} can read theirs in its channel with `/killswitch show`" in dealt.table
    assert PHRASE in (await t.tam("killswitch show")).own


async def test_players_and_the_gm_get_their_dms(t):
    assert "/killswitch show" not in (await t.gm("killswitch deal")).table
    await t.vex("killswitch share", player=t.gm)
    assert [len(person.inbox) for person in (t.gm, t.vex, t.mara)] == [1, 1, 1]


async def test_a_share_with_someone_who_does_not_play_goes_through_the_caller(t):
    await t.vex("killswitch set", phrase=PHRASE)
    assert "/killswitch show" in (await t.vex("killswitch share", player=t.tam)).refusal
    assert t.tam.inbox == []
    assert PHRASE in (await t.tam("killswitch show")).own


async def test_being_named_gm_brings_no_dm_until_a_move_of_ones_own(t):
    await t.gm("table gm", player=t.tam, action="add")
    await t.gm("killswitch deal", player=t.tam)
    await t.gm("killswitch deal")
    assert [len(person.inbox) for person in (t.tam, t.vex)] == [0, 1]
    await t.tam("roll", dice="d6")
    await t.gm("killswitch deal", player=t.tam, phrase=PHRASE)
    assert PHRASE in text(t.tam.inbox[0])


async def test_an_imported_character_brings_no_dm_until_a_move_of_ones_own(t):
    file = ("table.json", export.write_table(await t.stored()))
    other = t.guild.create_text_channel("other")
    stranger = t.tam.at(other)
    await stranger("table setup")
    await stranger("table import", file=file)
    await stranger.tap(await stranger("table import", file=file), "Replace them")
    await stranger("undo")
    await t.restart()
    assert "/killswitch show" in (await stranger("killswitch deal")).table
    await stranger("killswitch set", phrase=PHRASE)
    await stranger("killswitch share", player=t.vex)
    assert t.vex.inbox == []
    assert t.mara.inbox == []
    await t.vex.at(other)("roll", dice="d6")
    await stranger("killswitch deal", player=t.vex)
    assert len(t.vex.inbox) == 1


async def test_strangers_shares_do_not_hide_a_friends(t):
    for number in range(5):
        stranger = t.person(f"stranger{number}")
        await stranger("killswitch set", phrase="nothing of any use")
        await stranger("killswitch share", player=t.mara)
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex("killswitch share", player=t.mara)
    assert PHRASE in (await t.mara("killswitch show")).own


async def test_a_visitor_cannot_have_a_player_dmed(t):
    await t.tam("killswitch set", phrase=PHRASE)
    assert "/killswitch show" in (await t.tam("killswitch share", player=t.vex)).own
    assert t.vex.inbox == []
    assert PHRASE in (await t.vex("killswitch show")).own
