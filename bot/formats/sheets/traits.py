"""Reading talents, augmentations, gifts, burdens, items and counters."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.formats.sheets import healing, plain_words
from bot.formats.sheets.abilities import read_use
from bot.formats.sheets.draft import Draft, Told, spelled
from bot.formats.sheets.entry import Entry
from bot.formats.sheets.modifiers import prose, read_modifiers, take_text
from bot.formats.sheets.naming import divide, name_of, named
from bot.formats.sheets.sections import Column
from bot.formats.sheets.tokens import (
    AMOUNT,
    COUNT,
    RELIEF,
    STOWED,
    TIMES,
    count_of,
    enquote,
    is_one_name,
    mask,
    mask_brackets,
    quotations,
    split,
    take,
    unquote,
    whole,
)
from bot.formats.sheets.validation import check_trait
from bot.formats.sheets.vocabulary import UNITS, is_money, known_or_borrowed, misspelt
from bot.rules.gear import counts
from bot.rules.model.limits import MAX_CONDITION
from bot.rules.model.names import checked, fold, quote
from bot.rules.model.sheet import Talent
from bot.rules.model.stats import DEFENCES, STATS, TRACKS
from bot.rules.model.traits import Modifier, Refill, Trait, TraitKind
from bot.rules.model.values import RuleError, replace

# `stress -5` or `5 stress`, with no second mention of stress.
_RELIEF_FIRST = re.compile(r"\W*(?:stress[ :]*[-+]? ?\d|\d+ stress\b(?!\W*\d))(?!.*stress)", re.IGNORECASE)
_PER = r"(?: uses?| times?)? ?(?:per |/ ?|an? |each )(?P<per>rest|long rest|encounter|session)\b"
_ALONE = r"(?<![-+\w/.])(?<![-+] )"
_COUNT = rf"{_ALONE}[x×]?(?P<now>{COUNT}|once|twice)(?: ?(?:/|of) ?(?P<most>{COUNT}))?x?"
# `2/3 per rest` or `once a session`.
_REFILLED = rf"{_COUNT}{_PER}"
# `2/3` or `2 of 3`. It matches only if the maximum is there.
_BOUNDED = rf"{_COUNT}(?(most)|(?!))(?![\w/])"
# A number alone, at the start or the end of the details.
_BARE = rf"^ *{_COUNT}(?= *$|,| and | [-+])|{_ALONE}(?P<last>{COUNT})[ .)]*$"
# A comma, or the space before a closing `x2`, `stowed` or `2/3 per rest`.
_ENDS_A_CONDITION = (
    rf",| (?=\(?(?:{STOWED}|[x×]\d+)\)?(?: stowed| x\d+)?$|[\d/]+ per (?:long )?\w+(?: stowed)?$)"
)
# As in `3 Torches`.
_COUNT_FIRST = re.compile(rf"(\d+) ?[x×]? (?!(?i:{UNITS}|days? of |weeks? of ))([^\W\d_][^\d:\"“]*)")
_COUNT_BEFORE_COLON = re.compile(r'([^:"“„]+) \(?([x×]\d+)\)?:')  # As in `Medkit x3: +1 Medicine`.
_UNSIGNED = re.compile(rf"[^:]* \(?((?:{'|'.join((*STATS, *DEFENCES))}) \d+)\)?")  # As in `Vest PD 2`.
_USE = r"\buse:? (?=(?:heals|damages|gives)\b)"
_WORDS = {"once": "1", "twice": "2"}
_LONGEST_GUESS = 200  # No longer text is taken for an item without a heading or a keyword.


def read_trait(kind: TraitKind, draft: Draft, text: str) -> None:
    """Read what follows the word that gives a trait's kind.

    It is meant as notation, so a slip in that is reported. Only a description is taken as plain words.
    """
    try:
        with draft.trial():
            trait = _in_notation(draft, kind, text)
    except RuleError:
        if item := _healing_item(draft, kind, text, partial(_listed, draft, kind)):
            _keep(draft, _without_standing_bonus(draft, item))
            return
        trait = plain_words.trait(draft, kind, text)
        has_number_in_name = re.search(r" \d", mask(text).partition(":")[0]) and trait.count is None
        if (trait.text and not plain_words.is_description(text)) or (has_number_in_name and not trait.text):
            raise
        _refuse_number_in_name(trait, mask(text))
        trait = _without_standing_bonus(draft, trait)
    if _is_a_potion_with_a_bonus(trait):
        draft.remarks.append(
            f"The modifier of {quote(trait.name)} counts for as long as it is carried. To have it work when "
            "used, write it like item Salve: heals 5, or item Stim: use gives Strong (+2 STR) for 3 rounds."
        )
    _keep(draft, trait)
    _point_out_healing_in_name(draft, trait, text)


def read_listed_trait(kind: TraitKind, draft: Draft, text: str) -> Trait:
    """Read a trait that stands under a heading or after a label, in the notation or in plain words."""
    trait = _without_standing_bonus(draft, _listed_or_healing(draft, kind, text))
    if trait.text and spelled(enquote(trait.name), draft.traits):  # As `Potion (red)` beside `Potion (blue)`.
        trait = replace(trait, name=name_of(f"{trait.name} ({trait.text})", kind), text="")
    _keep(draft, trait)
    _point_out_healing_in_name(draft, trait, text)
    if _has_a_doubtful_count(trait, text):
        draft.tell(Told.COUNT, f"the {trait.count} of {trait.name}")
    return trait


def reads_as_an_item(text: str) -> bool:
    """Tell whether a text with no heading or keyword is a name, and then modifiers or healing."""
    if len(text) > _LONGEST_GUESS or not re.search(r"\d", text):
        return False
    try:
        item = _listed_or_healing(Draft(), TraitKind.ITEM, text)
    except RuleError:
        return False
    if not (item.modifiers or item.use) or re.search(r"(?<![^ ])\d", item.name):
        return False
    if known_or_borrowed(item.name) or misspelt(item.name):
        return False
    if not item.use and all(map(_may_be_a_wound_or_a_rank, item.modifiers)):
        return False
    # With no mark after the name, `Urban Survival +3` may be a skill, and `She heals 2 Body.` is a sentence.
    if re.match(rf"{re.escape(item.name)} (?![x×] ?\d)[^\W\d]", text):
        return not text.endswith(".") and all(modifier.what in DEFENCES for modifier in item.modifiers)
    return True


def _may_be_a_wound_or_a_rank(modifier: Modifier) -> bool:
    """Tell the number of `Damage taken: -3 Body` or `Climbing -1 STR`."""
    return modifier.amount < 0 and modifier.what in (*TRACKS, *STATS)


def _listed_or_healing(draft: Draft, kind: TraitKind, text: str) -> Trait:
    return _healing_item(draft, kind, text, partial(_listed, draft, kind)) or _listed(draft, kind, text)


def _listed(draft: Draft, kind: TraitKind, text: str) -> Trait:
    trait = None
    with suppress(RuleError), draft.trial():
        trait = _in_notation(draft, kind, text)
    if trait is None or (not quotations(text) and plain_words.needs_another_look(trait.name)):
        trait = plain_words.trait(draft, kind, text)
        _refuse_number_in_name(trait, mask(text))
    return trait


def _is_a_potion_with_a_bonus(trait: Trait) -> bool:
    """Tell something that is used up, but would count while it is only carried. A medic's supplies may."""
    has_a_bonus = not trait.when and any(modifier.what != "Medicine" for modifier in trait.modifiers)
    return trait.kind is TraitKind.ITEM and has_a_bonus and healing.is_used_up(trait.name)


