"""Every button, menu and form, by the word that starts its id.

An id is `word:argument:...` and holds all that a press needs, so it outlives a restart. A card that is
edited in place puts its own id first. Old messages keep these words: add to them, and never rename one.
"""

from enum import StrEnum, auto


class Action(StrEnum):
    """What a press asks for."""

    # Checks
    ROLL = auto()
    ASSIST = auto()
    FOCUS = auto()
    SETTLE = auto()
    DICE = auto()
    BY_HAND = auto()
    MOVED = auto()
    PEEK = auto()
    REVEAL = auto()
    CONTEST = auto()
    WITHDRAW = auto()
    AGAIN = auto()
    # The board
    JOIN = auto()
    INITIATIVE = auto()
    BRING = auto()
    BENCH = auto()
    JOIN_AS = auto()
    LET_GO = auto()
    TUG = auto()
    BEGIN = auto()
    END_TURN = auto()
    END = auto()
    FIRE = auto()
    OVERVIEW = auto()
    MENU = auto()
    # A turn's menus
    WEAPON = auto()
    ATTACK = auto()
    CHECK = auto()
    MOVE = auto()
    DEFEND = auto()
    DEFEND_ANYWAY = auto()
    DODGE = auto()
    BOARD = auto()
    STANCE = auto()
    PROMPT = auto()
    TYPED = auto()
    # Characters
    READY = auto()
    OWN = auto()
    TRY = auto()
    EDIT = auto()
    MEND = auto()
    NEW_SHEET = auto()
    EDIT_SHEET = auto()
    NPC_SHEET = auto()
    ROSTER = auto()
    MERGE = auto()
    REPLACE = auto()
    DROP_SHEET = auto()
    # The Kill Switch
    SAY = auto()
    WHICH = auto()
    FINISH = auto()
    CANCEL = auto()
    REBIND = auto()
    RENEW = auto()
    # The table
    SESSION = auto()
    RULESET = auto()
    IMPORT = auto()
    DELETE = auto()
    FORGET = auto()
    UNDO = auto()
    LOG = auto()
    DOWNLOAD = auto()
    SKIP = auto()
    ACT_FOR = auto()
    HELP = auto()
    DISMISS = auto()

    def __call__(self, *arguments: int | str) -> str:
        """Make an id. Only the last argument may hold a colon."""
        return ":".join([self.value, *map(str, arguments)])
