"""Numbers in a change to a sheet."""

from bot.formats.changes import changed
from bot.formats.sheets import read_text
from tests.formats.helpers import refusal

SHEET = read_text("STR 4, counter Credits 500").sheet


def test_only_a_count_may_have_commas_between_its_thousands():
    assert changed("Credits +1,000", SHEET).sheet == read_text("STR 4, counter Credits 1500").sheet
    assert "whole numbers" in refusal(changed, "Body 1,000", SHEET)


def test_a_total_in_brackets_is_not_dropped():
    assert "more than one number" in refusal(changed, "PD 5(6)", SHEET)
