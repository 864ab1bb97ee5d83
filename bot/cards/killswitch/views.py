"""Who may read a Kill Switch phrase."""

from bot.cards.common.faces import Face, face_of
from bot.rules.killswitch import phrases
from bot.rules.model.names import command, mention
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, UserId, Value
from bot.rules.model.viewer import Viewer
from bot.rules.rulesets import ruleset_of


class PhraseView(Value, frozen=True):
    """A phrase, for its owner, for someone it was shared with, or for all once it is said."""

    id: int
    owner: UserId
    text: str
    character: str | None
    has_abilities: bool = False
    face: Face | None = None

    def __repr__(self) -> str:
        return f"PhraseView(id={self.id})"


def phrase(table: Table, owner: UserId, viewer: Viewer) -> PhraseView | None:
    """Give a player's phrase if this viewer may read it. Being a GM is not enough (K1)."""
    found = table.phrases.get(owner)
    if found is None:
        return None
    heard = found.said_in is not None and table.sees(viewer, found.said_in)
    if not heard and viewer.user not in (owner, *found.shared_with):
        return None
    bearer = phrases.bearer(table, owner, found)
    name = None
    if bearer:
        name = f"{bearer.name} (dead)" if bearer.dead else bearer.name
    has_abilities = bool(bearer and bearer.sheet.abilities)
    return PhraseView(found.id, owner, found.text, name, has_abilities, face_of(table, bearer))


def known_phrases(table: Table, viewer: Viewer) -> list[PhraseView]:
    """List the viewer's own phrase, then the others that they may read."""
    found = [shown for owner in table.phrases if (shown := phrase(table, owner, viewer))]
    if not found:
        raise RuleError(
            "You have no phrase at this table. "
            f"Choose one with {command('killswitch set')}, or ask the {ruleset_of(table).gm} to deal."
        )
    return sorted(found, key=lambda shown: shown.owner != viewer.user)


def who_has_a_phrase(table: Table) -> list[str]:
    """Say who has a phrase, without any of the phrases."""
    lines = []
    for player in dict.fromkeys([*table.players(), *table.phrases]):
        held = table.phrases.get(player)
        bearer = phrases.bearer(table, player, held) if held else None
        if held is None or (bearer and bearer.dead):
            lines.append(f"{mention(player)}: no phrase")
        else:
            state = "ready" if held.said_in is None else "said, scene open"
            lines.append(f"{mention(player)}: {state}" + (f" ({bearer.name})" if bearer else ""))
    return lines
