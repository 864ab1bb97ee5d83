"""Discord's own tags as words, for text that is read outside Discord."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

_TAG = re.compile(
    r"<(?:@!?(?P<user>\d{1,20})|@&(?P<role>\d+)|#\d+|a?(?P<emoji>:\w+:)\d+"
    r"|t:(?P<time>\d{1,11}|-\d{1,10})(?::\w)?)>"
)
_SMALL = re.compile(r"^-# ", re.MULTILINE)


def in_words(text: str, names: Mapping[int, str]) -> str:
    """Write mentions, emoji and times as text. A channel is not named, as some readers may not see it."""

    def words(tag: re.Match[str]) -> str:
        if tag["user"]:
            return names.get(int(tag["user"]), "someone")
        if tag["time"]:
            return f"{datetime.fromtimestamp(int(tag['time']), UTC):%Y-%m-%d %H:%M} UTC"
        return tag["emoji"] or ("a role" if tag["role"] else "a channel")

    return _TAG.sub(words, _SMALL.sub("", text))
