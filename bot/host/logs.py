"""Logging to standard error, with no secrets in it."""

import logging
import re
from collections.abc import Iterable

from bot.runtime import internals

# An interaction's token is part of its address, and HTTP errors quote addresses.
_TOKEN_IN_ADDRESS = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.:-]+")
_PASSWORD_IN_ADDRESS = re.compile(r"(://[^/\s:@]*:)[^\s@]+(?=@)")


class Redacting(logging.Formatter):
    """Blanks out tokens and passwords, in tracebacks too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return _PASSWORD_IN_ADDRESS.sub(r"\1***", _TOKEN_IN_ADDRESS.sub(r"\1***", text))


def set_up(level: str, token: str) -> None:
    """Log the bot at this level. Libraries stay at warnings, as their debug lines quote chat and games."""
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting([token]))
    ours = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(ours, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(ours)
    logging.getLogger("discord.gateway").setLevel(max(ours, logging.INFO))
    internals.silence_voice_warnings()
