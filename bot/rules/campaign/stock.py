"""Stock NPCs, with which a GM can start a fight and write no sheet."""

from typing import NamedTuple

from bot.rules.campaign.readymade import sized_sheet
from bot.rules.engine.play import Play
from bot.rules.model.names import fold
from bot.rules.model.sheet import Kind, Profile, Tweak, Weapon
from bot.rules.model.stats import MELEE, RANGED, UNARMED
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import replace
from bot.rules.rulesets.protocol import Ruleset


class _Npc(NamedTuple):
    line: str
    stats: tuple[int, ...]
    ranks: dict[str, int]
    weapon: Weapon
    items: dict[str, int]
    credits: int = 0
    kind: Kind = "person"
    body: int | None = None  # In place of the sum of its stats.


_STOCK = {
    "Minion": _Npc(
        "Weak, and comes in numbers",
        (2, 2, 1, 1, 2, 1, 1, 1, 1),
        {MELEE: 2, "Stealth": 1},
        Weapon("Shiv", MELEE, gear=1),
        {},
        credits=5,
    ),
    "Soldier": _Npc(
        "Trained, and shoots from afar",
        (3, 3, 3, 2, 3, 2, 2, 2, 2),
        {RANGED: 3, "Athletics": 2, "Stealth": 1},
        Weapon("Carbine", RANGED, gear=2),
        {"Field ration": 1},
        credits=20,
    ),
    "Elite": _Npc(
        "Outfights any one of the party",
        (4, 4, 4, 3, 4, 3, 2, 3, 3),
        {RANGED: 4, "Athletics": 3, "Stealth": 3},
        Weapon("Rail pistol", RANGED, damage_dice=2, gear=2),
        {"Access card": 1},
        credits=60,
    ),
    "Boss": _Npc(
        "Takes on the whole party",
        (6, 4, 5, 4, 4, 4, 4, 4, 5),
        {MELEE: 5, "Coercion": 4, "Athletics": 3},
        Weapon("Arc maul", MELEE, damage_dice=3, gear=3),
        {"Coded ledger": 1},
        credits=250,
        body=60,
    ),
    "Beast": _Npc(
        "Stalks, and bites hard",
        (5, 4, 3, 1, 4, 1, 1, 1, 2),
        {UNARMED: 3, "Stealth": 3, "Tracking": 3},
        Weapon("Fangs", UNARMED, damage_dice=2, gear=1),
        {"Thick hide": 1},
        kind="animal",
    ),
    "Drone": _Npc(
        "A frail machine with sharp eyes",
        (1, 4, 1, 1, 4, 1, 0, 0, 1),
        {RANGED: 2, "Investigation": 3},
        Weapon("Needle gun", RANGED, gear=1),
        {"Power cell": 1},
        kind="machine",
    ),
    "Vehicle": _Npc(
        "An armed truck, which needs a crew",
        (8, 2, 6, 0, 0, 0, 0, 0, 0),
        {},
        Weapon("Roof gun", RANGED, damage_dice=3, gear=3),
        {"Fuel can": 2, "Tool kit": 1},
        kind="vehicle",
        body=30,
    ),
}


def profiles(ruleset: Ruleset) -> dict[str, Profile]:
    """Give the stock sheets by name, with ranks and weapons sized for a ruleset."""
    return {name: _profile(name, npc, ruleset) for name, npc in _STOCK.items()}


def _profile(name: str, npc: _Npc, ruleset: Ruleset) -> Profile:
    sheet = sized_sheet(ruleset, npc.stats, npc.ranks, npc.weapon)
    if npc.body:
        sheet = replace(sheet, tweaks={"Body": Tweak(npc.body, fixed=True)})
    loot = [Trait(item, TraitKind.ITEM, count=count) for item, count in npc.items.items()]
    if npc.credits:
        loot.append(Trait("Credits", TraitKind.COUNTER, count=npc.credits))
    return Profile(sheet.with_traits(loot), name, npc.kind)


def sheets(play: Play) -> dict[str, Profile]:
    """Give every sheet that NPCs can be made from. A saved sheet hides the stock one of the same name."""
    play.require_gm("see the NPCs' sheets")
    saved = play.table.saved
    taken = set(map(fold, saved))
    return saved | {name: each for name, each in profiles(play.ruleset).items() if fold(name) not in taken}


def line(play: Play, name: str) -> str:
    """Sum up one of `sheets` if it is a stock one. A saved sheet has no line."""
    return "" if name in play.table.saved else _STOCK[name].line
