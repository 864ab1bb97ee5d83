"""The pages of `/player` that add to a sheet.

One form makes an entry, and its page then offers further parts, so nothing has to be held between the steps.
In an id, an entry's *subject* is its kind while it is new, and then its kind and the key of its name.
"""

from bot.cards.common import sentences
from bot.cards.common.actions import Action, entry_named, key, named
from bot.cards.common.card import Button, Card, back, lines, primary
from bot.cards.common.choosing import long_menu
from bot.cards.common.forms import Answers, Box, FieldForm
from bot.cards.common.plain_text import dotted
from bot.cards.common.text import clip, escape
from bot.cards.panels.entry_parts import NAME, PARTS, TEXT, Entry, Making, option_words
from bot.rules.model.abilities import Ability
from bot.rules.model.character import Character
from bot.rules.model.names import MAX_NAME, checked, fold, quote, shorten
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import RANGED
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError, replace
from bot.rules.rulesets.protocol import Ruleset

_BLANKS: dict[str, Entry] = {
    "talent": Trait("", TraitKind.TALENT),
    "augmentation": Trait("", TraitKind.AUGMENTATION),
    "item": Trait("", TraitKind.ITEM),
    "weapon": Weapon("", RANGED),
    "ability": Ability(""),
}


def kinds(who: Character) -> Card:
    body = lines(
        f"### Add to {escape(who.name)}'s sheet",
        "A **talent** or an **augmentation** helps by itself.",
        "An **item** is carried, or used up.",
        "A **weapon** attacks.",
        "An **ability** is a special action.",
        "-# To change or remove something, tap Sheet and then Edit.",
    )
    buttons = [_part_button(who, kind, kind if kind in PARTS else "bonus", kind.title()) for kind in _BLANKS]
    return Card(body, rows=[buttons[:2], buttons[2:], [back(Action.PLAYER)]])


def options(who: Character, subject: str, part: str, page: int) -> Card:
    """Ask a part's question, with every answer that the sheet has."""
    offered = sorted((option_words(name), key(name)) for name in PARTS[part].options(who.sheet))
    if not offered:
        raise RuleError(f"{who.name} has nothing that is counted. First add an item, and say how many.")
    picks = Action.PLAYER_PART_FORM(who.id, subject, part)
    menus = long_menu("Pick one", picks, offered, Action.PLAYER_PART(who.id, subject, part), page)
    buttons = [back(Action.PLAYER_ENTRY(who.id, subject))]
    if subject in _BLANKS:
        buttons = [_part_button(who, subject, "text", "None of these"), back(Action.PLAYER_ADD(who.id))]
    return Card(f"### {PARTS[part].question}", rows=[*menus, buttons])


def making(who: Character, ruleset: Ruleset, part: str, picked: str) -> Making:
    return Making(who.sheet, ruleset, picked and named(PARTS[part].options(who.sheet), picked))


def form(who: Character, subject: str, part: str, made_for: Making) -> FieldForm:
    """Draw a part's form. That of a new entry begins with its name."""
    old = find(who.sheet, subject)
    fields = PARTS[part].fields(made_for)
    picked = made_for.picked
    title = dotted(old.name or f"New {subject}", picked and option_words(picked))
    form_id = Action.PLAYER_PART_FORM(who.id, subject, part, picked and key(picked))
    if not old.name:
        return FieldForm(shorten(title, 45), form_id, [Box(NAME, limit=MAX_NAME), *fields])
    drawn = FieldForm(shorten(title, 45), form_id, fields)
    return drawn.filled_with(Answers({TEXT: [old.text]})) if part == "text" else drawn


def answered(who: Character, subject: str, part: str, made_for: Making, answers: Answers) -> Entry:
    """Give the entry as a form's answers leave it. A new one may not take the name of an old one."""
    old = find(who.sheet, subject)
    if not old.name:
        name = checked(answers.text(NAME))
        if any(fold(each.name) == fold(name) for each in _alike(who.sheet, old)):
            raise RuleError(
                f"{who.name} already has {quote(name)}. Give this another name, or change that on the sheet."
            )
        old = replace(old, name=name)
    return PARTS[part].applied(old, made_for, answers)


def find(sheet: Sheet, subject: str) -> Entry:
    """Give the entry that a subject stands for. One that is new has no name."""
    kind, _, name_key = subject.partition(".")
    blank = _BLANKS[kind]
    return entry_named(_alike(sheet, blank), name_key) if name_key else blank


def subject_of(entry: Entry, subject: str) -> str:
    return f"{subject.partition('.')[0]}.{key(entry.name)}"


def entry_page(who: Character, subject: str, ruleset: Ruleset) -> Card:
    """Show an entry as it stands, with the parts that it can still be given."""
    entry = find(who.sheet, subject)
    if isinstance(entry, Ability):
        told = lines(sentences.ability_price(entry), sentences.ability_sentence(entry, ruleset))
    elif isinstance(entry, Weapon):
        told = sentences.weapon(entry, ruleset)
    else:
        told = sentences.trait(entry, ruleset)
    body = lines(
        f"### {escape(entry.name)}",
        *map(escape, told.splitlines()),
        clip(escape(entry.text), 1200),
        "-# It is on your sheet. Give it more below, if you like.",
    )
    parts = [_part_button(who, subject, part, PARTS[part].label) for part in _parts_for(entry)]
    ends = [primary("Done", Action.PLAYER()), Button("Add another", Action.PLAYER_ADD(who.id))]
    return Card(body, rows=[parts, ends])


def _alike(sheet: Sheet, entry: Entry) -> tuple[Entry, ...]:
    if isinstance(entry, Trait):
        return sheet.all_traits
    return sheet.weapons if isinstance(entry, Weapon) else sheet.abilities


def _parts_for(entry: Entry) -> list[str]:
    if isinstance(entry, Weapon):
        return ["aim", "supply", "text"] if entry.ammo else ["aim", "text"]
    if isinstance(entry, Ability):
        save = ["save"] if entry.has_result else []
        return ["roll", "cost", "effect", *save, "text"]
    if entry.kind is not TraitKind.ITEM:
        return ["bonus", "count", "text"]
    return ["bonus", "effect", "save", "text"] if entry.use else ["bonus", "effect", "text"]


def _part_button(who: Character, subject: str, part: str, label: str) -> Button:
    if PARTS[part].question:
        return Button(label, Action.PLAYER_PART(who.id, subject, part, 0))
    return Button(label, Action.PLAYER_PART_FORM(who.id, subject, part, ""))
