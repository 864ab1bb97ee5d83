"""The cards of a sheet that waits to be saved: it was not read whole, or has no name."""

from collections.abc import Sequence

from bot.cards.characters import sheet_pages
from bot.cards.characters.views.sheets import SheetView
from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Form, Tone, lines, primary
from bot.cards.common.text import clip, escape, plain, size, unmarked
from bot.formats import sheets
from bot.formats.sheets.faults import Fault
from bot.rules.model.names import MAX_NAME, clean, counted, shorten
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import spelled_out

_READ_ROOM = 1_100
_UNREAD_ROOM = 1_500
_REMARKS_ROOM = 600
_LONGEST_QUOTE = 300


def card(key: int, reading: sheets.Reading, view: SheetView, *, mends_whole: bool) -> Card:
    """Show what was read and what was not. With `mends_whole`, Mend it opens all of the text."""
    profile = reading.profile
    read = ["I read no stat, skill or gear."] if profile.sheet == Sheet() else sheet_pages.outline(view)
    remarks = [f"-# ℹ️ {plain(remark)}" for remark in profile.remarks]
    unread = [_fault(fault) for fault in reading.unread]
    lists = [(read, _READ_ROOM), (remarks, _REMARKS_ROOM), (unread, _UNREAD_ROOM)]
    has_long_quote = any(len(fault.text) > _LONGEST_QUOTE for fault in reading.unread)
    is_cut = has_long_quote or any(size(lines(*entries)) > room for entries, room in lists)

    leave = Button("Leave it", Action.REVIEW_LEAVE(key))
    if unread:
        opens = "your text" if mends_whole else "what is unread, and keeps the rest"
        question = lines(
            f"**Not read: {counted(len(unread), 'entry', 'entries')}**",
            _fitted(unread, _UNREAD_ROOM),
            f"\n**Save** keeps {'these as notes' if unread[1:] else 'this as a note'}.",
            f"**Mend it** opens {opens}.",
        )
        buttons = [primary("Save", Action.REVIEW_SAVE(key)), Button("Mend it", Action.REVIEW_MEND(key))]
    else:
        name = reading.doubts[0]
        amount = profile.sheet.tweaks[name].amount
        added = sheets.as_adjustment(profile, name).sheet.written(name)
        name = spelled_out(name)
        question = (
            f"**Is {name} {amount}, or +{amount}?** A spreadsheet saves +{amount} as {amount}. "
            f"Added to what the stats give, it makes {name} {added}."
        )
        buttons = [
            Button(f"It is {amount}", Action.REVIEW_MEANT(key, 0)),
            Button(f"Add +{amount}", Action.REVIEW_MEANT(key, 1)),
        ]
    footer = "-# The file has all of this in full." if is_cut else None
    file = ("review.txt", _report(reading).encode()) if is_cut else None
    body = lines(
        f"### {escape(shorten(clean(profile.name or 'Your sheet'), MAX_NAME))}",
        "-# Not saved yet.",
        question,
        "\n**This is what I read**",
        _fitted(read, _READ_ROOM),
        _fitted(remarks, _REMARKS_ROOM),
        footer,
    )
    return Card(body, Tone.WARNING, [[*buttons, leave]], file=file)


def nameless(key: int) -> Card:
    """Ask for the name of a sheet that has none."""
    buttons = [primary("Give a name", Action.REVIEW_NAME(key)), Button("Leave it", Action.REVIEW_LEAVE(key))]
    body = lines("**What is your character called?**", "The sheet is saved once it has a name.")
    return Card(body, Tone.WAITING, [buttons])


def name_form(key: int) -> Form:
    return Form("Name your character", Action.REVIEW_NAMED(key), "Name", limit=MAX_NAME)


def _fault(fault: Fault) -> str:
    quoted = shorten(clean(fault.text), _LONGEST_QUOTE)
    place = str(fault.place)
    return lines(escape(f"• {place}: {quoted}" if place else f"• {quoted}"), f"-# {plain(fault.cause)}")


def _fitted(entries: Sequence[str], room: int) -> str:
    """Give as many entries as there is room for, and count the rest."""
    shown = [clip(entry, room) for entry in entries[:1]]
    for entry in entries[1:]:
        if size(lines(*shown, entry)) > room:
            return lines(*shown, f"…and {len(entries) - len(shown)} more.")
        shown.append(entry)
    return lines(*shown)


def _report(reading: sheets.Reading) -> str:
    unread = [lines(fault.text, f"    {fault}") for fault in reading.unread]
    sections = {
        "NOT READ": unread,
        "GUESSED OR SKIPPED": reading.profile.remarks,
        "READ": [sheets.write(reading.profile)],
    }
    return unmarked("\n\n".join(lines(title, *entries) for title, entries in sections.items() if entries))
