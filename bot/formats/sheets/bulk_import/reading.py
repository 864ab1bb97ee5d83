"""Reading every sheet in a file of many."""

import re
from contextlib import suppress
from functools import partial

from bot.formats.files import as_utf8, check_size, is_json
from bot.formats.sheets import lines, sections
from bot.formats.sheets.bulk_import import adventures, texts
from bot.formats.sheets.bulk_import.members import Found, Member, role, unmarked
from bot.formats.sheets.faults import Fault, faults_of, refuse
from bot.formats.sheets.limits import MAX_FILE_BYTES
from bot.formats.sheets.reading import Reading
from bot.formats.sheets.uploaded import named_after, read_upload
from bot.formats.sheets.vocabulary import known
from bot.formats.sheets.workbook import failed_formulas, lines_by_worksheet, read_character
from bot.formats.workbooks import is_workbook, read_workbook
from bot.rules.campaign.casts import Cast
from bot.rules.engine.lookup import numbered
from bot.rules.model.names import checked, command, fold, listed, quote, words
from bot.rules.model.sheet import Profile
from bot.rules.model.stats import STATS
from bot.rules.model.values import RuleError, replace

MAX_CAST_BYTES = 4 * 1024 * 1024
MAX_CAST_TEXT = 200_000
MAX_CAST_LINES = 10_000
CAST_ADVICE = "Upload text, Markdown, CSV, an .xlsx or .ods workbook, or a Foundry adventure, pack or actor."
_UNNAMED_WORKSHEET = re.compile(r"(?:sheet|table|tabelle|feuille|feuil|hoja) ?\d*|npcs?")
_LOST_SIGN = "{} is set to {}, below what the stats give. A spreadsheet turns +2 into 2, so check it."


def read_cast(filename: str, data: bytes) -> Cast:
    """Read a file of one character or many. A name that repeats is given a number.

    What cannot be read on a sheet is among its notes, and is listed in the cast's `unread`. The file is
    refused only for a sheet that has no name, has no entry, or is past a limit.
    """
    found = _find(filename, data)
    if not found.members:
        held = f" It holds only {listed(found.left_out, most=3)}." if found.left_out else ""
        raise RuleError(
            f"I found no character in that file.{held} A Foundry file needs actors, "
            "and each sheet in a text needs a line like Name: Guard, and then its stats."
        )
    sheets: dict[bool, list[Profile]] = {False: [], True: []}
    faults: list[Fault] = []
    unread: dict[str, tuple[str, ...]] = {}
    renamed = []
    for member in found.members:
        try:
            reading, pregen = _read(member, named_after(filename) if len(found.members) == 1 else "")
        except RuleError as error:
            sheet = quote(unmarked(member.name)[0]) if member.name else member.place
            faults += [replace(fault, sheet=sheet) for fault in faults_of(error)]
            continue
        taken = {fold(other.name or "") for other in sheets[pregen]}
        name = reading.profile.name or ""
        if fold(name) in taken:
            name = numbered(name, taken, 2)
            renamed.append(name)
        sheets[pregen].append(replace(reading.with_unread_as_notes(), name=name))
        doubts = (_LOST_SIGN.format(each, reading.profile.sheet.written(each)) for each in reading.doubts)
        if problems := (*map(str, reading.unread), *doubts):
            unread[name] = (*unread.get(name, ()), *problems)
    refuse(faults)
    if renamed:
        found.remarks.append(f"Numbered, as the name repeats: {listed(renamed)}.")
    return Cast(
        tuple(sheets[False]),
        tuple(sheets[True]),
        tuple(found.left_out),
        tuple(found.remarks),
        found.ranked,
        unread,
    )


def read_lone(filename: str, data: bytes) -> Reading:
    """Read the one character in a file. A file of several is refused, with the command that takes it."""
    try:
        reading = read_upload(filename, data)
    except RuleError:
        _refuse_several(filename, data)
        raise
    if reading.unread:
        _refuse_several(filename, data)
    return reading


def _refuse_several(filename: str, data: bytes) -> None:
    count = 0
    with suppress(RuleError):
        cast = read_cast(filename, data)
        count = sum(bool(each.sheet.stats) for each in (*cast.npcs, *cast.pregens))
    if count > 1:
        raise RuleError(
            f"That file holds {count} characters, and this command takes one. A GM brings them all with "
            f"{command('npc import')}. For your own, keep only that one in the file, "
            "or hide the others' worksheets."
        ) from None


def _read(member: Member, otherwise: str) -> tuple[Reading, bool]:
    """Read a sheet and name it. Also tell whether it is a pregen."""
    given, outside = unmarked(member.name)
    reading = member.read().titled(given)
    own, inside = unmarked(reading.profile.name or "")
    if not (name := own or given or otherwise):
        raise RuleError("It has no name. Begin each sheet with a line like Name: Guard.")
    if not reading.profile.sheet.entries():
        refuse(reading.unread)
        raise RuleError("It has no stats or other entries. Fill it in, or remove it.")
    pregen = next(said for said in (inside, outside, member.pregen) if said is not None)
    return replace(reading, profile=replace(reading.profile, name=checked(name))), pregen


def _find(filename: str, data: bytes) -> Found:
    if is_workbook(data):
        check_size(data, MAX_FILE_BYTES, "Remove its pictures, or split it in two.")
        return _in_workbook(data)
    data = as_utf8(data, MAX_CAST_BYTES, CAST_ADVICE)
    if is_json(data):
        return adventures.find(data)
    if not data.strip() or data.startswith(b"{\\rtf"):
        raise RuleError(f"That file is {'no plain text' if data.strip() else 'empty'}. {CAST_ADVICE}")
    text = lines.without_padding(data.decode(errors="replace"))
    if len(text) > MAX_CAST_TEXT or len(text.splitlines()) > MAX_CAST_LINES:
        raise RuleError(
            f"That has over {MAX_CAST_TEXT:,} characters or {MAX_CAST_LINES:,} lines. Split it in two files."
        )
    found = Found()
    texts.find(lines.of_text(text), found)
    return found


def _in_workbook(data: bytes) -> Found:
    book = read_workbook(data, MAX_CAST_TEXT)
    found = Found()
    with_stats = 0  # The sheets that give one of the nine stats, as a further page of a character does not.
    for title, rows in lines_by_worksheet(book).items():
        name, marked = unmarked(title)
        own = Found()
        texts.find(rows, own, pregen=bool(marked or role(title)))
        found.left_out += own.left_out if own.members else [f"the worksheet {quote(title)}"]
        if any(known(word) in STATS for row in rows for word in words(row.text)):
            with_stats += len(own.members)
        is_generic = role(title) or _UNNAMED_WORKSHEET.fullmatch(fold(name)) or sections.heading(name)
        for member in own.members:
            called = member.name or (name if len(own.members) == 1 and not is_generic else "")
            found.add(Member(member.read, called, member.pregen, f"{member.place} of {quote(title)}"))
    if with_stats < 2 and any(map(sections.heading, book.worksheets)):
        return Found([Member(partial(read_character, data), place="The workbook")])
    found.left_out += [f"the hidden worksheet {quote(name)}" for name in book.hidden]
    found.remarks += failed_formulas(book)
    return found
