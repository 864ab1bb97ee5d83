"""Slash commands as mentions that can be tapped, once Discord has given them ids."""

import re
from collections.abc import Mapping

from bot.cards.common import text

_ids: dict[str, int] = {}


def use_ids(ids: Mapping[str, int]) -> None:
    """Keep the id of each command, by its full name, for the whole process."""
    _ids.clear()
    _ids.update(ids)


def tappable(body: str, limit: int) -> str:
    """Clip text to `limit`, turning its marked commands into mentions if they fit.

    A command that is written with options has no id, and stays as code.
    """
    if "\x02" not in body:
        return text.clip(body, limit)
    linked = text.unmarked(text.COMMAND.sub(_mention, body))
    return linked if text.size(linked) <= limit else text.clip(text.unmarked(body), limit)


def _mention(found: re.Match[str]) -> str:
    return f"</{found[1]}:{_ids[found[1]]}>" if found[1] in _ids else found[0]
