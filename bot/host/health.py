"""A heartbeat file: the running bot rewrites it while it is connected, and `lastword health` reads it."""

import time
from pathlib import Path

from bot.config import Settings, data_folder

BEAT_SECONDS = 15
STALE_SECONDS = 60
STUCK_SECONDS = 180
"""How long Discord may fail to take a card before the bot counts as unhealthy."""


def heartbeat_path(settings: Settings) -> Path:
    """Give the heartbeat file of the process that runs these settings' shards."""
    if settings.health_file:
        return Path(settings.health_file).expanduser()
    return data_folder() / f"heartbeat-{min(settings.shard_ids, default=0)}"


def beat(path: Path, seconds_stuck: float = 0) -> None:
    """Record that the bot can reach Discord and its database. The file is empty unless cards are stuck."""
    trouble = ""
    if seconds_stuck > STUCK_SECONDS:
        trouble = (
            f"Discord has not taken some of the bot's cards for {seconds_stuck:.0f} seconds. "
            "The bot keeps trying, and its log has the cause."
        )
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.write_text(trouble, encoding="utf-8")


def complaint(path: Path) -> str | None:
    """Say why the bot is not healthy, or give None if it is."""
    try:
        age = time.time() - path.stat().st_mtime
        trouble = path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return "The bot is not running, or has not connected yet."
    if age > STALE_SECONDS:
        return f"The bot last had both Discord and its database {age:.0f} seconds ago."
    return trouble or None
