"""Everything that rolls against a difficulty or an opponent."""

from bot.rules.checks.asking import MAX_ASKED, ask
from bot.rules.checks.moves import answer, awaited, check, due, prepared, reveal, rollable

__all__ = ["MAX_ASKED", "answer", "ask", "awaited", "check", "due", "prepared", "reveal", "rollable"]
