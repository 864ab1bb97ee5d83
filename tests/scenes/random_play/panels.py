"""Filling in a panel's form at random, sensibly more often than not."""

import discord

from tests.scenes.random_play import cast
from tests.scenes.random_play.screen import Control

NUMBERS = ["1", "1", "2", "2", "3", "3", "-1", "1d6", "banana"]
NAMING = ("Name", "Their name", "A name", "What")


def has_fields(g, form):
    """Tell a form with labelled fields from one that is a single box of text."""
    return Control(form["custom_id"], "").kind in g.router.submissions


def answers(g, form):
    given = {field["component"]["custom_id"]: _answer(g, field) for field in form["components"]}
    return {field: answer for field, answer in given.items() if answer}


def _answer(g, field):
    control = field["component"]
    if control["type"] == discord.ComponentType.file_upload.value:
        return ("notes.md", b"# The docks\nFog, and the smell of tar.")
    values = [option["value"] for option in control.get("options", ())]
    preset = [option["value"] for option in control.get("options", ()) if option.get("default")]
    shown = preset or control.get("value")
    # A hidden NPC's name is a secret, so no two NPCs may be left to share the name of their sheet.
    if field["label"].startswith(NAMING) and not values:
        return cast.name(g, "Odd")
    if (shown or not control.get("required", True)) and g.pick.random() < 0.6:
        return shown
    if values:
        most = min(2, control.get("max_values", 1), len(values))
        return g.pick.sample(values, g.pick.randint(1, most))
    return g.pick.choice(NUMBERS)[: control.get("max_length")]
