"""What holds for every command."""

import asyncio
from pathlib import Path

import pytest

from bot.cards.common.actions import Action
from bot.demo import reference

SAMPLES = {"string": "x", "integer": 1, "boolean": True, "attachment": ("x.txt", b"x")}


def size(command):
    nested = (*command.get("options", ()), *command.get("choices", ()))
    return sum(len(str(command.get(key, ""))) for key in ("name", "description", "value")) + sum(
        map(size, nested)
    )


async def test_the_tree_is_within_discords_limits_and_every_action_has_a_handler(empty):
    bot = empty.env.bot
    assert all(size(command.to_dict(bot.tree)) <= 8000 for command in bot.tree.get_commands())
    assert all(len(command.to_dict(bot.tree).get("options", ())) <= 25 for command in bot.tree.get_commands())
    for command in reference.commands():
        for described in (command, *command.parameters):
            assert 1 < len(described.description) <= 100
            assert not described.description.endswith("…")
    assert set(bot.get_cog("Help").service.router.routes) == set(Action) - {Action.ANSWER}


def test_the_manuals_list_of_commands_is_current():
    page = Path(__file__).parents[3] / "docs/commands.md"
    assert page.read_text(encoding="utf-8") == reference.page(), "run: make docs"


@pytest.mark.slow
async def test_every_command_answers_a_stranger_and_a_gm_with_nonsense(empty):
    t = empty
    samples = SAMPLES | {"channel": empty.channel}
    for person in (t.tam, t.gm):
        for command in reference.commands():
            if command.qualified_name != "table setup":
                options = {
                    o.name: o.choices[0].value if o.choices else samples.get(o.type.name, t.vex)
                    for o in command.parameters
                    if o.required
                }
                seen = await person(command.qualified_name, **options)
                assert seen.public or seen.private or seen.result.modal
            for option in (o for o in command.parameters if o.autocomplete):
                await person.suggest(command.qualified_name, option.name, "(" * 200)
        await t.gm("table setup")


@pytest.mark.parametrize("scene", [{"flood_burst": 2, "flood_per_second": 0.001}], indirect=True)
async def test_a_flood_is_refused_privately_and_only_for_its_sender(empty):
    for _ in range(2):
        await empty.vex("roll", dice="d6")
    assert "Too fast" in (await empty.vex("roll", dice="d6")).refusal
    assert (await empty.mara("roll", dice="d6")).public


@pytest.mark.slow
@pytest.mark.parametrize("private", [False, True])
async def test_a_late_answer_is_deferred_privately(t, monkeypatch, private):
    apply = t.env.bot.store.apply

    async def slow(*arguments, **options):
        await asyncio.sleep(2)
        return await apply(*arguments, **options)

    monkeypatch.setattr(t.env.bot.store, "apply", slow)
    t.dice.load(61)
    result = await t.vex.actor.slash(t.channel, "check", what="STR", private=private)
    await t.env.advance_time(3)
    callbacks = [request.json for request in t.env.http_requests if request.path.endswith("/callback")]
    assert callbacks[-1] == {"type": 5, "data": {"flags": 64}}
    assert result.response.ephemeral
    assert ("61 + 5" in t.everything(t.mara)) == (not private)
    assert "61 + 5" in t.everything(t.vex)