def _without_standing_bonus(draft: Draft, trait: Trait) -> Trait:
    """Keep the modifier of `Strength potion (+2 STR)` as text, since nothing says how long it lasts."""
    if not _is_a_potion_with_a_bonus(trait):
        return trait
    bonus = " and ".join(f"{each.amount:+} {each.what} {each.on or ''}".strip() for each in trait.modifiers)
    draft.tell(Told.AS_TEXT, f"the {bonus} of {trait.name}")
    return replace(trait, modifiers=(), text=_joined(bonus, trait.text))


def _joined(*texts: str) -> str:
    return ", ".join(filter(None, texts))


def _healing_item(
    draft: Draft, kind: TraitKind, text: str, read: Callable[[str], Trait], name_cell: str = ""
) -> Trait | None:
    """Read an item whose use is healing in plain words, and say so. `read` is given its other words.

    There is none if those words may limit the healing, or if the use is in the notation.
    """
    found = healing.find(text, name_cell) if kind is TraitKind.ITEM else None
    if found is None or _has_a_use(mask_brackets(text)):
        return None
    with suppress(RuleError), draft.trial():
        item = read(found.rest)
        unquoted = plain_words.name_and_details(item.name)[1] if quotations(text) else item.text
        if healing.may_be_limited_by(unquoted):
            raise RuleError("The healing has a condition, so it stays text.")
        track = found.track or healing.track_named_in(f"{item.name} {unquoted}")
        use = read_use(draft, f"heals {found.amount} {track}")
        in_full = f"{item.name} (heals {found.amount} {use.heals})"
        draft.tell(Told.USE, in_full)
        has_a_namesake = spelled(enquote(item.name), draft.traits)
        return check_trait(replace(item, name=in_full if has_a_namesake else item.name, use=use))
    return None


