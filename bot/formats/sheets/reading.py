"""Reading a sheet: each entry goes to the reader of its kind, and what none can read is listed."""

import re
from collections.abc import Sequence

from bot.formats.sheets import classifying, lines, modifiers, totals
from bot.formats.sheets.draft import Draft, Told
from bot.formats.sheets.entry import Entry, Reason, Skipped
from bot.formats.sheets.faults import NOWHERE, Fault, refuse
from bot.formats.sheets.layout import Layout
from bot.formats.sheets.limits import MAX_ENTRY, MAX_ROWS, MAX_SHEET_TEXT, MAX_UNREAD, MAX_WRITTEN_LINE
from bot.formats.sheets.lines import Line
from bot.formats.sheets.notes import with_notes
from bot.formats.sheets.sections import Section
from bot.formats.sheets.tokens import plain
from bot.formats.sheets.validation import validate
from bot.formats.sheets.vocabulary import has_a_named_number, leading
from bot.rules.model.limits import check_counts
from bot.rules.model.names import listed, quote
from bot.rules.model.sheet import Profile, Sheet, Tweak, kind_named
from bot.rules.model.traits import Modifier
from bot.rules.model.values import RuleError, Value, replace

_SKIPPED = {
    Reason.STRUCK_OUT: "Struck out, so left out",
    Reason.COLUMN: "Columns left out",
    Reason.NO_VALUE: "Left out, as nothing stands beside it",
    Reason.SUM: "Left out, as it only adds up a column",
    Reason.FRONT_MATTER: "Left out of the front matter",
    Reason.HEADING: "Skipped as a heading",
    Reason.MARGIN: "Skipped as a part of the page or the post",
}


class Reading(Value, frozen=True):
    """A sheet as far as it could be read.

    `title` is the line above it that looks like a name, if it gives none. `doubts` are the derived numbers
    that a spreadsheet may have saved without their plus sign.
    """

    profile: Profile
    unread: tuple[Fault, ...] = ()
    title: str | None = None
    doubts: tuple[str, ...] = ()

    def whole(self) -> Profile:
        """Give the profile, or refuse it for all that is unread."""
        refuse(self.unread)
        return self.profile

    def with_unread_as_notes(self) -> Profile:
        return with_notes(self.profile, [fault.text for fault in self.unread])

    def titled(self, name: str | None = None) -> "Reading":
        """Name the sheet by its title, unless it has another `name`, such as one that was typed for it."""
        if self.title and not name:
            return replace(self, profile=replace(self.profile, name=self.title), title=None)
        is_the_same = (name or "").casefold() == (self.title or "").casefold()
        return replace(self, title=None) if is_the_same else self.without_title()

    def without_title(self) -> "Reading":
        if self.title is None:
            return self
        remarks = (f"Skipped as a title: {quote(self.title)}.", *self.profile.remarks)
        return replace(self, profile=replace(self.profile, remarks=remarks), title=None)


def as_adjustment(profile: Profile, name: str) -> Profile:
    """Settle one of a reading's `doubts` the other way: its number adds to what the stats give."""
    tweaks = profile.sheet.tweaks | {name: Tweak(profile.sheet.tweaks[name].amount)}
    return replace(profile, sheet=replace(profile.sheet, tweaks=tweaks))


def read(
    text: str, editing: Sheet | None = None, *, known: Sheet | None = None, exact: bool = False
) -> Reading:
    """Read all that can be read of a sheet. Give `editing` when the text began as that sheet.

    With `known`, the text is only a part, which may name the skills, stats and counters of that sheet, and
    the caller validates the whole. With `exact`, a stated number is never taken for a total. It is refused
    only if it is past a limit, or holds nothing of a sheet.
    """
    text = lines.without_padding(text)
    if len(text) > MAX_SHEET_TEXT:
        raise RuleError(f"That sheet has over {MAX_SHEET_TEXT:,} characters. Keep only its numbers and gear.")
    text, too_long = lines.without_long_lines(text)
    reading = read_lines(lines.of_text(text), editing, known=known, exact=exact)
    if _gives_nothing(reading.profile):
        refuse(too_long)
    return replace(reading, unread=(*reading.unread, *too_long))


def read_text(text: str, editing: Sheet | None = None, *, known: Sheet | None = None) -> Profile:
    """Read a sheet as `read` does, but refuse it unless all of it can be read."""
    return read(text, editing, known=known).without_title().whole()


