"""A heartbeat file: the running bot touches it while all is well, and `lastword health` reads its age."""

import time
from pathlib import Path

from bot.config import Settings, data_folder

BEAT_SECONDS = 15
STALE_SECONDS = 60


def heartbeat_path(settings: Settings) -> Path:
    """Give the file of the process that runs these settings' shards."""
    if settings.health_file:
        return Path(settings.health_file).expanduser()
    return data_folder() / f"heartbeat-{min(settings.shard_ids, default=0)}"


def beat(path: Path) -> None:
    """Say that all is well now."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch()


def complaint(path: Path) -> str | None:
    """Say why the bot is not healthy, or give None if it is."""
    try:
        age = time.time() - path.stat().st_mtime
    except OSError:
        return "The bot is not running, or has not connected yet."
    if age > STALE_SECONDS:
        return f"The bot last had both Discord and its database {age:.0f} seconds ago."
    return None
