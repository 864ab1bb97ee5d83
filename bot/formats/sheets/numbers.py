"""Reading the entries that are a name and a number, such as `STR 5 Xenobiology 8 INT Body 7/12`."""

import re

from bot.formats.sheets.draft import Draft, put
from bot.formats.sheets.faults import Faults
from bot.formats.sheets.limits import MAX_SMALL
from bot.formats.sheets.tokens import (
    NUMBER,
    Token,
    count_of,
    is_one_name,
    is_quoted,
    mask,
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
    COUNTED,
    FOREIGN,
    LEGENDARY,
    abbreviated,
    borrowed,
    known,
    leading,
    misspelt,
)
from bot.rules.model.names import MAX_NAME, checked, fold, quote
from bot.rules.model.sheet import Sheet, Skill, Tweak
from bot.rules.model.stats import DERIVED, SKILLS, STATS, TRACKS
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError, replace

_NOT_A_NUMBER = re.compile(r"d\d|e[-+]?\d|-\w+\b(?! ?\d)|/", re.IGNORECASE)  # Dice, an exponent, a date.
_EDGES = " :=.→>"


def read_numbers(draft: Draft, text: str) -> None:
    """Read each name and number. The words between two numbers may end one entry and begin the next."""
    numbers, (label, *words) = tokenize(text, NUMBER)
    name = None
    for number, after in zip(numbers, words, strict=True):
        if draft.faults.enough:
            return
        if not label.strip(_EDGES + "-(") or _NOT_A_NUMBER.match(text, number.end()):
            raise RuleError(
                f"I cannot read {quote(text)}. Give each name one number, like STR 5 or Body 7/12."
            )
        typed, links, label = _linked(draft, label, after, last=number is numbers[-1])
        name = None
        with draft.faults.caught():
            if links or not _beside_the_game(draft, typed, number):
                name = _name(draft, typed, number, links)
                _store(draft, name, number, [link for link in links if link != name])
            name = name or typed
    # Words after an unknown name are part of that fault, as in `Xenobiology 8 IMT`.
    if not numbers or (label.strip(_EDGES) and (name or leading(label)[0])):
        raise _no_number(label)


def reads_as_numbers(text: str, draft: Draft | None = None) -> bool:
    """Tell whether a text is sound as names and numbers, with the stats of a draft. Nothing is kept."""
    if not re.search(r"\d", text):
        return False
    trial = Draft(Sheet(dict.fromkeys(draft.own_stats, 0)) if draft else None)
    trial.faults = Faults(most=1)
    with trial.faults.caught():
        read_numbers(trial, text)
    return not trial.faults.found


def _linked(draft: Draft, label: str, after: str, last: bool) -> tuple[str, list[str], str]:
    """Give an entry's name as typed, the stat or skill that goes with it, and the words left over."""
    typed, links = label.strip(_EDGES + "-(/&").removeprefix("and "), []
    bracketed = re.fullmatch(r"(.+?) *[(\[]([^()\[\]]+)[)\]]", mask(typed))  # As in `Xenobiology (INT)`.
    if bracketed and (link := known(bracketed[2]) or draft.own_stat(bracketed[2])):
        typed, links = typed[: bracketed.end(1)], [link]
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
        links, after = [*links, link], rest
    return typed, links, after


def _leading_link(draft: Draft, text: str, last: bool) -> tuple[str | None, str]:
    """Split off the listed name, or the stat of the sheet's own, that a text begins with."""
    for word in reversed(tokenize(text[: 2 * MAX_NAME + 2], r'"+|[^\W\d_]+')[0][:4]):
        start = text[: word.end()]
        stat = is_one_name(start) and draft.own_stat(start)
        if stat or (last and borrowed(start) == "AGI"):
            return stat or "AGI", text[word.end() :].lstrip(" )]")
    return leading(text)


def _beside_the_game(draft: Draft, typed: str, number: Token) -> bool:
    """Keep `Wealth 4` as a counter, and leave `Level 3` out."""
    key = fold(typed)
    if key not in (*COUNTED, *FOREIGN) or draft.own(typed) or number["top"] or number["sign"]:
        return False
    if key in FOREIGN:
        draft.remarks.append(f"{quote(typed + ' ' + number[0])} is no number of the game, so it is left out.")
    else:
        name = checked(unquote(typed), "counter name")
        draft.add_trait(check_trait(Trait(name, TraitKind.COUNTER, count=count_of(number["value"], name))))
    return True


def _name(draft: Draft, typed: str, number: Token, links: list[str]) -> str:
    """Accept a name that is on no list only with its stat, or the skill that it specialises."""
    if name := known(unquote(typed)) or (not links and not is_quoted(typed) and abbreviated(typed)):
        return name
    name, value = checked(unquote(typed), "skill name"), number[0].strip()
    if links:
        return name
    meant = is_one_name(typed) and (draft.own_stat(typed) or draft.known_skill(typed) or draft.borrow(typed))
    if meant:
        return meant
    if fold(name) in COUNTED:
        raise RuleError(f"This sheet has no counter called {name}. Add it like counter {name} 50.")
    first, rest = leading(name)
    if first and leading(rest)[0]:
        raise _no_number(first)
    if first in STATS and name.upper().startswith(f"{first} "):
        raise _no_number(f"{name} {value}")
    if guess := misspelt(name):
        raise RuleError(
            f"I do not know {quote(name)}. Did you mean {guess}? A skill of your own needs its stat."
        )
    raise RuleError(
        f"I do not know {quote(name)}. If it is a skill of your own, give a stat for {name}, "
        f"like {quote(f'{name} {value} INT')}, or the listed skill that it specialises."
    )


def _store(draft: Draft, name: str, number: Token, links: list[str]) -> None:
    """Put a number where its name says: on a track, a derived number, a stat or a skill."""
    dash = number["sign"] == "-" and number["gap"]
    if dash and name in DERIVED:
        raise RuleError(f"The dash after {name} could be a minus. Type {name} -2 to adjust, {name} 9 to set.")
    if links and (draft.is_stat(name) or name in (*DERIVED, LEGENDARY)):
        raise RuleError(f"{name} is not a skill, so it takes only a number, like {name} 5.")
    value = whole(("" if dash else number["sign"]) + number["value"], name)
    if number["total"] and name not in DERIVED:
        draft.remarks.append(f"The total in brackets after {name} is left out.")
    elif number["total"] and name in TRACKS:
        draft.remarks.append(f"The number in brackets is {name}'s maximum. A wound is like {name} 7/12.")
    if value < 0 and draft.is_stat(name) and number.string[number.start() - 1].isalpha():
        draft.remarks.append(f"The dash after {name} is read as a minus. If not, type {name} {-value}.")
    if number["total"] and name in DERIVED:
        put(draft.totals, name, whole(number["total"], name))
    elif number["top"]:
        if name not in TRACKS:
            raise RuleError(f"Only Body, Mind and Soul have a maximum. Give {name} one number.")
        put(draft.tracks, name, check_track(name, value, whole(number["top"], name)))
    elif name in DERIVED:
        put(draft.tweaks, name, check_tweak(name, Tweak(value, fixed=not number["sign"])))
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


def _no_number(text: str) -> RuleError:
    name, rest = leading(text.strip(_EDGES))
    if name and rest.strip(_EDGES):
        return RuleError(f"{name} needs a number in digits, like {name} 5, not {quote(rest.strip(_EDGES))}.")
    if name:
        return RuleError(f"{name} has no number. Give it one, like {name} 5, or remove it.")
    return RuleError(f"I cannot read {quote(text)}. Write an entry like STR 5 or Stealth 10, or remove it.")
