"""Reading the entries that are a name and a number, such as `STR 5 Xenobiology 8 INT Body 7/12`."""

import re
from string import ascii_letters

from bot.formats.sheets.draft import Draft, Told, put
from bot.formats.sheets.entry import Entry
from bot.formats.sheets.limits import MAX_SMALL
from bot.formats.sheets.sections import Column, Section
from bot.formats.sheets.tokens import (
    NUMBER,
    Token,
    count_of,
    is_one_name,
    is_quoted,
    mask,
    quotations,
    substitute,
    tokenize,
    unquote,
    whole,
)
from bot.formats.sheets.validation import (
    check_range,
    check_skill,
    check_stat,
    check_track,
    check_trait,
    check_tweak,
)
from bot.formats.sheets.vocabulary import (
    LEGENDARY,
    abbreviated,
    borrowed,
    is_money,
    is_slip,
    known,
    known_or_borrowed,
    leading,
    misspelt,
    money_name,
)
from bot.rules.model.names import MAX_NAME, checked, fold, quote
from bot.rules.model.sheet import Sheet, Skill, Tweak
from bot.rules.model.stats import DERIVED, SKILLS, STATS, TRACKS
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError, replace

# What makes digits dice, an exponent, thousands or a date: `2d6`, `1e3`, `2k`, `7-Dec`, `1/2/3`.
_NOT_A_NUMBER = re.compile(r"d\d|e[-+]?\d|k\b|-\w+\b(?! ?\d)|/", re.IGNORECASE)
_EDGES = " :=.→>"
_WHICH_VALUE = r" ?\((?:cur(?:rent)? ?/ ?max|max(?:imum)?)\)"
_STAT = f"(?:{'|'.join(STATS)})"
_SPELLINGS = {  # Other ways to write a number, and the usual way.
    r"(?<=\d) ?%": "",
    r"(?<![\w.])\d{1,4} ?(?:->|=>|→|➔) ?(?=\d)": "",
    r"\[(\d{1,4})\]": r"\1",
    r"(?<=[\w:)])(?: -)? \(?(?:ranks?|lvl|level)[:.]? (?=\d+(?:$|[ )]))(?!\d+ (?:\D*$))": " ",
    r"(?<=\d) ranks?\b": " ",
    _WHICH_VALUE: "",
    rf" ?\({_STAT}(?: ?\+ ?{_STAT})+\)": "",  # A form prints the sum that a track comes from.
    r"(?<=\d) \(\d+d12\)|(?<=\d) -(?= [^\W\d])": "",
    r"(?<![\w.])(\d{1,4}) \((?:currently|current|now|at):? (-?\d{1,4})\)": r"\2/\1",
    r"(?<![\w.])(\d{1,4}) \((-?\d{1,4}) (?:left|now|current)\)": r"\2/\1",
    r"(?<=\d) \((?:max|maximum|of):? (\d{1,4})\)": r"/\1",
    r"(?<=\d) out of (?=\d)": "/",
}
# The brackets of `Athletics (STR/END)`.
_CHOICE_OF_STATS = r" ?[(\[](?P<one>[A-Za-z]{3,12})(?: ?[/,] ?| or )(?P<other>[A-Za-z]{3,12})[)\]]"
# The brackets of `STR 4 (was 3)`.
_ASIDE = r"(?<=\d) ?\((?!\d+\))(?P<aside>[^()]{1,200})\)"
# `4 STR` or `7/12 Body`.
_NUMBER_FIRST = re.compile(r"(\d+(?: ?/ ?\d+)?) ([^\W\d_]+(?: [^\W\d_]+)?)(?: |$)")
# `PD/MD/SD 5/6/6`.
_SLASHED = re.compile(
    r"(?P<names>[A-Za-z ]{2,14}(?:/[A-Za-z ]{2,14}){1,8}?):? (?P<values>\d+(?: ?/ ?\d+){1,8})"
)
# `Max Body` or `Body current`.
_OF_A_TRACK = re.compile(
    r"(?P<before>(?:max|maximum|current) )?(?P<track>.+?)(?P<after> (?:max|maximum|current))?"
)
_DEFENCES = {"physical": "PD", "mental": "MD", "mystical": "SD", "spiritual": "SD"}
_SET_FOR_GOOD = "fixed"
_LEAST_TOTAL = 4  # `PD - 2` may be meant to take 2 off, but `PD - 7` is a total.
_TRIED = 200  # The characters that tell what a long text is.
_VALUES = (Column.VALUE, Column.BASE, Column.TOTAL, Column.CURRENT, Column.MAXIMUM)
_NAME = r"[^\W\d_](?:[^\W\d_]|['’-]| (?!- )){0,47}+"
_RANKED = rf"{_NAME}(?:: ?)?\d{{1,3}}"
_AFTER_A_RANK = rf":? ?\+?\d{{1,3}} ?\((?P<inside>{_RANKED}(?:[,;] ?{_RANKED}){{0,5}})\)"
_BEFORE_A_RANK = rf"\((?P<one>{_NAME})\)(?::| -)? ?(?:[Rr]ank:? )?(?P<rank>\d+)(?=$|[,;])"
# `Charm 1 (Flattery 3)` or `Charm (Flattery) 3`, at the start of an entry.
_SPECIALISED = (
    rf"(?:^|(?<=[,;:.] )|(?<=[,;:])|(?<= - ))(?P<skill>{_NAME})(?:{_AFTER_A_RANK}|{_BEFORE_A_RANK})"
)
_NO_SKILLS = ("total", "pool", "dice pool", "dice", "max", "base", "rank", "was")


