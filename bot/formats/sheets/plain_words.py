"""Reading a weapon, a trait or an ability that is described in plain words, and not in the notation.

Only what is plainly a number of the game is taken as one. The other words are kept as the entry's text.
"""

import re

from bot.formats.sheets.draft import Draft, Told
from bot.formats.sheets.modifiers import prose, read_modifiers
from bot.formats.sheets.naming import name_of
from bot.formats.sheets.tokens import (
    AMOUNT,
    COUNT,
    count_of,
    is_quoted,
    mask,
    quotations,
    split,
    substitute,
    take,
    tokenize,
)
from bot.formats.sheets.vocabulary import UNITS, is_money, known, misspelt, money_name
from bot.rules.model.limits import MAX_CONDITION
from bot.rules.model.names import MAX_NAME, quote, shorten
from bot.rules.model.stats import TRACKS
from bot.rules.model.traits import Modifier, Trait, TraitKind
from bot.rules.model.values import RuleError, replace

# A colon, dash, bracket, comma, the end of a sentence (but not of `Mk.` or `Dr.`), a modifier or dice.
_END_OF_A_NAME = (
    r" *[:=]| -(?= |[^\W\d])| ?[(\[]|,|(?<=!) "
    r"|(?<!\bmk)(?<!\b[dm]r)(?<!\bmrs)(?<!\b[sl]t)(?<!\bno)(?<!\bcal)\.(?= |$)"
    r"| (?=[-+] ?\d|\d*d\d+\b|(?:does|deals|damage|dmg):? \d|(?:damage|dmg):)"
)
_MOST_WORDS = 7  # Of a name. More is a sentence.
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED = {word: number for number, word in enumerate(_NUMBER_WORDS, 2)}
# `3 Torches`, `3x Torch`, `x3 Torch` or `three torches`, but not `50 ft rope`.
_COUNT_FIRST = (
    rf"^(?:(?P<count>{COUNT})(?: ?[x×](?= )|[x×])?|[x×] ?(?P<times>\d+)"
    rf"|(?P<word>{'|'.join(_SPELLED)})) +(?!{UNITS})"
)
# `x3`, `3x` or `qty 3`.
_COUNT_ANYWHERE = (
    r"(?<![\w/])(?:[x×] ?(?P<count>\d+)|(?P<times>\d+)[x×]|qty:? ?(?P<qty>\d+))(?![\w/]|[.,]\d| or )"
)
# `Torches 3`, `Torches: 3` or `Torches (3 left)`.
_COUNT_LAST = rf"(?: ?[:-])? [(\[]?(?P<count>{COUNT})(?: (?:left|remaining|pcs))?[)\]]?(?=$| - |:| \()"
# `50 ft of rope` or `3 days' worth of food`.
_MEASURE = re.compile(
    rf"(?P<measure>\d+ ?(?:{UNITS}|days?|weeks?)(?:' worth)?) of (?P<name>.+)", re.IGNORECASE
)
# The space before a condition, as in `+1 PD while prone`.
_CONDITION = (
    r" (?=(?:when|whenever|while|if|unless|against|vs|under|in|at|during|made|that|once|to (?!all\b))\b)"
)
# `worn` as a clause of its own, or `while worn`. It is true of any item that is not stowed.
_WORN = r"(?:(?:^|[,;]|(?<=[(\[])) ?| while )(?:worn|equipped)(?=$|[,;)\]])"
# How details in the notation begin: with a number, a modifier or a keyword.
_NOTATION = (
    r"[-+]?\d|\w+ [-+]\d"
    r"|(?:when|stress|sn|primary|secondary|both|reaction|narrative|costs?|roll|vs|gives|damages|heals)\b"
)


def name_and_details(text: str) -> tuple[str, str]:
    """Divide `Night Eyes - ignores darkness`, `Spear (+2)` or `Bite. Melee…` where its name ends."""
    quoted = [found for found in quotations(text) if found.start() == 0]
    ends = quoted[0].end() if quoted else len(split(text, _END_OF_A_NAME)[0])
    return text[:ends], tidy(text[ends:])


def tidy(details: str) -> str:
    """Take off the marks that joined details to a name, and the brackets round them all."""
    details = re.sub(r"^(?:[ :=,.]|-(?!\d))+|[ :,-]+$", "", details)
    details = re.sub(r"[(\[][ ,;]*[)\]]", "", details).strip()
    whole = re.fullmatch(r"[(\[]([^()\[\]]*)[)\]]\.?", details)
    return whole[1].strip() if whole else details


def needs_another_look(name: str) -> bool:
    """Tell whether what the notation took for a name holds more than a name, or is one of money."""
    has_more = bool(name_and_details(name)[1]) or take_count(name)[0] is not None or name.endswith(".")
    return (
        has_more
        or is_money(name)
        or len(name.split()) > _MOST_WORDS
        or bool(re.match(r"(?i)an?d? |\d+ |\$", name))
    )