def _point_out_healing_in_name(draft: Draft, trait: Trait, typed: str) -> None:
    """Say how `item Salve heals 5` was read, as the notation makes it a name and a count."""
    is_only_a_name = not (trait.use or trait.text or trait.when)
    if trait.kind is TraitKind.ITEM and is_only_a_name and healing.is_mentioned(typed):
        draft.remarks.append(
            f"{quote(trait.name)} is read as an item's name. "
            "If it heals, write it like item Salve: heals 1d6."
        )


def _has_a_doubtful_count(trait: Trait, typed: str) -> bool:
    """Tell `Leather (2)` or `Room key 101`, whose number may mean something else, from `Torches (3)`."""
    ends_in_its_count = typed.endswith((f" {trait.count}", f"({trait.count})"))
    is_plain = trait.name.endswith("s") or trait.count == 1 or re.search(TIMES, typed)
    return trait.kind is TraitKind.ITEM and ends_in_its_count and not is_plain


def read_trait_cells(kind: TraitKind, draft: Draft, entry: Entry, name: str) -> None:
    """Read a trait from a table's row. A bare number beside an item is its count."""
    is_counted = kind in (TraitKind.ITEM, TraitKind.COUNTER)
    count = None
    words = []
    for column, text in entry.cells:
        holds_count = column in (Column.COUNT, None) or (column is Column.VALUE and is_money(name))
        if is_counted and holds_count and count is None and re.fullmatch(r"[x×]?\d[\d,.]*", text):
            count = count_of(text.lstrip("x×"), name)
        else:
            words.append(text)

    def read(details: str) -> Trait:
        with suppress(RuleError), draft.trial():
            return replace(_details(draft, kind, details), name=name_of(name, kind))
        return plain_words.described(draft, kind, name, details, count)

    details = ", ".join(words)
    trait = _in_the_name_cell(draft, kind, name, details, count)
    if trait is None:
        trait = _healing_item(draft, kind, details, read, name) or read(details)
    elif trait.count is not None:
        count = None
    if count is not None:
        trait = replace(trait, count=count, kind=TraitKind.COUNTER if is_money(name) else kind)
    _keep(draft, _without_standing_bonus(draft, trait))


def _in_the_name_cell(
    draft: Draft, kind: TraitKind, cell: str, beside: str, count: int | None
) -> Trait | None:
    """Read a cell such as `Leather (+1 PD)` as a typed line, with the words of the cells `beside` it.

    If that gives no modifier, use or charges, or a second count, give None: the whole cell is the name.
    """
    name, details = plain_words.name_and_details(cell)
    if details.isdecimal() or not plain_words.may_hold_a_number_of_the_game(details):
        return None
    only_describes = not (healing.may_be_limited_by(beside) or take(beside, STOWED)[0])
    with suppress(RuleError), draft.trial():
        trait = _listed_or_healing(draft, kind, cell if only_describes else _joined(cell, beside))
        has_two_counts = trait.count is not None and count not in (None, 1, trait.count)
        if has_two_counts or not (trait.modifiers or trait.use or trait.maximum):
            raise RuleError("The cell is only a name.")
        return replace(
            trait,
            name=name_of(cell, kind) if spelled(enquote(trait.name), draft.traits) else trait.name,
            text=_joined(trait.text, prose(beside)) if only_describes else trait.text,
        )
    draft.tell(Told.AS_TEXT, f"the {quote(details)} of {name}")
    return None


def _keep(draft: Draft, trait: Trait) -> None:
    if trait.kind is TraitKind.COUNTER and trait.count is None:
        trait = _with_its_old_count(draft, trait)
    draft.add_trait(check_trait(trait))


def _in_notation(draft: Draft, kind: TraitKind, text: str) -> Trait:
    if kind is TraitKind.TALENT and (talent := _stress_talent(draft, text)):
        return talent
    if kind is TraitKind.ITEM and (first := _COUNT_FIRST.fullmatch(text)):
        text = f"{first[2]} x{first[1]}"
    if counted := _COUNT_BEFORE_COLON.match(text):
        text = f"{counted[1]}: {counted[2]}, {text[counted.end() :]}"
    name, trait = named(draft, text, kind, lambda details: _details(draft, kind, details))
    trait = replace(trait, name=name)
    _refuse_number_in_name(trait, mask(text))
    return trait


