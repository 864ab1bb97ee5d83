"""Every button, menu and form, by the word that starts its id.

An id is `word:argument:...` and holds all that a press needs, so it outlives a restart. A card that is
edited in place puts its own id first. Old messages keep these words: add to them, and never rename one.
"""

import zlib
from collections.abc import Iterable
from enum import StrEnum
from typing import Protocol, TypeVar

from bot.rules.model.names import command
from bot.rules.model.values import RuleError


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Entry = TypeVar("Entry", bound=_Named)


class Action(StrEnum):
    """What a press asks for."""

    # Checks
    ROLL = "roll"
    PREPARE = "prepare"
    ROLL_WITH = "roll_with"
    ASSIST = "assist"
    FOCUS = "focus"
    SETTLE = "settle"
    DICE = "dice"
    OFFERS = "offers"
    PAUSES = "pauses"
    BY_HAND = "by_hand"
    MOVED = "moved"
    PEEK = "peek"
    REVEAL = "reveal"
    CONTEST = "contest"
    WITHDRAW = "withdraw"
    AGAIN = "again"
    # The turn card
    JOIN = "join"
    INITIATIVE = "initiative"
    BRING = "bring"
    BENCH = "bench"
    JOIN_AS = "join_as"
    GROUP = "group"
    LET_GO = "let_go"
    REMOVE_FLED = "remove_fled"
    TUG = "tug"
    CONTEND = "contend"
    CONTEND_AS = "contend_as"
    CONTEND_WITH = "contend_with"
    CONTEND_IN = "contend_in"
    BEGIN = "begin"
    PREPARED = "prepared"
    END_TURN = "end_turn"
    END = "end"
    FIRE = "fire"
    OVERVIEW = "overview"
    MAP = "map"
    MENU = "menu"
    # A turn's menus
    MEMBER = "member"
    WEAPON = "weapon"
    ATTACK = "attack"
    ATTACK_SEVERAL = "volley"
    ABILITY = "ability"
    ACTIVATE = "activate"
    READY_WEAPON = "arm"
    CHECK = "check"
    MOVE = "move"
    DEFEND = "defend"
    DEFEND_ANYWAY = "defend_anyway"
    DODGE = "dodge"
    BOARD = "board"
    STANCE = "stance"
    PROMPT = "prompt"
    TYPED = "typed"
    # Lasting harm
    SAVE = "save"
    RECOVER = "recover"
    AID = "aid"
    FORTITUDE = "fortitude"
    FATE = "fate"
    REST = "rest"
    REST_TOO = "rest_too"
    # Characters
    READY = "ready"
    OWN = "own"
    TAKE = "take"
    BUILD = "build"
    BUILD_NAME = "build_name"
    TRY = "try"
    EDIT = "edit"
    MEND = "mend"
    PREGENS = "pregens"
    NEW_SHEET = "new_sheet"
    EDIT_SHEET = "edit_sheet"
    NPC_SHEET = "npc_sheet"
    ROSTER = "roster"
    MERGE = "merge"
    MERGE_FILE = "merge_file"
    SAVE_SHEETS = "save_sheets"
    REPLACE = "replace"
    DROP_SHEET = "drop_sheet"
    SHEET = "sheet"
    EDIT_PART = "edit_part"
    PART_TYPED = "part_typed"
    FILE_SHEET = "file_sheet"
    REVIEW_SAVE = "review_save"
    REVIEW_MEANT = "review_meant"
    REVIEW_MEND = "review_mend"
    REVIEW_MENDED = "review_mended"
    REVIEW_LEAVE = "review_leave"
    PARTS = "parts"
    READ = "read"
    READ_SAVED = "read_saved"
    PREVIEW = "preview"
    REVIEW_NAME = "review_name"
    REVIEW_NAMED = "review_named"
    # The Kill Switch
    SAY = "say"
    WHICH = "which"
    FINISH = "finish"
    CANCEL = "cancel"
    REBIND = "rebind"
    RENEW = "renew"
    SCENE_MENU = "scene_menu"
    SCENE_ATTACK = "scene_attack"
    SCENE_ABILITY = "scene_ability"
    DEED = "deed"
    BLOW = "blow"
    BLOW_TYPED = "blow_typed"
    # The GM's panel
    GM = "gm"
    GM_ASK = "gm_ask"
    GM_HURT = "gm_hurt"
    GM_EFFECT = "gm_effect"
    GM_TABLE = "gm_table"
    GM_PLAYERS = "gm_players"
    GM_STORY = "gm_story"
    GM_OPEN = "gm_open"
    GM_CONDITION = "gm_condition"
    GM_MODIFIER = "gm_modifier"
    GM_POISON = "gm_poison"
    GM_LIFT = "gm_lift"
    GM_JOB = "gm_job"
    GM_UNDO = "gm_undo"
    GM_SECRETS = "gm_secrets"
    GM_REVEAL = "gm_reveal"
    GM_RULE = "gm_rule"
    GM_BENCH = "gm_bench"
    # Its NPCs and fights
    GM_NPCS = "gm_npcs"
    NPCS_ADD = "npcs_add"
    NPCS_SHEETS = "npcs_sheets"
    NPCS_READ = "npcs_read"
    NPCS_EDIT = "npcs_edit"
    NPCS_CHANGE = "npcs_change"
    GM_FIGHT = "gm_fight"
    FIGHT_START = "fight_start"
    FIGHT_SOCIAL = "fight_social"
    FIGHT_STEP = "fight_step"
    FIGHT_PLACE = "fight_place"
    FIGHT_CONTEST = "fight_contest"
    FIGHT_WINNER = "fight_winner"
    LINE_UP = "line_up"
    LINE_UP_STEP = "line_up_step"
    LINE_UP_ADD = "line_up_add"
    LINE_UP_TRIM = "line_up_trim"
    # Gear, on both panels
    GM_GIVE = "gm_give"
    PLAYER_GEAR = "my_gear"
    STASH = "stash"
    STASH_PAGE = "stash_page"
    STASH_PICK = "stash_pick"
    STASH_TAKE = "stash_take"
    STASH_PUT = "stash_put"
    GEAR_PAGE = "gear_page"
    GEAR_THING = "gear_thing"
    GEAR_DO = "gear_do"
    GEAR_USE_ON = "gear_use_on"
    GEAR_GIVE = "gear_give"
    GM_GIVE_FORM = "gm_give_form"
    LOOT = "loot"
    LOOT_PAGE = "loot_page"
    LOOT_TAKE = "loot_take"
    USE_ITEM = "use_item"
    USE_ITEM_ON = "use_item_on"
    # The player's panel
    PLAYER = "player"
    PLAYER_ADD = "my_add"
    PLAYER_PART = "my_part"
    PLAYER_PART_FORM = "my_part_form"
    PLAYER_ENTRY = "my_entry"
    PLAYER_TURN = "my_turn"
    PLAYER_SKILLS = "my_skills"
    PLAYER_ROLL = "my_roll"
    PLAYER_ROLL_WITH = "my_roll_with"
    PLAYER_ABILITIES = "my_abilities"
    PLAYER_ABILITY = "my_ability"
    PLAYER_TARGETS = "my_targets"
    PLAYER_ACTIVATE = "my_activate"
    PLAYER_SHEET = "my_sheet"
    PLAYER_PHRASE = "my_phrase"
    PLAYER_PAUSE = "my_pause"
    PLAYER_AWAY = "my_away"
    PLAYER_CHARACTERS = "my_characters"
    PLAYER_SWITCH = "my_switch"
    # Clocks and the chronicle
    CLOCK_STEP = "clock_step"
    CLOCK_REMOVE = "clock_remove"
    CLOCK_REVEAL = "clock_reveal"
    CLOCK_OPEN = "clock_open"
    CLOCK_NEW = "clock_new"
    CLOCKS = "clocks"
    CHRONICLE = "chronicle"
    CHRONICLE_FILE = "chronicle_file"
    SUMMARY = "summary"
    UNKEEP = "unkeep"
    # Portraits and voices
    VOICE = "voice"
    PORTRAIT = "portrait"
    REMOVE_PORTRAIT = "no_portrait"
    SPEAK = "speak"
    SPEAK_HIDDEN = "speak_hidden"
    EDIT_POST = "edit_post"
    DELETE_POST = "delete_post"
    # The journal
    JOURNAL = "journal"
    JOURNAL_SEARCH = "journal_search"
    JOURNAL_FOUND = "journal_found"
    JOURNAL_ADD = "journal_add"
    JOURNAL_PAGE = "journal_page"
    JOURNAL_OPEN = "journal_open"
    JOURNAL_SHOWN = "journal_shown"
    JOURNAL_EDIT = "journal_edit"
    JOURNAL_PUBLIC = "journal_public"
    JOURNAL_REMOVE = "journal_remove"
    JOURNAL_PARTS = "journal_parts"
    JOURNAL_PREVIEW = "journal_preview"
    JOURNAL_SHOW = "journal_show"
    JOURNAL_WHISPER = "journal_whisper"
    JOURNAL_TAKE_BACK = "journal_take_back"
    # Clues, roll tables and imports
    SHARE_CLUES = "share_clues"
    WHO_KNOWS = "who_knows"
    ROLL_PAGE = "roll_page"
    SHOW_RESULT = "show_result"
    IMPORT_PAGES = "import_pages"
    SAVE_PAGES = "save_pages"
    # The table
    SESSION = "session"
    END_SESSION = "end_session"
    DEAL = "deal"
    ASK = "ask"
    ADD_NPC = "add_npc"
    CLEAR_NPCS = "clear_npcs"
    UNHIDE = "unhide"
    RULESET = "ruleset"
    PUBLISHED = "published"
    IMPORT = "import"
    DECLINE = "decline"
    DELETE = "delete"
    FORGET = "forget"
    UNDO = "undo"
    LOG = "log"
    DOWNLOAD = "download"
    SKIP = "skip"
    ACT_FOR = "act_for"
    PAUSE = "pause"
    RESUME = "resume"
    UNQUEUE = "unqueue"
    HELP = "help"
    ANSWER = "answer"
    DISMISS = "dismiss"
    REFILL = "refill"
    RESCUE = "rescue"

    def __call__(self, *arguments: int | str) -> str:
        """Make an id. Only the last argument may hold a colon."""
        return ":".join([self.value, *map(str, arguments)])


