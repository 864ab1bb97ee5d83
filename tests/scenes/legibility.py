"""The rules that let a newcomer read a card: few buttons, one highlighted, no jargon and no notation."""

import re

import discord

from bot.demo.reading import parts, words
from bot.runtime import wire

MOST_PUBLIC_BUTTONS = 6
PAGE_OF_TERMS = "### The game's own terms"

JARGON = re.compile(r"\b(ADR|SN|PD|MD|SD|Primary|Secondary|Success Number|Action Difficulty Rating)\b")
NOTATION = re.compile(
    r"""
    \b(weapon|item|talent|augmentation|ability|gift|burden|counter)\ [A-Z][\w' -]*:\ [-+a-z\d]  # An entry
    | \bcost\ \d+\ \w+\ (roll|gives|heals|deals)\b  # An ability
    | \broll\ [A-Z][\w ]*\ vs\ [A-Z]
    | \b(melee|ranged|unarmed)\ (\d+d\d+|[-+]\d+)  # A weapon
    | \bammo\ \d
    | \bstress\ [-−]\d  # A talent
    """,
    re.VERBOSE,
)
AS_TYPED = re.compile(
    r"""
    “[^”]*”  # A user's own text
    | ```.*?``` | `[^`\n]*` | ^>\ [^\n]*  # What they typed, or could type
    | ^/[a-z ]+\ \w+:"[^\n]*  # Their own command, under a question about it
    | ^•\ Line\ \d+:[^\n]*  # An entry that was not read
    | \b\d*d12\ SN\ \d+  # Free dice, as they were typed
    | \b(such\ as|as\ in|for\ example|(line|it|alone,|pool,|d12s,)\ like)\b[^\n]*  # An example to type
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL | re.IGNORECASE,
)


def hard_words(shown):
    """List the jargon and the notation in some text, apart from quotations and examples."""
    own = AS_TYPED.sub("…", shown)
    return [found[0] for pattern in (JARGON, NOTATION) for found in pattern.finditer(own)]


def faults(message):
    """List the rules that a message breaks."""
    buttons = [part for part in parts(message) if isinstance(part, discord.Button)]
    highlighted = [button.label for button in buttons if button.style == discord.ButtonStyle.primary]
    found = []
    if len(buttons) > MOST_PUBLIC_BUTTONS and not message.flags.ephemeral:
        found.append(f"too many buttons: {[button.label for button in buttons]}")
    if len(highlighted) > 1:
        found.append(f"several are highlighted: {highlighted}")
    for shown in _texts(message):
        found += [f"{word!r} in {shown!r}" for word in hard_words(shown)]
    return found


def _texts(message):
    body = words(message)
    if wire.kept(message):  # The last part is the user's own text, as they typed it.
        *_, typed = (part for part in parts(message) if isinstance(part, discord.components.TextDisplay))
        body = body.replace(typed.content.strip(), "")
    if not body.startswith(PAGE_OF_TERMS):
        yield body
    for part in parts(message):
        if isinstance(part, discord.Button):
            yield part.label
        elif isinstance(part, discord.SelectMenu):
            yield part.placeholder or ""
            yield from (f"{option.label} {option.description or ''}" for option in part.options)
