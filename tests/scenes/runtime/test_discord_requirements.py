"""What real Discord clients need, and a simulation would forgive."""

import discord

from bot.cogs.common.options import unhinted
from tests.scenes.harness import GUARD, PHRASE, text


def edits(t, since):
    bodies = (
        r.json
        for r in t.env.http_requests[since:]
        if r.json and (r.method == "PATCH" or r.json.get("type") == 7)
    )
    return [body.get("data", body) for body in bodies]


async def test_a_ping_has_words_and_never_a_phrase(either):
    t = either
    await t.fight()
    assert t.turn_card().content == f"Round 1 · Vex {t.vex.mention}, your turn"
    asked = await t.gm("ask", what="STR", difficulty=10, who="Mara")
    assert "Strength" in asked.card.content
    assert asked.pinged == [t.mara.id]
    await t.vex("killswitch set", phrase=PHRASE)
    said = await t.vex.say(PHRASE)
    assert said.pinged == [t.gm.id]
    assert all(PHRASE not in text(message) for message in said.public if message.content)


async def test_without_embed_links_a_card_that_pings_keeps_all_its_lines(empty):
    t = empty
    t.channel = t.guild.create_text_channel(
        "bare", overwrites={t.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    )
    await t.env.settle()
    await (await t.seat()).fight()
    ended = await t.vex.tap(t.turn_card(), "End turn")
    assert ended.pinged == [t.mara.id]
    assert t.turn_card().embeds == []
    assert "▰ 12/12" in text(t.turn_card())


async def test_edits_keep_their_mentions(t):
    await t.fight()
    asked = await t.gm("ask", what="STR", difficulty=10, who="Vex, Mara")
    since = len(t.env.http_requests)
    await t.mara.tap(asked, "Roll")
    await t.gm("damage", target="Vex", amount="1")
    kept = [set(map(int, body["allowed_mentions"]["users"])) for body in edits(t, since)]
    assert kept == [{t.vex.id, t.mara.id}, {t.vex.id}]


async def test_a_card_names_its_roller_in_words(t):
    assert "tam" in (await t.tam("roll", dice="d6")).table
    assert "tam" in (await t.tam("check", what="luck", difficulty=10)).table
    assert "Vex" in (await t.vex("roll", dice="d6")).table


async def test_each_opening_of_a_form_has_fresh_ids(t):
    first, second = [await t.vex("character edit") for _ in range(2)]
    forms = first.result.modal, second.result.modal
    assert (
        len({id_ for f in forms for id_ in (f["custom_id"], f["components"][0]["component"]["custom_id"])})
        == 4
    )
    await t.restart()
    assert (
        "Climb"
        in (await t.vex.fill(first, forms[0]["components"][0]["component"]["value"] + "\nClimb 3")).own
    )


async def test_every_option_accepts_its_own_labels(either):
    t = either
    await t.fight()
    await t.gm("npc add", name="Lurker", sheet=t.sheet(GUARD), hidden=True)
    await t.gm("damage", target="Guard", amount="2")
    commands = [c for c in t.env.bot.tree.walk_commands() if isinstance(c, discord.app_commands.Command)]
    tried = 0
    for command, option in ((c, p) for c in commands for p in c.parameters if p.autocomplete):
        for person in (t.gm, t.vex):
            name = command.qualified_name
            for choice in await person.actor.autocomplete(t.channel, name, option.display_name, ""):
                assert unhinted(choice["name"]) == choice["value"], (name, option.name)
                tried += 1
    assert tried > 200
    (target, *_), (weapon, *_) = [
        await t.vex.suggest("attack", *typed) for typed in (("target", "G"), ("weapon", "R"))
    ]
    assert (target, weapon) != ("Guard", "Rifle")
    assert "Vex attacks Guard · Rifle" in (await t.vex("attack", target=target, weapon=weapon)).table
