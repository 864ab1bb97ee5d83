"""Portraits, /say, the house rule `voices`, and the menus of a spoken post."""

import discord
import pytest

from bot.demo import portrait
from tests.scenes.harness import MARA, PHRASE, fields, text

FACE = ("face.png", portrait.draw())


def latest(t, channel=None):
    return (channel or t.channel).history(viewer=t.tam.actor)[-1]


def last_spoken(t):
    """The body of the latest post through a webhook."""
    bodies = (request.json for request in reversed(t.env.http_requests) if isinstance(request.json, dict))
    return next(body for body in bodies if "username" in body)


def has_face(message):
    return any(file.filename == "portrait.webp" for file in message.attachments)


async def menu(person, name, message):
    return await person.watch(person.actor.context_menu(person.channel, name, message))


async def form_in(person, panel):
    page = await person.tap(await person(panel), "Speak")
    return await person.tap(page, "Say something")


async def test_a_portrait_shows_wherever_its_character_does(either):
    t = either
    assert "not your character" in (await t.mara("character portrait", picture=FACE, character="Vex")).refusal
    assert "not a picture" in (await t.vex("character portrait", picture=("a.png", b"no"))).refusal
    assert has_face((await t.vex("character portrait", picture=FACE)).card)
    assert has_face((await t.mara("character show", character="Vex")).card)
    assert not has_face((await t.mara("character show")).card)
    await t.vex("character delete", character="Vex")
    await t.gm("undo")
    assert has_face((await t.vex("character show")).card)

    await t.fight(hidden=True)
    assert has_face(t.turn_card())
    plain_map = await (await t.vex("encounter map")).card.attachments[0].read()
    assert not (await t.gm("character portrait", picture=FACE, character="Guard")).public
    assert await (await t.vex("encounter map")).card.attachments[0].read() == plain_map
    for _ in range(2):
        await t.gm("encounter next")
        assert not has_face(t.turn_card())  # Mara has none, and the guard's is a secret.
    await t.gm("undo")
    await t.restart()
    await t.vex("killswitch set", phrase=PHRASE)
    assert has_face((await t.vex.say(PHRASE)).with_button("Finish"))

    asked = await t.vex.tap(await t.vex("character portrait"), "Remove portrait")
    assert "removed" in (await t.vex.tap(asked, "Remove it")).own
    assert not has_face((await t.vex("character show")).card)
    assert await (await t.vex("encounter map")).card.attachments[0].read() != plain_map

    await t.gm("npc save", name="Thug", sheet=t.sheet(MARA))
    story = await t.gm.tap(await t.gm("gm"), "Story")
    form = await t.gm.tap(await t.gm.tap(story, "Speak"), "Set a portrait")
    whose, picture = (control["custom_id"] for control in fields(form).values())
    await t.gm.watch(t.gm.actor.submit_modal(form.result, {whose: ["Thug"], picture: [FACE]}))
    await t.gm("npc add", name="Thug", count=2)
    assert has_face((await t.mara("character show", character="Thug 2")).card)


@pytest.mark.slow
async def test_saying_editing_and_deleting(t):
    assert not (await t.vex("say", text="Hold the **door**.")).own
    post = latest(t)
    assert (post.author.name, post.content) == ("Vex", "Hold the **door**.")
    assert "My words" in (await t.mara("say", text="My words", character="Vex")).refusal
    assert "speaks as Vex" in (await t.gm("say", text="No.", character="Vex")).refusal

    await t.gm("npc add", name="Sniper", hidden=True)
    asked = await t.gm.fill_in(await form_in(t.gm, "gm"), {"As": "Sniper", "Words": "Got\n\nyou."})
    assert latest(t).id == post.id
    await t.gm.tap(asked, "Post it anyway")
    assert (latest(t).author.name, latest(t).content) == ("Sniper", "Got\n\nyou.")

    await t.restart()
    assert t.vex.mention in (await menu(t.tam, "Who wrote this?", post)).own
    assert "Only its author" in (await menu(t.gm, "Edit my post", post)).refusal
    assert "Only its author" in (await menu(t.mara, "Delete this post", post)).refusal
    await menu(t.vex, "Keep in the chronicle", post)
    edited = await t.vex.fill_in(await menu(t.vex, "Edit my post", post), {"Words": "Run."})
    assert "has the old words" in edited.own
    assert t.now(post).content == "Run."
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.fill_in(await menu(t.vex, "Edit my post", post), {"Words": f"Run. {PHRASE}"})
    assert "a message that you edited" in text(t.vex.inbox[-1])
    assert "Hold the" in (await t.vex("chronicle")).own
    await t.gm.tap(await menu(t.gm, "Delete this post", post), "Delete it")
    assert "Run." not in t.everything(t.tam)
    assert "Hold the" not in (await t.vex("chronicle")).own

    # A character's first post carries its portrait, and can be edited as well.
    await t.vex("character portrait", picture=FACE)
    card = (await t.vex("say", text="Look at me.")).card
    form = await menu(t.vex, "Edit my post", card)
    assert fields(form)["Words"]["value"] == "Look at me."
    await t.vex.fill_in(form, {"Words": "Look away."})
    assert "Look away." in text(t.now(card))
    assert has_face(t.now(card))
    await t.vex.fill_in(await form_in(t.vex, "player"), {"Words": "Again."})
    assert last_spoken(t)["avatar_url"].endswith("portrait.webp")
    await t.restart()
    assert not (await t.vex("say", text="Still me.")).table.endswith("Written by vex")

    # The address goes with the post that holds it, though the bot hears of no such deletion.
    aside = await t.thread("aside")
    await t.mara("character portrait", picture=FACE)
    assert has_face((await t.mara.at(aside)("say", text="Over here.")).card)
    await t.env.bot.get_channel(aside.id).delete()
    await t.restart()
    assert has_face((await t.mara("say", text="Back again.")).card)

    await t.vex.tap(await t.vex("forget"), "Erase")
    assert "no author" in (await menu(t.tam, "Who wrote this?", card)).refusal


