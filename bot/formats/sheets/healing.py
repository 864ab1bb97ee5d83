"""Finding what an item heals, where plain words such as `restores 2d4 Mind` say it."""

import re
from typing import NamedTuple

from bot.formats.sheets.plain_words import name_and_details, take_count, tidy
from bot.formats.sheets.tokens import TIMES, mask, substitute, take

_VERB = r"(?:heal|restore|recover|regain)s?:?"
_TRACK = r"body|mind|soul|hp|health(?: points)?|hit points"
_DICE = r"\d*d\d+(?: ?[-+] ?\d+)?"
_AFTER_THE_AMOUNT = (
    rf"(?: points?(?: of)?)?(?: (?:to )?(?P<track>{_TRACK}))?(?: (?:damage|points?|healing))?"
    r"(?: each| (?:per|on) (?:use|dose)| when (?:used|drunk|eaten|consumed|applied))?"
    r"(?:\.(?!\d)|(?= *(?:$|[)\];\"]|,(?!\d)|\(?[x×] ?\d)))"
)
# `heals 1d6`, `restores Mind 2d4` or `heal 5 points of Body`, up to the end of its clause.
_WITH_A_VERB = (
    rf"\b(?:that |which |use:? )?{_VERB}(?: (?P<track_first>{_TRACK}))?(?: for)? (?P<amount>{_DICE}|\d+)"
    rf"{_AFTER_THE_AMOUNT}"
)
# The dice of `Healing potion (2d4)` or `Salve (1d6 healing)`.
_DICE_ALONE = rf"\b(?P<amount>{_DICE}){_AFTER_THE_AMOUNT}"
# `+5 HP` or `Mind +3`, which is healing only on something that is used up.
_AS_A_BONUS = (
    rf"(?:\b(?P<track_first>{_TRACK}) )?(?<!\w)(?<!d\d )(?<!d\d\d )\+ ?(?P<amount>{_DICE}|\d+)"
    rf"(?(track_first)|(?= (?:to )?(?:{_TRACK}))){_AFTER_THE_AMOUNT}"
)
# `Healing potion` or `Elixir of life`, but not `Potion belt`.
_USED_UP = re.compile(
    r"\b(?:potion|elixir|tonic|draught|philtre|brew|salve|ointment|balm|poultice|serum|antidote|pill|drug"
    r"|dose|vial|syringe|injector|bandage|ration|herb|scroll|stim|stimulant"
    r"|(?:stim|med|medi|health|healing|aid) ?(?:pac?k|kit|patch))(?:e?s)?\b(?![ '’-](?!of |mk|x\d)[^\W\d])",
    re.IGNORECASE,
)
_SAYS_HEALING = re.compile(r"(?<![\w-])(?:healing|health (?:potion|pack|kit)s?)\b", re.IGNORECASE)
_SAYS_DAMAGE = re.compile(r"\b(?:damage|dmg|melee|ranged)\b", re.IGNORECASE)
_DOSES = r"\b(?P<count>\d+) (?:uses?|doses?|charges?)(?= *(?:$|[,;)\]]))"
# Words that may say when, how often or for whom an item heals.
_LIMITING = re.compile(
    r"\d|\b(?:once|twice|per|each|every|if|when|whenever|while|unless|until|only|but|or|not|never|after|over"
    r"|then|daily|weekly|day|night|dawn|hours?|minutes?|rounds?|turns?|rest|check|reusable|unlimited)\b",
    re.IGNORECASE,
)


class Healing(NamedTuple):
    """An amount and any track as they were typed, and the `rest` of the item's words."""

    amount: str
    track: str
    rest: str


def is_used_up(name: str) -> bool:
    return _USED_UP.search(name) is not None


def find(text: str, name_cell: str = "") -> Healing | None:
    """Take out the healing, if it follows an item's name or is a clause of its own.

    In a table the name may stand apart from the text, in `name_cell`.
    """
    token, rest = take(text, _WITH_A_VERB)
    if token is None and _SAYS_DAMAGE.search(mask(text)):  # As in `Poison vial (+1d6 Body damage)`.
        return None
    if token is None and is_used_up(name_cell or name_and_details(text)[0]):
        token, rest = take(text, _AS_A_BONUS)
    restores = token is not None
    if not restores:
        token, rest = take(text, _DICE_ALONE)
    if token is None:
        return None
    before = text[: token.start()].strip()
    track = token["track"] or token.groupdict().get("track_first") or ""
    says_healing = "heal" in token[0].lower() or _SAYS_HEALING.search(f"{name_cell} {mask(before)}")
    if not (says_healing or (restores and track)):  # As in `Battery (restores 5)`.
        return None
    is_a_clause = re.search(rf"(?:^|[-:,;.()\[\]]|{TIMES})$", before)
    is_a_count = token["amount"].isdecimal() and not track  # As in `Scroll of Heal 5`.
    if not is_a_clause:
        name, details = name_and_details(take_count(before)[1])
        if is_a_count or details or may_be_limited_by(name):
            return None
    return Healing(token["amount"], track, _closed_up(rest))


def track_named_in(words: str) -> str:
    """Give the track that words such as `Potion of Soul Healing` name, or else Body."""
    named = re.search(r"\b(?:mind|soul)\b", words, re.IGNORECASE)
    return named[0] if named else "Body"


def opens(text: str) -> bool:
    """Tell whether a text begins with healing, and so belongs to the item before it. `Heal 3` is a rank."""
    is_a_rank = re.fullmatch(r"\w+(?<!s):? \d+", text, re.IGNORECASE)
    return not is_a_rank and re.match(_WITH_A_VERB, text, re.IGNORECASE) is not None


def is_mentioned(text: str) -> bool:
    """Tell whether a text has a number after a word for healing, outside any quotation."""
    return re.search(rf"\b{_VERB} \d", mask(text), re.IGNORECASE) is not None


def may_be_limited_by(words: str) -> bool:
    """Tell `once a day`, which a use cannot hold, from a description such as `smells foul`."""
    return _LIMITING.search(words) is not None


def _closed_up(text: str) -> str:
    """Drop the marks that stood round the healing, and write `3 doses` as a count."""
    text = substitute(text, _DOSES, lambda doses: f"x{doses['count']}")
    text = substitute(text, r"(?<=[(\[:])[ ,;]*[,;]|[ ,;]+(?=[)\],;])", "")
    text = substitute(text, r"(?<! ) *[(\[] *[)\]] +(?=\w)", ": ")  # What follows is no part of the name.
    return tidy(substitute(text, r"(?:[(\[] *[)\]]| )+", " "))
