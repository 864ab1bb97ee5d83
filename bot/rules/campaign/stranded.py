"""A game with no channel left: what its GM is asked, and continuing it in another channel."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.campaign import links
from bot.rules.engine.play import Play
from bot.rules.model.events import PhraseSaid
from bot.rules.model.facts.table import GameContinued, SceneStaysPrivate
from bot.rules.model.names import command, counted, listed
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace

GAMES_TO_A_QUESTION = 8
NEW_GAME = "Start a new game"

OUT_OF_DATE = (
    "That game or this channel has changed since you were asked, so nothing happened. "
    f"Use {command('table setup')} again."
)


class Stranded(NamedTuple):
    """A game with no channel. If it is `damaged`, `table` is only what can still be read of it."""

    table: Table
    damaged: bool = False


class Choice(Enum):
    """What a GM does with a stranded game."""

    CONTINUE = auto()
    ERASE = auto()


def describe(table: Table) -> str:
    """Identify a game by its ruleset, sessions and characters, since its channel's name is gone."""
    names = [who.name for who in table.characters.values() if not who.npc]
    cast = f"with {listed(names, most=4)}" if names else "with no player characters"
    return f"{table.house.ruleset}, {counted(table.sessions, 'session')}, {cast} (table {table.id})"


def ask(play: Play, games: Sequence[Stranded]) -> tuple[Table, Choice] | None:
    """Ask a GM what to do with one of their stranded games. None means that they want a new game."""
    game = games[0] if len(games) == 1 else _ask_which(play, games)
    if game is None:
        return None
    table = game.table
    lines = [f"You run a game whose channel is gone: {describe(table)}."]
    choices: dict[str, Choice | None] = {}
    if game.damaged:
        lines.append("It cannot be read. To continue it, ask the bot's host to restore it from a backup.")
    else:
        lines.append("You can continue it in this channel, with its characters, NPCs, phrases and log.")
        choices["Continue"] = Choice.CONTINUE
    lines.append(
        "If you start a new game instead, the old one is kept, and offered again in another channel."
    )
    choice = play.choose("\n".join(lines), choices | {NEW_GAME: None, "Erase it": Choice.ERASE})
    if choice is Choice.ERASE:
        play.confirm(
            f"Erase this game, with its characters, phrases and log: {describe(table)}? "
            "This cannot be undone.",
            "Erase the game",
            risky=True,
        )
    return None if choice is None else (table, choice)


def _ask_which(play: Play, games: Sequence[Stranded]) -> Stranded | None:
    """Ask which of several games is meant, a few at a time."""
    start = 0
    while True:
        page = dict(enumerate(games[start : start + GAMES_TO_A_QUESTION], start + 1))
        lines = [
            f"You run {len(games)} games whose channels are gone. Pick one, to continue it here or erase it.",
            *(f"Game {number}: {describe(game.table)}" for number, game in page.items()),
        ]
        start += len(page)
        choices: dict[str, Stranded | str] = {f"Game {number}": game for number, game in page.items()}
        if start < len(games):
            choices["More games"] = "more"
        chosen = play.choose("\n".join(lines), choices | {NEW_GAME: NEW_GAME})
        if isinstance(chosen, Stranded):
            return chosen
        if chosen == NEW_GAME:
            return None


def continue_here(play: Play, displaced: Table | None = None) -> None:
    """Make this channel a stranded game's own. `displaced` is what the channel held before."""
    play.require_gm("continue this game")
    table = play.table
    here = play.channel
    if table.links is None or table.channels:
        raise RuleError(OUT_OF_DATE)
    links.require_vacant(displaced)
    play.update(
        links=replace(
            table.links,
            channels={here: True},
            continued_in=here,
            former=tuple(channel for channel in table.links.former if channel != here),
        ),
        secluded=tuple(thread for thread in table.secluded if thread != here),
    )
    play.report(GameContinued())
    _bring_scenes(play)


def _bring_scenes(play: Play) -> None:
    """Move each open Kill Switch scene here, unless it began in private: its card shows the phrase."""
    for player, phrase in play.table.phrases.items():
        if phrase.said_in is None or phrase.said_in == play.channel:
            continue
        if play.table.sees(play.audience, phrase.said_in):
            # The id is also its card's, and the old card went with the old channel.
            moved = replace(phrase, id=play.new_id(), said_in=play.channel)
            play.update(phrases=play.table.phrases | {player: moved})
            play.events.append(PhraseSaid(player))
        else:
            play.report(SceneStaysPrivate(player))
