"""A game that has lost its last channel is continued in another, or erased."""

import discord
import pytest

from bot.rules.campaign import stranded
from tests.scenes.harness import PHRASE, VEX, labels, text
from tests.scenes.helpers import damage_table
from tests.scenes.linking import deaf_to_deletions, delete, delete_unseen, link_rows, linked, restrict


async def new_channel(t, name="new", **options):
    channel = t.guild.create_text_channel(name, **options)
    await t.env.settle()
    return channel


async def private_thread(t, parent):
    thread = await t.thread("den", parent, discord.ChannelType.private_thread)
    for person in (t.gm, t.vex):
        await t.env.bot.get_channel(thread.id).add_user(discord.Object(person.id))
    await t.env.settle()
    return thread


async def continued(t, channel=None):
    """Continue the GM's one stranded game, and give its new channel."""
    channel = channel or await new_channel(t)
    gm = t.gm.at(channel)
    assert "The game continues here" in (await gm.tap(await gm("table setup"), "Continue")).table
    return channel


async def game_in(t, channel, name):
    await t.gm.at(channel)("table setup")
    await t.vex.at(channel)("character new", name=name, sheet=VEX)


@pytest.fixture
async def moved(t):
    """The channel in which the table's game was continued."""
    await t.vex("killswitch set", phrase=PHRASE)
    await delete(t, t.channel)
    return await continued(t)


async def test_the_gm_is_told_once_and_plays_on_in_another_channel(either):
    t = either
    await t.fight()
    await delete(t, t.channel)
    await t.restart()
    (told,) = map(text, t.gm.inbox)
    assert "Vex and Mara" in told
    assert "/table setup" in told
    new = await continued(t)
    await t.restart()
    assert "Vex" in (await t.vex.at(new)("check", what="Athletics")).table
    assert b"Mara" in await (await t.gm.at(new)("table export")).card.attachments[0].read()
    assert (await t.stored()).encounters == {}


async def test_only_its_gms_are_offered_it_privately_and_only_in_its_server(t):
    await t.gm("table gm", player=t.tam)
    await t.tam("stress", on=True)
    await delete(t, t.channel)
    assert len(t.tam.inbox) == 1
    assert not t.vex.inbox
    assert "Vex and Mara" in (await t.tam.at(await new_channel(t))("table setup")).refusal
    for outsider in (t.vex, t.manager()):
        seen = await outsider.at(await new_channel(t))("table setup")
        assert "The table is set" in seen.table
        assert not seen.own
    abroad = t.env.create_guild()
    member = abroad.add_member(t.gm.actor.user)
    reply = await member.slash(abroad.create_text_channel("abroad"), "table setup")
    assert "The table is set" in text(reply.response.message)


async def test_erasing_asks_twice_and_leaves_nothing(t):
    await delete(t, t.channel)
    gm = t.gm.at(await new_channel(t))
    spare = await gm("table setup")
    warning = await gm.tap(await gm("table setup"), "Erase it")
    assert await t.stored()
    assert "is erased" in (await gm.tap(warning, "Erase the game")).own
    assert await t.stored() is None
    assert "nothing happened" in (await gm.tap(spare, "Continue")).own
    assert "The table is set" in (await gm("table setup")).table


async def test_a_new_game_keeps_the_old_one_on_offer(t):
    await delete(t, t.channel)
    gm = t.gm.at(await new_channel(t))
    spare = await gm("table setup")
    started = await gm.tap(await gm("table setup", ruleset="d12"), "Start a new game")
    assert "The table is set: d12" in started.table
    assert "nothing happened" in (await gm.tap(spare, "Continue")).own
    assert "in a channel that has no game" in (await gm("table setup")).own
    await continued(t)


async def test_a_gm_picks_among_several_games(empty, monkeypatch):
    t = empty
    monkeypatch.setattr(stranded, "GAMES_TO_A_QUESTION", 2)
    channels = [await new_channel(t, name) for name in "abc"]
    for channel, name in zip(channels, ("Ash", "Birch", "Cedar"), strict=True):
        await game_in(t, channel, name)
    for channel in channels:
        await delete(t, channel)
    first = await t.gm("table setup")
    assert "Ash" not in first.own
    offer = await t.gm.tap(await t.gm.tap(first, "More games"), "Game 3")
    await t.restart()
    await t.gm.tap(offer, "Continue")
    assert link_rows(t) == {t.channel.id: channels[0].id}
    assert "2 games" in (await t.gm.at(await new_channel(t))("table setup")).own


