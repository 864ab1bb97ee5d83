"""The manual's links lead somewhere, what it names exists, and its examples work.

A fenced block marked `sheet` is one sheet. One marked `commands` is played in order at a new `d100` table,
by the GM unless a line starts with `Vex: `. The first column of a table is run if `READERS` has its title.
"""

import random
import re
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.cards.common import card
from bot.demo import reference
from bot.formats.changes import changed
from bot.formats.dice import roll
from bot.formats.sheets import read, read_text
from tests.scenes.conftest import empty, env, scene, t  # noqa: F401

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = {command.qualified_name: command for command in reference.commands()}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
OPTION = re.compile(r" ([a-z_]+):")
FOLDERS = ("/data", "/tmp", "/opt", "/etc", "/var", "/healthz")
FOR_HOSTS = ("hosting.md", "architecture.md", "performance.md")  # Their bold words are not the bot's buttons.
LABELS_NOT_IN_SOURCE = {
    "Apps",
    "GM view",
}  # One is Discord's, and one starts with the ruleset's word for a GM.
KIT = """STR 5, Athletics 10, Charm 20, counter Charges 3, counter Credits 90, item Cells x2
item Rope: +10 Athletics x3, item Lantern"""
SHEET = read_text(KIT).sheet
READERS = {
    "Roll": lambda text: roll(text, random.Random(0), SHEET),
    "Entry": read_text,
    "Trait part": lambda text: read_text(f"{KIT}\nitem Amulet: {text}"),
    "Weapon part": lambda text: read_text(f"{KIT}\nweapon Gun: ranged 2d6 {text}"),
    "Ability part": lambda text: read_text(f"{KIT}\nability Hex: {text}"),
    "Change": lambda text: changed(text, SHEET),
}

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def spans(text):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", text)]


def blocks(language):
    return [
        pytest.param(text, id=page.name)
        for page in PAGES
        for marked, text in FENCE.findall(page.read_text(encoding="utf-8"))
        if marked == language
    ]


def first_column(title):
    table = re.compile(rf"^\| {title} \|.*\n\|-.*\n((?:\|.*\n)+)", re.MULTILINE)
    rows = [row for page in PAGES for body in table.findall(prose(page)) for row in body.splitlines()]
    return [example for row in rows for example in spans(row.split(" | ")[0])]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def split_command(line):
    """Give the command that a line starts with, or None, and the options that it is given."""
    head, *pairs = OPTION.split(line.removeprefix("/"))
    name = next((name for name in COMMANDS if f"{head} ".startswith(f"{name} ")), None)
    return name, dict(zip(pairs[::2], pairs[1::2], strict=True))


def exists(line):
    name, options = split_command(line)
    if name is None:
        return any(each.startswith(f"{line[1:]} ") for each in COMMANDS)
    known = {option.display_name: option for option in COMMANDS[name].parameters}
    return all(key in known and is_offered(known[key], value) for key, value in options.items())


def is_offered(option, value):
    choices = [str(each) for choice in option.choices for each in (choice.name, choice.value)]
    return not value or not choices or value in choices


def typed(name, options):
    readers = {"integer": int, "boolean": {"True": True, "False": False}.__getitem__}
    kinds = {option.display_name: option.type.name for option in COMMANDS[name].parameters}
    return {key: readers.get(kinds[key], str)(value) for key, value in options.items()}


@cache
def source():
    return "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "bot").rglob("*.py"))


def is_in_source(label):
    """Look for a label as the start of a string, without a number that the bot fills in."""
    fixed = re.split(r" \d", label)[0]
    return f'"{fixed}' in source() or f"'{fixed}" in source()


@every_page
def test_links_and_pictures_resolve(page):
    pairs = re.findall(r'\]\(([^)\s]+)\)|src="([^"]+)"', re.sub(r"`[^`]+`", "", prose(page)))
    links = [link or picture for link, picture in pairs]
    assert [link for link in links if "://" not in link and not resolves(page, link)] == []


def test_the_readme_lists_every_page():
    listed = prose(ROOT / "README.md")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in listed] == []


@every_page
def test_commands_exist_with_their_options(page):
    lines = [span for span in spans(prose(page)) if re.match(r"/[a-z]+( |$)", span)]
    assert [line for line in lines if line not in FOLDERS and not exists(line)] == []


@pytest.mark.parametrize("page", [page for page in PAGES if page.name not in FOR_HOSTS], ids=lambda p: p.name)
def test_bold_labels_are_in_the_source(page):
    """Bold text is a label, unless it is a term, a rule's number, a ruling, a section or a lead-in."""
    text = re.sub(r"`[^`]+`|^\| \*\*[^|]*\| \|$", "", prose(page), flags=re.MULTILINE)
    bold = {" ".join(words.split()) for words in re.findall(r"\*\*([^*]+)\*\*", text)}
    labels = {words for words in bold if not re.search(r"^[a-z]|^[A-Z]\d+\b|^Ruling|[.:]$", words)}
    assert sorted(label for label in labels - LABELS_NOT_IN_SOURCE if not is_in_source(label)) == []


@pytest.mark.parametrize("text", blocks("sheet"))
def test_example_sheets_are_read_whole(text):
    assert read(text).unread == ()


@pytest.mark.parametrize("title", READERS)
def test_the_examples_in_tables_are_understood(title):
    examples = first_column(title)
    assert examples
    for example in examples:
        assert READERS[title](example), example


@pytest.mark.parametrize("text", blocks("commands"))
async def test_example_commands_are_not_refused(t, text):  # noqa: F811
    for line in text.splitlines():
        person = t.vex if line.startswith("Vex: ") else t.gm
        name, options = split_command(line.removeprefix("Vex: "))
        with patch.object(card, "refusal", wraps=card.refusal) as refusal:
            seen = await person(name, **typed(name, options))
        assert seen.public or seen.private, line
        assert not refusal.called, f"{line}: {seen.own}"
