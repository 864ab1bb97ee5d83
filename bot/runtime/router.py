"""The entry point of every command, press and form. It drops repeats, refuses floods and reports errors."""

import inspect
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, TypeAlias, get_args, get_origin

import discord
from cachetools import LRUCache

from bot.cards.common.actions import Action
from bot.cards.common.card import refusal, refused
from bot.cards.common.forms import Answers, handed_back
from bot.rules.model.names import command
from bot.rules.model.questions import QuestionError
from bot.rules.model.values import RuleError, UserId
from bot.runtime import requests, wire
from bot.runtime.requests import Command, Press, Request
from bot.runtime.responder import AgeEstimator, ExpiredError, Responder
from bot.store import DuplicateRequestError, StoreError

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[..., Awaitable[None]]

BROKEN = (
    "Something went wrong on my side. "
    f"See {command('log')} for whether it counted, and tell whoever hosts the bot."
)
UNKNOWN = f"I do not know that button. Use its slash command instead; {command('help')} lists them."


class Route(NamedTuple):
    """A button's or a form's handler, with the options of its `pressed` decorator."""

    handler: Handler
    keeps: bool
    discreet: bool


class Router:
    """Runs each interaction's handler. A press finds its handler by the first word of its id."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._flood_tokens: LRUCache[UserId, tuple[float, float]] = LRUCache(10_000)
        self._seen_interactions: LRUCache[int, None] = LRUCache(10_000)
        self._ages = AgeEstimator()
        self._presses_in_progress: dict[tuple[int, str], Responder] = {}
        # Each is called once an interaction is answered, and is told whether it was refused.
        self.after_answer: list[Callable[[Responder, bool], Awaitable[None]]] = []
        self.routes: dict[str, Route] = {Action.REFILL: Route(self._refill, keeps=False, discreet=False)}
        self.submissions: dict[str, Route] = {}  # The handlers of forms with several fields.
        self.commands: dict[str, Callable[[discord.Interaction, Command], Awaitable[None]]] = {}

    def admits(self, user: UserId) -> bool:
        """Take one token from a user's flood allowance, and tell whether there was one."""
        now = time.perf_counter()
        tokens, counted_at = self._flood_tokens.get(user, (self._burst, now))
        earned = (now - counted_at) * self._per_second
        tokens = min(self._burst, tokens + earned)
        admitted = tokens >= 1
        if admitted:
            tokens -= 1
        self._flood_tokens[user] = (tokens, now)
        return admitted

    async def answer(
        self,
        interaction: discord.Interaction,
        request: Request,
        work: Callable[[], Awaitable[None]],
        *,
        discreet: bool = False,
        menu: bool = False,
    ) -> None:
        """Run `work` unless the interaction is a repeat, and turn any error into a private message.

        `discreet` means that the reply must be private. `menu` means that the interaction is a press on a
        private card, which the answer replaces.
        """
        if interaction.id in self._seen_interactions:
            return
        self._seen_interactions[interaction.id] = None
        reply = Responder(interaction, self._ages, request, discreet=discreet, menu=menu)
        try:
            if not self.admits(interaction.user.id):
                raise RuleError(
                    f"Too fast: I take {self._per_second:g} commands a second from one person. Wait a moment."
                )
            await self._run_handler(reply, work)
        except ExpiredError:
            log.info("An interaction came too late to be answered, and changed nothing")
        except DuplicateRequestError:
            log.info("An interaction came twice, and counted once")
            if request.answers:
                await reply.private(refusal("You have answered that already, and it counted once."))
        except (RuleError, StoreError) as error:
            await reply.private(refusal(str(error)), fresh=True)
        except Exception:
            log.exception("An interaction failed")
            await reply.private(refusal(BROKEN), fresh=True)
        finally:
            reply.close()

    async def _run_handler(self, reply: Responder, work: Callable[[], Awaitable[None]]) -> None:
        """Run `work`, show the question or refusal that it raises, then call the `after_answer` hooks."""
        was_refused = False
        try:
            await work()
        except QuestionError as question:
            await reply.private(requests.question_card(question, reply.request))
        except RuleError as error:
            was_refused = True
            # A menu stays, for another try. A question that has been answered does not.
            await reply.private(refused(error), fresh=not reply.request.answers)
        for hook in self.after_answer:
            with suppress(RuleError, StoreError):
                await hook(reply, was_refused)

    def _is_second_tap(self, menu: int, address: str) -> bool:
        """Tell whether a press repeats one in progress, or is on a menu that another is about to replace."""
        return any(
            pressed_menu == menu and (pressed_address == address or not reply.answered)
            for (pressed_menu, pressed_address), reply in self._presses_in_progress.items()
        )

    async def on_tree_error(
        self, interaction: discord.Interaction, error: discord.app_commands.AppCommandError
    ) -> None:
        """Answer a command that never reached its cog, as happens while Discord still shows an old list."""
        log.warning("A command could not be run: %s", type(error).__name__)

        async def refuse() -> None:
            raise RuleError("That command has changed. Reload Discord, and try it again.")

        if interaction.type is discord.InteractionType.application_command:
            await self.answer(interaction, Request(interaction.id, Command("", {})), refuse)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Route a button, a drop-down or a form."""
        data: Any = interaction.data
        if interaction.type is discord.InteractionType.modal_submit:
            address = data["custom_id"]
        elif interaction.type is discord.InteractionType.component:
            address = data["custom_id"]
            if picked := data.get("values"):
                address += ":" + ",".join(picked)
        else:
            return
        word, _, rest = address.partition(":")
        source = interaction.message
        if word == Action.ANSWER:
            request = requests.answered(rest, wire.custom_ids(source) if source else [], wire.kept(source))
        else:
            is_form = interaction.type is discord.InteractionType.modal_submit
            request = Request(interaction.id, Press(address, self._typed(address, data) if is_form else None))
        route = None if word == Action.ANSWER else self._route(request.asked)
        keeps = route and route.keeps
        private = source and (source.flags.ephemeral or interaction.guild_id is None)
        menu = source.id if source and private and not keeps else None

        async def work() -> None:
            if menu and self._is_second_tap(menu, address):
                raise RuleError("Your first tap is being handled, and this one changes nothing.")
            if menu:
                self._presses_in_progress[menu, address] = Responder.of(interaction)
            try:
                await self._dispatch(interaction, request.asked)
            finally:
                self._presses_in_progress.pop((menu or 0, address), None)

        await self.answer(interaction, request, work, menu=menu is not None)

    def _typed(self, address: str, data: object) -> str:
        is_field_form = Press(address).action in self.submissions
        return wire.answers(data).write() if is_field_form else wire.typed(data)

    def _route(self, asked: Command | Press) -> Route | None:
        if not isinstance(asked, Press):
            return None
        submission = self.submissions.get(asked.action) if asked.typed is not None else None
        return submission or self.routes.get(asked.action)

    async def _dispatch(self, interaction: discord.Interaction, asked: Command | Press) -> None:
        """Call the handler of a press, or of a command that is run again with the answer to a question."""
        if isinstance(asked, Command):
            if asked.name not in self.commands:
                raise RuleError(UNKNOWN)
            await self.commands[asked.name](interaction, asked)
            return
        if asked.typed is None:
            await self.press(interaction, asked.address)
        elif asked.action in self.submissions:
            await self._submit(interaction, asked, asked.typed)
        else:
            await self.press(interaction, asked.address, asked.typed)

    async def _submit(self, interaction: discord.Interaction, form: Press, written: str) -> None:
        """Call the handler of a form with several fields. If it refuses, hand the answers back."""
        arguments = form.address.partition(":")[2]
        try:
            await _call(self.submissions[form.action], interaction, arguments, Answers.read(written))
        except QuestionError:
            raise
        except (RuleError, StoreError) as error:
            form_id = f"{form.action}:{arguments}" if arguments else form.action
            await Responder.of(interaction).private(handed_back(str(error), written, form_id), fresh=True)

    async def _refill(self, interaction: discord.Interaction, form_id: str) -> None:
        """Open a refused form again as its button would, but with the answers that were handed back."""
        Responder.of(interaction).refill = Answers.read(wire.kept(interaction.message))
        await self.press(interaction, form_id)

    async def press(self, interaction: discord.Interaction, address: str, *typed: object) -> None:
        """Call the handler of an id. A form's handler also gets what was `typed` into it."""
        route = self.routes.get(Press(address).action)
        if route is None:
            raise RuleError(UNKNOWN)
        await _call(route, interaction, address.partition(":")[2], *typed)


async def _call(route: Route, interaction: discord.Interaction, arguments: str, *typed: object) -> None:
    if route.discreet:
        Responder.of(interaction).discreet = True
    await route.handler(interaction, *_arguments(route.handler, arguments, len(typed)), *typed)


def _arguments(handler: Handler, text: str, skip_last: int) -> list[object]:
    """Split an id into a handler's arguments, leaving out the `skip_last` that a form's text fills."""
    parameters = list(inspect.signature(handler).parameters.values())[1 : -skip_last or None]
    parts = text.split(":", len(parameters) - 1) if parameters else []
    try:
        return [_argument(p.annotation, part) for p, part in zip(parameters, parts, strict=True)]
    except ValueError:
        raise RuleError(UNKNOWN) from None


def _argument(annotation: object, text: str) -> object:
    """Convert one part of an id. `Annotated[T, read]` names a function that reads it or raises ValueError."""
    if get_origin(annotation) is Annotated:
        read = get_args(annotation)[1]
        return read(text)
    return int(text) if annotation is int else text