def _with_its_old_count(draft: Draft, counter: Trait) -> Trait:
    """Give a counter that was typed with no count the one that it has already, or else 0."""
    for old in draft.changing.other_traits:
        if fold(old.name) == fold(counter.name) and counts.countable(old):
            return replace(counter, count=counts.held(old), maximum=old.maximum, per=old.per)
    return replace(counter, count=0)


def _refuse_number_in_name(trait: Trait, typed: str) -> None:
    """Refuse a line with no colon whose amount or count was not read as one."""
    if trait.kind is not TraitKind.COUNTER and (unsigned := _UNSIGNED.fullmatch(typed)):
        raise RuleError(
            f"A modifier needs its sign, so I cannot read {quote(unsigned[1])}. Write it like Vest: PD +2."
        )
    spaced = re.fullmatch(r"[^:]* \d{1,3} \d{3}", typed)
    if trait.kind is TraitKind.COUNTER and (spaced or (trait.name == typed and re.search(r" \W?\d", typed))):
        raise RuleError(
            f"I cannot read the count in {quote(typed)}. Give a whole number, like counter Credits: 1500."
        )


def _stress_talent(draft: Draft, text: str) -> Trait | None:
    """Read a talent that only lowers stress. It needs no sign, and its skill may have any name."""
    name, rest = divide(text, _RELIEF_FIRST.match) or ("", "")
    relief, rest = take(rest, RELIEF)
    rest = "".join(split(rest, r"^\s*(?:for|on|with|in)\s")).strip(" ().,")
    if not relief or "+" in relief[0] or not is_one_name(rest):
        return None
    general = rest.strip(" )[]").lower() in ("", "all", "all checks")
    skill = None if general else draft.skill(rest)
    if not (general or skill):
        return None
    return Talent(name_of(name, "talent"), whole(relief["after"] or relief["before"], name), skill).trait


def _has_a_use(text: str) -> bool:
    return len(split(text, _USE)) > 1


def _details(draft: Draft, kind: TraitKind, details: str) -> Trait:
    use = None
    if kind is TraitKind.ITEM and _has_a_use(details):
        text, rest = take_text(draft, details, r"\b(?:gives|resist)$")
        rest, *result = split(rest, _USE)
        use = read_use(draft, " ".join(result))
        rest = rest.strip(" ,")
    else:
        text, rest = take_text(draft, details)
    when, rest = _condition(rest)
    stowed, rest = take(rest, STOWED)
    trait, rest = _counted(Trait("", kind, when=when, stowed=bool(stowed), text=text, use=use), rest)
    if re.search(r"\bper (?:long|short|day|week|round|turn|scene|fight|combat)", mask(rest), re.IGNORECASE):
        raise RuleError(
            "A count refills per rest, per long rest, per encounter or per session. "
            "Write it like 2/3 per rest."
        )
    if kind is TraitKind.COUNTER and re.fullmatch(r"- ?\d+", rest.strip()):
        raise RuleError("No count goes below 0. Count what is owed instead, like counter Debt 5.")
    return replace(trait, modifiers=read_modifiers(draft, rest))


def _condition(details: str) -> tuple[str | None, str]:
    """Take out a condition, which runs to a comma, a count or the end."""
    found = re.search(r"\bwhen\b", mask(details), re.IGNORECASE)
    if not found:
        return None, details
    after = details[found.end() :].strip()
    condition = split(after, _ENDS_A_CONDITION)[0]
    rest = f"{details[: found.start()]} {after[len(condition) :]}"
    if re.search(AMOUNT, mask(condition)):
        raise RuleError(f"The condition {quote(condition)} holds an amount. Put all modifiers before “when”.")
    condition = condition.rstrip(" ." if "(" in mask(condition) else " .)")
    return checked(unquote(condition), "condition", MAX_CONDITION), rest


def _counted(trait: Trait, details: str) -> tuple[Trait, str]:
    """Take out a count. Only an item's or a counter's may be a bare number."""
    bare = [_BARE] if trait.kind in (TraitKind.ITEM, TraitKind.COUNTER) else []
    for shape in (_REFILLED, _BOUNDED, TIMES, *bare):
        token, rest = take(details, shape)
        if token:
            parts = token.groupdict()
            typed = next(filter(None, map(parts.get, ("now", "last", "times", "times_first"))))
            per = Refill(parts["per"].lower()) if "per" in parts else None
            most = parts.get("most") or (typed if per else None)
            return replace(trait, count=_count(typed), maximum=_count(most) if most else None, per=per), rest
    return trait, details


def _count(typed: str) -> int:
    return count_of(_WORDS.get(typed.lower(), typed), "The count")
