"""A command or press in a form that can be written on a card and read back.

When a move asks a question, the question's card carries the whole request, and a tap on an answer makes that
request again. So nothing is stored, and the buttons work after a restart.
"""

import re

import msgspec

from bot.cards.common import text
from bot.cards.common.actions import Action
from bot.cards.common.card import Button, ButtonStyle, Card, Tone, refusal
from bot.rules.model.names import command
from bot.rules.model.questions import QuestionError
from bot.rules.model.values import RuleError, Value

MAX_ID = 100
MAX_WRITTEN = 3000
_OPTION = re.compile(r' (\w+):("(?:\\.|[^"\\])*"|\S+)')


class Command(Value, frozen=True):
    """A slash command, with the options that were given. A user stands as their id."""

    name: str
    options: dict[str, str | int | bool]


class Press(Value, frozen=True):
    """A button, a drop-down or a form: its id with whatever was picked, and a form's text."""

    address: str
    typed: str | None = None

    @property
    def action(self) -> str:
        """Give the word that names its handler. A form's id has a random suffix after that."""
        return self.address.partition(":")[0].partition("~")[0]


class Request(Value, frozen=True):
    """A command or a press, and the answers that its user has given to questions about it."""

    id: int  # Of the interaction that first made it. The store applies each id once.
    asked: Command | Press
    answers: tuple[str, ...] = ()


def write(asked: Command | Press) -> str:
    """Write a command as it would be typed, or a press as its id and then any text."""
    if isinstance(asked, Press):
        return asked.address if asked.typed is None else f"{asked.address}\n{asked.typed}"
    options = (f" {name}:{msgspec.json.encode(value).decode()}" for name, value in asked.options.items())
    return f"/{asked.name}{''.join(options)}"


def read(written: str) -> Command | Press:
    """Read back what `write` wrote."""
    if not written.startswith("/"):
        address, newline, typed = written.partition("\n")
        return Press(address, typed if newline else None)
    options = {name: msgspec.json.decode(value) for name, value in _OPTION.findall(written)}
    return Command(_OPTION.sub("", written).removeprefix("/"), options)


def question_card(question: QuestionError, request: Request) -> Card:
    """Draw a question, with the request in each answer's id if it fits there.

    Otherwise a press goes in the id of the button for no, and what the user typed in the card's text.
    """
    written = write(request.asked)
    ids = {
        label: Action.ANSWER(f"{request.id:x}", ",".join([*request.answers, answer]), "")
        for label, answer in question.answers.items()
    }
    longest = max(ids.values(), key=len)
    if len(longest) > MAX_ID or text.size(text.escape(written)) > MAX_WRITTEN:
        raise RuleError(
            f"{question}\nThat is too long to keep while I ask you, so nothing changed. "
            f"Send it in parts, or a long NPC sheet as a file with {command('npc import')}."
        )
    fits = "\n" not in written and text.size(longest + written) <= MAX_ID
    buttons: list[Button] = []
    first_style = ButtonStyle.DANGER if question.risky else ButtonStyle.PRIMARY
    for label, prefix in ids.items():
        style = ButtonStyle.SECONDARY if buttons else first_style
        buttons.append(Button(label, prefix + written if fits else prefix, style))
    dismiss = Action.DISMISS()
    kept = None
    if not fits:
        dismiss, kept = _split(request.asked)
    rows = [[*buttons, Button("No, leave it", dismiss)]]
    return Card(refusal(str(question)).body, Tone.WARNING, rows, kept=kept)


def _split(asked: Command | Press) -> tuple[str, str | None]:
    """Divide a request between the id of the button for no and the card's text."""
    if isinstance(asked, Press):
        dismiss = Action.DISMISS("press" if asked.typed is None else "form", asked.address)
        if text.size(dismiss) <= MAX_ID:
            return dismiss, asked.typed
    return Action.DISMISS(), write(asked)


def answered(arguments: str, button_ids: list[str], kept: str) -> Request:
    """Rebuild a request from the pressed answer's id, or else from what `question_card` put on its card."""
    origin, answers, written = arguments.split(":", 2)
    match button_ids[-1].split(":", 2) if button_ids else None:
        case [Action.DISMISS, kind, address]:
            asked: Command | Press = Press(address, kept if kind == "form" else None)
        case _:
            asked = read(written or kept)
    return Request(int(origin, 16), asked, tuple(answers.split(",")))
