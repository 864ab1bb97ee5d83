"""Where each undo image goes among a table's slots.

There are two rings of `UNDO_DEPTH` slots, and in each a new image replaces the oldest. Moves that changed the
game have the first, and minor moves the second, so that no number of rolls puts a change out of reach. Undo
takes the newest image of either. A table's `depth` holds the top of each ring, the second in its high bits.
"""

from bot.store.schema import UNDO_DEPTH

_MINOR_STEP = 1 << 40


def push(depth: int, *, minor: bool) -> tuple[int, int]:
    """Give the depth after one more image, and that image's slot."""
    minor_height, height = divmod(depth, _MINOR_STEP)
    if minor:
        top = (minor_height + 1) % UNDO_DEPTH
        return top * _MINOR_STEP + height, UNDO_DEPTH + top
    top = (height + 1) % UNDO_DEPTH
    return minor_height * _MINOR_STEP + top, top


def holds_minor(slot: int) -> bool:
    """Tell whether a slot is in the ring of minor moves."""
    return slot >= UNDO_DEPTH


def pop(depth: int, slot: int) -> int:
    """Give the depth once the image in a slot has been taken back."""
    minor_height, height = divmod(depth, _MINOR_STEP)
    below = (slot - 1) % UNDO_DEPTH
    return below * _MINOR_STEP + height if holds_minor(slot) else minor_height * _MINOR_STEP + below
