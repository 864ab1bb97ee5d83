"""The other channels that play at a table, and what its session remembers of each."""

from bot.rules.model import forgetting
from bot.rules.model.session import Session
from bot.rules.model.values import ChannelId, RuleError, UserId, Value


class UnheardError(RuleError):
    """A phrase was said in a channel where the Kill Switch is turned off."""


class Links(Value, frozen=True):
    """A table's linked channels, each with whether a Kill Switch fires there."""

    channels: dict[ChannelId, bool] = {}
    former: tuple[ChannelId, ...] = ()  # Lately unlinked. Their readers still read their part of the log.
    threads: dict[ChannelId, ChannelId] = {}  # The linked channel of each thread that was lately played in.
    homeless: bool = False  # The channel in which the table was set up has been deleted.
    # The one of `channels` in which a stranded game was continued. It counts as the table's own channel.
    continued_in: ChannelId | None = None
    # Deleted channels that everyone could read, so that everyone still reads their part of the log.
    public: tuple[ChannelId, ...] = ()

    def over(self, channel: ChannelId) -> ChannelId | None:
        """Return the linked or formerly linked channel that this is, or is a thread of."""
        return channel if channel in self.channels or channel in self.former else self.threads.get(channel)


def tallied_without(tallied: dict[ChannelId, Session], user: UserId) -> dict[ChannelId, Session]:
    """Drop a user from each linked channel's part of the session."""
    return {channel: rest for channel, part in tallied.items() if (rest := forgetting.session(part, user))}
