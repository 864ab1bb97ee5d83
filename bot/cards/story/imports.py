"""The answer to a file of pages, and the form that takes one."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Tone, lines
from bot.cards.common.choosing import name_clash
from bot.cards.common.forms import FieldForm, Upload
from bot.cards.common.text import clip, escape
from bot.formats.roll_tables import has_rows
from bot.rules.campaign.page_imports import Brought, Drafts
from bot.rules.model.names import counted, listed
from bot.rules.story import prose
from bot.rules.story.pages import Draft

Noun: TypeAlias = tuple[str, str]  # For one, and for several.

FILE = "File"
_ROOM = 350  # For each list.


def form() -> FieldForm:
    hint = "A Foundry adventure with its NPCs and pages, or Markdown or text for the journal"
    return FieldForm("Import an adventure", Action.IMPORT_PAGES(), [Upload(FILE, hint)])


def kinds_of(drafts: Drafts) -> dict[str, Noun]:
    """Name what each page is, by its title. It reads all their text, so call it in a thread."""
    return {draft.title: _kind(draft) for draft in drafts.pages}


def imported(brought: Brought, nouns: Mapping[str, Noun], left_out: Sequence[str]) -> Card:
    kinds: dict[Noun, list[str]] = {}
    for draft in brought.added:
        kinds.setdefault(nouns[draft.title], []).append(draft.title)
    lists = {f"Saved {counted(len(titles), *kind)}": titles for kind, titles in kinds.items()}
    body = lines(
        *(f"**{title}**\n{_fitted(titles)}" for title, titles in lists.items()),
        f"**Left out**\n{_fitted(left_out)}" if left_out else None,
        f"Already here, unchanged: {counted(brought.unchanged, 'page')}." if brought.unchanged else None,
        f"Waiting for your answer: {counted(len(brought.waiting), 'page')}." if brought.waiting else None,
        "-# Players see no page until you show it. Undo does not remove pages." if lists else None,
    )
    return Card(body, Tone.GOOD, [[Button("Open the journal", Action.JOURNAL(0))]])


def replace_or_keep_both(brought: Brought, sheets: Sequence[str]) -> Card:
    """Ask about the pages, and any sheets of the same file, that differ from those of the same name."""
    asked = lines(
        "The file differs from what is saved here, which you may have edited.",
        f"Pages: {listed(brought.waiting, most=8)}",
        f"Sheets: {listed(sheets, most=8)}" if sheets else None,
        "Replace what is saved, or keep both, with a number after the new name? "
        "Undo cannot bring back a replaced page.",
    )
    return name_clash(asked, Action.SAVE_PAGES, brought.token)


def _kind(draft: Draft) -> Noun:
    if prose.clues_in(draft.text):
        return "page of clues", "pages of clues"
    return ("roll table", "roll tables") if has_rows(draft.text) else ("page", "pages")


def _fitted(names: Sequence[str]) -> str:
    return clip(escape(listed(names, most=8)), _ROOM)
