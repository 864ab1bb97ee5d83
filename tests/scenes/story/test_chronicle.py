import discord
import pytest

from bot.demo import portrait
from bot.demo.reading import labels
from tests.scenes.harness import GUARD, PHRASE, VEX
from tests.scenes.helpers import forget, private_thread
from tests.scenes.linking import linked, restrict


async def keep(person, message):
    return await person.watch(person.actor.context_menu(person.channel, "Keep in the chronicle", message))


async def post(person, words):
    return await person.actor.send(person.channel, words)


async def book(person):
    return (await (await person("chronicle", download=True)).card.attachments[0].read()).decode()


@pytest.mark.slow
async def test_a_campaign_becomes_a_book(t):
    vow = await post(t.vex, f"I **swear** it, {t.mara.mention}. <script>x</script> <t:86400:R>")
    assert "Only the GM" in (await keep(t.mara, vow)).refusal
    assert "Kept in" in (await keep(t.vex, vow)).refusal
    assert "plays at this table" in (await keep(t.gm, await post(t.tam, "Just watching"))).refusal
    assert "not a bot's cards" in (await keep(t.gm, (await t.vex("roll", dice="d6")).card)).refusal
    await t.fight()
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    t.dice.queue = [97, 6, 6, 6]
    await t.vex("attack", target="Guard")
    await t.gm("encounter end")
    await t.mara("killswitch set", phrase=PHRASE)
    await t.mara.say(PHRASE)
    ended = await t.gm.tap(await t.gm("session end"), "End the session")

    form = await t.gm.tap(ended, "Write a summary")
    page = await t.gm.fill_in(form, {"Title": "The Gate", "What": "We held it."})
    await t.restart()
    await t.gm.fill_in(await t.gm.tap(page, "Summary"), {"What": "We held the gate.\nGM: Lurker let us."})
    assert "Previously…\nThe Gate\nWe held the gate." in (await t.gm("session start")).table
    assert "We held the gate." in (await t.tam("character new", name="Tam", sheet=VEX)).own
    read = await t.vex.tap(await t.vex("player"), "Chronicle")
    assert "A fight of 1 round against Guard\n" in read.own
    assert "Summary" not in labels(read.card)

    html = await book(t.gm)
    assert html == await book(t.vex)
    for told in ("We held the gate.", "<strong>swear</strong> it, mara. &lt;script", "Vex rolled 97", PHRASE):
        assert told in html
    assert "1970-01-02 00:00 UTC" in html
    assert "Lurker" not in html
    assert "Lurker" not in t.everything(t.vex)

    assert "Only its author" in (await keep(t.mara, vow)).refusal
    await t.gm.tap(await keep(t.gm, vow), "Take it out")
    assert "swear" not in await book(t.gm)
    await keep(t.gm, vow)
    await t.vex.tap(await t.vex.pick(await t.vex("chronicle"), "vex"), "Take it out")
    assert "swear" not in await book(t.gm)
    await keep(t.gm, vow)
    for player in (t.vex, t.mara):
        asked = await player("forget")
        await player.tap(asked, labels(asked.card)[0])
    html = await book(t.gm)
    assert [word for word in ("Vex", "swear", "Mara", PHRASE) if word in html] == []


