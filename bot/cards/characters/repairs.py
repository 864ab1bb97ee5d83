"""The words that tell a GM what became of a damaged part of their game."""

from bot.rules.model.names import channel_mention, command, mention
from bot.rules.model.repairs import PartKind, Repair
from bot.rules.model.table import Table

_SET_ASIDE: dict[PartKind, tuple[str, str]] = {
    "characters": ("A character's sheet", f"{command('character list')} shows who is left."),
    "saved": ("A saved NPC sheet", f"Save it again with {command('npc save')}."),
    "pregens": ("A ready-made character", "Bring it to the table again."),
    "prepared": ("A prepared encounter", f"Make it again with {command('encounter prepare')}."),
    "encounters": ("An open encounter", f"Open it again with {command('encounter start')}."),
    "checks": ("The record of a roll", "If it was still open, ask for it again."),
    "staged": ("An import that waited for your answer", "Upload its file again."),
}
"""What to call a lost part, and what the GM can do about it."""


def described(table: Table, repair: Repair) -> str:
    """Say what was damaged, and whether it came back."""
    if repair.key is not None:
        return (
            f"🔧 {_name(table, repair)} was damaged in the bot's database. It is back from the undo history, "
            "but may lack its latest change, so check it."
        )
    name, advice = _SET_ASIDE[repair.kind]
    if repair.player:
        name = f"The sheet of the character that {mention(repair.player)} was playing"
        advice = f"They can make it again with {command('character new')}."
    return (
        f"⚠️ {name} was damaged in the bot's database, and is set aside, as there was no sound copy. {advice} "
        f"The bot's host can also restore this table from a backup. Its id is {table.id}."
    )


def _name(table: Table, repair: Repair) -> str:
    match repair.kind, repair.key:
        case "characters", int(key) if key in table.characters:
            return f"{table.characters[key].name}'s sheet"
        case "saved", name:
            return f"The saved sheet {name}"
        case "pregens", name:
            return f"The ready-made character {name}"
        case "prepared", name:
            return f"The prepared encounter {name}"
        case "encounters", int(channel):
            return f"The encounter in {channel_mention(channel)}"
    return _SET_ASIDE[repair.kind][0]