async def test_unlinking_the_last_channel_strands_the_game_and_it_can_come_back_there(t):
    dice = await linked(t)
    await delete(t, t.channel)
    assert not t.gm.inbox
    assert "last channel" in (await t.manager().at(dice)("table unlink")).table
    assert "no channel left" in text(t.gm.inbox[-1])
    await continued(t, dice)
    assert "Vex" in (await t.vex.at(dice)("check", what="Athletics")).table


async def test_setup_finds_a_deletion_that_the_bot_never_heard_of(t):
    async with deaf_to_deletions(t):
        await delete(t, t.channel)
    await continued(t)


@pytest.mark.parametrize("kind", ["thread", "post"])
@pytest.mark.parametrize("deleted", ["itself", "parent"])
async def test_a_game_in_a_thread_or_post_is_stranded_with_its_history(empty, kind, deleted):
    t = empty
    parent = t.guild.create_forum_channel("games") if kind == "post" else await new_channel(t)
    await t.env.settle()
    thread = await t.thread("game", parent)
    await game_in(t, thread, "Ash")
    await t.vex.at(thread)("roll", dice="3d7")
    await delete(t, thread if deleted == "itself" else parent)
    assert len(t.gm.inbox) == 1
    await continued(t, t.channel)
    assert "3d7" in (await t.mara("log")).own


async def test_a_game_continues_in_a_private_thread_apart_from_its_channels_table(t):
    await delete(t, t.channel)
    hall = await new_channel(t)
    await t.tam.at(hall)("table setup")
    await t.tam.at(hall)("table gm", player=t.gm)
    thread = await private_thread(t, hall)
    await continued(t, thread)
    await t.vex.at(thread)("check", what="Athletics")
    await t.gm.at(thread)("npc add", name="Guard", sheet=VEX)
    assert (await t.character("Guard")).known_in == ()
    assert "Best: Vex" in (await t.gm.at(thread)("session end")).table


async def test_players_keep_the_log_of_each_open_channel_but_not_of_its_private_threads(t):
    den = await private_thread(t, t.channel)
    await t.vex("roll", dice="3d7")
    await t.gm.at(den)("roll", dice="4d9")
    await delete(t, t.channel)
    second = await continued(t)
    await t.vex.at(second)("roll", dice="2d11")
    await delete(t, second)
    log = (await t.mara.at(await continued(t))("log")).own
    assert "3d7" in log
    assert "2d11" in log
    assert "4d9" not in log


@pytest.mark.parametrize("private", [True, False], ids=["private", "deleted unseen"])
async def test_only_gms_read_of_a_channel_that_is_not_known_to_have_been_open(t, private):
    await t.vex("check", what="Athletics")
    if private:
        await restrict(t, t.channel, t.vex)
        await delete(t, t.channel)
    else:
        await delete_unseen(t, t.channel)
    new = await continued(t)
    gm = t.gm.at(new)
    assert "Athletics" in (await gm("log")).own
    assert "Athletics" not in await t.vex.at(new).whole_log()
    assert "Athletics" not in (await gm("session end")).table
    await gm("undo")
    await gm("undo", anywhere=True)
    assert "Athletics" not in t.everything(t.mara, new)


async def test_undo_neither_strands_the_game_again_nor_reopens_its_old_fight(t):
    await t.fight()
    await delete(t, t.channel)
    new = await continued(t)
    for _ in range(2):
        assert "undid" in (await t.gm.at(new)("undo", anywhere=True)).table
    table = await t.stored()
    assert table.channels == (new.id,)
    assert table.encounters == {}


