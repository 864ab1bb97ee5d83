"""Building the options of `/table setup` and `/table settings` from the list of rulesets."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from discord import app_commands

from bot.rules.model.house import HouseRule
from bot.rules.rulesets import RULESETS, all_house_rules
from bot.runtime.cog import Command, offering, slash


def with_rulesets(command: Command) -> Command:
    """Offer every ruleset as a choice of a command's `ruleset` option."""
    return offering(ruleset=RULESETS)(command)


def settings_command(method: Callable[..., Awaitable[None]], group: app_commands.Group) -> Command:
    """Make `/table settings` from a method that takes `**options`, with an option for each house rule.

    discord.py reads a command's options from its signature, so this gives the method a made-up one.
    """
    rules = all_house_rules()
    kinds = {"ruleset": str} | {name: _option_type(rule) for name, rule in rules.items()}
    options = (
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind | None)
        for name, kind in kinds.items()
    )
    signature = inspect.signature(method)
    method.__dict__["__signature__"] = signature.replace(
        parameters=[*list(signature.parameters.values())[:2], *options]
    )
    described = {name: _described(rule) for name, rule in rules.items()}
    group.remove_command("settings")
    as_command = slash(
        "settings", group, discreet=False, ruleset="The dice that this table plays with", **described
    )
    return with_rulesets(as_command(method))


def _option_type(rule: HouseRule) -> Any:  # noqa: ANN401 - a type made at run time
    if rule.switch:
        return bool
    if rule.choices:
        return Literal[rule.choices]
    return app_commands.Range[int, 0 if rule.optional else rule.lowest, rule.highest]


def _described(rule: HouseRule) -> str:
    owners = [name for name, ruleset in RULESETS.items() if rule in ruleset.house_rules]
    return f"{rule.description} ({', '.join(owners)})" if owners else rule.description
