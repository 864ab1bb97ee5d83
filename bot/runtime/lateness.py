"""Telling an interaction that may have come too late, on a host whose clock may be wrong."""

import discord

DOUBTFUL = 1.5


class Lateness:
    """Learns how far Discord's clock is from the host's. It only ever doubts: Discord's answer decides."""

    def __init__(self) -> None:
        self._skew: float | None = None

    @staticmethod
    def lag(interaction: discord.Interaction) -> float:
        """Give an interaction's age by the host's clock, whose error is in it."""
        return (
            discord.utils.utcnow().timestamp() - ((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) / 1000
        )

    def age(self, lag: float) -> float:
        """Estimate an interaction's age, against the promptest one seen."""
        if self._skew is None:
            return abs(lag)
        self._skew = min(self._skew, lag)
        return lag - self._skew

    def answered(self, lag: float) -> None:
        """Take in that Discord accepted an answer to an interaction, which therefore was not late."""
        if self._skew is None or lag - self._skew > DOUBTFUL:
            self._skew = lag
