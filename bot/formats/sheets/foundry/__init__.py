"""Reading an actor exported from Foundry VTT's system for the d12 game."""

from bot.formats.sheets.faults import Faults
from bot.formats.sheets.foundry.actor import Actor
from bot.formats.sheets.foundry.nodes import Node
from bot.formats.sheets.validation import validate
from bot.rules.model.names import command, quote
from bot.rules.model.sheet import Profile
from bot.rules.model.values import RuleError

SYSTEM = "coyote-and-crow"


def read_actor(document: object) -> Profile:
    """Read one decoded actor, with remarks on what was assumed, shortened and left out."""
    root = Node(document, Faults())
    _check_system(root)
    profile = Actor(root).profile()
    root.faults.refuse()
    validate(profile)
    return profile


def _check_system(root: Node) -> None:
    system = root["_stats"]["systemId"].word or root["flags"]["exportSource"]["system"].word
    if root["format"].word.startswith("lastword"):
        raise RuleError(f"That file holds a whole table, not one character. Use {command('table import')}.")
    if system and system != SYSTEM:
        raise RuleError(
            f"That actor is from another Foundry system, {quote(system)}. "
            f"I read only Coyote & Crow actors: type this one in with {command('character new')}."
        )
    if not all(root.system["stats"][name].fields() for name in ("agility", "spirit", "will")):
        raise RuleError(
            "That JSON is not a Coyote & Crow actor: it is from another system, or no actor at all. "
            "In Foundry, right-click the actor and choose Export Data."
        )