def specialised(text: str) -> str:
    """Spell out `Charm 1 (Flattery 3)` and `Charm (Flattery) 3`."""
    return substitute(text, _SPECIALISED, _spelled_out) if "(" in text else text


def _spelled_out(token: Token) -> str:
    skill = known(token["skill"])
    inside = re.split(r"[,;] ?", token["inside"] or f"{token['one']} {token['rank']}")
    names = [each.rstrip("0123456789: ") for each in inside]
    if skill not in SKILLS or any(known_or_borrowed(name) or name.lower() in _NO_SKILLS for name in names):
        return token[0]
    general = [token[0].partition("(")[0].strip()] if token["inside"] else []
    return ", ".join([*general, *(f"{each} {skill}" for each in inside)])


def read_numbers(draft: Draft, text: str) -> None:
    """Read each name and number. The words between two numbers may end one entry and begin the next.

    One that cannot be read is listed as unread, and the others still count.
    """
    text = _usual(draft, text)
    numbers, (label, *words) = tokenize(text, NUMBER)
    if not numbers:
        raise _no_number(label)
    for number, before in zip(numbers, [label, *words], strict=False):
        if not before.strip(_EDGES + "-(") or _NOT_A_NUMBER.match(text, number.end()):
            raise RuleError(
                f"I cannot read {quote(text)}. Give each name one number, like STR 5 or Body 7/12."
            )
    for number, after in zip(numbers, words, strict=True):
        is_last = number is numbers[-1]
        is_pinned = after.lower().split()[:1] == [_SET_FOR_GOOD]
        typed, links, label = _linked(
            draft, label, after.strip()[len(_SET_FOR_GOOD) :] if is_pinned else after, is_last
        )
        rest = label.strip(_EDGES + "/") if is_last else ""
        with draft.caught(
            " ".join([typed, number[0].strip(), *links, rest]).strip() if numbers[1:] else None
        ):
            if rest and not leading(rest)[0] and known(typed):
                raise RuleError(
                    f"I cannot read {quote(rest)} after {typed} {number[0].strip()}. "
                    "Remove it, or put it in brackets."
                )
            name = _read_one(draft, typed, number, links)
            if is_pinned:
                draft.pinned.add(name)
            if rest:
                with draft.caught(rest):
                    raise _no_number(rest)


