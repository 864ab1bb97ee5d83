"""Each command and option that a message names exists."""

import ast
import re
from pathlib import Path

import pytest
from discord import AppCommandOptionType as Type

import bot
from bot.demo import reference

OPTIONS = {each.qualified_name: {o.name for o in each.parameters} for each in reference.commands()}
GROUPS = {name.partition(" ")[0] for name in OPTIONS}
AN_OPTION = re.compile(r"\b(?:the|its) (\w+) option\b")
SOURCES = [path for path in Path(bot.__file__).parent.rglob("*.py") if "demo" not in path.parts]


def nodes():
    for path in SOURCES:
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


@pytest.fixture(scope="module")
def source():
    return list(nodes())


def messages(source):
    docstrings = {id(node.value) for node in source if isinstance(node, ast.Expr)}
    constants = (node for node in source if isinstance(node, ast.Constant) and id(node) not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]


def required(t, command):
    texts = {"name": "Credits", "item": "Lantern", "what": "STR", "amount": "1", "dice": "d6"}
    for option in (option for option in command.parameters if option.required):
        if option.choices:
            yield option.name, option.choices[0].value
        else:
            usual = {Type.user: t.mara, Type.integer: 1, Type.boolean: True}
            yield option.name, usual.get(option.type, texts.get(option.name, "Vex"))


@pytest.mark.slow
def test_each_command_in_a_message_exists_with_its_options(source):
    calls = [node for node in source if isinstance(node, ast.Call) and ast.unparse(node.func) == "command"]
    named = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert len(named) > 50
    for typed in named:
        name = re.split(r" \w+:", typed)[0]
        assert name in OPTIONS or name in GROUPS, typed
        assert set(re.findall(r"(\w+):", typed)) <= OPTIONS.get(name, set()), typed


def test_no_message_writes_a_command_without_marking_it(source):
    assert [text for text in messages(source) if re.search(r"`/[a-z]", text)] == []


def test_each_option_in_a_message_belongs_to_some_command(source):
    named = {option for text in messages(source) for option in AN_OPTION.findall(text)}
    assert named <= set().union(*OPTIONS.values())


@pytest.mark.slow
@pytest.mark.parametrize("who", ["gm", "tam"])
async def test_someone_with_no_character_is_pointed_only_to_options_that_they_can_give(t, who):
    pointed = 0
    for command in reference.commands():
        uploads = any(option.type in (Type.attachment, Type.channel) for option in command.parameters)
        if uploads or command.name == "help":  # Help speaks of every command's options.
            continue
        answer = (await getattr(t, who)(command.qualified_name, **dict(required(t, command)))).own
        commands = [command.qualified_name, *re.findall(r"`/([a-z ]+)`", answer)]
        for option in AN_OPTION.findall(answer):
            pointed += 1
            assert any(option in OPTIONS.get(name, ()) for name in commands), (command.qualified_name, answer)
    assert pointed
