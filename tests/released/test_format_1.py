"""What format 1 kept as sentences reads the same now that it is kept as values."""

import json
from pathlib import Path

import pytest

from bot.cards.checks.views import checks
from bot.cards.combat.views import turn_card
from bot.cards.story.recap import recap
from bot.rules.model.table import Table
from bot.rules.model.viewer import Viewer
from bot.store import documents

SAMPLE = json.loads(Path(__file__).with_name("format-1-sentences.json").read_text(encoding="utf-8"))
GM = Viewer(1, gm=True)


@pytest.fixture
def table():
    return documents.decode(Table, 1, json.dumps(SAMPLE["table"]))


def test_each_attack_has_the_result_that_it_had(table):
    views = [checks.view(table, check, GM) for check in table.checks.values()]
    assert [(view.headline, view.result, view.details[-1]) for view in views] == [
        (None, None, "Short range · against 23 Physical Defense"),
        ("Hit: 3 damage to Body", "Mara: Body 0/3, down", "Damage: net 3"),
        ("Hit", "No damage: Shade is incorporeal.", "Short range · against 0 Physical Defense"),
        ("Hit: 3 damage to Body", "Rat: hurt", "Damage: net 3"),
        ("Hit", None, "How much is the Story Guide's call"),
    ]


def test_the_recap_tells_the_same_rolls_and_last_words(table):
    parts = dict(recap(table, table.session).parts)
    rolls, last_words = SAMPLE["recap"]
    assert list(parts["Rolls"]) == [f"{line.replace(', STR:', ' rolled')} for Strength" for line in rolls]
    assert list(parts["Last words"]) == last_words


def test_a_typed_action_stays_spent(table):
    budget = turn_card.view(table, table.encounters[table.id], GM).budget
    assert budget == "You can still act and move. So far: take cover, “whistle a tune”."
