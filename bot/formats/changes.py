"""Changes to a sheet, such as `Charm +5, STR = -2, item Rope, remove Lantern`."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from bot.formats import entries
from bot.formats.entries import Key
from bot.formats.sheets import read_text, splitting
from bot.formats.sheets.faults import Faults
from bot.formats.sheets.tokens import (
    NUMBER,
    SEPARATOR,
    TIMES,
    count_of,
    enquote,
    is_quoted,
    mask,
    mask_brackets,
    normal,
    split,
    take,
    unquote,
    whole,
)
from bot.formats.sheets.vocabulary import LEGENDARY, abbreviated, borrowed, known
from bot.rules.gear import counts, holdings, merging
from bot.rules.model.names import command, find, fold, listed, matches, quote
from bot.rules.model.sheet import Profile, Sheet, Skill, Tweak
from bot.rules.model.stats import SKILLS, STATS, TRACKS
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError, replace

MAX_TEXT = 6_000  # As much as a command's option holds.
MAX_CHANGES = 25

_EXAMPLE = "Type changes like Charm +5, STR 4, item Rope, remove Lantern."
_REMOVE = re.compile(r"(?:remove|delete)\b[\s:]*", re.IGNORECASE)
_FIRST_WORD = re.compile(r"^\w+[\s:=]*")
_DETAIL_WORDS = ("ammo", "hit", "stress", "cost")  # These stand before a number inside a line.
_LONGEST_NAME = 120  # With its quotation marks, and a word before it.
_KIND_WORDS = {
    **{word: word for word in ("stat", "skill", "weapon", "trait", "ability", "roll", "note")},
    **dict.fromkeys((*TraitKind, "armor", "armour", "technology", "equipment", "augment"), "trait"),
}


Choose: TypeAlias = Callable[[str, Mapping[str, str]], str]
"""It asks the user a question, and gives the meaning of the label that they chose."""


class _Slips(NamedTuple):
    """What asks about a new name that is close to one which the sheet had before these changes."""

    before: Sheet
    choose: Choose | None

    def meant(self, sheet: Sheet, key: Key, new: str | None) -> str:
        """Give the name that was meant. `new` says what the name makes as it is, if anything."""
        had = self.before.entries()
        has = sheet.entries()
        if self.choose is None or key.folded in has:
            return key.name
        names = [name for old, name in had.items() if old[0] == key.kind and old in has]
        guess = holdings.near_miss(key.name, names)
        if guess is None:
            return key.name
        meanings = {guess: guess} | ({f"New {new} {key.name}": key.name} if new else {})
        return self.choose(f"This sheet has no {key.name}. Did you mean {guess}?", meanings)


class _Number(NamedTuple):
    """A change to one number that the sheet has, or that every sheet has."""

    key: Key
    amount: int
    adjusts: bool
    links: str = ""  # The stat or the listed skill typed after a rank.


def changed(text: str, sheet: Sheet, choose: Choose | None = None, owner: str = "This sheet") -> Profile:
    """Give a sheet with each change made in turn, or refuse them all.

    `choose` asks about a near miss, and `owner` is what a refusal calls the sheet's character.
    """
    if len(text) > MAX_TEXT:
        raise RuleError(f"That has over {MAX_TEXT:,} characters. Send the changes in two or more commands.")
    pieces = _pieces(normal(text))
    if not pieces:
        raise RuleError(f"That names no change. {_EXAMPLE}")
    if len(pieces) > MAX_CHANGES:
        raise RuleError(f"That is over {MAX_CHANGES} changes. Send them in two or more commands.")
    profile = Profile(sheet)
    faults = Faults()
    while pieces:
        with faults.caught():
            profile = _next(profile, pieces, _Slips(sheet, choose), owner)
    faults.refuse()
    return entries.vetted(sheet, replace(profile, remarks=tuple(dict.fromkeys(profile.remarks))))


def _pieces(text: str) -> list[str]:
    """Split a text at its line breaks, and at the separators that stand outside brackets."""
    pieces = []
    for line in split(text, r"\n"):
        start = 0
        for separator in re.finditer(SEPARATOR, mask_brackets(mask(line))):
            pieces.append(line[start : separator.start()])
            start = separator.end()
        pieces.append(line[start:])
    return [piece.strip() for piece in pieces if piece.strip()]


def _next(profile: Profile, pieces: list[str], slips: _Slips, owner: str) -> Profile:
    """Take the first change off the list, and make it. A sheet's line may run over several pieces."""
    sheet = profile.sheet
    piece = pieces.pop(0)
    if remove := _REMOVE.match(piece):
        return replace(profile, sheet=entries.without(sheet, [_removed(sheet, piece[remove.end() :])]))
    name_first = re.sub(r"^([-+]\d+) (\D+)$", r"\2 \1", piece)
    if number := _number(sheet, name_first) or _mistyped_count(sheet, name_first, slips):
        _require_enough(sheet, number, owner)
        remarks = profile.remarks
        if number.key.kind == "number" and number.key.name in TRACKS:
            remarks += (
                f"That is the maximum of {number.key.name}. "
                f"For wounds, use {command('damage')} and {command('heal')}.",
            )
        return replace(profile, sheet=_with_number(sheet, number), remarks=remarks)
    runs_on = fold(piece).partition(" ")[0] in _KIND_WORDS.keys() - {"stat"}
    while pieces and (
        splitting.continues(piece, pieces[0]) or (runs_on and _continues(sheet, pieces[0], slips))
    ):
        piece += f", {pieces.pop(0)}"
    if recounted := _with_weapon_counted(sheet, piece, slips):
        return replace(profile, sheet=recounted)
    line = _line(sheet, piece)
    return Profile(
        _with_line(sheet, piece, line.sheet, slips),
        line.name or profile.name,
        line.kind or profile.kind,
        remarks=profile.remarks + line.remarks,
    )


