"""Reading every sheet in a file, or refusing it for those that cannot be read."""

import re
from contextlib import suppress
from functools import partial

from bot.formats.files import as_utf8, check_size
from bot.formats.sheets.bulk_import import adventures, texts
from bot.formats.sheets.bulk_import.members import Found, Member, role, unmarked
from bot.formats.sheets.faults import Faults
from bot.formats.sheets.limits import MAX_FILE_BYTES
from bot.formats.sheets.shapes import SECTION_WORDS
from bot.formats.sheets.uploaded import named_after, read_file
from bot.formats.sheets.vocabulary import known
from bot.formats.sheets.workbook import explained, lost_signs, read_character
from bot.formats.workbooks import is_workbook, read_workbook
from bot.rules.campaign.casts import Cast
from bot.rules.engine.lookup import numbered
from bot.rules.model.names import checked, command, fold, listed, quote, words
from bot.rules.model.sheet import Profile
from bot.rules.model.stats import STATS
from bot.rules.model.values import RuleError, replace

MAX_CAST_BYTES = 4 * 1024 * 1024

_ADVICE = "Upload text, Markdown, CSV, an .xlsx or .ods workbook, or a Foundry adventure, pack or actor."
_JSON = re.compile(rb"\s*(?:\{(?!\\rtf)|\[\s*[\[{\]])")
_UNNAMED_WORKSHEET = re.compile(r"(?:sheet|table|tabelle|feuille|feuil|hoja) ?\d*|npcs?")


def read_cast(filename: str, data: bytes) -> Cast:
    """Read a file of one character or many. A name that repeats is given a number."""
    found, faults = _find(filename, data), Faults()
    if not found.members:
        held = f" It holds only {listed(found.left_out, most=3)}." if found.left_out else ""
        raise RuleError(
            f"I found no character in that file.{held} A Foundry file needs actors, "
            "and each sheet in a text needs a line like Name: Guard, and then its stats."
        )
    sheets: dict[bool, list[Profile]] = {False: [], True: []}
    renamed = []
    for at, member in enumerate(found.members):
        try:
            profile, pregen = _read(member, named_after(filename) if len(found.members) == 1 else "")
        except RuleError as error:
            faults.place = at, f"{quote(unmarked(member.name)[0]) if member.name else member.place}: "
            for line in str(error).splitlines():
                faults.add(line)
            continue
        taken = {fold(other.name or "") for other in sheets[pregen]}
        if fold(name := profile.name or "") in taken:
            renamed.append(name := numbered(name, taken, 2))
        sheets[pregen].append(replace(profile, name=name))
    faults.refuse()
    if renamed:
        found.remarks.append(f"Numbered, as the name repeats: {listed(renamed)}.")
    return Cast(
        tuple(sheets[False]), tuple(sheets[True]), tuple(found.left_out), tuple(found.remarks), found.ranked
    )


def read_lone(filename: str, data: bytes) -> Profile:
    """Read the one character in a file. A file of several is refused, with the command that takes it."""
    try:
        return read_file(filename, data)
    except RuleError as error:
        refusal = str(error)
    with suppress(RuleError):
        if (count := len(_find(filename, data).members)) > 1:
            refusal += (
                f"\nIf the file holds several characters, a GM brings them all with {command('npc import')}."
            )
            read_cast(filename, data)
            refusal = (
                f"That file holds {count} characters, and this command takes one. A GM brings them all with "
                f"{command('npc import')}. "
                "For your own, keep only that one in the file, or hide the others' worksheets."
            )
    raise RuleError(refusal)


def _read(member: Member, otherwise: str) -> tuple[Profile, bool]:
    profile = member.read()
    (own, inside), (given, outside) = unmarked(profile.name or ""), unmarked(member.name)
    if not (name := own or given or otherwise):
        raise RuleError("It has no name. Begin each sheet with a line like Name: Guard.")
    if not profile.sheet.entries():
        raise RuleError("It has no stats or other entries. Fill it in, or remove it.")
    pregen = next(said for said in (inside, outside, member.pregen) if said is not None)
    return replace(profile, name=checked(name)), pregen


def _find(filename: str, data: bytes) -> Found:
    if is_workbook(data):
        check_size(data, MAX_FILE_BYTES, "Remove its pictures, or split it in two.")
        return _in_workbook(data)
    data = as_utf8(data, MAX_CAST_BYTES, _ADVICE)
    if _JSON.match(data):
        return adventures.find(data)
    if not data.strip() or data.startswith(b"{\\rtf"):
        raise RuleError(f"That file is {'no plain text' if data.strip() else 'empty'}. {_ADVICE}")
    texts.find(data.decode(errors="replace"), found := Found())
    return found


def _in_workbook(data: bytes) -> Found:
    book, found = read_workbook(data, texts.MAX_CAST_TEXT), Found()
    statted = 0  # The sheets that give one of the nine stats, as a further page of a character does not.
    for title, worksheet in book.worksheets.items():
        name, marked = unmarked(title)
        pregen, own = bool(marked or role(title)), Found()
        texts.find(worksheet.text, own, pregen=pregen, explain=partial(explained, title, worksheet))
        found.left_out += own.left_out if own.members else [f"the worksheet {quote(title)}"]
        statted += len(own.members) if any(known(word) in STATS for word in words(worksheet.text)) else 0
        generic = role(title) or _UNNAMED_WORKSHEET.fullmatch(fold(name)) or fold(name) in SECTION_WORDS
        for member in own.members:
            called = name if len(own.members) == 1 and not generic else member.name
            found.add(
                Member(partial(_signed, member), called, member.pregen, f"{member.place} of {quote(title)}")
            )
    sections = not SECTION_WORDS.isdisjoint(map(fold, book.worksheets))
    if sections and statted < 2:
        return Found([Member(partial(read_character, data), place="The workbook")])
    found.left_out += [f"the hidden worksheet {quote(name)}" for name in book.hidden]
    if book.failed:
        found.remarks.append(
            f"Read as empty, as the formula has an error or no saved result: {listed(book.failed, most=4)}."
        )
    return found


def _signed(member: Member) -> Profile:
    profile = member.read()
    return replace(profile, remarks=(*lost_signs(profile.sheet), *profile.remarks))
