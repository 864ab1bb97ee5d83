"""Reading cards back from a simulated channel."""

from collections.abc import Iterator
from typing import Any

import discord


def parts(message: discord.Message) -> Iterator[Any]:
    """Walk a message's components, outermost first."""
    pending: list[Any] = list(reversed(message.components))
    while pending:
        yield (part := pending.pop())
        pending += reversed(getattr(part, "children", []))


def words(message: discord.Message) -> str:
    """Give all of a message's text, as markdown."""
    texts = [part.content for part in parts(message) if isinstance(part, discord.components.TextDisplay)]
    embedded = [embed.description or "" for embed in message.embeds]
    return "\n".join([message.content, *embedded, *texts]).strip()


def labels(message: discord.Message) -> list[str]:
    """List a message's buttons."""
    return [part.label or "" for part in parts(message) if isinstance(part, discord.Button)]