def key(name: str) -> str:
    """Hash a name to six characters, for a button's id, which has no room for the name itself."""
    return f"{zlib.crc32(name.encode()) >> 8:06x}"


def named(names: Iterable[str], pressed: str) -> str:
    """Find the name whose `key` was pressed, or refuse if it is gone."""
    found = next((name for name in names if key(name) == pressed), None)
    if found is None:
        raise RuleError(
            f"That is no longer on the sheet, so nothing happened. See {command('character show')}."
        )
    return found


def entry_named(entries: Iterable[Entry], pressed: str) -> Entry:
    """Find the entry of a sheet whose name's `key` was pressed, or refuse if it is gone."""
    by_name = {entry.name: entry for entry in entries}
    return by_name[named(by_name, pressed)]


def picked_ids(picked: str) -> list[int]:
    """Read the ids that were picked from a drop-down, which arrive split by commas."""
    return [int(each) for each in picked.split(",") if each]


_CARD_ID_AT = {
    Action.END_TURN: 1,
    Action.JOIN: 0,
    Action.FINISH: 0,
    Action.ROLL: 0,
    Action.CONTEST: 0,
    Action.DICE: 0,
    Action.SETTLE: 0,
    Action.FOCUS: 0,
    Action.PEEK: 0,
    Action.CLOCK_STEP: 0,
}
"""The buttons that only live cards have, and which of their arguments is the card's id."""


def card_id(custom_ids: list[str]) -> int | None:
    """Read the id of a live card from its buttons' ids. Give None for any other card."""
    arguments = {word: rest for word, *rest in (custom_id.split(":") for custom_id in custom_ids)}
    return next((int(arguments[word][at]) for word, at in _CARD_ID_AT.items() if word in arguments), None)


def is_turn_card(button_ids: list[str]) -> bool:
    return any(button.partition(":")[0] in (Action.END_TURN, Action.JOIN) for button in button_ids)