def read_cells(draft: Draft, entry: Entry, name: str) -> None:
    """Read a number from a table's row: a total for a stat, a rank for a skill, and both parts of a track."""
    name = substitute(name, _CHOICE_OF_STATS, _without_choice)
    name = re.sub(_WHICH_VALUE, "", name, flags=re.IGNORECASE)
    meant = known_or_borrowed(name) or known(name.partition("(")[0])
    untitled = [text for column, text in entry.cells if column is None]
    numbers = [text for text in untitled if re.match(r"\W*\d", text)]
    words = [text for text in untitled if text not in numbers]
    if len(numbers) == 2 and words in (["of"], ["/"]):
        numbers = ["/".join(numbers)]
        words = []
    if len(numbers) > 1 and not entry.cell(*_VALUES):
        raise RuleError(
            f"I cannot tell which number is that of {quote(name)}. Give it one number, or the table a header."
        )
    value = _value(entry, meant) or next(iter(numbers), None)
    if value is None and words:
        raise _no_number(f"{name} {words[0]}")
    if value is None:  # A form lists every skill with its stat, be there a rank or not.
        draft.tell(Told.NO_NUMBER, name)
        return
    usual = (SKILLS.get(meant or "", ("",))[0], meant)
    links = [text for column, text in entry.cells if column in (Column.STAT, Column.SKILL)]
    links = [link for link in links if known(link) not in usual and not re.search("[/,]| or ", link)]
    value = _usual(draft, value, name)
    number = re.match(rf"\(?{NUMBER}\)?", value)
    if number is None or _NOT_A_NUMBER.match(value, number.end()):
        raise _no_number(f"{name} {value}") if meant else draft.unknown(name, "a stat or a skill")
    typed, linked, rest = _linked(draft, name, " ".join([value[number.end() :], *links, *words]), last=True)
    stored = _read_one(draft, typed, number, linked)
    draft.from_cells.add(stored)
    if rest := rest.strip(_EDGES):
        draft.asides.append(f"{stored}: {rest}")
    base = entry.cell(Column.BASE, Column.VALUE) or ""
    if stored in STATS and base.isdecimal() and entry.cell(Column.TOTAL):
        draft.bonuses[stored] = draft.stats[stored] - whole(base, stored)


def _value(entry: Entry, meant: str | None) -> str | None:
    now = entry.cell(Column.CURRENT, Column.VALUE)
    top = (
        entry.cell(Column.MAXIMUM, Column.TOTAL) if entry.cell(Column.CURRENT) else entry.cell(Column.MAXIMUM)
    )
    if meant in TRACKS and now and top:
        return f"{now}/{top}"
    if meant in STATS or meant in DERIVED:
        return entry.cell(Column.TOTAL, Column.CURRENT, Column.VALUE, Column.BASE, Column.MAXIMUM)
    return entry.cell(Column.VALUE, Column.BASE, Column.CURRENT, Column.TOTAL, Column.BONUS)


def reads_as_numbers(text: str, draft: Draft | None = None) -> bool:
    """Tell whether a text is sound as names and numbers, with the stats of a draft. Nothing is kept."""
    if not re.search(r"\d", text):
        return False
    trial = Draft(Sheet(dict.fromkeys(draft.own_stats, 0)) if draft else None)
    with trial.caught():
        read_numbers(
            trial, text[:_TRIED].rpartition(" ")[0].rstrip(ascii_letters + " ") if text[_TRIED:] else text
        )
    return not trial.unread


def is_number(text: str) -> bool:
    """Tell whether a text is a name and number of the game, or very likely a slip for one."""
    shown = mask(text)
    name = re.split(r"[-+:=(\d]", shown)[0].strip()
    if re.match(r"[^:\d]+: *[-+]\d+ +\w", shown) and not known(name):
        return False  # It has a modifier, as in `Netrunner: +10 Computers`.
    if known(name) and name != shown:
        return True
    is_a_slip = re.fullmatch(r"[^\d]{1,40}\d+(?:/\d+)?\.?", shown) and (misspelt(name) or borrowed(name))
    return bool(is_a_slip) or reads_as_numbers(text)


def _usual(draft: Draft, text: str, name: str = "") -> str:
    """Write numbers in the usual way, and set aside the remarks in brackets after them."""
    if not quotations(text):
        for spelling, usual in _SPELLINGS.items():
            text = re.sub(spelling, usual, text, flags=re.IGNORECASE)
    text = substitute(text, _CHOICE_OF_STATS, _without_choice)
    if slashed := _SLASHED.fullmatch(text):
        names = slashed["names"].split("/")
        values = slashed["values"].split("/")
        if len(names) == len(values) and all(map(known_or_borrowed, names)):
            return " ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))
    pairs = _NUMBER_FIRST.findall(text) if text[:1].isdecimal() else []
    if pairs and not _NUMBER_FIRST.sub("", text) and all(known_or_borrowed(word) for _, word in pairs):
        return " ".join(f"{word} {number}" for number, word in pairs)

    def set_aside(token: Token) -> str:
        aside = text[token.start("aside") : token.end("aside")]
        before = re.split(r"[\d)] (?=[^\W\d])", text[max(0, token.start() - 60) : token.start()])[-1]
        typed = name or re.split(r"[-+:=\d]", before)[0].strip()
        is_modifier = re.fullmatch(r"[-+]\d+", aside)  # Another game's, as in `CON 4 (+0)`.
        owner = known_or_borrowed(typed) or (typed if is_modifier else None)
        if not owner or known(aside) or draft.own_stat(aside):
            return text[token.start() : token.end()]
        draft.asides.append(f"{owner}: {aside}")
        return ""

    return substitute(text, _ASIDE, set_aside)


