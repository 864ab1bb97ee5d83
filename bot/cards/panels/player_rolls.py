"""The pages of `/player` that roll a skill and use an ability."""

from collections.abc import Sequence

from bot.cards.common import sentences
from bot.cards.common.actions import Action, key
from bot.cards.common.card import Button, Card, Select, back, lines, primary
from bot.cards.common.choosing import by_name, long_menu, menu_sized
from bot.cards.common.forms import MAX_FIELDS, Answers, Box, Choice, Field, FieldForm, Menu, choices
from bot.cards.common.option import Option
from bot.cards.common.text import clip, escape
from bot.rules.model.abilities import Ability
from bot.rules.model.character import Character
from bot.rules.model.names import shorten
from bot.rules.model.values import replace
from bot.rules.rulesets.protocol import Ruleset

DIFFICULTY = "Difficulty"
BONUS = "Bonus"
SEEN_BY = "Who sees it"
EVERYONE = "Everyone"
USING = ("What counts now", "What else counts", "And what else")
QUICK_SKILLS = 3


def skills(who: Character, rollable: Sequence[Option], page: int, *, with_form: bool) -> Card:
    """Offer every skill and stat: the best as buttons, and all of them in alphabetical order."""
    roll = (Action.PLAYER_ROLL_WITH if with_form else Action.PLAYER_ROLL)(who.id)
    offered = [(f"{sentences.full_name(each.name)} {each.hint}", key(each.name)) for each in rollable]
    best = [Button(label, f"{roll}:{value}") for label, value in offered[:QUICK_SKILLS]]
    menus = long_menu("Any other", roll, sorted(offered), Action.PLAYER_SKILLS(who.id, int(with_form)), page)
    menus = [_named_by_its_ends(row) if isinstance(row, Select) else row for row in menus]
    if with_form:
        hint = "Pick it, and a form asks for the rest."
        buttons = [back(Action.PLAYER_SKILLS(who.id, 0, 0))]
    else:
        hint = "One tap rolls it. With… adds a difficulty, a bonus or a talent, or keeps it private."
        buttons = [Button("With…", Action.PLAYER_SKILLS(who.id, 1, 0)), back(Action.PLAYER)]
    return Card(lines(f"### What does {escape(who.name)} roll?", f"-# {hint}"), rows=[best, *menus, buttons])


def _named_by_its_ends(menu: Select) -> Select:
    """Name a menu by its first and last skills, without their ratings."""
    names = [label.rpartition(" ")[0] for label, _ in menu.options]
    return replace(menu, placeholder=f"{names[0]} to {names[-1]}")


def roll_form(who: Character, what: str, ruleset: Ruleset) -> FieldForm:
    """Ask for the details of a roll. Only a sheet with over 50 traits to offer leaves no room for privacy."""
    traits = [Choice(each.name, each.when) for each in who.sheet.other_traits if each.when and each.in_force]
    bonus_means = "Added to the roll" if ruleset.rolls_damage else "Extra dice"
    fields: list[Field] = [
        Box(DIFFICULTY, limit=4, required=False, hint=f"The number to reach, if the {ruleset.gm} gave one"),
        Box(BONUS, limit=4, required=False, hint=bonus_means),
        *(
            Menu(label, group, several=True, required=False)
            for label, group in zip(USING, menu_sized(traits), strict=False)
        ),
        Menu(SEEN_BY, choices([EVERYONE, f"Only you and the {ruleset.gm}"]), [EVERYONE]),
    ]
    title = shorten(f"Roll {sentences.full_name(what)}", 45)
    return FieldForm(title, Action.PLAYER_ROLL_WITH(who.id, key(what)), fields[:MAX_FIELDS])


def traits_used(answers: Answers) -> str:
    return ", ".join(name for label in USING for name in answers.chosen(label))


def abilities(who: Character) -> Card:
    known = who.sheet.abilities
    heads = (f"**{escape(each.name)}** · {escape(sentences.ability_price(each))}" for each in known)
    names = by_name(Action.PLAYER_ABILITY(who.id), [each.name for each in known], "Pick an ability")
    return Card(lines("### Which ability?", clip(lines(*heads), 2800)), rows=[names, [back(Action.PLAYER)]])


def ability(
    who: Character, chosen: Ability, ruleset: Ruleset, targets: Sequence[Option] | None, page: int
) -> Card:
    """Say what an ability does, and offer its `targets`. With None it takes none."""
    activate = Action.PLAYER_ACTIVATE(who.id, key(chosen.name))
    rows: list[Sequence[Button] | Select] = [[primary("Use it", f"{activate}:")]]
    if targets is not None:
        offered = [(f"{each.name} {each.hint}", str(each.id)) for each in targets]
        turn = Action.PLAYER_TARGETS(who.id, key(chosen.name))
        menus = long_menu("On whom? Pick one or more", activate, offered, turn, page)
        rows = [replace(row, several=True) if isinstance(row, Select) else row for row in menus]
    body = lines(
        f"### {escape(chosen.name)}",
        f"-# {escape(sentences.ability_price(chosen))}",
        escape(sentences.ability_sentence(chosen, ruleset)),
        clip(escape(chosen.text), 1500),
        "Nobody is here to use it on." if targets == [] else None,
    )
    return Card(body, rows=[*rows, [back(Action.PLAYER_ABILITIES(who.id))]])
