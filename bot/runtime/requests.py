"""What a user asked for, written down so that a question's buttons can ask for it again.

The request travels on the question's own message, so nothing is stored and the buttons outlive a restart.
"""

import re

import msgspec

from bot.rules.model.questions import QuestionError
from bot.rules.model.values import RuleError, Value
from bot.ui import text
from bot.ui.actions import Action
from bot.ui.card import Button, ButtonStyle, Card, Tone, refusal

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
    """Draw a question. The request goes in each button's id if it fits there, and else in the card's text."""
    written = write(request.asked)
    ids = {
        label: Action.ANSWER(f"{request.id:x}", ",".join([*request.answers, answer]), "")
        for label, answer in question.answers.items()
    }
    longest = max(ids.values(), key=len)
    if len(longest) > MAX_ID or text.size(text.escape(written)) > MAX_WRITTEN:
        raise RuleError(f"{question}\nThat is too much to ask about, so nothing changed. Send it in parts.")
    fits = "\n" not in written and text.size(longest + written) <= MAX_ID
    styles = iter([ButtonStyle.DANGER if question.risky else ButtonStyle.PRIMARY])
    buttons = [
        Button(label, start + written if fits else start, next(styles, ButtonStyle.SECONDARY))
        for label, start in ids.items()
    ]
    rows = [[*buttons, Button("No, leave it", Action.DISMISS())]]
    return Card(refusal(str(question)).body, Tone.WARNING, rows, kept=None if fits else written)


def answered(arguments: str, kept: str) -> Request:
    """Read the request from the id of an answer's button, or from the `kept` text of its card."""
    origin, answers, written = arguments.split(":", 2)
    return Request(int(origin, 16), read(written or kept), tuple(answers.split(",")))