def read_modifiers(text: str, sheet: Sheet) -> tuple[Modifier, ...]:
    """Read modifiers as on a sheet, such as `-1 STR and SN +1 Tracking`."""
    if len(text) > MAX_WRITTEN_LINE:
        raise RuleError(
            f"Those modifiers have over {MAX_WRITTEN_LINE:,} characters. Keep only names and amounts."
        )
    return modifiers.read_modifiers(Draft(sheet), plain(text))


def read_lines(
    found: Sequence[Line], editing: Sheet | None = None, *, known: Sheet | None = None, exact: bool = False
) -> Reading:
    """Read the lines of a text, or the rows of some worksheets."""
    if len(found) > MAX_ROWS:
        raise RuleError(f"That has over {MAX_ROWS} lines. Keep one character's numbers and gear.")
    layout = Layout(found)
    reading = read_found(layout.found, editing, known=known, exact=exact)
    if _gives_nothing(reading.profile) and not any(has_a_named_number(each.text) for each in reading.unread):
        looks_meant = any(re.search(r"\d", each.text) or leading(each.text)[0] for each in reading.unread)
        if len(reading.unread) > 1 and not looks_meant:
            raise RuleError("I found no stat, skill or gear in that. Write them like STR 5, Stealth 10.")
        refuse(reading.unread)
        if layout.title:
            raise RuleError(
                f"I found no entries under {quote(layout.title)}. Write them like STR 5, Stealth 10."
            )
    reading = replace(reading, title=layout.title)
    return reading.titled(reading.profile.name) if reading.profile.name else reading


def _gives_nothing(profile: Profile) -> bool:
    return profile.sheet == Sheet() and not (profile.name or profile.kind or profile.current)


def read_found(
    found: Sequence[Entry | Skipped],
    editing: Sheet | None = None,
    *,
    known: Sheet | None = None,
    exact: bool = False,
) -> Reading:
    """Hand each entry to its reader, after those that it may name."""
    draft = Draft(known, editing)
    entries = [each for each in found if isinstance(each, Entry)]
    plans = [(number, entry, classifying.plan(entry)) for number, entry in enumerate(entries)]
    for number, entry, plan in sorted(plans, key=lambda each: each[2].turn):
        draft.entry = entry
        draft.entry_number = number
        with draft.caught():
            if len(entry.text) > MAX_ENTRY and entry.section is not Section.NOTES:
                raise RuleError(
                    f"That is too long for one entry. Keep it to {MAX_WRITTEN_LINE:,} characters."
                )
            if entry.fault:
                raise RuleError(entry.fault)
            plan.read(draft)
        if len(draft.unread) > MAX_UNREAD:
            raise RuleError(
                f"I cannot read over {MAX_UNREAD} entries of that, so it seems to be no sheet. "
                "Keep one character's numbers and gear."
            )
    skipped = _remarks_on([each for each in found if isinstance(each, Skipped)])
    return _finished(draft, editing, skipped, is_part=known is not None, exact=exact)


def _finished(
    draft: Draft, editing: Sheet | None, skipped: Sequence[str], *, is_part: bool, exact: bool
) -> Reading:
    draft.entry = Entry(NOWHERE, Section.NONE, "")
    if exact:
        draft.pinned |= draft.tweaks.keys()
    current = totals.settle(draft, editing)
    notes = [*draft.notes, *(["; ".join(draft.asides)] if draft.asides else [])]
    draft.notes = []
    check_counts(draft.sheet())
    told = ((what, [name for each, name in draft.told if each is what]) for what in Told)
    guesses = [f"{what}: {listed(dict.fromkeys(names), most=len(names))}." for what, names in told if names]
    remarks = (*guesses, *dict.fromkeys(draft.remarks), *skipped)
    kind = kind_named(draft.details.get("Kind", ""))
    profile = with_notes(Profile(draft.sheet(), draft.details.get("Name"), kind, current, remarks), notes)
    if not is_part:
        validate(profile)
    unread = tuple(fault for _, fault in sorted(draft.unread, key=lambda each: each[0]))
    return Reading(profile, unread, doubts=totals.doubts(draft))


def _remarks_on(skipped: Sequence[Skipped]) -> list[str]:
    texts = (
        (words, {quote(each.text): None for each in skipped if each.reason is reason})
        for reason, words in _SKIPPED.items()
    )
    return [f"{words}: {listed(quoted, most=len(quoted))}." for words, quoted in texts if quoted]
