"""The one way in for commands, presses and forms: repeats, floods and errors all stop here."""

import inspect
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Any, TypeAlias, get_args, get_origin

import discord
from cachetools import LRUCache

from bot.cards.common.actions import Action
from bot.cards.common.card import refusal
from bot.rules.model.names import command
from bot.rules.model.questions import QuestionError
from bot.rules.model.values import RuleError, UserId
from bot.runtime import requests, wire
from bot.runtime.requests import Command, Press, Request
from bot.runtime.responder import ExpiredError, Lateness, Responder
from bot.store import DuplicateRequestError, StoreError

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[..., Awaitable[None]]

BROKEN = (
    "Something went wrong on my side. "
    f"See {command('log')} for whether it counted, and tell whoever hosts the bot."
)
UNKNOWN = f"I do not know that button. Use its slash command instead; {command('help')} lists them."


class Router:
    """Lets interactions in, and routes presses to their handlers by id."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._allowance: LRUCache[UserId, tuple[float, float]] = LRUCache(10_000)
        self._seen: LRUCache[int, None] = LRUCache(10_000)
        self._lateness = Lateness()
        self._pressed_menus: dict[tuple[int, str], Responder] = {}
        # Each is called once an interaction is answered, and is told whether it was refused.
        self.after_answer: list[Callable[[Responder, bool], Awaitable[None]]] = []
        self.routes: dict[str, tuple[Handler, bool]] = {}
        self.commands: dict[str, Callable[[discord.Interaction, Command], Awaitable[None]]] = {}

    def admits(self, user: UserId) -> bool:
        """Count one request against a user's allowance, and tell whether there was any left."""
        now = time.perf_counter()
        left, then = self._allowance.get(user, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._allowance[user] = (left - (left >= 1), now)
        return left >= 1

    async def answer(
        self,
        interaction: discord.Interaction,
        request: Request,
        work: Callable[[], Awaitable[None]],
        *,
        discreet: bool = False,
        menu: bool = False,
    ) -> None:
        """Do an interaction's work once, and turn whatever stops it into a private message."""
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        reply = Responder(interaction, self._lateness, request, discreet=discreet, menu=menu)
        try:
            if not self.admits(interaction.user.id):
                raise RuleError(
                    f"Too fast: I take {self._per_second:g} commands a second from one person. Wait a moment."
                )
            await self._work(reply, work)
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

    async def _work(self, reply: Responder, work: Callable[[], Awaitable[None]]) -> None:
        refused = False
        try:
            await work()
        except QuestionError as question:
            await reply.private(requests.question_card(question, reply.request))
        except RuleError as error:
            refused = True
            # A menu stays, for another try. A question that has been answered does not.
            await reply.private(refusal(str(error)), fresh=not reply.request.answers)
        for hook in self.after_answer:
            with suppress(RuleError, StoreError):
                await hook(reply, refused)

    def _is_second_tap(self, menu: int, address: str) -> bool:
        """Tell whether a press repeats one in hand, or is on a menu that another is about to replace."""
        pressed = self._pressed_menus.items()
        return any(on == menu and (which == address or not reply.answered) for (on, which), reply in pressed)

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
            address = ":".join(
                [data["custom_id"], *([",".join(data["values"])] if data.get("values") else [])]
            )
        else:
            return
        word, _, rest = address.partition(":")
        source = interaction.message
        if word == Action.ANSWER:
            request = requests.answered(rest, wire.custom_ids(source) if source else [], wire.kept(source))
        else:
            typed = wire.typed(data) if interaction.type is discord.InteractionType.modal_submit else None
            request = Request(interaction.id, Press(address, typed))
        _, keeps = self.routes.get(Press(address).action, (None, False))
        private = source and (source.flags.ephemeral or interaction.guild_id is None)
        menu = source.id if source and private and not keeps else None

        async def work() -> None:
            if menu and self._is_second_tap(menu, address):
                raise RuleError("Your first tap is being handled, and this one changes nothing.")
            if menu:
                self._pressed_menus[menu, address] = Responder.of(interaction)
            try:
                await self._dispatch(interaction, request.asked)
            finally:
                self._pressed_menus.pop((menu or 0, address), None)

        await self.answer(interaction, request, work, menu=menu is not None)

    async def _dispatch(self, interaction: discord.Interaction, asked: Command | Press) -> None:
        """Call the handler of a press, or of a command that is made again with an answer."""
        if isinstance(asked, Command):
            if asked.name not in self.commands:
                raise RuleError(UNKNOWN)
            await self.commands[asked.name](interaction, asked)
            return
        rest = asked.address.partition(":")[2]
        handler, _ = self.routes.get(asked.action, (None, False))
        if handler is None:
            raise RuleError(UNKNOWN)
        typed = [] if asked.typed is None else [asked.typed]
        await handler(interaction, *_arguments(handler, rest, len(typed)), *typed)


def _arguments(handler: Handler, text: str, skip_last: int) -> list[object]:
    """Split an id into a handler's arguments, by their annotations."""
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
