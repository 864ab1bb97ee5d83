"""How the id of a turn's button says who acts: a character's id, or for its whole group, that id negated.

Buttons on old messages are written this way, so it must not change.
"""

from typing import Annotated, TypeAlias

from bot.rules.engine.lookup import Acting, WholeGroup


def write_acting(acting: Acting) -> str:
    return str(-acting.member if isinstance(acting, WholeGroup) else acting)


def read_acting(text: str) -> Acting:
    number = int(text)
    return WholeGroup(-number) if number < 0 else number


ActingArgument: TypeAlias = Annotated[Acting, read_acting]
"""Annotate a handler's parameter with this, and the router decodes that part of the id."""