def is_description(text: str) -> bool:
    """Tell whether the details after a name are words about it, and not notation with a slip in it."""
    name, details = name_and_details(text)
    if quotations(details) or '"' in details or re.match(_NOTATION, details, re.IGNORECASE):
        return False
    return len(details.split()) >= 4 or text[len(name) :].lstrip().startswith(("(", "["))


def checked_name(name: str, what: str) -> str:
    """Refuse a name that is really a sentence, or a piece of a number."""
    is_a_sentence = len(name) > MAX_NAME or len(name.split()) > _MOST_WORDS or name.endswith(("?", "!!"))
    if (is_a_sentence or name.isdecimal()) and not is_quoted(name):
        raise RuleError(f"I cannot tell the name of the {what} in {quote(name)}. Put a colon after the name.")
    return name_of(name, what)


def is_counted(text: str) -> bool:
    """Tell whether a text has a count that can be nothing else, as `Wine x2` and `6 silver` have."""
    if tokenize(text, _COUNT_ANYWHERE)[0] or re.fullmatch(r"\$ ?\d[\d,]*", text):
        return True
    first, rest = take(text, _COUNT_FIRST)
    return bool(first) and is_money(rest)


def trait(draft: Draft, kind: TraitKind, text: str) -> Trait:
    """Read a name, and any count, modifiers and text."""
    count = None
    text = re.sub(r"^\$ ?(\d[\d,]*)$", r"\1 dollars", text)
    if measured := _MEASURE.fullmatch(text):
        text = f"{measured['name']}: {measured['measure']}"
    elif kind in (TraitKind.ITEM, TraitKind.COUNTER):
        count, text = take_count(text)
    return described(draft, kind, *name_and_details(text), count)


def take_count(text: str) -> tuple[int | None, str]:
    """Take out a count, in any of its usual spellings."""
    for shape in (_COUNT_ANYWHERE, _COUNT_FIRST, _COUNT_LAST):
        token, rest = take(text, shape)
        if token and not (shape is _COUNT_LAST and re.search(r"[(:]| - ", text[: token.start()])):
            typed = next(filter(None, token.groupdict().values())).lower()
            return _SPELLED.get(typed) or count_of(typed, "The count"), " ".join(rest.split())
    return None, text


def described(draft: Draft, kind: TraitKind, name: str, details: str, count: int | None) -> Trait:
    """Make a trait of a name and the words that describe it."""
    name = checked_name(re.sub(r"(?i)^(?:an?|and) ", "", name) if kind is TraitKind.ITEM else name, kind)
    if said := re.match(r"(?i)\(?(gift|burden|talent|augmentation)(?:\)[ :-]*|$)", details):
        kind = TraitKind(said[1].lower())
        details = details[said.end() :]
    if count is not None and is_money(name):
        name = money_name(name)
        kind = TraitKind.COUNTER
    made = Trait(name, kind, count=count)
    modifiers, condition = _modifiers(draft, details)
    if modifiers and condition is None:
        return replace(made, modifiers=modifiers)
    if modifiers and condition and not any(modifier.what in TRACKS for modifier in modifiers):
        when = shorten(re.sub(r"(?i)^when(?:ever)? ", "", condition), MAX_CONDITION)
        draft.tell(Told.CONDITIONAL, name)
        return replace(made, modifiers=modifiers, when=when, text=prose(details) if "…" in when else "")
    if may_hold_a_number_of_the_game(details):
        draft.tell(Told.AS_TEXT, name)
    return replace(made, text=prose(details))


def may_hold_a_number_of_the_game(details: str) -> bool:
    is_a_measure = re.fullmatch(rf"\d+ ?(?:{UNITS}|days?|weeks?)\.?", details)
    return bool(re.search(r"\d", details)) and not is_a_measure


def _modifiers(draft: Draft, details: str) -> tuple[tuple[Modifier, ...], str | None]:
    """Read details that begin with modifiers, such as `+1 to PD while prone`. The rest is their condition."""
    words = _without_filler(details.rstrip("."))
    if not re.search(AMOUNT, mask(words)) or len(words) > 300:
        return (), None
    for end in [len(words), *(found.start() for found in tokenize(words, _CONDITION)[0][:4])]:
        condition = words[end:].strip()
        if re.search(rf"{AMOUNT}|\. ", condition):
            continue
        try:
            with draft.trial():
                return read_modifiers(draft, words[:end]), condition or None
        except RuleError:
            continue
    named = re.fullmatch(r"[-+] ?\d+ (?:to )?(\w+(?: \w+)?)", words)
    if named and not known(named[1]) and misspelt(named[1]):
        raise draft.unknown(named[1], "a stat, a skill, a defence or a track")
    return (), None


def _without_filler(details: str) -> str:
    """Drop the words that add nothing to a modifier, as in `gives a +1 bonus to Stealth` or `+2 PD, worn`."""
    details = substitute(details, _WORN, "").strip(" ,;")
    return re.sub(
        r"(?i)^(?:gives?|grants?|adds?|gains?|gets?)(?: an?)? (?=[-+]\d)|(?<=\d) (?:bonus|penalty)\b",
        "",
        details,
    )
