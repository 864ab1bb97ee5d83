"""The bench, for a player who has gone: their characters are kept, and are out of the party."""

from bot.rules.campaign import waiting
from bot.rules.engine.play import Play
from bot.rules.model.facts.table import BenchSet
from bot.rules.model.names import mention
from bot.rules.model.values import RuleError, UserId


def bench(play: Play, player: UserId) -> None:
    """Put a player on the bench. They are away too, so nothing pings them, and their turns are the GM's."""
    play.require_gm("bench a player")
    players = play.table.players()
    if player not in players:
        raise RuleError(f"{mention(player)} has no living character here, so there is nobody to bench.")
    if player in play.table.benched:
        raise RuleError(f"{mention(player)} is on the bench already.")
    others = (user for user in play.table.benched if user in players)
    play.update(benched=(*others, player))
    play.report(BenchSet(player, benched=True))
    if player not in play.table.gms:  # A GM who only rests their own character is still running the game.
        waiting.mark_away(play, player, away=True)


def bring_back(play: Play, player: UserId) -> None:
    """Take a player off the bench. They can also do that themselves, by saying that they are back."""
    play.require_gm("bring a player back")
    if player not in play.table.benched:
        raise RuleError(f"{mention(player)} is not on the bench.")
    play.report(BenchSet(player, benched=False))
    waiting.mark_away(play, player, away=False)
