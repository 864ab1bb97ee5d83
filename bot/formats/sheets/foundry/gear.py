"""The modifiers, text and weapon numbers that an item stores."""

import re

from bot.formats.sheets.foundry.nodes import Node, sentences
from bot.formats.sheets.foundry.remarks import Remarks, Told
from bot.formats.sheets.foundry.skills import listed_skill
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import MAX_NAME
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import MELEE, RANGED, STATS, TRACKS
from bot.rules.model.traits import SN, Modifier

_CRITICAL = re.compile(r"crit(?:ical)? ?[:–-] ?(.+)", re.IGNORECASE)


def read_modifiers(name: str, item: Node, remarks: Remarks) -> tuple[Modifier, ...]:
    """Read what an item changes. Two changes to one thing become one."""
    stored = item["modifier"]
    amounts: dict[tuple[str, str | None], int] = {
        ("PD", None): stored["pd"]["value"].number,
        ("Initiative", None): stored["init"]["value"].number,
    }
    for key, field in stored["stat"].fields():
        if (what := known(key)) and what in (*STATS, *TRACKS):
            amounts[what, None] = field["value"].number
        elif field["value"].number:
            remarks.add(Told.LEFT_OUT, f"the {key[:12]} modifier of {name}")
    for key, field in stored.fields():
        if key.startswith("sn") and (amount := field["value"].number):
            stat = known(field["statName"].word.removeprefix("STAT."))
            if on := stat if stat in STATS else listed_skill(field["skill"].word):
                amounts[SN, on] = amounts.get((SN, on), 0) + amount
            else:
                remarks.add(Told.LEFT_OUT, f"an SN modifier of {name} for no skill or stat")
    return tuple(Modifier(what, amount, on) for (what, on), amount in amounts.items() if amount)


def description(item: Node, *leading: str) -> str:
    """Give an item's text, which each kind of item and each version keeps in another field."""
    against = item["modifier"]["pd"]["detail"].word
    limited = f"Its PD is against {against} damage" if against else ""
    return sentences(*leading, limited, item["notes"].prose, item["description"].prose, item["details"].prose)


def read_weapon(name: str, item: Node) -> Weapon:
    """Read a weapon. One with no type is ranged if it has a modifier beyond Short range."""
    short, medium, long = (_reach(item["range"][key]) for key in ("short", "medium", "long"))
    far = any(item["range"][key].text not in ("", "X", "x") for key in ("medium", "long"))
    skill = listed_skill(item["weaponTypes"].word) or (RANGED if far else MELEE)
    critical = None
    others = []
    for trait in filter(None, map(str.strip, item["traits"].text.split(","))):
        if not critical and (found := _CRITICAL.fullmatch(trait)) and len(found[1]) <= MAX_NAME:
            critical = found[1]
        else:
            others.append(trait)
    gear = item["modifier"]["dp"]["value"].number
    text = description(item, ", ".join(others))
    return Weapon(name, skill, gear=gear, ranges=(short, medium, long), critical=critical, text=text)


def _reach(field: Node) -> int | None:
    """Read a range modifier, where X means that the weapon cannot be used there."""
    return None if field.text.lower() in ("x", "-", "–", "—", "n/a") else field.number
