import re
from pathlib import Path

import pytest

from bot.config import ConfigError, Settings, load

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "config.toml"


def test_the_example_has_every_key_at_its_default():
    assert set(re.findall(r"^(?:# )?(\w+) = ", EXAMPLE.read_text(), re.M)) == set(Settings.__struct_fields__)
    assert load(EXAMPLE, {}) == Settings()


def test_the_environment_wins_unless_it_is_empty(file):
    file.write_text('token = "file"\nflood_burst = 5\nlog_level = "Debug"')
    environ = {
        "DISCORD_TOKEN": "environment",
        "LASTWORD_FLOOD_BURST": "",
        "LASTWORD_READ_CHAT": "false",
        "LASTWORD_SHARD_COUNT": "4",
        "LASTWORD_SHARD_IDS": "2, 3",
    }
    assert load(file, environ) == Settings(
        token="environment",
        flood_burst=5,
        log_level="debug",
        read_chat=False,
        shard_count=4,
        shard_ids=(2, 3),
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(file, encoding):
    file.write_bytes('# café\r\nflood_burst = 5\r\nhealth_file = "é"\r\n'.encode(encoding))
    assert load(file, {}) == Settings(flood_burst=5, health_file="é")


def test_a_file_in_a_code_page_is_refused_rather_than_guessed(file):
    file.write_bytes('health_file = "é"'.encode("cp1252"))
    with pytest.raises(ConfigError, match="Save it again as UTF-8"):
        load(file, {})


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('tokn = "hunter2"', "tokn is not a setting. Did you mean token?"),
        ("\ntoken = hunter2", "line 2"),
        ("flood_burst = 0", "flood_burst: Expected `int` >= 1"),
        ('shard_count = "hunter2"', "shard_count: Expected `int`"),
        ("shard_ids = [1]", "shard_ids: each id must appear once and be below shard_count"),
        ('log_level = "hunter2"', "log_level: expected one of debug, info"),
        ('database_url = "mysql://me:hunter2@localhost/db"', "database_url: expected sqlite:///"),
        ('api_url = "localhost"', "api_url: expected an address that starts with http://"),
        ('privacy_url = "https://example.com/my policy"', "has no spaces"),
    ],
)
def test_a_mistake_is_named_in_one_line_that_holds_no_secret(file, text, named):
    file.write_text(text)
    with pytest.raises(ConfigError, match=re.escape(named)) as caught:
        load(file, {})
    assert not re.search("\n|hunter2", str(caught.value))


def test_a_mistake_in_the_environment_names_the_variable(file):
    file.touch()
    with pytest.raises(ConfigError, match=r"^LASTWORD_SHARD_COUNT"):
        load(file, {"LASTWORD_SHARD_COUNT": "many"})


def test_settings_do_not_print_their_secrets():
    assert "hunter2" not in repr(
        Settings(token="hunter2", database_url="postgresql://me:hunter2@localhost/db")
    )
