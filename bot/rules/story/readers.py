"""The whole table as one reader."""

from bot.rules.engine.play import Play
from bot.rules.model.viewer import PUBLIC, Viewer


def whole_table(play: Play) -> Viewer:
    """Give the viewer who sees only what every player may, wherever the move is made and whoever makes it."""
    return play.table.reading(PUBLIC, play.sight.shared())


def in_private(play: Play) -> bool:
    """Tell whether some players cannot read this channel or thread."""
    return not whole_table(play).admitted(play.table.room(play.channel))