def _without_choice(token: Token) -> str:
    """Drop the `(STR/END)` that a form prints after a skill."""
    return "" if known(token["one"]) in STATS and known(token["other"]) in STATS else token[0]


def _read_one(draft: Draft, typed: str, number: Token, links: list[str]) -> str:
    """Keep one number, and give the name under which it was kept."""
    if not links and not number["top"] and not draft.own(typed):
        if is_money(typed) and not number["sign"]:
            name = money_name(checked(unquote(typed), "counter name"))
            draft.add_trait(
                check_trait(Trait(name, TraitKind.COUNTER, count=count_of(number["value"], name)))
            )
            return name
        part = _OF_A_TRACK.fullmatch(fold(typed))
        track = known_or_borrowed(part["track"]) if part and (part["before"] or part["after"]) else None
        if track and track in TRACKS and "current" in fold(typed):
            put(draft.current, track, whole(number["sign"] + number["value"], track))
            return track
        if track and track in TRACKS:
            typed = track
        elif draft.entry.section is Section.DEFENCES:
            typed = _DEFENCES.get(fold(typed), typed)
    name = _name(draft, typed, number, links)
    _store(draft, name, number, [link for link in links if link != name])
    return name


def _linked(draft: Draft, label: str, after: str, last: bool) -> tuple[str, list[str], str]:
    """Give an entry's name as typed, the stat or skill that goes with it, and the words left over."""
    typed = label.strip(_EDGES + "-(/&").removeprefix("and ")
    links = []
    bracketed = re.fullmatch(r"(.+?) *[(\[]([^()\[\]]+)[)\]]", mask(typed))  # As in `Xenobiology (INT)`.
    if bracketed and (link := known(bracketed[2]) or draft.own_stat(bracketed[2])):
        typed = typed[: bracketed.end(1)]
        links = [link]
    name = None if is_quoted(typed) else known(typed)
    after = after.lstrip(") ")
    while (name is None or name in SKILLS) and len(links) < 2:
        link, rest = _leading_link(draft, after, last)
        optional = name is not None or bool(links)
        fits = draft.is_stat(link) or (link in SKILLS and name is None)
        # Unless they are the last, these words may instead begin the next name, as in `Spirit Lore 3 WIS`.
        spare = rest.strip(_EDGES) and (not optional or leading(rest)[0] or after.startswith(f"{link} "))
        if not link or not fits or not (last or spare):
            break
        links = [*links, link]
        after = rest
    return typed, links, after


def _leading_link(draft: Draft, text: str, last: bool) -> tuple[str | None, str]:
    """Split off the listed name, or the stat of the sheet's own, that a text begins with."""
    for word in reversed(tokenize(text[: 2 * MAX_NAME + 2], r'"+|[^\W\d_]+')[0][:4]):
        start = text[: word.end()]
        stat = is_one_name(start) and draft.own_stat(start)
        if stat or (last and borrowed(start) == "AGI"):
            return stat or "AGI", text[word.end() :].lstrip(" )]")
    return leading(text)


def _name(draft: Draft, typed: str, number: Token, links: list[str]) -> str:
    """Accept a name that is on no list only with its stat, or the skill that it specialises."""
    if name := known(unquote(typed)) or (not links and not is_quoted(typed) and abbreviated(typed)):
        return name
    name = checked(unquote(typed), "skill name")
    value = number[0].strip()
    if links:
        return name
    meant = is_one_name(typed) and (draft.own_stat(typed) or draft.known_skill(typed) or draft.borrow(typed))
    if meant:
        return meant
    if is_money(name) and number["sign"] == "-" and draft.known == Sheet():
        raise RuleError("No count goes below 0. Count what is owed instead, like counter Debt 5.")
    if is_money(name):
        raise RuleError(f"This sheet has no counter called {name}. Add it like counter {name} 50.")
    first, rest = leading(name)
    if first and leading(rest)[0]:
        raise _no_number(first)
    if first in STATS and name.upper().startswith(f"{first} "):
        raise _no_number(f"{name} {value}")
    if missing := _only_missing_stat(draft, name):
        draft.remarks.append(f"{quote(name)} is read as {missing}, the one stat that the sheet lacks.")
        return missing
    if guess := misspelt(name):
        raise RuleError(
            f"I do not know {quote(name)}. Did you mean {guess}? A skill of your own needs its stat."
        )
    raise RuleError(
        f"I do not know {quote(name)}. If it is a skill of your own, give a stat for {name}, "
        f"like {quote(f'{name} {value} INT')}, or the listed skill that it specialises. "
        "For gear, write item before it."
    )


