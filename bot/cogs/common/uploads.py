"""Files that users bring, and the sheets that they type.

The readers of files are large, so each is imported at its first use.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeVar

import discord

from bot.cards.characters import sheets as cards
from bot.cogs.common.worker import Worker
from bot.formats import pictures, sheets
from bot.formats.sheets import Reading
from bot.rules.model.names import MAX_NAME, clean, command
from bot.rules.model.questions import QuestionError
from bot.rules.model.sheet import Sheet, kind_named
from bot.rules.model.values import ConfirmationNeededError, RuleError, replace
from bot.runtime import internals
from bot.runtime.failures import SEND_ERRORS
from bot.runtime.responder import Responder

if TYPE_CHECKING:
    from bot.formats.export import TableFile

T = TypeVar("T")

# Large files have a thread of their own, so that a player's sheet does not wait for them.
_LARGE_FILES = Worker()
_SHEETS = Worker()


@lru_cache(maxsize=1)
def _large_file_limit(_loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    """Allow two large files in memory at once: one that is being read, and one that is being downloaded."""
    return asyncio.Semaphore(2)


def in_form(interaction: discord.Interaction) -> discord.Attachment | None:
    return next(iter(internals.uploaded(interaction)), None)


@contextmanager
def refusing_questions(file: discord.Attachment | None, way_out: str) -> Iterator[None]:
    """If there is a file, turn a question into a refusal. Discord would not send the file with the answer."""
    try:
        yield
    except QuestionError as question:
        if file is None:
            raise
        raise RuleError(f"{question} {way_out}") from None


async def _download(file: discord.Attachment, limit: int, advice: str = "Send a smaller one.") -> bytes:
    """Download an upload, unless it says that it is too large."""
    if file.size > limit:
        raise RuleError(
            f"That file is {-(-file.size // 1024)} KB, and the limit is {limit // 1024} KB. {advice}"
        )
    try:
        return await file.read()
    except SEND_ERRORS:
        raise RuleError("I could not download that file from Discord. Upload it again.") from None


async def table(file: discord.Attachment) -> "TableFile":
    """Read the game in a table's file."""
    from bot.formats import export

    async with _large_file_limit(asyncio.get_running_loop()):
        return await _LARGE_FILES.run(export.read_table, await _download(file, export.MAX_TABLE_BYTES))


async def picture(file: discord.Attachment) -> bytes:
    """Read a picture, ready for `play.add_picture`."""
    async with _large_file_limit(asyncio.get_running_loop()):
        return await _LARGE_FILES.run(pictures.prepare, await _download(file, pictures.MAX_UPLOAD_BYTES))


async def sheet(file: discord.Attachment) -> Reading:
    """Read the character in a file."""
    from bot.formats.sheets import bulk_import

    advice = f"Send a smaller one. A GM brings a whole adventure with {command('npc import')}."
    return await _SHEETS.run(
        bulk_import.read_lone, file.filename, await _download(file, sheets.MAX_FILE_BYTES, advice)
    )


async def journal(file: discord.Attachment, reader: Callable[[str, bytes], T]) -> T:
    """Read the characters or the pages in a file, with one of the readers in `formats.journals`."""
    from bot.formats.sheets.bulk_import import MAX_CAST_BYTES

    async with _large_file_limit(asyncio.get_running_loop()):
        return await _LARGE_FILES.run(reader, file.filename, await _download(file, MAX_CAST_BYTES))


async def typed_sheet(
    typed: str | Reading, editing: Sheet | None = None, *, known: Sheet | None = None
) -> Reading:
    """Read a typed sheet, unless it comes from a review. A long one takes as long as dozens of moves."""
    if isinstance(typed, Reading):
        return typed
    return await _SHEETS.run(partial(sheets.read, known=known), typed, editing)


def text_of(typed: str | Reading) -> str:
    """Give a sheet as text that can be handed back to its author, with any unread lines at its end."""
    if isinstance(typed, str):
        return typed
    return "\n".join([sheets.write(typed.profile), *(fault.text for fault in typed.unread)])


def name_for_form(name: str) -> str:
    """Give a name that a form's id can carry. With none, the sheet needs a Name line."""
    return clean(name) if len(clean(name)) <= MAX_NAME else ""


def named(interaction: discord.Interaction, reading: Reading, name: str, kind: str) -> Reading:
    """Give a sheet its name and kind. A command's options win over it, unless it is typed in a form."""
    reading = reading.titled(name)
    profile = reading.profile
    if Responder.of(interaction).by_command:
        profile = replace(profile, name=name or profile.name, kind=kind_named(kind) or profile.kind)
    else:
        profile = replace(profile, name=profile.name or name, kind=profile.kind or kind_named(kind))
    return replace(reading, profile=profile)


@asynccontextmanager
async def mendable(
    interaction: discord.Interaction, typed: str | Reading, form_id: str
) -> AsyncIterator[None]:
    """If a sheet is refused, hand its text back with a button that reopens the form."""
    try:
        yield
    except RuleError as error:
        if isinstance(error, ConfirmationNeededError):
            raise
        text = text_of(typed)
        if not text.strip():
            raise
        await Responder.of(interaction).private(cards.unreadable(str(error), text, form_id), fresh=True)
