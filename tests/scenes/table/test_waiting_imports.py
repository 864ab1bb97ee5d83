"""Exporting a table to a file, and importing one."""

import pytest

from bot.formats import export
from tests.scenes.harness import labels


@pytest.fixture
async def asked(t):
    asked = await t.gm("table import", file=("table.json", export.write_table(await t.stored())))
    assert (await t.stored()).staged
    return asked


async def test_a_declined_import_is_dropped(t, asked):
    declined = await t.gm.tap(asked, "No, leave it")
    assert (declined.refusal, labels(declined.card)) == ("Nothing was changed.", [])
    assert (await t.stored()).staged is None


async def test_an_unanswered_import_is_dropped_at_an_idle_table(t, asked):
    await t.env.advance_time(3600 + 301)
    assert (await t.stored()).staged is None
