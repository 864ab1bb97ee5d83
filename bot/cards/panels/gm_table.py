"""The page of `/gm` for the table as a whole, with its house rules and its unrevealed rolls."""

from enum import StrEnum

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Select, back, lines, primary
from bot.cards.common.choosing import long_menu
from bot.cards.common.forms import Answers, Box, Field, FieldForm, Menu, choices
from bot.cards.table.words import rule_title, setting
from bot.rules.checks import free_rolls
from bot.rules.engine.play import Play
from bot.rules.model.house import HouseRule
from bot.rules.model.names import counted
from bot.rules.model.values import RuleError
from bot.rules.rulesets import house_rules_of


class Job(StrEnum):
    """What a button on this page does in one tap."""

    START = "start"
    SHORT_REST = "short"
    LONG_REST = "long"
    STRESS = "stress"
    CALM = "calm"
    DEAL = "deal"
    RESUME = "resume"

    def id(self, rested: int = 0, *, home: bool = False) -> str:
        """Make its id. `rested` stops a second rest from an old page, and `home` is where it returns to."""
        return Action.GM_JOB(self, rested, int(home))


def page(play: Play) -> Card:
    table = play.table
    if table.session:
        title = f"Table · session {table.session.number}"
        session = Button("End session", Action.END_SESSION(table.session.number, 0))
    else:
        title = "Table · no session is open"
        session = primary("Start a session", Job.START.id())
    rests = [
        Button("Short rest", Job.SHORT_REST.id(table.rested)),
        Button("Long rest", Job.LONG_REST.id(table.rested)),
    ]
    scene = [Button("Deal phrases", Job.DEAL.id())]
    notes = ["**Deal phrases** sends a secret Kill Switch phrase to each player who has none."]
    if "stress" not in play.ruleset.lacks:
        stressed = table.stressed(play.channel)
        scene.append(Button("Lift stress", Job.CALM.id()) if stressed else Button("Stress", Job.STRESS.id()))
        notes.append(f"**Stress** makes a die of {table.house.stress_limit} or less fail.")
    notes.append("**Undo** takes back the latest move.")
    last_row = [Button("Log", Action.LOG(0, 0)), back(Action.GM)]
    if unrevealed := len(free_rolls.revealable(play)):
        last_row.insert(0, Button(f"Reveal ({unrevealed})", Action.GM_SECRETS()))
        notes.append(f"**Reveal** lists {counted(unrevealed, 'roll')} that the table has not seen.")
    rules = [
        (f"{rule_title(rule.name)}: {_now(play, rule)}", rule.name) for rule in house_rules_of(play.ruleset)
    ]
    house_rules = Select("Change a house rule…", Action.GM_RULE(), rules)
    rows = [[session, Button("Undo", Action.GM_UNDO())], rests, scene]
    return Card(lines(f"### {title}", *(f"-# {note}" for note in notes)), rows=[*rows, house_rules, last_row])


def _now(play: Play, rule: HouseRule) -> str:
    value = play.table.house.value(rule)
    return "the usual" if value is None and rule.default is None else setting(value)


def secrets(play: Play, page_number: int = 0) -> Card:
    """Offer the private rolls and secret checks that the GM can show to the table."""
    rolls = free_rolls.revealable(play)
    options = [(free_rolls.described(play, roll)[1], str(roll.id)) for roll in rolls]
    told = "Pick a roll to show it to the table. The latest is first." if rolls else "Nothing is left."
    menus = long_menu("Reveal a roll…", Action.GM_REVEAL(), options, Action.GM_SECRETS(), page_number)
    return Card(lines("### Waiting to be revealed", told), rows=[*menus, [back(Action.GM_TABLE)]])


def rule_named(play: Play, name: str) -> HouseRule:
    for rule in house_rules_of(play.ruleset):
        if rule.name == name:
            return rule
    raise RuleError(f"This table plays {play.ruleset.name}, which has no such house rule. Open Table again.")


def rule_form(play: Play, name: str) -> FieldForm:
    """Draw the form for one house rule, with what it does and its present setting."""
    rule = rule_named(play, name)
    title = rule_title(name)
    value = play.table.house.value(rule)
    field: Field = Box(title, str(value or 0), limit=5, hint=rule.description)
    if settings := _settings(rule):
        field = Menu(title, choices(settings), [setting(value).capitalize()], hint=rule.description)
    return FieldForm("House rule", Action.GM_RULE(name), [field])


def rule_answer(rule: HouseRule, answers: Answers) -> int | str | None:
    """Read the setting that a `rule_form` was sent with."""
    title = rule_title(rule.name)
    if settings := _settings(rule):
        return settings[answers.text(title)]
    return answers.required_number(title, 0 if rule.optional else rule.lowest, rule.highest)


def _settings(rule: HouseRule) -> dict[str, bool | str]:
    """Map the words for each setting of a rule to its value. A rule that takes a number has none."""
    values: tuple[bool | str, ...] = (True, False) if rule.switch else rule.choices
    return {setting(value).capitalize(): value for value in values}
