"""Reading a stat of the sheet's own, a saved roll and a note."""

from bot.formats.sheets.draft import Draft, put
from bot.formats.sheets.modifiers import prose
from bot.formats.sheets.naming import name_of
from bot.formats.sheets.notes import as_notes
from bot.formats.sheets.tokens import enquote, tokenize, unquote, whole
from bot.formats.sheets.validation import check_roll, check_stat
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import clean, quote
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import STATS
from bot.rules.model.values import RuleError


def read_stat(draft: Draft, text: str) -> None:
    """Read what follows the word `stat`."""
    numbers, words = tokenize(text, r"[-+]?\d[\d.,]*")
    if len(numbers) != 1:
        raise RuleError(f"I cannot read the stat {quote(text)}. Write it like stat Luck 3.")
    name = name_of(words[0].rstrip(" :=-"), "stat")
    listed = known(name) or draft.borrow(name)
    name = listed if listed and listed in STATS else draft.own_stat(name) or name
    put(draft.stats, name, check_stat(name, whole(numbers[0][0], name)))


def read_roll(draft: Draft, text: str) -> None:
    """Read what follows the word `roll`."""
    ends = tokenize(text, "[:=]")[0] or tokenize(text, r" (?=\(*\d*d[\d%])")[0]
    if not ends:
        raise RuleError(f"I cannot read the roll {quote(text)}. Write it like roll Fireball: 6d6+INT.")
    name = name_of(text[: ends[0].start()], "roll")
    dice = clean(unquote(text[ends[0].end() :].strip()))
    check_roll(name, dice, Sheet(draft.known.stats | draft.stats, draft.known.skills | draft.skills))
    put(draft.rolls, name, dice)


def read_note(draft: Draft, text: str) -> None:
    """Keep a note. One that is too long becomes several."""
    for part in as_notes(unquote(text.strip())):
        draft.notes.append(prose(enquote(part), "note"))
