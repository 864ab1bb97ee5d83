"""A progress clock: how near something is to happening."""

from bot.rules.model.values import ChannelId, Value
from bot.rules.model.viewer import Viewer

MAX_CLOCKS = 20
FEWEST_STEPS = 2
MOST_STEPS = 12
USUAL_STEPS = 6


class ProgressClock(Value, frozen=True):
    """A clock with `size` steps. Unless it is hidden, it has a live card in `channel`."""

    name: str
    size: int
    filled: int = 0
    hidden: bool = False
    channel: ChannelId = 0
    private: bool = False  # Some players cannot read `channel`, so it is shown nowhere else.

    @property
    def full(self) -> bool:
        return self.filled == self.size

    def seen_by(self, viewer: Viewer) -> bool:
        if viewer.gm:
            return True
        return not self.hidden and (not self.private or viewer.channel == self.channel)
