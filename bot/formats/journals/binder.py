"""Collecting a file's pages, each with a title of its own and within a page's length."""

from bot.rules.campaign.page_imports import Drafts, free_title
from bot.rules.model.names import clean, fold, quote
from bot.rules.model.story import MAX_JOURNAL_TEXT, MAX_PAGE_TEXT, MAX_PAGES
from bot.rules.model.values import RuleError
from bot.rules.story.gm_notes import reopening
from bot.rules.story.pages import Draft
from bot.rules.story.prose import tidy


class Binder:
    """The pages so far. It refuses a file as soon as that is more than a journal holds."""

    def __init__(self) -> None:
        self.left_out: list[str] = []
        self._pages: list[Draft] = []
        self._taken: set[str] = set()
        self._length = 0

    def reserve(self, name: str) -> str:
        """Turn a name into a title that no other page has."""
        title = free_title(clean(name) or "Untitled", self._taken)
        self._taken.add(fold(title))
        return title

    def add(self, title: str, text: str) -> None:
        """Add a page under a reserved title. What it has no room for goes on in further pages."""
        text = tidy(text)
        if not text:
            self.left_out.append(f"{quote(title)} (no text)")
            return
        self._length += len(text)
        first, *rest = _parts(title, text)
        self._pages.append(Draft(title, first))
        self._pages += [Draft(self.reserve(f"{title}, continued"), part) for part in rest]
        require_room(len(self._pages), self._length)

    def drafts(self) -> Drafts:
        return Drafts(tuple(self._pages), tuple(self.left_out))


def require_room(pages: int, length: int = 0) -> None:
    if pages > MAX_PAGES or length > MAX_JOURNAL_TEXT:
        raise RuleError(
            f"That file has more than a journal holds: {MAX_PAGES} pages, with {MAX_JOURNAL_TEXT:,} "
            "characters in all. Upload only the part that you need."
        )


def _parts(title: str, text: str) -> list[str]:
    """Cut a long text only at blank lines, where most GM notes end. Any other is opened again."""
    parts = []
    while len(text) > MAX_PAGE_TEXT:
        cut = text.rfind("\n\n", 0, MAX_PAGE_TEXT)
        if cut < 0:
            raise RuleError(
                f"{quote(title)} runs for over {MAX_PAGE_TEXT:,} characters with no blank line, "
                "which is more than a page holds. Break it up, and upload it again."
            )
        parts.append(text[:cut].rstrip())
        text = reopening(parts[-1]) + text[cut:].lstrip("\n")
    return [*parts, text]