async def test_speaking_gives_no_new_power(t):
    channel = t.env.bot.get_channel(t.channel.id)
    role = t.guild.create_role("quiet", mentionable=False)
    member = await channel.guild.fetch_member(t.vex.id)
    await channel.set_permissions(member, embed_links=False, mention_everyone=False)
    await t.env.settle()
    await t.vex("say", text=f"@everyone <@&{role.id}> {t.mara.mention} https://example.com <:big:123>")
    sent = last_spoken(t)
    assert sent["allowed_mentions"] == {"users": [t.mara.id], "roles": [], "parse": []}
    assert sent["flags"] & discord.MessageFlags.suppress_embeds.flag
    assert sent["content"].endswith(" :big:")

    secret = await t.thread("secret", kind=discord.ChannelType.private_thread)
    await t.env.bot.get_channel(secret.id).add_user(member)
    await t.vex.at(secret)("say", text=f"Come in, {t.mara.mention}")
    assert last_spoken(t)["allowed_mentions"]["users"] == []

    # A name that could pass for the bot's, a member's or the GM's is shown with its writer's.
    await t.tam.say("Hello, all.")
    for name in (channel.guild.me.name, "Tam", "Narrator"):
        await t.mara("character new", name=name, sheet=MARA)
        assert (await t.mara("say", text="Obey.", character=name)).table.endswith("Written by mara")

    post = (await t.mara("say", text="Harmless.")).card
    channel.guild.features.append("AUTO_MODERATION")
    assert "AutoMod" in (await t.vex("say", text="Unchecked")).refusal
    assert "AutoMod" in (await form_in(t.vex, "player")).refusal
    assert "AutoMod" in (await menu(t.mara, "Edit my post", post)).refusal
    await channel.set_permissions(await channel.guild.fetch_member(t.gm.id), manage_messages=True)
    await t.env.settle()
    await t.gm("say", text="A moderator may.")
    assert latest(t).content == "A moderator may."
    channel.guild.features.clear()

    await channel.edit(slowmode_delay=30)
    await t.env.settle()
    assert "Slow mode" in (await t.vex("say", text="Quick!")).refusal
    await channel.set_permissions(member, send_messages=False)
    await t.env.settle()
    refused = (await t.vex("say", text="Let me talk")).refusal
    assert "You lack Send Messages" in refused
    assert "Let me talk" in refused


async def test_the_house_rule(t):
    async def stays(person, words, **more):
        await person.actor.send(t.channel, words, **more)
        return latest(t).author.id == person.id

    assert await stays(t.vex, "Vex: The rule is off.")
    await t.gm("table settings", voices=True, inline_rolls=True)
    await t.gm("npc add", name="Sniper", hidden=True)
    for words in ("Mara: Not mine.", "Narrator: Nor this.", "> Vex: quoted", "Vex:", "Vex: <:far:123>"):
        assert await stays(t.vex, words)
    assert await stays(t.gm, "Sniper: Unseen.")
    assert "is hidden" in text(t.gm.inbox[-1])
    assert not await stays(t.gm, "narrator: Night falls.")
    assert not await stays(t.vex, "Vex: I know.", reply_to=latest(t))
    assert latest(t).content.startswith("-# [↪ In reply]")
    assert "Vex: I know." not in t.everything(t.tam)

    # A roll is made by whoever speaks, and its card stands below the post.
    await t.vex("character new", name="Rook", sheet=MARA)
    await t.vex("character use", character="Vex")
    await t.vex.say("Rook: I smile. [[Charm]]")
    post, roll = t.channel.history(viewer=t.tam.actor)[-2:]
    assert post.author.name == "Rook"
    assert "Rook" in text(roll)
    assert "+20" in text(roll).replace("+ ", "+")

    channel = t.env.bot.get_channel(t.channel.id)
    await channel.set_permissions(channel.guild.me, manage_webhooks=False)
    await t.env.settle()
    for _ in range(2):
        assert await stays(t.vex, "Vex: Anyone?")
    assert len([dm for dm in t.gm.inbox if "Manage Webhooks" in text(dm)]) == 1
    assert "give me those permissions" in (await t.gm("table settings", voices=True)).own
    assert (await t.vex("say", text="Still here.")).table == "Vex\nStill here.\nWritten by vex"
