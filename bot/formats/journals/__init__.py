"""The pages in an uploaded file: Markdown, plain text, or Foundry's journals and roll tables."""

from bot.formats.journals.reading import read_adventure, read_anything, read_journal

__all__ = ["read_adventure", "read_anything", "read_journal"]