def _with_line(sheet: Sheet, typed: str, line: Sheet, slips: _Slips) -> Sheet:
    """Add a line's entries. A trait's line replaces the old one only if it has a colon."""
    after_kind = _FIRST_WORD.sub("", typed)
    is_bare = [fold(unquote(after_kind))] == [fold(trait.name) for trait in line.all_traits]

    def meant(kind: str, name: str, new: str | None = None) -> str:
        return slips.meant(sheet, Key(kind, name), new or kind)

    def extended(old: Trait, new: Trait) -> Trait:
        only_named = is_bare or new == Trait(new.name, new.kind)
        if only_named and counts.countable(old):
            return _counted(old, counts.held(old) + 1)
        if new.count is not None and new.maximum is None:
            old = _counted(old, new.count)  # Its maximum stays, so the count must fit that.
        return merging.extended(old, new)

    line = replace(
        line.with_traits(replace(t, name=meant("trait", t.name, t.kind)) for t in line.all_traits),
        weapons=tuple(replace(each, name=meant("weapon", each.name)) for each in line.weapons),
        abilities=tuple(replace(each, name=meant("ability", each.name)) for each in line.abilities),
    )
    return merging.added(sheet, line, merging.replaced if re.search("[:=]", mask(after_kind)) else extended)


def _with_weapon_counted(sheet: Sheet, piece: str, slips: _Slips) -> Sheet | None:
    """Read `weapon Dart` or `weapon Dart x2`, for a weapon that the sheet has. Neither is a whole line."""
    if fold(piece).partition(" ")[0] != "weapon":
        return None
    times, name = take(_FIRST_WORD.sub("", piece), TIMES)
    name = slips.meant(sheet, Key("weapon", unquote(name.strip(" :,"))), None)
    old = next((weapon for weapon in sheet.weapons if fold(weapon.name) == fold(name)), None)
    if old is None:
        return None
    if times:
        count = count_of(times["times"] or times["times_first"], old.name)
    elif old.count is not None:
        count = old.count + 1
    else:
        raise RuleError(
            f"This sheet already has {old.name}, which is not counted. "
            "For a second, type its whole line under another name."
        )
    return sheet.merged(Sheet(weapons=(replace(old, count=count),)))


