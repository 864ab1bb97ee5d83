"""The card that `/table setup` posts. It lists who plays whom, and is edited as that changes."""

from collections.abc import Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Tone, character_offer, lines
from bot.cards.common.outbox import WELCOME, Draw
from bot.cards.common.registry import TableChange
from bot.cards.common.text import escape, mentions
from bot.cards.killswitch.phrases import NO_CHAT
from bot.rules.engine import lookup
from bot.rules.model.character import Character
from bot.rules.model.names import command
from bot.rules.model.table import Table
from bot.rules.rulesets import ruleset_of

MOST_PLAYERS = 15
KILL_SWITCH = (
    "💀 **The Kill Switch** is your secret phrase: say it, and your character does one last deed that "
    "cannot fail, then dies."
)


def card(table: Table, *, reads_chat: bool = True, fault: str | None = None) -> Card:
    """Draw the welcome. One that tells of a `fault` is never edited, and so lists no players."""
    continued = table.links is not None and table.links.continued_in is not None
    gm_word = ruleset_of(table).gm
    gms = table.gms
    to_start = "" if table.session else "tap Start session. Then "
    first_steps = lines(
        f"\n**Players:** take a character below. Then {command('player')} has all that you need.",
        f"**{gm_word}:** {to_start}{command('gm')} runs the evening.",
    )
    as_it_was = (
        "\nThe characters, phrases and house rules are as they were. A newcomer takes a character below."
    )
    body = lines(
        f"### {'The game continues here' if continued else 'The table is set'}: {table.house.ruleset}",
        f"{mentions(gms)} {'is' if len(gms) == 1 else 'are'} the {gm_word}." if gms else None,
        fault or _players(table),
        as_it_was if continued else first_steps,
        f"\n{KILL_SWITCH}",
        None if reads_chat else f"-# {NO_CHAT}",
    )
    start = [] if table.session else [Button("Start session", Action.SESSION())]
    return Card(body, Tone.GOOD, [character_offer(), [*start, Button("Help", Action.HELP("players"))]])


def fault(missing: Sequence[str], invite: str | None) -> str | None:
    """Warn of the permissions that the bot lacks. `invite` is given if the bot is not in the server."""
    if invite:
        return (
            "⚠️ I am no member of this server, so I cannot hear a phrase or keep cards up to date. "
            f"[Invite me](<{invite}>)."
        )
    if missing:
        return (
            f"⚠️ I lack these permissions here: **{', '.join(missing)}**. Add them in the channel's settings, "
            f"then use {command('table setup')} again."
        )
    return None


def draw(table: Table, key: int, *, reads_chat: bool = True) -> Card | None:
    return card(table, reads_chat=reads_chat) if key == WELCOME else None


def redraws(change: TableChange) -> list[Draw]:
    """Redraw the welcome if a move changed what it says."""
    before = change.before
    after = change.after
    changes_a_line = any(
        _listed(before.characters.get(key)) != _listed(after.characters.get(key)) for key in change.characters
    )
    changes_ruleset = before.house.ruleset != after.house.ruleset
    starts_or_ends_session = (before.session is None) != (after.session is None)
    if changes_a_line or changes_ruleset or starts_or_ends_session or change.touches("active", "gms"):
        return [Draw(WELCOME, after.home)]
    return []


def _listed(who: Character | None) -> tuple[int, str] | None:
    """Give what the card may say of a character. A death may have happened in a private place."""
    return (who.player, who.name) if who and who.player else None


def _players(table: Table) -> str:
    playing = [who for player in table.active if (who := lookup.active(table, player))]
    listed = [f"<@{who.player}> plays **{escape(who.name)}**." for who in playing[:MOST_PLAYERS]]
    if more := len(playing[MOST_PLAYERS:]):
        listed.append(f"{command('character list')} has {more} more.")
    return lines(*listed) or "-# Nobody has a character yet."
