"""What the setting for backups does, and what users are told of it."""

import pytest

from tests.scenes.helpers import forget

OFF = [{"backup_folder": "off"}]
ON = [{"backup_folder": ""}]


async def hourly_round(t):
    await t.env.bot.get_cog("Housekeeping").back_up()


@pytest.mark.parametrize("scene", ON, indirect=True)
async def test_forget_and_help_say_how_long_backups_last(t):
    assert "30 days at the latest" in (await t.vex("help", topic="privacy")).own
    assert "30 days at the latest" in (await forget(t.vex)).own


@pytest.mark.parametrize("scene", OFF, indirect=True)
async def test_with_backups_off_forget_and_help_promise_no_date(t):
    assert "until its host deletes it" in (await t.vex("help", topic="privacy")).own
    assert "until its host deletes it" in (await forget(t.vex)).own


@pytest.mark.parametrize("scene", ON, indirect=True)
async def test_a_game_begun_after_the_start_is_backed_up_within_the_hour(t):
    assert t.env.bot.get_cog("Housekeeping").back_up.hours == 1
    await hourly_round(t)
    assert len(list(t.path.parent.glob("backups/auto-*.db"))) == 1


@pytest.mark.parametrize("scene", OFF, indirect=True)
async def test_with_backups_off_none_is_made(t):
    await hourly_round(t)
    assert not list(t.path.parent.rglob("auto-*"))
