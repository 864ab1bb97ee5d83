"""The Hurt or heal form and the Effect page of `/gm`."""

from discord import Interaction

from bot.cards.common.actions import Action, key
from bot.cards.common.forms import Answers
from bot.cards.panels import gm_harm as cards
from bot.cards.panels import who
from bot.cards.panels.gm_home import home
from bot.cogs.common.options import MAX_MODIFIER
from bot.cogs.panels.base import GmCog, PageNumber
from bot.formats import dice
from bot.formats.dice.amounts import plain_amount
from bot.formats.sheets.validation import check_modifiers
from bot.rules.engine.play import Play
from bot.rules.health import conditions, effects, harm
from bot.rules.model.harm import MAX_RANK
from bot.rules.model.names import find
from bot.rules.model.stats import DEFENCES
from bot.rules.model.traits import CHECKS, Modifier
from bot.rules.model.values import RuleError
from bot.runtime.cog import pressed, submitted


class GmHarm(GmCog):
    """The forms that stand for `/damage`, `/heal` and `/effect`."""

    @pressed(Action.GM_HURT)
    async def hurt_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, cards.hurt_form)

    @submitted(Action.GM_HURT)
    async def hurt_submitted(self, interaction: Interaction, answers: Answers) -> None:
        await self.act(interaction, lambda play: _hurt_or_heal(play, answers), home)

    @pressed(Action.GM_EFFECT)
    async def effects_pressed(self, interaction: Interaction, page: PageNumber) -> None:
        await self.open(interaction, lambda play: cards.effects(play, page))

    @pressed(Action.GM_CONDITION)
    async def condition_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, cards.condition_form)

    @submitted(Action.GM_CONDITION)
    async def condition_submitted(self, interaction: Interaction, answers: Answers) -> None:
        def give(play: Play) -> None:
            rank = answers.number(cards.RANK, 1, MAX_RANK)
            conditions.add(play, who.affected(play, answers, cards.WHO), answers.text(cards.CONDITION), rank)

        await self.act(interaction, give, home)

    @pressed(Action.GM_MODIFIER)
    async def modifier_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, cards.modifier_form)

    @submitted(Action.GM_MODIFIER)
    async def modifier_submitted(self, interaction: Interaction, answers: Answers) -> None:
        await self.act(interaction, lambda play: _modify(play, answers), home)

    @pressed(Action.GM_POISON)
    async def poison_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, cards.poison_form)

    @submitted(Action.GM_POISON)
    async def poison_submitted(self, interaction: Interaction, answers: Answers) -> None:
        def poison(play: Play) -> None:
            aimed = who.affected(play, answers, cards.WHO)
            rounds, until = cards.DURATIONS[answers.text(cards.LASTING)]
            damage = plain_amount(answers.text(cards.AMOUNT))
            effects.add(play, aimed, answers.text(cards.NAME), rounds, {}, damage=damage, until=until)

        await self.act(interaction, poison, home)

    @pressed(Action.GM_LIFT)
    async def lift_pressed(self, interaction: Interaction, character: int, effect: str) -> None:
        def take_off(play: Play) -> None:
            bearer = play.find(character)
            name = next((borne.name for borne in bearer.effects if key(borne.name) == effect), None)
            if name is None:
                raise RuleError(f"That effect on {bearer.name} has ended already.")
            effects.remove(play, character, name)

        await self.act(interaction, take_off, cards.effects)


def _hurt_or_heal(play: Play, answers: Answers) -> None:
    aimed = who.affected(play, answers, cards.WHO)
    deed = answers.text(cards.DEED)
    if deed == cards.HEAL_FULLY:
        harm.heal_fully(play, aimed)
        return
    typed = answers.text(cards.AMOUNT)
    if not typed:
        raise RuleError(f"Type a number or dice under “{cards.AMOUNT}”.")
    move = harm.heal if deed == cards.HEAL else harm.damage
    move(play, aimed, answers.text(cards.TRACK), *dice.amount(typed, play))


def _modify(play: Play, answers: Answers) -> None:
    aimed = who.affected(play, answers, cards.WHO)
    amount = answers.required_number(cards.AMOUNT, -MAX_MODIFIER, MAX_MODIFIER)
    changeable = cards.changeable(play)
    named = [words.strip() for entry in answers.picked(cards.CHANGES) for words in _apart(entry, changeable)]
    changed = dict.fromkeys(find(words, changeable, "stat, skill or defense") for words in named)
    shifts = {what: amount for what in changed if what == CHECKS or what in DEFENCES}
    modifiers = check_modifiers(tuple(Modifier(what, amount) for what in changed if what not in shifts))
    rounds, until = cards.DURATIONS[answers.text(cards.LASTING)]
    name = answers.text(cards.NAME)
    effects.add(play, aimed, name, rounds, shifts, lambda _sheet: modifiers, until=until)


def _apart(entry: str, known: dict[str, str]) -> list[str]:
    """Split what was typed in place of a menu at its commas. A choice of the menu stays whole."""
    return [entry] if entry in known else entry.split(",")
