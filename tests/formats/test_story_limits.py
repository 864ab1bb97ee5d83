"""A story at its limits goes through a table's file."""

import pytest

from benchmarks import limits as largest
from benchmarks.story import full_story
from bot.formats import export, story_file
from bot.rules.model import story as limits
from bot.rules.model.story import Page, Showing, Story
from bot.rules.model.table import Table
from bot.rules.story import keeping

CHINESE = "".join(map(chr, range(0x4E00, 0x4E40)))


def through_a_file(table, story):
    keeping.require_within_limits(story)
    file, left_out = export.write_with_story(table, story, {})
    return export.read_table(file).story.story, left_out


def texts(story):
    return [(page.text, page.shown, page.learned) for page in story.pages.values()]


@pytest.mark.slow
def test_the_text_of_a_story_at_every_limit_travels_whole_at_three_bytes_a_character():
    story = full_story(CHINESE, space="，", with_pictures=False).after
    read, left_out = through_a_file(Table(1, 1), story)
    assert left_out == []
    assert texts(read) == texts(story)
    assert (read.kept, read.chapters) == (story.kept, story.chapters)


@pytest.mark.slow
def test_beside_the_largest_sheets_copies_are_left_out_before_the_pages_are():
    story = full_story("абвгдежзиклм", space="·", with_pictures=False).after
    read, left_out = through_a_file(largest.campaign(1, 1, 5, [6]), story)
    assert left_out == ["the players' copies of shown pages and clues"]
    assert texts(read) == [(page.text, (), {}) for page in story.pages.values()]


def test_a_page_that_is_too_large_to_import_travels_without_its_copies():
    shown = (Showing("Map", "🗺" * limits.MAX_PAGE_TEXT, 0),) * 10
    learned = {10**18 + player: ("🔎",) * 4_000 for player in range(50)}
    page = Page(1, "Map", "Text", 5, shown=shown, learned=learned)
    story = Story({1: page})
    assert len(story_file.write(Table(1, 1), story, {}).pages[1]) > story_file.MAX_ITEM_BYTES
    read, left_out = through_a_file(Table(1, 1), story)
    assert left_out == ["the players' copies of shown pages and clues"]
    assert texts(read) == [("Text", (), {})]
