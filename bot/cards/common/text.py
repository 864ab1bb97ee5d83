"""Turning plain text into Discord's markdown, so that whatever users typed stays text."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from bot.rules.model.values import UserId

MAX_CHARACTERS = 4000
MAX_BYTES = 9500

_MARKUP = re.compile(r"[\\*_~`|<]|^\s*[#>-]|^\s*\d+\.(?= )")
# A mention, an address, a masked link, and an invite such as discord.gg/name, which needs no https.
_LIVE = re.compile(r"@|:(?=//)|\](?=\()|\.(?=[A-Za-z]{2,}/)")
_OVERRIDES = re.compile("[\x02\x03\u202a-\u202e\u2066-\u2069]")
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"[{_RTL}]+(?: [{_RTL}]+)*")
_SUSPECT = re.compile(f"[\\\\*_~`|<@:\\]#>.\x02\u202a-\u202e\u2066-\u2069{_RTL}-]")
COMMAND = re.compile(r"\x02`/(?P<command>[^`\x03]+)`\x03")
_MARKED = re.compile(rf"{COMMAND.pattern}|\x02#(?P<channel>\d+)\x03|\x02(?P<user>\d+)\x03")
"""What `names.command`, `names.channel_mention` and `names.mention` wrote."""

_command_ids: dict[str, int] = {}


def escape(text: str) -> str:
    """Show one line exactly as typed: no markdown, mention or link, and no flipped neighbours."""
    if not _SUSPECT.search(text):  # Most lines need nothing, and this runs for every one.
        return text
    text = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", _OVERRIDES.sub("", text))
    return _RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", _LIVE.sub("\\g<0>\u200b", text))


def unescape(text: str) -> str:
    """Give back what `escape` was given."""
    return re.sub(r"\\(.)", r"\1", re.sub("[\u200b\u2068\u2069]", "", text))


def plain(text: str, name: Callable[[UserId], str] = "<@{}>".format) -> str:
    """Escape text from the rules, but keep the commands, channels and users that it marks as markup."""
    if not _SUSPECT.search(text):
        return text
    parts = []
    end = 0
    for found in _MARKED.finditer(text):
        parts.append(escape(text[end : found.start()]))
        if found["user"]:
            parts.append(name(int(found["user"])))
        else:  # A command keeps its marks until the card is sent, when its id is known.
            parts.append(f"<#{found['channel']}>" if found["channel"] else found[0])
        end = found.end()
    return "".join([*parts, escape(text[end:])])


def unmarked(markdown: str) -> str:
    """Remove the marks round commands, which leaves them as code that cannot be tapped."""
    return markdown.replace("\x02", "").replace("\x03", "")


def bare(text: str, limit: int) -> str:
    """Fit text to a button's or menu's label, where there is no markdown and nothing can be mentioned."""

    def in_words(found: re.Match[str]) -> str:
        if found["user"]:
            return "a player"
        return "a channel" if found["channel"] else f"/{found['command']}"

    return clip(_MARKED.sub(in_words, text), limit) or "…"


def size(text: str) -> int:
    """Measure text against a message's limits: in UTF-16 units, or in scaled bytes if that is more."""
    units = len(text.encode("utf-16-le")) // 2
    scaled_bytes = math.ceil(len(text.encode()) * MAX_CHARACTERS / MAX_BYTES)
    return max(units, scaled_bytes)


def fits(body: str, typed: str) -> bool:
    """Tell whether a card has room to keep a user's text under its own."""
    line_starts = 3 * typed.count("\n")  # It is escaped line by line, which can add to each.
    return size(body) + size(escape(typed)) + line_starts < MAX_CHARACTERS - 50


def clip(text: str, limit: int) -> str:
    """Cut text to a size, marking the cut."""
    if 2 * len(text) <= limit or size(text) <= limit:  # No character counts as more than two.
        return text
    while size(text) >= limit - 1 and text:
        excess = size(text) - limit
        to_cut = max(1, excess // 3)  # Too few on purpose, so that the loop never cuts too much.
        text = text[: min(limit, len(text) - to_cut)]
    return text.rstrip("\\") + "…"


def pages(lines: Iterable[str], room: int = 3000, most: int = 20) -> list[list[str]]:
    """Group lines into pages that each fit a card. There is always one page."""
    result: list[list[str]] = [[]]
    used = 0
    for line in lines:
        needs = size(line)
        if result[-1] and (used + needs > room or len(result[-1]) >= most):
            result.append([])
            used = 0
        result[-1].append(clip(line, room))
        used += needs + 1
    return result


def bracketed(remark: str | None) -> str:
    """Put a remark in brackets after a space, or give nothing if there is no remark."""
    return f" ({remark})" if remark else ""


def mentions(users: Sequence[UserId]) -> str:
    return ", ".join(f"<@{user}>" for user in users)


def use_ids(ids: Mapping[str, int]) -> None:
    """Keep the id of each command, by its full name, for the whole process."""
    _command_ids.clear()
    _command_ids.update(ids)


def tappable(body: str, limit: int) -> str:
    """Clip text to `limit`, turning its marked commands into mentions if they fit.

    A command that is written with options has no id, and stays as code.
    """
    if "\x02" not in body:
        return clip(body, limit)
    linked = unmarked(COMMAND.sub(_command_mention, body))
    return linked if size(linked) <= limit else clip(unmarked(body), limit)


def _command_mention(found: re.Match[str]) -> str:
    return f"</{found[1]}:{_command_ids[found[1]]}>" if found[1] in _command_ids else found[0]
