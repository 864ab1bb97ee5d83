"""Commands that a card names can be tapped."""

import re

import pytest

from bot.cards.common.text import tappable, use_ids
from bot.demo.reading import words
from bot.rules.model.names import command
from tests.scenes.harness import text


async def ids(t):
    return {command.name: command.id for command in await t.env.bot.tree.fetch_commands()}


async def test_a_refusal_mentions_a_subcommand_by_the_id_of_its_group_before_and_after_a_restart(empty):
    mention = f"</table setup:{(await ids(empty))['table']}>"
    assert mention in words((await empty.vex("session start")).card)
    use_ids({})
    assert "`/table setup`" in words((await empty.vex("session start")).card)
    await empty.restart()
    assert mention in words((await empty.vex("session start")).card)


async def test_what_cannot_be_tapped_stays_as_it_was_written(t):
    untappable = " ".join(map(command, ["focus mind:0", "encounter", "dance"]))
    assert tappable(f"{untappable} `/undo`", 100) == "`/focus mind:0` `/encounter` `/dance` `/undo`"
    assert tappable(f"Use {command('undo')}.", 20) == "Use `/undo`."
    assert tappable(f"Use {command('undo')}.", 40) == f"Use </undo:{(await ids(t))['undo']}>."


async def test_a_user_cannot_write_a_mention_of_a_command(t):
    rolled = await t.vex("roll", dice="d6 # </undo:1> `/undo`")
    assert "\\</undo:1> \\`/undo\\`" in words(rolled.card)


async def test_a_name_or_a_reason_that_holds_a_command_stays_text(t):
    await t.tam("character new", name="`/table delete`", sheet="STR 3")
    hurt = await t.gm("damage", target=t.tam.mention, amount="1")
    refused = await t.vex("check", what="`/table delete`")
    await t.tam("check", what="STR", reason="\x02`/table delete`\x03")
    for card in (hurt.card, refused.card, (await t.vex("log")).card):
        assert "\\`/table delete\\`" in words(card)
        assert "</table delete" not in words(card)


@pytest.mark.parametrize("link", ["discord.gg/free", "DISCORD.COM/invite/free", "https://discord.gg/free"])
async def test_an_invite_is_no_live_link(t, link):
    rolled = await t.vex("check", what="STR", reason=link)
    assert link in text(rolled.card)
    assert not re.search(r"discord\.\w", words(rolled.card), re.IGNORECASE)


async def test_status_mentions_the_channel_of_a_queued_attack(t):
    await t.fight()
    await t.mara("attack", target="Guard", queue=True)
    assert f", in <#{t.channel.id}>." in words((await t.mara("status")).card)
