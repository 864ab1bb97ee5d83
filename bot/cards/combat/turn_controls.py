"""Which buttons a turn offers: on the turn card, under More…, and in the answer to an action."""

from collections.abc import Sequence

from bot.cards.combat.button_ids import write_acting
from bot.cards.combat.views.turn_card import TurnCardView
from bot.cards.common.actions import Action, key
from bot.cards.common.card import Button, highlighted, packed, primary
from bot.cards.health.harm import decide_button, fortitude_button
from bot.rules.engine.lookup import WholeGroup

FREE_PLACES = 3
"""The turn card has six buttons, of which More…, End turn and the GM's view are always there."""

GM_PAGE = -1
"""Asks for the overview's first page, and refuses anyone but a GM."""


def on_card(view: TurnCardView) -> list[Sequence[Button]]:
    """Give the turn card's rows. They are packed here, so that a button's place does not depend on a ping."""
    gm_view = Button(f"{view.gm} view", Action.OVERVIEW(view.id, GM_PAGE))
    if not view.round:
        contest = [_contest(view)] if view.social else []
        begin = Button("Begin", Action.BEGIN(view.id))
        return [[primary("Join", Action.JOIN(view.id)), *contest, *_map(view)], [begin, gm_view]]
    if not view.turn:
        offered = [*_ending(view), *_decisions(view), *_fortitude(view), *_map(view)]
        return [[*offered[: FREE_PLACES + 1], _join(view), gm_view]]
    last_row = [_menu(view, "More…", "more"), end_turn(view, likeliest=_likeliest(view) is None), gm_view]
    return [*packed(_likeliest_marked(view, _shown(view))), *packed(last_row)]


def crowded_out(view: TurnCardView, public: TurnCardView) -> list[Button]:
    """Give what a viewer could press, and the `public` turn card has no room for."""
    shown = _shown(public)
    return [button for button in _offered(view) if button not in shown]


def for_onlookers(view: TurnCardView) -> list[Button]:
    """Give the buttons that do not depend on whose turn it is."""
    return [*_decisions(view), *_delays(view), *_optional(view)]


def menus(view: TurnCardView) -> list[Button]:
    """Give the buttons of whoever acts, for someone who has no turn card to press."""
    return _likeliest_marked(view, [*_owed(view), *_actions(view), _menu(view, "More…", "more")])


def remaining(view: TurnCardView) -> list[Button]:
    """Give the buttons for what is left of a turn. Each menu takes the place of the card that has them."""
    mover = view.mover
    names = {}
    if mover.can_act:
        names["attack"] = _attack(view).label
    if mover.abilities:
        names["ability"] = "Ability"
    if mover.can_move:
        names["move"] = "Move"
    names["more"] = "More…"
    who = write_acting(mover.character)
    buttons = [Button(label, Action.MEMBER(view.turn, menu, who)) for menu, label in names.items()]
    if mover.can_act:
        buttons[0] = highlighted(buttons[0])
    return [*buttons, end_turn(view, likeliest=not mover.can_act)]


def end_turn(view: TurnCardView, *, likeliest: bool = False) -> Button:
    button = Button("End turn", Action.END_TURN(view.id, view.turn))
    return highlighted(button) if likeliest else button


def fire(encounter: int, character: int) -> Button:
    """Give the button that fires a character's Delay, or with 0 the caller's."""
    return Button("Fire Delay", Action.FIRE(encounter, character))


def _shown(view: TurnCardView) -> list[Button]:
    """Fill the free places. The turn's main action keeps one, however much else is waiting.

    In a fight, a move that is still to be made comes next after whatever others are waiting for.
    """
    offered = _offered(view)
    actions = _actions(view)
    can_wait = [*remedies(view), *actions, *_optional(view)]
    pressing = [button for button in offered if button not in can_wait]
    move = actions[-1:] if view.mover.can_move and not view.social else []
    kept = list(dict.fromkeys([*actions[:1], *pressing, *move, *can_wait]))[:FREE_PLACES]
    return [button for button in offered if button in kept]


