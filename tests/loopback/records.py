"""What the bot sent."""

import asyncio
from dataclasses import dataclass, field

from tests.loopback.payloads import EPHEMERAL


def _parts(item):
    yield item
    for part in item.get("components", ()):
        yield from _parts(part)


@dataclass
class Sent:
    """One request of the bot's. `kind` is reply, defer, update, form, followup, message or edit."""

    kind: str
    id: int
    channel: int
    body: dict

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @property
    def text(self):
        return "\n".join(part["content"] for part in _parts(self.body) if part.get("content"))

    @property
    def buttons(self):
        return {part["label"]: part["custom_id"] for part in _parts(self.body) if part.get("type") == 2}


@dataclass
class Exchange:
    """An interaction, its first answer, and all that was sent with its token."""

    payload: dict
    first: asyncio.Future = field(default_factory=asyncio.Future)
    sent: list = field(default_factory=list)

    @property
    def channel(self):
        return int(self.payload["channel"]["id"])

    async def answer(self):
        """Wait for the first answer, whatever it is."""
        async with asyncio.timeout(60):
            return await asyncio.shield(self.first)
