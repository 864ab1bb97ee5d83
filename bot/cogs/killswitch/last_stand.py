"""Acting from a Kill Switch scene, in or out of turn, and settling its blows."""

from discord import Interaction

from bot.cards.combat.views import options
from bot.cards.common.actions import Action, entry_named, picked_ids
from bot.cards.common.card import Card
from bot.cards.common.option import OUT_OF_RANGE, Option
from bot.cards.health import blows as blow_cards
from bot.cards.killswitch import last_stand as cards
from bot.formats import dice
from bot.rules.combat import abilities, attacks
from bot.rules.engine.play import Play
from bot.rules.health import blows
from bot.rules.killswitch import last_stand
from bot.rules.model.character import Character
from bot.rules.model.stats import Range
from bot.rules.model.values import replace
from bot.runtime.cog import GameCog, pressed


class LastStand(GameCog):
    """The buttons of the scene's card, and of a blow that is struck in it."""

    @pressed(Action.SCENE_MENU)
    async def menu_pressed(self, interaction: Interaction, phrase: int, menu: str) -> None:
        """Open a menu. `menu` is `deed`, `ability`, `attack`, or the key of a weapon to attack with."""
        play = await self.look(interaction)
        who = last_stand.hero(play, phrase)
        if menu == "deed":
            told = blows.deed_of(play.table, who.player or 0, phrase).told
            await self.show(interaction, cards.deed_form(phrase, told))
        elif menu == "ability":
            await self.show(interaction, cards.abilities(phrase, who))
        else:
            await self.show(interaction, _attack_menu(play, phrase, who, menu))

    @pressed(Action.SCENE_ATTACK)
    async def attack_pressed(self, interaction: Interaction, phrase: int, weapon: str, whom: str) -> None:
        def attack(play: Play) -> None:
            who = last_stand.hero(play, phrase)
            name = entry_named(attacks.armoury(play.table, who), weapon).name
            attacks.attack(play, picked_ids(whom), name, character=who.id)

        await self.play(interaction, attack)

    @pressed(Action.SCENE_ABILITY)
    async def ability_pressed(self, interaction: Interaction, phrase: int, key: str, picked: str) -> None:
        """Take a pick: first of an ability, and then of its targets if it has any."""
        whom = picked
        if key == cards.UNPICKED:
            key = picked
            whom = ""
            if menu := _target_menu(await self.look(interaction), phrase, key):
                await self.show(interaction, menu)
                return

        def activate(play: Play) -> None:
            who = last_stand.hero(play, phrase)
            name = entry_named(who.sheet.abilities, key).name
            abilities.activate(play, name, who.id, picked_ids(whom))

        await self.play(interaction, activate)

    @pressed(Action.DEED)
    async def deed_typed(self, interaction: Interaction, phrase: int, typed: str) -> None:
        await self.play(interaction, last_stand.tell, phrase, typed)

    @pressed(Action.BLOW)
    async def blow_pressed(self, interaction: Interaction, check: int, how: str) -> None:
        """Settle a blow in full, or ask for an amount."""
        if how == "ask":
            blow = blows.waiting(await self.look(interaction), check)
            await self.show(interaction, blow_cards.amount_form(check, blow))
        else:
            await self.play(interaction, blows.settle, check)

    @pressed(Action.BLOW_TYPED)
    async def blow_typed(self, interaction: Interaction, check: int, typed: str) -> None:
        await self.play(interaction, lambda play: blows.settle(play, check, *dice.amount(typed, play)))


def _attack_menu(play: Play, phrase: int, who: Character, key: str) -> Card:
    weapons = attacks.armoury(play.table, who)
    if key == "attack":
        held = attacks.default_weapon(play.table, who, Range.SHORT)
    else:
        held = entry_named(weapons, key)
    return cards.attack(phrase, held, weapons, _others(play, who))


def _target_menu(play: Play, phrase: int, key: str) -> Card | None:
    """Draw the menu of an ability's targets, unless it takes none."""
    who = last_stand.hero(play, phrase)
    ability = entry_named(who.sheet.abilities, key)
    targets = _others(play, who)
    if abilities.needs_target(ability):
        return cards.ability_targets(phrase, ability.name, targets)
    if not ability.has_result:
        return None
    friends_first = sorted(targets, key=lambda option: play.table.characters[option.id].side != who.side)
    themselves = [] if ability.heals else [Option(who.name, id=who.id)]  # Nothing can heal them.
    return cards.ability_targets(phrase, ability.name, [*themselves, *friends_first])


def _others(play: Play, who: Character) -> list[Option]:
    """List the living who are here, foes first. Nobody is out of range in a Kill Switch scene."""
    found = []
    for option in options.characters(play, who):
        if option.id != who.id and attacks.attackable(play, play.table.characters[option.id]):
            found.append(replace(option, mark="") if option.mark == OUT_OF_RANGE else option)
    return found