def _mistyped_count(sheet: Sheet, piece: str, slips: _Slips) -> _Number | None:
    """Read `Credit +5` as a change to Credits, if the user says that they meant that."""
    typed = re.fullmatch(r"([^\d:]+?)([ :=]*[-+=]* ?\d+)", piece)
    if (
        not typed
        or fold(piece).partition(" ")[0] in _KIND_WORDS
        or fold(typed[1]) in ("wealth", "xp", "experience", "credits", "gold", "money")
    ):
        return None
    counted = Sheet(other_traits=tuple(trait for trait in slips.before.other_traits if _is_counted(trait)))
    name = _Slips(counted, slips.choose).meant(sheet, Key("trait", typed[1]), None)
    return _number(sheet, f"{enquote(name)} {typed[2].strip()}")


def _is_counted(trait: Trait) -> bool:
    return trait.kind in (TraitKind.ITEM, TraitKind.COUNTER)


def _continues(sheet: Sheet, piece: str, slips: _Slips) -> bool:
    """Tell whether a piece may belong to the line before it, as in `weapon Bow: ranged, 2d6`."""
    first = fold(piece).partition(" ")[0]
    if _REMOVE.match(piece) or first in _KIND_WORDS or any(_named_numbers(sheet, piece)):
        return False
    return first in _DETAIL_WORDS or not _mistyped_count(sheet, piece, slips)


def _line(sheet: Sheet, text: str) -> Profile:
    """Read what is added or replaced. A number in it would be set even if it had a sign, so none may be."""
    worded = re.search(r"[\d:=]", text) or fold(text).partition(" ")[0] in (*_KIND_WORDS, "name", "kind")
    line = read_text(text, known=sheet) if worded else Profile(Sheet())
    entries.require_no_wounds(line)
    keys = entries.keys(line.sheet)
    if not (keys or line.name or line.kind):
        raise RuleError(f"I cannot read {quote(text)} as a change. {_EXAMPLE}")
    for key in keys:
        there = key.kind == "skill" and (key.name in SKILLS or key.name in sheet.skills)
        if there or key.kind == "number" or (key.kind == "stat" and key.name in STATS):
            raise RuleError(
                f"In {quote(text)}, put the change to {key.name} between commas, like {key.name} +1."
            )
    return line


def _named_numbers(sheet: Sheet, piece: str) -> Iterator[tuple[Key, re.Match[str]]]:
    """Find each number in a piece that has nothing before it but the name of something to change."""
    for token in re.finditer(NUMBER, mask(piece)):
        if token.start() > _LONGEST_NAME:
            return
        name = piece[: token.start()].rstrip(" :=+-")
        word, _, rest = name.partition(" ")
        signed = token["sign"] and token.end() == len(piece)
        if key := _holder(sheet, name) or (
            signed and fold(word) in ("stat", "counter") and _own(sheet, rest)
        ):
            yield key, token


def _own(sheet: Sheet, name: str) -> Key | None:
    """Find a skill, a stat or something counted by its whole name."""
    counted = (t.name for t in sheet.other_traits if _is_counted(t))
    for kind, names in (("skill", sheet.skills), ("stat", sheet.stats), ("trait", counted)):
        if found := next((each for each in names if fold(each) == fold(unquote(name))), None):
            return Key(kind, found)
    return None


def _holder(sheet: Sheet, name: str) -> Key | None:
    own = _own(sheet, name)
    listed_name = known(unquote(name))
    if own and not (own.kind == "trait" and listed_name):
        return own
    if found := listed_name or (not is_quoted(name) and (borrowed(name) or abbreviated(name))):
        return Key("stat" if found in STATS else "skill" if found in SKILLS else "number", found)
    return None


