"""No public card still shows a button that can no longer do what it says."""

from bot.cards import expiry
from bot.rules.model.table import Table


def judge(other_tables_channel, step, screen):
    table = step.after or Table(0, 0)  # An erased table has nothing left for a button to do.
    for card in screen.live():
        if not card.reader and card.channel != other_tables_channel:
            stale = [control.id for control in card.controls if not expiry.applies(table, control.id)]
            assert not stale, f"{stale} can no longer be used, on {card}"
