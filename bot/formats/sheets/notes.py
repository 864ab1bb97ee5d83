"""Fitting running text, and what could not be read, into a sheet's notes."""

import textwrap
from collections.abc import Iterable

from bot.rules.model.limits import MAX_NOTES, MAX_PROSE, MAX_SIZE, size
from bot.rules.model.names import checked, clean, listed, quote
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.values import RuleError, replace


def as_notes(text: str) -> list[str]:
    """Cut a text into pieces that each fit a note."""
    return textwrap.wrap(clean(text), MAX_PROSE, break_on_hyphens=False)


def with_notes(profile: Profile, texts: Iterable[str]) -> Profile:
    """Add notes. If there are too many they share notes, and any that still have no room are named."""
    sheet = profile.sheet
    pieces = (piece for text in texts for piece in as_notes(text))
    new = [note for note in dict.fromkeys(pieces) if note not in sheet.notes and _is_visible(note)]
    if not new:
        return profile
    room = MAX_SIZE - size(sheet)
    notes = list(sheet.notes)
    left_out = []
    for at, note in enumerate(new):
        needs = size(Sheet(notes=(note,))) + len(" · ")
        is_crowded = len(notes) + len(new) - at > MAX_NOTES
        can_share = len(notes) > len(sheet.notes) and len(f"{notes[-1]} · {note}") <= MAX_PROSE
        if needs > room + len(" · ") * (not is_crowded) or (len(notes) >= MAX_NOTES and not can_share):
            left_out.append(quote(note))
            continue
        if is_crowded and can_share:
            notes[-1] += f" · {note}"
            room -= needs
        else:
            notes.append(note)
            room -= needs - len(" · ")
    full = [f"Left out, as the sheet is full: {listed(left_out, most=len(left_out))}."] if left_out else []
    return replace(
        profile, sheet=replace(sheet, notes=tuple(dict.fromkeys(notes))), remarks=(*full, *profile.remarks)
    )


def _is_visible(text: str) -> bool:
    try:
        return checked(text, limit=MAX_PROSE) == text
    except RuleError:
        return False
