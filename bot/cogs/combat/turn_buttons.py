"""Playing a turn by buttons alone: the turn card's menus, and what they lead to."""

from collections.abc import Callable

from discord import Interaction

from bot.cards.combat import turn_controls
from bot.cards.combat.button_ids import ActingArgument
from bot.cards.combat.menus import ALL_FOES, Menus, defend_anyway, onlooking
from bot.cards.combat.views import options
from bot.cards.combat.views import turn_card as turn_view
from bot.cards.common.actions import Action, entry_named, named, picked_ids
from bot.cards.common.card import Card
from bot.cards.common.choosing import choice
from bot.cards.common.option import Option
from bot.rules import checks
from bot.rules.checks import contests
from bot.rules.combat import (
    abilities,
    actions,
    attacks,
    closing,
    encounters,
    movement,
    stances,
    turn_taking,
    vehicles,
)
from bot.rules.engine import groups, lookup
from bot.rules.engine.lookup import Acting, WholeGroup
from bot.rules.engine.play import Play
from bot.rules.gear import readying
from bot.rules.model.values import RuleError, replace
from bot.rules.model.viewer import PUBLIC
from bot.runtime.cog import GameCog, pressed


class TurnButtons(GameCog):
    """The buttons that stand for `/attack`, `/check` and `/act`."""

    @pressed(Action.MENU, keeps=True)
    async def menu_pressed(self, interaction: Interaction, _encounter: int, turn: int, menu: str) -> None:
        """Open a menu of whoever acts. Out of turn, More… serves anyone, and Attack a Kill Switch scene."""
        play = await self.look(interaction)
        if menu == "more" and _is_onlooker(play, turn):
            view = turn_view.view(play.table, play.encounter, play.viewer, whole=False)
            await self.show(interaction, onlooking(view.id, turn_controls.for_onlookers(view)))
        elif menu == "attack" and (scene := turn_taking.scene_here(play)) and _is_onlooker(play, turn):
            await self.service.router.press(interaction, Action.SCENE_MENU(scene, menu))
        else:
            await self.show(interaction, _open(play, turn, None, menu))

    @pressed(Action.MEMBER)
    async def member_pressed(
        self, interaction: Interaction, turn: int, menu: str, who: ActingArgument
    ) -> None:
        """Open a menu in place of another: for one character, or for a whole group."""
        await self.show(interaction, _open(await self.look(interaction), turn, who, menu))

    @pressed(Action.WEAPON)
    async def weapon_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, weapon: str
    ) -> None:
        """Offer the targets again, for another weapon."""
        await self.show(interaction, _menus(await self.look(interaction), turn, who).attack(weapon))

    @pressed(Action.ATTACK)
    async def attack_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, weapon: int, target: int
    ) -> None:
        await self.several_pressed(interaction, turn, who, weapon, str(target))

    @pressed(Action.ATTACK_SEVERAL)
    async def several_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, weapon: int, whom: str
    ) -> None:
        """Attack. `weapon` is an index into the armoury, and `whom` is a list of ids or `ALL_FOES`."""

        def attack(play: Play) -> None:
            names = [each.name for each in attacks.armoury(play.table, play.own(who))]
            if whom == ALL_FOES:
                whole_group = isinstance(who, WholeGroup)
                offered = options.for_turn(play, play.own(who), whole_group=whole_group).others
                aimed = [
                    option.id for option in offered if not option.mark and not play.find(option.id).hidden
                ]
                if not aimed:
                    raise RuleError("No foe is standing in range now. Tap Attack again, or end the turn.")
            else:
                aimed = picked_ids(whom)
            closing.attack(play, aimed, names[weapon] if 0 <= weapon < len(names) else None, who)

        await self._act(interaction, turn, who, attack)

    @pressed(Action.ABILITY)
    async def ability_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, key: str
    ) -> None:
        """Ask whom an ability is for, or activate it if there is nothing to choose."""
        play = await self.look(interaction)
        user = turn_taking.acting(play, turn, who)
        ability = entry_named(user.sheet.abilities, key)
        aimed = abilities.takes_targets(ability)
        targets = options.ability_targets(play, user, ability) if aimed else []
        if not aimed:
            await self.activate_pressed(interaction, turn, who, key, "")
        elif len(targets) == 1 and not targets[0].mark:
            await self.activate_pressed(interaction, turn, who, key, str(targets[0].id))
        else:
            await self.show(interaction, _menus(play, turn, who).targets(ability.name, targets))

    @pressed(Action.ACTIVATE)
    async def activate_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, key: str, whom: str
    ) -> None:
        """Activate an ability on those who were picked."""

        def activate(play: Play) -> None:
            name = entry_named(play.own(who).sheet.abilities, key).name
            abilities.activate(play, name, who, picked_ids(whom))

        await self._act(interaction, turn, who, activate)

    @pressed(Action.USE_ITEM)
    async def item_pressed(self, interaction: Interaction, turn: int, who: ActingArgument, key: str) -> None:
        """Ask whom an item is for."""
        play = await self.look(interaction)
        user = turn_taking.acting(play, turn, who)
        uses = {item.name: item.use for item in user.sheet.other_traits if item.use}
        name = named(uses, key)
        targets = options.ability_targets(play, user, uses[name].as_ability(name))
        await self.show(interaction, _menus(play, turn, who).targets(name, targets, Action.USE_ITEM_ON))

    @pressed(Action.USE_ITEM_ON)
    async def item_aimed(
        self, interaction: Interaction, turn: int, who: ActingArgument, key: str, whom: str
    ) -> None:
        def use(play: Play) -> None:
            name = entry_named(play.own(who).sheet.other_traits, key).name
            abilities.use_item(play, name, who, picked_ids(whom))

        await self._act(interaction, turn, who, use)

    @pressed(Action.READY_WEAPON)
    async def ready_weapon_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, verb: str, key: str
    ) -> None:
        """Reload or draw. The button of an attack's card has no turn, as it may be outside an encounter."""

        def ready(play: Play) -> None:
            name = named((weapon.name for _, weapon in readying.arms(play.table, play.own(who))), key)
            move = readying.draw if verb == "draw" else readying.reload
            move(play, name, who)

        if turn:
            await self._act(interaction, turn, who, ready)
        else:
            await self.play(interaction, ready)

    @pressed(Action.CHECK)
    async def check_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, _row: int, what: str
    ) -> None:
        await self._act(interaction, turn, who, lambda play: checks.check(play, what, character=who))

    @pressed(Action.MOVE)
    async def move_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, way: str, target: int
    ) -> None:
        await self._act(
            interaction, turn, who, lambda play: movement.move(play, target, way == "toward", who)
        )

    @pressed(Action.DEFEND)
    async def defend_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, foe: int
    ) -> None:
        try:
            await self._act(interaction, turn, who, lambda play: stances.defend(play, foe, who))
        except stances.UnusedDefenceError as asked:
            await self.show(interaction, defend_anyway(asked))

    @pressed(Action.DEFEND_ANYWAY)
    async def defend_anyway_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, foe: int
    ) -> None:
        """Defend, having been warned."""

        def defend(play: Play) -> None:
            turn_taking.require_turn(play, turn)
            stances.defend(play, foe, who, anyway=True)

        await self.play(interaction, defend)

    @pressed(Action.TUG)
    async def tug_pressed(self, interaction: Interaction, _card: int, turn: int) -> None:
        """Roll the contest of whoever is acting."""
        await self.play(interaction, lambda play: contests.roll(play, turn_taking.acting(play, turn).id))

    @pressed(Action.DODGE)
    async def dodge_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, band: str
    ) -> None:
        await self._act(interaction, turn, who, lambda play: stances.dodge(play, band, who))

    @pressed(Action.BOARD)
    async def board_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, vehicle: int
    ) -> None:
        await self._act(interaction, turn, who, lambda play: vehicles.board(play, vehicle, who))

    @pressed(Action.STANCE)
    async def stance_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, stance: str
    ) -> None:
        """Take cover, lean out of it, or leave it."""
        moves: dict[str, Callable[..., None]] = {
            "cover": stances.take_cover,
            "expose": stances.expose,
            "leave": vehicles.leave,
        }
        await self._act(interaction, turn, who, lambda play: moves[stance](play, character=who))

    @pressed(Action.PROMPT)
    async def prompt_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, action: str
    ) -> None:
        """Open the form of an action that needs text or a number."""
        await self.show(interaction, _menus(await self.look(interaction), turn, who).prompt(action))

    @pressed(Action.TYPED)
    async def typed(
        self, interaction: Interaction, turn: int, who: ActingArgument, action: str, typed: str
    ) -> None:
        """Take an action with what was typed for it."""
        if action != "initiative":
            moves: dict[str, Callable[[Play, str, Acting], None]] = {
                "delay": actions.delay,
                "ability": abilities.activate,
                "other": actions.other,
            }
            await self._act(interaction, turn, who, lambda play: moves[action](play, typed, who))
        elif typed.strip().isdecimal() and len(typed.strip()) <= 4:
            await self._act(
                interaction, turn, who, lambda play: actions.change_initiative(play, int(typed), who)
            )
        else:
            raise RuleError("An initiative is a whole number, such as 7. Tap Initiative, and try again.")

    @pressed(Action.FIRE)
    async def fire_pressed(self, interaction: Interaction, encounter: int, who: int) -> None:
        """Fire the caller's Delay, and ask whose only if there is a choice."""
        play = await self.look(interaction)
        encounters.current(play, encounter)
        waiting = actions.delayed(play)
        if not who and len(waiting) > 1:
            await self.show(
                interaction,
                choice(
                    "Whose held action?",
                    Action.FIRE(encounter),
                    [Option(groups.called(c) if c.group else c.name, id=c.id) for c in waiting],
                ),
            )
        else:
            await self.play(interaction, actions.trigger, who or None)

    async def _act(
        self, interaction: Interaction, turn: int, who: Acting, move: Callable[[Play], None]
    ) -> None:
        """Make a move, unless the turn is over or `who` is not acting in it."""

        def on_that_turn(play: Play) -> None:
            turn_taking.acting(play, turn, who)
            move(play)

        await self.play(interaction, on_that_turn)


def _menus(play: Play, turn: int, expected: Acting | None) -> Menus:
    who = turn_taking.acting(play, turn, expected)
    whole_group = expected is None or isinstance(expected, WholeGroup)
    return Menus(turn, options.for_turn(play, who, whole_group=whole_group))


def _open(play: Play, turn: int, expected: Acting | None, menu: str) -> Card:
    menus = _menus(play, turn, expected)
    if menu == "more":
        own = turn_view.view(play.table, play.encounter, play.viewer, whole=False)
        public = turn_view.view(play.table, play.encounter, PUBLIC, whole=False)
        menus = replace(menus, crowded_out=turn_controls.crowded_out(own, public))
    return menus.open(menu)


def _is_onlooker(play: Play, turn: int) -> bool:
    """Tell whether the caller has neither this turn nor a fired Delay."""
    on_turn = play.table.characters[turn_taking.require_turn(play, turn).character]
    return not any(map(play.controls, [on_turn, *lookup.fired(play.table, play.encounter, play.viewer)]))
