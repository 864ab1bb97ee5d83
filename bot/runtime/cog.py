"""The base of every cog, and the decorators that put a method behind the router."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.common.actions import Action
from bot.cards.common.card import Card, Form
from bot.cards.common.forms import FieldForm
from bot.rules.engine.play import Play
from bot.runtime import requests
from bot.runtime.responder import Responder
from bot.runtime.router import Route
from bot.runtime.service import Service

P = ParamSpec("P")
Method = TypeVar("Method", bound=Callable[..., Awaitable[None]])
Command: TypeAlias = "app_commands.Command[Any, ..., None]"

DESCRIPTIONS = {
    "what": "A skill or a stat",
    "difficulty": "The number to reach: with the total in d100, or with each die in d12",
    "bonus": "Added to the roll, or in d12 extra dice; with no sheet, give your whole modifier",
    "stress": "Under stress, a low die fails whatever the total (d100)",
    "mind": "Spend up to this much Mind to raise your dice, where it helps most (d12)",
    "character": "Who this is for; by default your active character",
    "private": "Only you and the GM can see it",
    "target": "Who it is aimed at",
    "against": "The other side",
    "their": "What the other side rolls; by default the same",
    "blind": "Only the GM sees the dice; you do not",
    "reason": "What is happening in the story, for the card and the log",
    "using": "Talents or gear that only count at times, and do now; split by commas",
    "track": "Body, Mind or Soul; by default Body",
    "amount": "A number, or dice such as 2d6+1",
    "sheet": "Such as: STR 5, AGI 4, Athletics 10, weapon Rifle: ranged 3d6",
    "kind": "A person unless you say otherwise",
    "initiative": "Higher acts first: from 1 up to AGI + PER + CHA, which is the default",
}
"""What an option means wherever it appears, unless its command says otherwise."""


class _Pressed(NamedTuple):
    action: Action
    keeps: bool
    discreet: bool
    races_with: str


class GameCog(commands.Cog):
    """A topic's commands and buttons."""

    def __init__(self, service: Service) -> None:
        self.service = service
        for name, function in inspect.getmembers(type(self), inspect.isfunction):
            if declared := getattr(function, "pressed", None):
                service.router.routes[declared.action] = Route(
                    getattr(self, name), declared.keeps, declared.discreet
                )
                if declared.races_with:
                    service.races.watch(declared.races_with, declared.action)
            if action := getattr(function, "submitted", None):
                service.router.submissions[action] = Route(getattr(self, name), keeps=False, discreet=True)
            if called := getattr(function, "message_menu", None):
                service.bot.tree.add_command(self._message_menu(called, getattr(self, name)))
        for command in self.walk_app_commands():
            if isinstance(command, app_commands.Command):
                service.router.commands[command.qualified_name] = functools.partial(self._run_again, command)

    def _message_menu(self, called: str, method: Callable[..., Awaitable[None]]) -> app_commands.ContextMenu:
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            request = requests.Request(interaction.id, requests.Command(called, {}))
            await self.service.router.answer(
                interaction, request, lambda: method(interaction, message), discreet=True
            )

        return app_commands.ContextMenu(name=called, callback=callback, auto_locale_strings=False)

    async def _run_again(
        self, command: Command, interaction: discord.Interaction, asked: requests.Command
    ) -> None:
        """Run a command once more, now that its caller has answered a question about it."""
        options: dict[str, object] = dict(asked.options)
        for option in command.parameters:
            if option.type is discord.AppCommandOptionType.user and option.name in options:
                options[option.name] = await self.service.bot.fetch_user(int(asked.options[option.name]))
        Responder.of(interaction).discreet = command.extras["discreet"]
        await command.extras["method"](self, interaction, **options)

    async def play(
        self,
        interaction: discord.Interaction,
        move: Callable[Concatenate[Play, P], object],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Make one move at the interaction's table, and send its cards."""
        place = await self.service.place_of(interaction)
        await self.service.move(
            place, interaction.user.id, lambda play: move(play, *args, **kwargs), Responder.of(interaction)
        )

    async def look(self, interaction: discord.Interaction) -> Play:
        """Read the interaction's table as its caller. Nothing that is done to the result is stored."""
        play = await self.service.look(await self.service.place_of(interaction), interaction.user.id)
        if reply := interaction.extras.get("reply"):  # Autocomplete has none.
            play.asked_for(by_button=False, answers=reply.request.answers)
        return play

    async def look_with_story(self, interaction: discord.Interaction) -> Play:
        """Do `look`, with `play.sight` and `play.story`. Go through all of the story only in a thread."""
        play = await self.service.look_with_sight(interaction)
        if reply := interaction.extras.get("reply"):
            play.asked_for(by_button=False, answers=reply.request.answers)
        play.begin_story(await self.service.store.story(play.table.id))
        return play

    async def look_at_remains(self, interaction: discord.Interaction) -> Play:
        """Read the interaction's table, or what is left of it if it is damaged."""
        place = await self.service.place_of(interaction)
        user = interaction.user.id
        remains = await self.service.store.remains(place.table)
        return (
            self.service.new_play(remains.table, user, place.channel)
            if remains
            else await self.service.look(place, user)
        )

    async def show(self, interaction: discord.Interaction, shown: Card | Form | FieldForm) -> None:
        """Show the caller alone a card, or open a form."""
        reply = Responder.of(interaction)
        await (reply.private(shown) if isinstance(shown, Card) else reply.form(shown))


def slash(
    called: str,
    group: app_commands.Group | None = None,
    /,
    *,
    discreet: bool = False,
    **described: str,
) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Make a method a slash command. A `discreet` one takes a secret, so its reply is always private."""

    def decorate(method: Callable[..., Awaitable[None]]) -> Command:
        @functools.wraps(method)
        async def callback(self: GameCog, interaction: discord.Interaction, **options: Any) -> None:  # noqa: ANN401
            given = {
                name: value if isinstance(value, str | int) else value.id
                for name, value in options.items()
                if value != defaults[name]
            }
            request = requests.Request(interaction.id, requests.Command(command.qualified_name, given))
            await self.service.router.answer(
                interaction, request, lambda: method(self, interaction, **options), discreet=discreet
            )

        parameters = inspect.signature(method).parameters
        names = list(parameters)[2:]
        defaults = {name: parameters[name].default for name in names}
        app_commands.describe(**{name: (DESCRIPTIONS | described)[name] for name in names})(callback)
        make: Any = group.command if group else app_commands.command
        extras = {"method": method, "discreet": discreet}
        command: Command = make(name=called, auto_locale_strings=False, extras=extras)(callback)
        return command

    return decorate


def message_menu(called: str) -> Callable[[Method], Method]:
    """Make a method a command in every message's Apps menu. It gets the message, and its reply is private.

    Discord hands over the message only once, so the method cannot be run again with the answer to
    `play.confirm`. To ask first, show a `card.question` whose button has the message's id.
    """

    def decorate(method: Method) -> Method:
        method.__dict__["message_menu"] = called
        return method

    return decorate


def pressed(
    action: Action, *, keeps: bool = False, discreet: bool = False, races_with: str = ""
) -> Callable[[Method], Method]:
    """Make a method handle the buttons, drop-downs or forms whose ids start with `action`.

    The answer replaces a private card that was pressed, unless the handler `keeps` it. A `discreet` press is
    answered privately, before any public card is sent. `races_with` names a command that does the same as the
    button but carries no id, so that the two at the same moment count once.
    """

    def decorate(method: Method) -> Method:
        method.__dict__["pressed"] = _Pressed(action, keeps, discreet, races_with)
        return method

    return decorate


def submitted(action: Action) -> Callable[[Method], Method]:
    """Make a method handle a `FieldForm`. It gets the arguments in the form's id, and then the `Answers`.

    The `pressed` method of the same action opens that form. A refusal hands the answers back.
    """

    def decorate(method: Method) -> Method:
        method.__dict__["submitted"] = action
        return method

    return decorate


def offering(**options: Iterable[str]) -> Callable[[Command], Command]:
    """Limit text options to the words of a list, in lower case."""
    return app_commands.choices(
        **{
            option: [app_commands.Choice(name=word, value=word) for word in map(str.lower, words)]
            for option, words in options.items()
        }
    )


def anywhere(command: Command) -> Command:
    """Let a command be used in a DM with the bot too."""
    command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
    return command
