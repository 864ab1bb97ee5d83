"""What the bot sent."""

import asyncio
from dataclasses import dataclass, field

from tests.loopback.payloads import EPHEMERAL


def _parts(item):
    yield item
    for part in item.get("components") or ():
        yield from _parts(part)


class Shown:
    """Reads a message's `body`, classic or Components V2."""

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @property
    def outside_embeds(self):
        return "\n".join(part["content"] for part in _parts(self.body) if part.get("content"))

    @property
    def text(self):
        embeds = self.body.get("embeds") or ()
        parts = (self.outside_embeds, *(each.get(key) for each in embeds for key in ("title", "description")))
        return "\n".join(filter(None, parts))

    @property
    def buttons(self):
        return {part["label"]: part["custom_id"] for part in _parts(self.body) if part.get("type") == 2}


@dataclass
class Sent(Shown):
    """One request of the bot's.

    `kind` is reply, defer, acknowledge (a press, with no message), update, form, followup, message, edit
    or webhook.
    """

    kind: str
    id: int
    channel: int
    body: dict


@dataclass
class Exchange:
    """An interaction, its first answer, and all that was sent with its token.

    `original` is the message that its token calls @original. `expired` says that an answer came too late.
    """

    payload: dict
    original: int | None = None
    expired: bool = False
    first: asyncio.Future = field(default_factory=asyncio.Future)
    sent: list = field(default_factory=list)

    @property
    def channel(self):
        return int(self.payload["channel"]["id"])

    async def answer(self):
        """Wait for the first answer, whatever it is."""
        async with asyncio.timeout(60):
            return await asyncio.shield(self.first)