async def test_nothing_secret_private_or_undone_is_in_it(t):
    thread = await private_thread(t, t.gm)
    gm = t.gm.at(thread)
    assert "private place" in (await keep(gm, await post(gm, "A secret"))).refusal
    shut = {t.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    let_in = discord.PermissionOverwrite(view_channel=True)
    insiders = dict.fromkeys((t.gm.actor, t.vex.actor), let_in)
    den = t.guild.create_text_channel("den", overwrites=shut | insiders)
    await t.gm.at(den)("table link", table=t.channel)
    vex = t.vex.at(den)
    assert "private place" in (await keep(vex, await post(vex, "A secret"))).refusal
    t.dice.queue = [99, 98, 96]
    await vex("check", what="Athletics")
    await t.mara("check", what="Athletics", private=True)
    await t.mara("check", what="Charm")
    await t.gm.at(den)("session end")
    html = await book(t.gm.at(den))
    assert "Mara rolled 96" in html
    assert "rolled 99" not in html
    assert "rolled 98" not in html

    await t.gm.at(den)("undo")
    await t.gm("undo")
    assert "rolled 96" not in await book(t.gm)
    await t.gm("session end")
    assert "rolled 96" not in await book(t.gm)


async def test_a_spoken_post_is_kept_under_its_characters_name_by_its_writer(t):
    await t.vex("character portrait", picture=("vex.png", portrait.draw()))
    for words in ("This one carries the portrait.", "This one goes by webhook."):
        await t.vex("say", text=words)
        spoken = t.channel.history(viewer=t.tam.actor)[-1]
        assert "Only the GM" in (await keep(t.mara, spoken)).refusal
        await keep(t.vex, spoken)
        assert f"Vex: {words}" in (await t.mara("chronicle")).own


async def test_a_session_with_no_summary_is_recalled_by_its_deaths_and_the_latest_summary(t):
    form = await t.gm.tap(await t.gm("session end"), "Write a summary")
    await t.gm.fill_in(form, {"Title": "The Gate", "What": "We held it.\nGM: Lurker let us."})
    await t.gm("session start")
    await t.gm("npc add", name="Guard", sheet=GUARD)
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm("damage", target="Guard, Lurker", amount="99")
    thread = await private_thread(t, t.gm, t.vex)
    for player, phrase in ((t.mara, PHRASE), (t.vex.at(thread), "the tide keeps nothing")):
        await player("killswitch set", phrase=phrase)
        await player.say(phrase)
        await t.gm("killswitch finish")
    await t.gm("session end")

    recalled = (
        "Previously…\nSession 1\nThe Gate\nWe held it.\n\nSession 2\n"
        f"🕯️ Mara died. Their last words: “{PHRASE}”\n💀 Who fell: Guard\n"
        "`/chronicle` has the story so far."
    )
    assert recalled in (await t.tam("character new", name="Tam", sheet=VEX)).own
    assert recalled in (await t.gm("session start")).table
    assert "We held it.\nThat was session 1." in (await t.gm("session start")).table


async def test_a_table_with_nothing_to_recall_gets_no_card(t):
    assert "Previously" not in (await t.gm("session start")).table


@pytest.mark.parametrize("why", ["private channel", "undone", "forgotten"])
async def test_a_death_that_the_table_may_not_read_is_not_recalled(t, why):
    where = await linked(t, phrases=True)
    if why == "private channel":
        await restrict(t, where, t.vex)
    await t.gm("npc add", name="Guard", sheet=GUARD)
    await t.gm("damage", target="Guard", amount="99")
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.at(where).say(PHRASE)
    assert "Vex is dead" in (await t.gm.at(where)("killswitch finish")).table
    if why == "undone":
        await t.gm.at(where)("undo")
    await t.gm.at(where)("session end")
    if why == "forgotten":
        await forget(t.vex)

    recalled = "Previously…\n💀 Who fell: Guard\nThat was session 1."
    assert recalled in (await t.tam("character new", name="Tam", sheet=VEX)).own
    assert recalled in (await t.gm.at(where)("session start")).table


async def test_those_who_died_are_told_from_those_who_were_only_down(t):
    await t.tam("character new", name="Tam", sheet=VEX)
    await t.gm("damage", target="Vex", amount="12")
    await t.gm("character fate", character="Tam", fate="dead")
    await t.mara("killswitch set", phrase=PHRASE)
    await t.mara.say(PHRASE)
    await t.gm("killswitch finish")
    await t.mara("character delete", character="Mara")
    assert "Who fell: Vex (survived) and Tam (dead)\n" in (await t.gm("session start")).table

    await t.gm("character fate", character="Vex", fate="dead")
    fell = "Vex (survived), Tam (dead) and Mara (dead)"
    assert fell in (await t.gm.tap(await t.gm("chronicle"), "Earlier")).own
    assert fell in await book(t.gm)


async def test_nobody_is_said_to_have_survived_while_that_is_in_doubt(t):
    await t.fight()
    await t.gm("damage", target="Mara", amount="11")
    assert "Who fell: Mara\n" in (await t.gm("chronicle")).own
    await t.gm("encounter end")
    await t.gm("table settings", dying=True)
    await t.gm("damage", target="Vex", amount="13")
    assert "Who fell: Mara (survived) and Vex\n" in (await t.gm("session start")).table


async def test_a_player_is_told_what_makes_their_words_a_note(t):
    asked = await t.vex("journal add", title="Plan", text="We go north. <!-- or south -->")
    assert "“<!-- or south -->” starts a GM note" in asked.own
