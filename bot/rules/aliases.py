"""The import paths of the first release, which go on working. Nothing in this project uses them."""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

ALIASES = {
    "absence": "rules.campaign.waiting rules.campaign.erasure",
    "actions": "rules.combat.actions rules.combat.movement rules.combat.stances rules.combat.vehicles",
    "assists": "rules.checks.assists",
    "attacks": "rules.combat.attacks",
    "attempts": "rules.checks.modifiers",
    "base": "rules.model.values",
    "budget": "rules.turns.action_economy",
    "cast": "rules.engine.lookup",
    "characters": "rules.campaign.characters rules.campaign.editing",
    "consequences": "rules.checks.consequences",
    "contests": "rules.checks.contests",
    "defence": "rules.combat.defence",
    "effects": "rules.health.effects views.health",
    "encounters": "rules.combat.encounters rules.combat.joining rules.combat.turn_taking "
    "rules.combat.movement",
    "events": "rules.model.events rules.model.log",
    "focus": "rules.checks.focus",
    "ground": "rules.turns.positions",
    "harm": "rules.health.harm",
    "names": "rules.model.names",
    "npcs": "rules.campaign.npcs",
    "order": "rules.turns.initiative",
    "phrases": "rules.killswitch.phrases",
    "play": "rules.engine.play",
    "pool": "rules.rulesets.d12.pool",
    "pool_odds": "rules.rulesets.d12.pool_odds",
    "readymade": "rules.campaign.readymade",
    "rolling": "rules.checks.lifecycle",
    "rolls": "rules.model.rolls rules.model.checks rules.model.results",
    "run": "runtime.moves",
    "sessions": "rules.campaign.sessions ui.wording.recap",
    "sheet": "rules.model.sheet rules.model.stats",
    "state": "rules.model.table rules.model.character rules.model.encounter rules.model.house "
    "rules.model.phrase rules.model.session rules.model.viewer store.posts",
    "surprise": "rules.combat.surprise",
    "tables": "rules.campaign.tables",
    "tally": "rules.engine.tally",
    "throws": "rules.checks.free_rolls",
    "undo": "runtime.moves rules.engine.undo",
    "views": "",
    **{
        f"views.{name}": f"views.{name}"
        for name in ("board", "health", "odds", "options", "sheets", "status")
    },
    "views.checks": "views.checks rules.checks.opposed rules.model.checks",
    "waits": "rules.campaign.waits",
    "wordlists": "rules.killswitch.wordlists",
}
"""Each old module under `bot.rules`, and the modules under `bot` that now hold its names. The first wins."""


class _Finder(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        old = name.removeprefix("bot.rules.")
        return ModuleSpec(name, self, is_package=not ALIASES[old]) if old != name and old in ALIASES else None

    def exec_module(self, module: ModuleType) -> None:
        for home in reversed(ALIASES[module.__name__.removeprefix("bot.rules.")].split()):
            names = vars(importlib.import_module(f"bot.{home}"))
            vars(module).update(
                {
                    name: value
                    for name, value in names.items()
                    if not name.startswith("_") and not isinstance(value, ModuleType)
                }
            )


def install() -> None:
    """Let the old paths be imported. Python asks this finder last."""
    sys.meta_path.append(_Finder())
