"""`/player`: its home card, and the pages that roll a skill and use an ability."""

import asyncio
from functools import partial

from discord import Interaction

from bot.cards.checks.views import skills
from bot.cards.combat.views import options
from bot.cards.combat.views import turn_card as turn_view
from bot.cards.common.actions import Action, entry_named, named, picked_ids
from bot.cards.common.card import Card
from bot.cards.common.forms import Answers, FieldForm
from bot.cards.panels import player as cards
from bot.cards.panels import player_rolls as rolls
from bot.cards.panels.views import player as views
from bot.cogs.panels.base import PanelCog
from bot.formats.sheets.limits import MAX_VALUE
from bot.rules import checks
from bot.rules.campaign import characters, waiting
from bot.rules.combat import abilities
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.runtime.cog import pressed, slash, submitted
from bot.runtime.requests import Command
from bot.runtime.responder import Responder


class PlayerPanel(PanelCog):
    """A roll or an ability takes the place of its page, as its own card tells the result."""

    @slash("player", discreet=True)
    async def player(self, interaction: Interaction) -> None:
        """Your panel: what waits on you, rolls, abilities, gear and your secret phrase."""
        Responder.of(interaction).needs_sheet = True
        await self.home_pressed(interaction)

    @pressed(Action.PLAYER)
    async def home_pressed(self, interaction: Interaction) -> None:
        play = await self.look_with_story(interaction)
        await self.show(interaction, await asyncio.to_thread(_home, play))

    @pressed(Action.PLAYER_TURN)
    async def turn_pressed(self, interaction: Interaction, turn: int) -> None:
        """Show the buttons of the turn card, which may be far up the channel."""

        def draw(play: Play) -> Card:
            encounter = play.table.encounters[waiting.awaited(play, turn).channel]
            return cards.turn(turn_view.view(play.table, encounter, play.viewer))

        await self.open(interaction, draw)

    @pressed(Action.PLAYER_SKILLS)
    async def skills_pressed(
        self, interaction: Interaction, character: int, with_form: int, page: int
    ) -> None:
        def draw(play: Play) -> Card:
            who = play.own(character)
            return rolls.skills(who, skills.rollable(play, who), page, with_form=bool(with_form))

        await self.open(interaction, draw)

    @pressed(Action.PLAYER_ROLL)
    async def roll_pressed(self, interaction: Interaction, character: int, skill: str) -> None:
        def roll(play: Play) -> None:
            checks.check(play, _skill(play.own(character), skill), character=character)

        await self.play(interaction, roll)

    @pressed(Action.PLAYER_ROLL_WITH)
    async def roll_with_pressed(self, interaction: Interaction, character: int, skill: str) -> None:
        def draw(play: Play) -> FieldForm:
            who = play.own(character)
            return rolls.roll_form(who, _skill(who, skill), play.ruleset)

        await self.open(interaction, draw)

    @submitted(Action.PLAYER_ROLL_WITH)
    async def roll_filled(
        self, interaction: Interaction, character: int, skill: str, answers: Answers
    ) -> None:
        def roll(play: Play) -> None:
            checks.check(
                play,
                _skill(play.own(character), skill),
                answers.number(rolls.DIFFICULTY, 1, MAX_VALUE),
                answers.number(rolls.BONUS, -MAX_VALUE, MAX_VALUE) or 0,
                character=character,
                private=answers.text(rolls.SEEN_BY) not in ("", rolls.EVERYONE),
                using=rolls.traits_used(answers),
            )

        await self.play(interaction, roll)

    @pressed(Action.PLAYER_ABILITIES)
    async def abilities_pressed(self, interaction: Interaction, character: int) -> None:
        await self.open(interaction, lambda play: rolls.abilities(play.own(character)))

    @pressed(Action.PLAYER_ABILITY)
    async def ability_pressed(self, interaction: Interaction, character: int, ability: str) -> None:
        await self.targets_pressed(interaction, character, ability, 0)

    @pressed(Action.PLAYER_TARGETS)
    async def targets_pressed(
        self, interaction: Interaction, character: int, ability: str, page: int
    ) -> None:
        def draw(play: Play) -> Card:
            who = play.own(character)
            chosen = entry_named(who.sheet.abilities, ability)
            targets = options.known_targets(play, who, chosen) if abilities.takes_targets(chosen) else None
            return rolls.ability(who, chosen, play.ruleset, targets, page)

        await self.open(interaction, draw)

    @pressed(Action.PLAYER_ACTIVATE)
    async def activate_pressed(
        self, interaction: Interaction, character: int, ability: str, whom: str
    ) -> None:
        def activate(play: Play) -> None:
            chosen = entry_named(play.own(character).sheet.abilities, ability)
            abilities.activate(play, chosen.name, character, picked_ids(whom) or None)

        await self.play(interaction, activate)

    @pressed(Action.PLAYER_CHARACTERS)
    async def characters_pressed(self, interaction: Interaction, page: int) -> None:
        await self.open(
            interaction, lambda play: cards.characters(lookup.owned(play.table, play.actor), page)
        )

    @pressed(Action.PLAYER_SWITCH)
    async def switch_pressed(self, interaction: Interaction, character: int) -> None:
        """Make a character the active one. A companion never is, so its panel is only shown."""
        page = partial(_home, character=character)
        play = await self.look_with_story(interaction)
        if play.own(character).companion:
            await self.show(interaction, await asyncio.to_thread(page, play))
        else:
            await self.act(interaction, lambda play: characters.use(play, character), page)

    @pressed(Action.PLAYER_AWAY)
    async def away_pressed(self, interaction: Interaction, away: int) -> None:
        await self.act(interaction, lambda play: waiting.set_away(play, bool(away)), _home)

    @pressed(Action.PLAYER_SHEET, keeps=True)
    async def sheet_pressed(self, interaction: Interaction, character: int) -> None:
        await self.service.router.press(interaction, Action.SHEET(0, character, 0))

    @pressed(Action.PLAYER_PHRASE, keeps=True)
    async def phrase_pressed(self, interaction: Interaction) -> None:
        await self._run(interaction, "killswitch show")

    @pressed(Action.PLAYER_PAUSE, keeps=True)
    async def pause_pressed(self, interaction: Interaction) -> None:
        await self._run(interaction, "pause")

    async def _run(self, interaction: Interaction, command: str) -> None:
        await self.service.router.commands[command](interaction, Command(command, {}))


def _home(play: Play, character: int | None = None) -> Card:
    return cards.home(views.home(play, character), play.actor, play.channel)


def _skill(who: Character, pressed_key: str) -> str:
    return named(who.sheet.rollable(), pressed_key)