async def test_an_open_scene_comes_along(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.say(PHRASE)
    await delete(t, t.channel)
    gm = t.gm.at(await new_channel(t))
    seen = await gm.tap(await gm("table setup"), "Continue")
    assert PHRASE in seen.table
    await gm.tap(seen, "Finish")
    assert (await t.character("Vex")).dead


async def test_a_scene_from_a_private_channel_is_ended_without_showing_its_phrase(t):
    await restrict(t, t.channel, t.vex)
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.say(PHRASE)
    await delete(t, t.channel)
    new = await new_channel(t)
    gm = t.gm.at(new)
    assert "/killswitch finish" in (await gm.tap(await gm("table setup"), "Continue")).own
    assert "could not post" not in (await gm("killswitch finish")).own
    assert (await t.character("Vex")).dead
    assert PHRASE not in t.everything(t.mara, new) + await t.mara.at(new).whole_log()


async def test_a_stranded_game_takes_no_phrase_or_pause_by_dm_and_can_be_forgotten(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await delete(t, t.channel)
    await t.vex.dm.say(PHRASE)
    assert "channel is gone" in text(t.vex.inbox[-1])
    assert "channel is gone" in (await t.vex.dm("pause")).own + text(t.vex.inbox[-1])
    await t.vex.dm.tap(await t.vex.dm("forget"), "Erase")
    assert "with Mara (" in (await t.gm.at(await new_channel(t))("table setup")).own


async def test_a_damaged_game_can_only_be_erased(t):
    await delete_unseen(t, t.channel)
    await damage_table(t)
    gm = t.gm.at(await new_channel(t))
    offer = await gm("table setup")
    assert "Continue" not in labels(offer.card)
    await gm.tap(await gm.tap(offer, "Erase it"), "Erase the game")
    assert await t.stored() is None


async def test_phrases_and_pauses_by_dm_reach_the_new_channel(t, moved):
    await t.mara.dm("pause")
    assert "paused" in (await t.mara.at(moved)("log")).own
    await t.vex.dm.say(PHRASE)
    assert PHRASE in t.everything(t.mara, moved)


async def test_stress_in_the_new_channel_reaches_its_threads(t, moved):
    alley = await t.thread("alley", moved)
    await t.gm.at(moved)("stress", on=True)
    assert "under stress" in (await t.vex.at(alley)("status")).own


async def test_cards_say_that_the_game_is_in_the_new_channel(t, moved):
    here = f"<#{moved.id}>"
    gm = t.gm.at(moved)
    await gm("killswitch deal", player=t.mara)
    await gm("ask", what="Athletics", difficulty=50)
    elsewhere = await new_channel(t, "dice")
    assert here in text(t.mara.inbox[-1])
    assert here in (await t.vex.at(moved)("killswitch show")).own
    assert here in (await t.vex.at(elsewhere)("check", what="Athletics")).own
    status = await t.vex.dm("status")
    assert here in status.own + status.table
    assert f"Linked to {here}" in (await t.gm.at(elsewhere)("table link", table=moved)).table
    assert f"{here} · the table's own" in (await gm("table settings")).own


async def test_setup_works_again_in_the_new_channel(t, moved):
    assert "The game continues here" in (await t.gm.at(moved)("table setup")).table
    assert "already has a GM" in (await t.vex.at(moved)("table setup")).refusal
    assert "own channel" in (await t.gm.at(moved)("table link", table=moved)).refusal


async def test_manage_channels_in_the_new_channel_changes_the_gm(t):
    await delete(t, t.channel)
    overwrites = {t.tam.actor: discord.PermissionOverwrite(manage_channels=True)}
    new = await continued(t, await new_channel(t, overwrites=overwrites))
    await t.tam.at(new)("table gm", player=t.tam)
    assert t.tam.id in (await t.stored()).gms


async def test_deleting_a_continued_table_frees_its_channel(t, moved):
    gm = t.gm.at(moved)
    await gm.tap(await gm("table delete"), "Erase")
    assert await t.stored() is None
    assert link_rows(t) == {}


async def test_a_game_that_is_erased_while_its_deleted_channel_is_noted_stays_erased(t, monkeypatch):
    store = t.env.bot.store
    apply = store.apply

    async def erase_first(table_id, *arguments, **options):
        await store.delete(table_id)
        return await apply(table_id, *arguments, **options)

    monkeypatch.setattr(store, "apply", erase_first)
    await delete(t, t.channel)
    assert await t.stored() is None


async def test_the_welcome_of_a_continued_game_keeps_its_words_once_it_is_redrawn(t, moved):
    await t.tam.at(moved)("character new", name="Tam", sheet=VEX)
    (welcome,) = (told for message in moved.history() if "plays Tam" in (told := text(message)))
    assert welcome.startswith("The game continues here")
    assert "are as they were" in welcome
