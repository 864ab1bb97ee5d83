"""Rows of buttons, as they are sent: none wraps on a phone, and none is lost."""

import pytest

from bot.cards.common import widths
from bot.cards.common.card import Button, Card, Select
from bot.runtime import wire


def sent(*rows, ping=()):
    rows = [row if isinstance(row, Select) else [Button(label, label) for label in row] for row in rows]
    parts = wire.message(Card("Hello", rows=rows, ping=ping))["view"].to_components()
    parts = parts if ping else parts[0]["components"][1:]
    return [[control.get("label") for control in row["components"]] for row in parts]


@pytest.mark.parametrize(
    ("label", "in_chromium"),
    [("Move", 60.5), ("Defend…", 84.1), ("Story Guide view", 135.9), ("🎲 Ranged Weapons 6d12", 197.8)],
)
def test_a_button_is_measured_a_little_wider_than_a_browser_draws_it(label, in_chromium):
    assert in_chromium <= widths.button(label) <= in_chromium * 1.03


def test_a_row_is_split_sooner_in_a_container_than_under_a_classic_message():
    row = ["Attack", "Check", "Move", "Defend…"]
    assert sent(row, ping=[1]) == [row]
    assert sent(row) == [row[:3], row[3:]]


def test_rows_are_never_joined_and_hold_five_at_most():
    assert sent("a", [], "bcdefg") == [["a"], list("bcdef"), ["g"]]


def test_a_label_that_could_never_fit_keeps_its_start_and_its_number():
    (first,), (second,) = sent([f"Toward Warden of the Drowned Northern Gate {n}" for n in (1, 2)])
    assert first.startswith("Toward Warden of the")
    assert (first[-3:], second[-3:]) == ("… 1", "… 2")


@pytest.mark.parametrize("letter", ["W", "i", "漢", "🎲", "Ж", "a "])
def test_labels_are_cut_before_a_classic_message_passes_five_rows(letter):
    rows = sent(*([f"{letter * 70}{row}{n}" for n in range(5)] for row in range(5)), ping=[1])
    assert [len(row) for row in rows] == [5] * 5
    assert max(map(widths.row, rows)) <= widths.CLASSIC


def test_labels_are_cut_before_a_container_passes_forty_components():
    menu = Select("Pick", "pick", [("One", "1")])
    rows = sent(*([f"Away from the Guard {row}{n}" for n in range(5)] for row in range(4)), menu)
    assert sum(map(len, rows)) == 21
    assert 2 + len(rows) + 21 <= 40


@pytest.mark.parametrize("ping", [(), [1]])
def test_a_card_with_more_buttons_than_a_message_holds_goes_without_them(ping):
    assert sent(*([f"{row}{n}" for n in range(5)] for row in range(8)), ping=ping) == []


def test_a_classic_card_whose_sixth_row_is_a_drop_down_goes_without_its_controls():
    assert sent(*"abcde", Select("Pick", "pick", [("One", "1")]), ping=[1]) == []


@pytest.mark.parametrize("ping", [(), [1]])
async def test_no_view_is_left_listening(ping):
    card = Card("Hello", rows=[[Button("One", "one")]], ping=ping)
    assert wire.message(card)["view"].is_finished()
    assert wire.edit(card, classic=card.classic)["view"].is_finished()