def _only_missing_stat(draft: Draft, name: str) -> str | None:
    """Give the stat that a name is a slip for, if the sheet has all eight others."""
    missing = STATS.keys() - draft.stats.keys()
    if len(missing) != 1:
        return None
    stat = missing.pop()
    return stat if is_slip(fold(name), (fold(stat), fold(STATS[stat]))) else None


def _store(draft: Draft, name: str, number: Token, links: list[str]) -> None:
    """Put a number where its name says: on a track, a derived number, a stat or a skill."""
    touches = number.start() > 0 and number.string[number.start() - 1].isalpha()
    is_skill = not (draft.is_stat(name) or name in DERIVED)
    dash = number["sign"] == "-" and (number["gap"] or (touches and is_skill))
    if dash and name in DERIVED and not number["top"] and whole(number["value"], name) < _LEAST_TOTAL:
        raise RuleError(f"The dash after {name} could be a minus. Type {name} -2 to adjust, {name} 9 to set.")
    if links and (draft.is_stat(name) or name in (*DERIVED, LEGENDARY)):
        raise RuleError(f"{name} is not a skill, so it takes only a number, like {name} 5.")
    value = whole(("" if dash else number["sign"]) + number["value"], name)
    if number["total"] and name not in DERIVED:
        draft.remarks.append(f"The total in brackets after {name} is left out.")
    elif number["total"] and name in TRACKS:
        draft.remarks.append(f"The number in brackets is {name}'s maximum. A wound is like {name} 7/12.")
    if value < 0 and draft.is_stat(name) and touches:
        draft.dashed.add(name)
    if number["total"] and name in DERIVED:
        put(draft.totals, name, whole(number["total"], name))
    elif number["top"] and not _is_rank_and_total(draft, name, value, whole(number["top"], name)):
        if name not in TRACKS:
            raise RuleError(f"Only Body, Mind and Soul have a maximum. Give {name} one number.")
        put(draft.tracks, name, check_track(name, value, whole(number["top"], name)))
    elif name in DERIVED:
        put(draft.tweaks, name, check_tweak(name, Tweak(value, fixed=bool(dash) or not number["sign"])))
    elif name == LEGENDARY:
        put(draft.numbers, name, check_range(name, value, 0, MAX_SMALL))
    elif draft.is_stat(name):
        put(draft.stats, name, check_stat(name, value))
    elif not links and name in draft.known.skills and name not in SKILLS:
        put(
            draft.skills,
            name,
            check_skill(name, replace(draft.known.skills[name], rank=value), draft.own_stats),
        )
    else:
        stat = next((link for link in links if draft.is_stat(link)), None)
        parent = next((link for link in links if not draft.is_stat(link)), None)
        if len(links) > 1 and not (stat and parent):
            raise RuleError(
                f"{name} has {' and '.join(links)} after it. Give it one stat, or one listed skill."
            )
        put(draft.skills, name, check_skill(name, Skill(value, stat, parent), draft.own_stats))
        if name not in SKILLS and not parent and (guess := misspelt(name)):
            draft.remarks.append(f"{quote(name)} is read as a skill of your own, not as {guess}.")
        elif name not in SKILLS and number["sign"] == "+" and draft.entry.section is Section.NONE:
            draft.remarks.append(
                f"{quote(name)} is read as a skill of your own. "
                "If it is a talent or an item, write that word before it."
            )


def _is_rank_and_total(draft: Draft, name: str, rank: int, total: int) -> bool:
    """Tell whether `Stealth 18/23` is a rank, and then that rank with the skill's stat."""
    return any(draft.stats.get(stat) == total - rank for stat in SKILLS.get(name, ()))


def _no_number(text: str) -> RuleError:
    name, rest = leading(text.strip(_EDGES))
    if name and rest.strip(_EDGES):
        return RuleError(f"{name} needs a number in digits, like {name} 5, not {quote(rest.strip(_EDGES))}.")
    if name:
        return RuleError(f"{name} has no number. Give it one, like {name} 5, or remove it.")
    return RuleError(f"I cannot read {quote(text)}. Write an entry like STR 5 or Stealth 10, or remove it.")
