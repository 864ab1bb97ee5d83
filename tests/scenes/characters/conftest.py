import pytest

from bot.formats.sheets import read_text
from tests.scenes.characters.helpers import FULL, vex_sheet


@pytest.fixture
async def full(t):
    await t.vex("character import", file=("Vex.txt", FULL.encode()))
    assert await vex_sheet(t) == read_text(FULL).sheet
    return t
