"""An ability, whose cost and check Foundry keeps as free text."""

import re

from bot.formats.sheets.foundry.nodes import Node, sentences
from bot.formats.sheets.foundry.remarks import Remarks, Told
from bot.formats.sheets.vocabulary import known
from bot.rules.model.abilities import Ability, Activation, Cost
from bot.rules.model.names import fold
from bot.rules.model.stats import SKILLS, STATS

_ACTIVATIONS = {str(each): each for each in Activation} | {"prisec": Activation.BOTH}
_NOTHING = ("", "none", "no", "n a", "0", "-", "–", "—")
_AND = re.compile(r"[,;&+]|\band\b", re.IGNORECASE)
_COST = re.compile(r"([1-9][0-9]?) ?(?:(?:points?|pts?) )?(?:of )?(mind|soul)(?: points?)?")
_DOUBLED = re.compile(r"^(?:2 ?[x×*]|double|twice) ?|[x×*] ?2$", re.IGNORECASE)


def read_ability(name: str, item: Node, remarks: Remarks) -> Ability:
    """Read an ability. A cost or a check that the bot cannot apply leads its text."""
    cost = item["value"].text
    check = item["diceCheck"].text
    costs = _costs(cost)
    roll = _roll(check)
    unread = []
    for what, text, read in (("cost", cost, costs), ("check", check, roll)):
        if not read and fold(text) not in _NOTHING:
            unread.append(f"{what.title()}: {text}")
            remarks.add(Told.AS_TEXT, f"the {what} of {name}")
    short = item["shortDesc"].text
    long = item["description"].prose or item["notes"].prose
    text = sentences(*unread, "" if fold(short[:40]) in fold(long[:200]) else short, long)
    activation = _ACTIVATIONS.get(item["activate"].word.lower(), Activation.PRIMARY)
    return Ability(name, activation, costs, roll, text=text)


def _costs(text: str) -> tuple[Cost, ...]:
    """Read `1 Point of Mind, 1 Point of Soul`: all of it, or nothing."""
    parts = [part.strip(" .").lower() for part in _AND.split(text)]
    found = [cost for part in parts if (cost := _COST.fullmatch(part))]
    whole = len({cost[2] for cost in found}) == len(parts)
    return tuple(Cost(int(cost[1]), cost[2].title()) for cost in found) if whole else ()


def _roll(text: str) -> tuple[str, ...]:
    """Read `Charisma`, `Spirit & Will`, `2x Spirit` or a skill."""
    text, doubled = _DOUBLED.subn("", text)
    names = [known(re.sub(r"(?i) check$", "", part[:60].strip())) or "" for part in _AND.split(text)]
    names *= 1 + doubled
    stats = len(names) <= 2 and all(name in STATS for name in names)
    return tuple(names) if stats or (len(names) == 1 and names[0] in SKILLS) else ()
