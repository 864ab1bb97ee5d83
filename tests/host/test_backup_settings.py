from pathlib import Path

import pytest

from bot.config import Settings, backup_folder, data_folder, load


@pytest.mark.parametrize(
    ("url", "setting", "folder"),
    [
        ("sqlite:////srv/games.db", "", Path("/srv/backups")),
        ("sqlite:////srv/games.db", "off", Path("/srv/backups")),
        ("sqlite:////srv/games.db", "~/safe", Path.home() / "safe"),
        ("postgresql://localhost/games", "", data_folder() / "backups"),
    ],
)
def test_where_backups_go(url, setting, folder):
    assert backup_folder(Settings(database_url=url, backup_folder=setting)) == folder


@pytest.mark.parametrize("value", ['"off"', '"OFF"', '"false"', "false"])
def test_no_way_of_saying_off_names_a_folder(tmp_path, value):
    (tmp_path / "config.toml").write_text(f"backup_folder = {value}")
    assert not load(tmp_path / "config.toml", {}).daily_backups
