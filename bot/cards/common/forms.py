"""Forms with several fields, what is filled into them, and the card that hands that back after a mistake.

A field is known by its label, and a choice by its words. So the answers can be written on a card as a person
would read them, and nothing needs to be stored for a second try.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeAlias

from bot.cards.common import text
from bot.cards.common.actions import Action
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Tone, lines, primary, refusal
from bot.rules.model.names import quote
from bot.rules.model.values import RuleError, Value, replace

MAX_FIELDS = 5
ANOTHER = "Another, by name…"
_BY_NAME = ", by name"  # It ends the label of a box that stands in for a menu.
_GOES_ON = "›"  # It begins each further line, or further choice, of an answer.


class Box(Value, frozen=True):
    """A text box."""

    label: str
    value: str = ""
    placeholder: str = ""
    limit: int = 100
    required: bool = True
    hint: str = ""


class Choice(Value, frozen=True):
    """One choice of a menu. Its `words` come back as the answer, and its `hint` stands below them."""

    words: str
    hint: str = ""


class Menu(Value, frozen=True):
    """A drop-down of up to 25 choices. With `ticks` it is instead up to ten boxes to tick."""

    label: str
    choices: Sequence[Choice]
    chosen: Sequence[str] = ()
    several: bool = False
    ticks: bool = False
    required: bool = True
    hint: str = ""


class Upload(Value, frozen=True):
    """A place for one file. It is not among the `Answers`: `internals.uploaded` gives it."""

    label: str
    hint: str = ""
    required: bool = True


Field: TypeAlias = Box | Menu | Upload


def choices(words: Iterable[str]) -> list[Choice]:
    return [Choice(each) for each in words]


def open_menu(menu: Menu) -> Menu:
    """Fit any number of choices to a menu. If they are too many, its last choice is to type a name instead.

    Read its answer with `Answers.picked`.
    """
    if len(menu.choices) <= SELECT_OPTIONS:
        return menu
    another = Choice(ANOTHER, "Send the form, and it comes back with a box for the name")
    return replace(menu, choices=[*menu.choices[: SELECT_OPTIONS - 1], another])


def gone(choice: str, label: str) -> RuleError:
    return RuleError(f"{quote(choice)} is gone or has a new name. Choose again under “{label}”.")


class Answers(Value, frozen=True):
    """What was filled in, by each field's label: the lines of a box, or the choices of a menu."""

    given: Mapping[str, Sequence[str]]

    def chosen(self, label: str) -> Sequence[str]:
        return self.given.get(label) or self.given.get(label + _BY_NAME, ())

    def was_typed(self, label: str) -> bool:
        """Tell whether an `open_menu` was answered with a name, which may be only the start of one."""
        return label + _BY_NAME in self.given

    def picked(self, label: str) -> Sequence[str]:
        """Give the choices of an `open_menu`, or what was typed in its place."""
        if ANOTHER in self.chosen(label):
            raise RuleError(f"Tap Mend it, and type the name under “{label}”.")
        return self.chosen(label)

    def name(self, label: str) -> str:
        """Give the one answer to an `open_menu`, picked or typed. It is empty if there is none."""
        return " ".join(self.picked(label))

    def one_of(self, label: str, present: Collection[str]) -> str:
        """Give `name`, but refuse a choice that is not still `present`, to the letter."""
        name = self.name(label).strip()
        if name not in present and not self.was_typed(label):
            raise gone(name, label)
        return name

    def text(self, label: str) -> str:
        """Give what was typed into a box, or the one choice of a menu. It is empty if there is none."""
        return "\n".join(self.chosen(label)).strip()

    def number(self, label: str, least: int, most: int) -> int | None:
        """Give a box's whole number, or None if it was left empty."""
        typed = self.text(label)
        if not typed:
            return None
        is_whole = re.fullmatch(r"[-+−]?(?:\d+|\d{1,3}(?:,\d{3})+)", typed)
        number = int(typed.replace("−", "-").replace(",", "")) if is_whole else None
        if number is None or not least <= number <= most:
            raise RuleError(f"“{label}” takes a whole number from {least:,} to {most:,}, not {quote(typed)}.")
        return number

    def required_number(self, label: str, least: int, most: int) -> int:
        number = self.number(label, least, most)
        if number is None:
            raise RuleError(f"Type a number under “{label}”.")
        return number

    def write(self) -> str:
        return "\n".join(
            f"{label}: " + f"\n{_GOES_ON} ".join(given) for label, given in self.given.items() if given
        )

    @classmethod
    def read(cls, written: str) -> "Answers":
        """Read back what `write` wrote."""
        given: dict[str, list[str]] = {}
        answer: list[str] = []
        for line in written.split("\n"):
            if line.startswith(_GOES_ON):
                answer.append(line.removeprefix(_GOES_ON).removeprefix(" "))
            else:
                label, _, first = line.partition(":")
                answer = [first.removeprefix(" ")]
                given[label] = answer
        return cls(given)


class FieldForm(Value, frozen=True):
    """A pop-up with up to five fields, whose labels differ and hold no colon.

    Its `id` is also that of a button that opens it, which is how it is opened again after a mistake.
    """

    title: str
    id: str
    fields: Sequence[Field]

    def filled_with(self, answers: Answers) -> "FieldForm":
        return replace(self, fields=[_filled(field, answers) for field in self.fields])


def _filled(field: Field, answers: Answers) -> Field:
    if isinstance(field, Upload):
        return field
    if isinstance(field, Box):
        return replace(field, value=answers.text(field.label))
    chosen = answers.chosen(field.label)
    listed = {choice.words for choice in field.choices}
    if ANOTHER in listed and (ANOTHER in chosen or not listed.issuperset(chosen)):
        names = ", ".join(words for words in chosen if words != ANOTHER)
        hint = "Names, split by commas" if field.several else "Its name"
        limit = 200 + len(names)
        return Box(field.label + _BY_NAME, names, limit=limit, required=field.required, hint=hint)
    return replace(field, chosen=chosen)


def handed_back(reason: str, written: str, form_id: str) -> Card:
    """Say why a form was refused, and show its answers with a button that opens it again."""
    body = lines(text.clip(refusal(reason).body, 1600), "-# Nothing has changed. Here is what you filled in.")
    return keeping(body, written, [primary("Mend it", Action.REFILL(form_id))])


def keeping(
    body: str, typed: str, buttons: Sequence[Button] = (), file_name: str = "what-you-typed.txt"
) -> Card:
    """Draw a warning that keeps a user's text, for its `buttons` to read back.

    Text that is too long for the card is attached as a file instead, and the buttons are left off.
    """
    if text.fits(body, typed):
        return Card(body, Tone.WARNING, [buttons] if buttons else [], kept=typed)
    return Card(body, Tone.WARNING, file=(file_name, typed.encode()))
