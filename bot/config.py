"""Settings: from a TOML file and the environment, which wins."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import platformdirs
from msgspec import Meta

from bot.rules.model.names import nearest
from bot.store.database import parse_url, sqlite_file

DEFAULT_FILE = Path("config.toml")

_OFF = ("off", "false", "no", "none", "0")


class ConfigError(Exception):
    """A setting is wrong. The text is one line, which names the key or the line and holds no secret."""


def data_folder() -> Path:
    """Give the folder for the default database and the saved token."""
    return platformdirs.user_data_path("lastword", appauthor=False)


def _default_database() -> str:
    return f"sqlite:///{data_folder() / 'lastword.db'}"


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """All that a host can set. config.example.toml describes each key."""

    token: str = ""
    database_url: str = msgspec.field(default_factory=_default_database)
    backup_folder: str = ""
    read_chat: bool = True
    privacy_url: str = ""
    flood_burst: Annotated[int, Meta(ge=1)] = 300
    flood_per_second: Annotated[float, Meta(gt=0)] = 10
    shard_count: Annotated[int, Meta(ge=1)] = 1
    shard_ids: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    health_file: str = ""
    api_url: str = ""
    gateway_url: str = ""

    @property
    def daily_backups(self) -> bool:
        """Tell whether the bot makes a backup each day."""
        return self.backup_folder.lower() not in _OFF

    def __repr__(self) -> str:
        return "Settings(...)"

    __rich_repr__ = None  # type: ignore[assignment]


def backup_folder(settings: Settings) -> Path:
    """Give the folder of the bot's own backups. With daily backups off, older ones may still be there."""
    if settings.backup_folder and settings.daily_backups:
        return Path(settings.backup_folder).expanduser()
    return default_backup_folder(settings)


def default_backup_folder(settings: Settings) -> Path:
    """Give the folder in which the bot's backups go until the host moves them."""
    file = sqlite_file(settings.database_url)
    return (file.parent if file else data_folder()) / "backups"


def variable(key: str) -> str:
    """Name the environment variable that sets a key."""
    return "DISCORD_TOKEN" if key == "token" else f"LASTWORD_{key.upper()}"


def load(path: Path | None = None, environ: Mapping[str, str] = os.environ) -> Settings:
    """Read the given file, or else config.toml if there is one, and then the environment."""
    if path is None and DEFAULT_FILE.exists():
        path = DEFAULT_FILE
    given = {key: (value, f"{path}: {key}") for key, value in (_read(path) if path else {}).items()}
    types = {field.name: field.type for field in msgspec.structs.fields(Settings)}
    for key in types:
        if text := environ.get(variable(key), "").strip():
            given[key] = (re.findall(r"[^\s,\[\]]+", text) if key == "shard_ids" else text, variable(key))

    values = {}
    for key, (value, where) in given.items():
        if key not in types:
            near = nearest(key, types)
            hint = f"Did you mean {near}?" if near else "See config.example.toml."
            raise ConfigError(f"{where} is not a setting. {hint}")
        try:
            values[key] = _convert(key, value, types[key])
        except (msgspec.ValidationError, ValueError) as error:
            raise ConfigError(f"{where}: {error}.") from None
    settings = Settings(**values)
    ids = settings.shard_ids
    if len(set(ids)) < len(ids) or max(ids, default=0) >= settings.shard_count:
        where = given["shard_ids"][1]
        raise ConfigError(f"{where}: each id must appear once and be below shard_count.")
    return settings


def _read(path: Path) -> dict[str, Any]:
    import tomllib  # Most hosts have no settings file.

    try:
        data = path.read_bytes()
        # PowerShell writes UTF-16. This tells only the UTFs apart: a code page would be a guess at a path.
        return tomllib.loads(data.decode(json.detect_encoding(data)))
    except OSError as error:
        raise ConfigError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise ConfigError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path} is not valid TOML: {error}.") from None


def _convert(key: str, value: object, kind: Any) -> Any:  # noqa: ANN401
    if isinstance(value, str):
        value = value.strip().lower() if key == "log_level" else value.strip()
    if key == "backup_folder" and value is False:
        value = "off"
    if key == "log_level" and value not in kind.__args__:
        raise ValueError(f"expected one of {', '.join(kind.__args__)}")
    result = msgspec.convert(value, kind, strict=False)
    if key == "database_url":
        parse_url(result)
    scheme = {"api_url": "http", "gateway_url": "ws", "privacy_url": "http"}.get(key)
    if scheme and result and not re.fullmatch(rf"{scheme}s?://[^/\s]\S*", result):
        raise ValueError(
            f"expected an address that starts with {scheme}:// or {scheme}s://, and has no spaces"
        )
    return result
