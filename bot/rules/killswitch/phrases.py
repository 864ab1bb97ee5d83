"""When a Kill Switch phrase counts as said (K3), and what makes a good one (K4)."""

import re
from itertools import accumulate

from bot.rules.engine import lookup
from bot.rules.model.character import Character
from bot.rules.model.names import MAX_TEXT, clean, command, words
from bot.rules.model.phrase import Phrase
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, UserId, replace

# Out-of-character brackets, spoilers, struck text, code, and block quotes.
# A fence of any length would take cubic time on a message of backticks.
_SET_APART = re.compile(
    r"\(\(.*?(?:\)\)|\Z)|\|\|.*?\|\||~~.*?~~|(`{1,8}).*?\1|^ *>>> .*\Z|^ *> [^\n]*", re.DOTALL | re.MULTILINE
)
_WITH_A_PHRASE = re.compile(r"\s*/\s?kill\s?switch\s+(?:set|say|deal\s.*phrase:)\W*\w", re.IGNORECASE)


def vetted(text: str) -> str:
    """Clean a chosen phrase, or refuse it without repeating it."""
    text = clean(text)
    parts = words(text)
    if len(parts) < 2 or sum(char.isalpha() for char in "".join(parts)) < 8:
        raise RuleError("A phrase needs at least two words and eight letters. Choose a longer one.")
    if len(text) > MAX_TEXT:
        raise RuleError(f"A phrase has {MAX_TEXT} characters at most. Choose a shorter one.")
    return text


def same(text: str, phrase: str) -> bool:
    """Tell whether the text is the phrase and nothing else."""
    return "".join(words(text)) == "".join(words(phrase))


def said_in(text: str, phrase: str) -> bool:
    """Tell whether a message holds the phrase's words, whole and in a row, however they are spaced."""
    if text.lstrip().casefold().startswith("/killswitch"):
        return False  # A command that went out as plain text asks about the phrase; it does not say it.
    parts = words(text)
    wanted = "".join(words(phrase))
    edges = {0, *accumulate(map(len, parts))}
    letters = "".join(parts)
    return any(letters.startswith(wanted, edge) and edge + len(wanted) in edges for edge in edges)


def in_unsent_command(text: str) -> bool:
    """Tell whether a message is a `/killswitch` command with a phrase in it, sent as chat by mistake."""
    return _WITH_A_PHRASE.match(text) is not None


def said_outright(text: str, phrase: str) -> bool:
    """Tell whether a message has the phrase outside any brackets, spoiler, quote or code."""
    return any(said_in(part, phrase) for part in _SET_APART.sub("\0", text).split("\0"))


def bearer(table: Table, player: UserId, phrase: Phrase) -> Character | None:
    """Return the character that a phrase is for. Until it is said, it passes from a dead one to the next."""
    bound = table.characters.get(phrase.character or 0)
    if bound and bound.player != player and phrase.said_in is None:
        bound = None  # It was handed over. A phrase outlasts an undo, so only this keeps the two in step.
    if bound and (phrase.said_in is not None or not bound.dead):
        return bound
    living = lookup.playable(table, player)
    active = lookup.active(table, player)
    if phrase.character is not None and active in living:
        return active
    return living[0] if living else bound


def armed(table: Table, player: UserId) -> Phrase | None:
    """Give a player's phrase, if saying it now would open a scene."""
    phrase = table.phrases.get(player)
    if phrase is None or phrase.said_in is not None:
        return None
    character = bearer(table, player, phrase)
    return phrase if character and not character.dead else None


def with_answered(table: Table, player: UserId, message: int) -> Table:
    """Record the latest message with a player's phrase that the bot has answered, so it never does twice."""
    phrase = table.phrases.get(player)
    if phrase is None or message <= phrase.answered:
        return table
    return replace(table, phrases=table.phrases | {player: replace(phrase, answered=message)})


def tables_for(tables: list[Table], player: UserId, verb: str, text: str) -> list[Table]:
    """Narrow a player's tables to those at which `show`, `set`, `share` or `say` in a DM could be meant."""
    own = [table for table in tables if player in table.phrases]
    if verb == "set":
        found = [table for table in tables if player in table.phrases or player in table.active] or tables
    elif verb == "show":
        found = [
            t
            for t in tables
            if player in t.phrases or any(player in p.shared_with for p in t.phrases.values())
        ]
    elif verb == "say":
        found = [table for table in own if same(text, table.phrases[player].text)] or own[:1]
    else:
        found = own
    if not found:
        raise RuleError(
            "You have no phrase at any table. "
            f"Use {command('killswitch set')} in your game's channel, or ask the GM to deal."
        )
    return found