def _offered(view: TurnCardView) -> list[Button]:
    """List every button that could have a free place, with what is owed first."""
    skip = [Button("Skip", Action.SKIP(view.turn))] if view.away else []
    actions = _actions(view)
    return [
        *_owed(view),
        *_ending(view),
        *_decisions(view),
        *actions[:1],
        *_delays(view),
        *skip,
        *remedies(view),
        *actions[1:],
        *_optional(view),
    ]


def _likeliest(view: TurnCardView) -> Button | None:
    """Give the button to highlight, or None if that is End turn."""
    unspent = _actions(view) if view.mover.can_act else []
    ending = _ending(view) if view.decided else []
    return next(iter([*_owed(view), *ending, *unspent]), None)


def _likeliest_marked(view: TurnCardView, buttons: list[Button]) -> list[Button]:
    likeliest = _likeliest(view)
    return [highlighted(button) if button == likeliest else button for button in buttons]


def _owed(view: TurnCardView) -> list[Button]:
    """Give the button for the next save that is owed, or for a contest's roll that is due."""
    if view.mover.owed:
        stake, _ = view.mover.owed[0]
        return [Button(f"Save: {stake}", _mover_id(Action.SAVE, view, stake))]
    return [Button("Roll contest", Action.TUG(view.id, view.turn))] if view.contest_due else []


def _actions(view: TurnCardView) -> list[Button]:
    """Give the usual actions, with the main one first and Move last."""
    if view.mover.idle:
        return []
    ability = [_menu(view, "Ability", "ability")] if view.mover.abilities else []
    attack = [_attack(view)] if view.mover.can_act else []
    usual = [*attack, *ability, _menu(view, "Move", "move")]
    if view.social:
        contest = [] if view.contest_due else [_contest(view)]
        return [*contest, _menu(view, "Check", "check"), *usual]
    return usual


def remedies(view: TurnCardView) -> list[Button]:
    """Give the buttons that deal with an empty weapon, a condition or a dying friend."""
    mover = view.mover
    buttons = []
    if mover.empty:
        buttons.append(Button("Reload", _mover_id(Action.READY_WEAPON, view, "reload", key(mover.empty))))
    if mover.owed:
        return buttons
    for kind in mover.recoverable:
        label = f"Recover: {kind}" if len(mover.recoverable) > 1 else "Recover"
        buttons.append(Button(label, _mover_id(Action.RECOVER, view, kind)))
    if mover.aid:
        buttons.append(Button("First aid", _mover_id(Action.AID, view, 0)))
    return buttons


def _optional(view: TurnCardView) -> list[Button]:
    joining = [_join(view)] if view.latecomers else []
    return [*_fortitude(view), *joining, *_map(view)]


def _attack(view: TurnCardView) -> Button:
    return _menu(view, "All attack" if isinstance(view.mover.character, WholeGroup) else "Attack", "attack")


def _contest(view: TurnCardView) -> Button:
    return Button("Contest", Action.CONTEND(view.id))


def _join(view: TurnCardView) -> Button:
    return Button("Join", Action.JOIN(view.id))


def _ending(view: TurnCardView) -> list[Button]:
    return [Button("End encounter", Action.END(view.id))] if view.advice else []


def _decisions(view: TurnCardView) -> list[Button]:
    return [decide_button(who) for who in view.undecided[:2]]


def _fortitude(view: TurnCardView) -> list[Button]:
    return [fortitude_button(who) for who in view.fortitude[:2]]


def _delays(view: TurnCardView) -> list[Button]:
    return [fire(view.id, 0)] if view.delays else []


def _map(view: TurnCardView) -> list[Button]:
    return [Button("Map", Action.MAP(view.id))] if view.apart else []


def _menu(view: TurnCardView, label: str, menu: str) -> Button:
    return Button(label, Action.MENU(view.id, view.turn, menu))


def _mover_id(action: Action, view: TurnCardView, *arguments: int | str) -> str:
    return action(view.turn, write_acting(view.mover.character), *arguments)