def _number(sheet: Sheet, piece: str) -> _Number | None:
    """Read a change to a number: a sign adjusts it, unless an equals sign stands before."""
    found = list(_named_numbers(sheet, piece))
    if not found:
        return None
    key, token = found[-1]
    before = piece[: token.start()].rstrip()
    after = piece[token.end() :].strip(" .")
    if token["total"] or re.search(r"\d", after):
        raise RuleError(f"{quote(piece)} has more than one number. Put a comma between two changes.")
    if token["top"] and key.kind == "trait":
        raise RuleError(f"To give {key.name} a maximum, type its whole line, like counter Charges 2/3.")
    if token["top"] or (after and key.kind != "skill"):
        return None
    sign = before[-2] if before.endswith(("+=", "-=")) else token["sign"]
    adjusts = bool(sign) and (not before.endswith("=") or before.endswith(f"{sign}="))
    read = count_of if key.kind == "trait" else whole
    return _Number(key, read(sign + token["value"], key.name), adjusts, after)


def _require_enough(sheet: Sheet, number: _Number, owner: str) -> None:
    """Refuse to take more of a counter or an item than there is."""
    entry = holdings.called(sheet, number.key.name) if number.key.kind == "trait" else None
    if entry and number.adjusts and counts.held(entry) + number.amount < 0:
        raise RuleError(
            f"{owner} has {counts.held(entry):,} {entry.name}, and this takes {-number.amount:,}."
        )


def _with_number(sheet: Sheet, number: _Number) -> Sheet:
    (kind, name) = number.key
    amount = number.amount

    def after(before: int) -> int:
        return before + amount if number.adjusts else amount

    if kind == "stat":
        return replace(sheet, stats=sheet.stats | {name: after(sheet.stat(name))})
    if kind == "skill":
        old = sheet.skills.get(name, Skill(0))
        typed = read_text(f"{enquote(name)} 0 {number.links}", known=sheet).sheet if number.links else sheet
        links = typed.skills.get(name, old)
        new = Skill(after(old.rank), links.stat or old.stat, links.parent or old.parent)
        return replace(sheet, skills=sheet.skills | {name: new})
    if kind == "trait":
        return sheet.with_traits(
            _counted(t, after(1 if t.count is None else t.count)) if t.name == name else t
            for t in sheet.all_traits
        )
    if name == LEGENDARY:
        return replace(sheet, legendary=after(sheet.legendary))
    was = sheet.tweaks.get(name, Tweak(0))
    tweaks = sheet.tweaks | {name: Tweak(after(was.amount), fixed=was.fixed or not number.adjusts)}
    return replace(sheet, tweaks={each: tweak for each, tweak in tweaks.items() if tweak != Tweak(0)})


def _counted(trait: Trait, count: int) -> Trait:
    if trait.maximum is not None and count > max(trait.maximum, trait.count or 0):
        raise RuleError(f"{trait.name} holds {trait.maximum} at most. To raise that, type its whole line.")
    return replace(trait, count=count)


def _removed(sheet: Sheet, text: str) -> Key:
    """Find what is to go: by its name or the start of it, and by its kind if that is typed first."""
    keys = entries.keys(sheet)
    name = unquote(text)
    word, _, rest = text.partition(" ")
    spelled = any(fold(key.name) == fold(name) for key in keys)
    if not spelled and rest and fold(word) in _KIND_WORDS:
        keys = [key for key in keys if key.kind == _KIND_WORDS[fold(word)]]
        name = unquote(rest.strip())
    if not name:
        raise RuleError("Say what to remove, like remove Rope.")
    if not any(fold(key.name) == fold(name) for key in keys) and (meant := known(name)):
        if all(key.name != meant for key in keys):
            raise RuleError(f"This sheet has no entry for {meant}, so there is none to remove.")
        name = meant
    found = matches(name, dict.fromkeys(key.name for key in keys))
    alike = [key for key in keys if found and fold(key.name) == fold(found[0])]
    if len({key.kind for key in alike}) > 1:
        ways = (f"remove {key.kind} {quote(key.name)}" for key in alike)
        raise RuleError(f"More than one entry is called {quote(name)}. Type {listed(ways, 'or')}.")
    if len(found) > 1:
        raise RuleError(
            f"{quote(name)} could be {listed(map(quote, found), 'or', 4)}. Type more of the name."
        )
    return find(
        name, {key.name: key for key in keys}, "entry on this sheet", f"See {command('character show')}."
    )
