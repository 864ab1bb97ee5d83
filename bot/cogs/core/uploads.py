"""Files that users bring, and the sheets that they type."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.cogs.core.reply import SEND_ERRORS, Reply
from bot.rules.base import RuleError
from bot.ui import sheets


async def read(file: discord.Attachment, limit: int) -> bytes:
    """Download an upload, unless it says that it is too large."""
    if file.size > limit:
        raise RuleError(
            f"That file is {-(-file.size // 1024)} KB, and the limit is {limit // 1024} KB. "
            "Send a smaller one."
        )
    try:
        return await file.read()
    except SEND_ERRORS:
        raise RuleError("I could not download that file from Discord. Upload it again.") from None


@asynccontextmanager
async def mendable(interaction: discord.Interaction, typed: str, form_id: str) -> AsyncIterator[None]:
    """If a typed sheet is refused, hand its text back with a button that reopens the form."""
    try:
        yield
    except RuleError as error:
        if not typed.strip():
            raise
        await Reply.of(interaction).private(sheets.unreadable(str(error), typed, form_id), fresh=True)
