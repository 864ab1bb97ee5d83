"""Commands that a card names can be tapped."""

from bot.demo.reading import words
from bot.ui import commands


async def ids(t):
    return {command.name: command.id for command in await t.env.bot.tree.fetch_commands()}


async def test_a_refusal_mentions_a_subcommand_by_the_id_of_its_group_before_and_after_a_restart(empty):
    mention = f"</table setup:{(await ids(empty))['table']}>"
    assert mention in words((await empty.vex("session start")).card)
    commands.use_ids({})
    assert "`/table setup`" in words((await empty.vex("session start")).card)
    await empty.restart()
    assert mention in words((await empty.vex("session start")).card)


async def test_what_cannot_be_tapped_stays_as_it_was_written(t):
    written = "`/focus mind:0`, `/encounter`, `/dance` and \\`/undo`"
    assert commands.tappable(written, 100) == written
    assert commands.tappable("Use `/undo`.", 20) == "Use `/undo`."
    assert commands.tappable("Use `/undo`.", 40) == f"Use </undo:{(await ids(t))['undo']}>."


async def test_a_user_cannot_write_a_mention_of_a_command(t):
    rolled = await t.vex("roll", dice="d6 # </undo:1> `/undo`")
    assert "\\</undo:1> \\`/undo\\`" in words(rolled.card)
