"""The home card of `/player`: what waits on a player, their tracks, and what they can do."""

from collections.abc import Sequence

from bot.cards.characters.sheet_pages import track_lines
from bot.cards.combat import turn_controls
from bot.cards.combat.views.turn_card import TurnCardView
from bot.cards.common.actions import Action
from bot.cards.common.card import (
    Button,
    Card,
    Select,
    Tone,
    back,
    character_offer,
    first_highlighted,
    lines,
)
from bot.cards.common.choosing import long_menu
from bot.cards.common.text import clip, escape, plain
from bot.cards.health import views as health
from bot.cards.panels.views.player import PlayerView
from bot.cards.story import chronicle, clocks
from bot.cards.table.views import Item, Owed
from bot.rules.model.character import Character
from bot.rules.model.names import counted, shorten
from bot.rules.model.values import ChannelId, UserId, replace

MOST_WAITS = 4
MOST_CHARACTER_BUTTONS = 4


def home(view: PlayerView, user: UserId, channel: ChannelId) -> Card:
    """Draw the panel. What waits in another channel has a link to it, as its button works only there."""
    who = view.who
    shown = view.waiting[:MOST_WAITS]
    here = [item for item in shown if item.channel == channel]
    answers = _answers(here)
    answers += [
        Button("Attack", Action.SCENE_MENU(item.card, "attack")) for item in here if item.owed is Owed.SCENE
    ]
    answers += [Button("Read whisper", Action.JOURNAL_OPEN(page)) for page in view.whispers[:1]]
    more = len(view.waiting) - len(shown)
    body = lines(
        f"### {escape(who.name)}" if who else "### You have no character yet",
        f"⏸️ {view.status.paused}" if view.status.paused else None,
        *(_wait_line(item, channel) for item in shown),
        f"-# … and {more} more, once these are done." if more else None,
        f"🤫 {counted(len(view.whispers), 'new whisper')}" if view.whispers else None,
        *(_state(who) if who else ["Take a ready-made one, or make your own."]),
        *clocks.in_lines(view.clocks),
        _footnote(view, user),
    )
    if who is None or who.dead:
        rows = [character_offer(), answers, _own_affairs(view)]
    elif answers:
        rows = [first_highlighted(answers), [*_jobs(who), *_own_affairs(view)]]
    else:
        rows = [first_highlighted([*_jobs(who), *_own_affairs(view)])]
    return Card(body, Tone.WAITING if view.waiting else Tone.PLAIN, rows)


def turn(view: TurnCardView) -> Card:
    """Say what is left of the caller's turn, and offer it."""
    if view.mover.can_act or view.mover.owed:
        buttons = [*turn_controls.menus(view), turn_controls.end_turn(view)]
    else:
        buttons = turn_controls.remaining(view)
    body = lines("### Your turn", plain(view.budget or ""))
    return Card(body, Tone.WAITING, [buttons, turn_controls.remedies(view), [back(Action.PLAYER)]])


def characters(owned: Sequence[Character], page: int) -> Card:
    """Offer the caller's characters and companions."""
    offered = [(f"{who.name} (companion)" if who.companion else who.name, str(who.id)) for who in owned]
    menus: list[Sequence[Button] | Select] = [[Button(n, Action.PLAYER_SWITCH(key)) for n, key in offered]]
    if len(offered) > MOST_CHARACTER_BUTTONS:
        menus = long_menu("Pick one", Action.PLAYER_SWITCH(), offered, Action.PLAYER_CHARACTERS(), page)
    return Card("### Whom do you play?", rows=[*menus, [back(Action.PLAYER)]])


def _wait_line(item: Item, channel: ChannelId) -> str:
    told = "Your Kill Switch scene" if item.owed is Owed.SCENE else plain(shorten(item.text, 200))
    return f"👉 {told}" if item.channel == channel else f"👉 {told}, in <#{item.channel}>"


def _answers(waiting: Sequence[Item]) -> list[Button]:
    """Give a button for each wait. Those that would read alike are numbered in the order of their lines."""
    buttons = list({button.id: button for button in map(_answer, waiting)}.values())
    if len({button.label for button in buttons}) < len(buttons):
        buttons = [replace(each, label=f"{at}. {each.label}") for at, each in enumerate(buttons, 1)]
    return buttons


def _answer(item: Item) -> Button:
    buttons = {
        Owed.TURN: Button("Take my turn", Action.PLAYER_TURN(item.subject)),
        Owed.ROLL: Button("Roll it", Action.ROLL(item.card, item.subject)),
        Owed.DICE: Button("Settle roll", Action.OFFERS(item.card, item.subject)),
        Owed.JOIN: Button("Join", Action.JOIN(item.card)),
        Owed.DELAY: Button("Act now", Action.FIRE(item.subject, 0)),
        Owed.FATE: Button("Decide", Action.FATE(item.subject, "ask")),
        Owed.FOCUS: Button("Spend Focus", Action.FOCUS(item.card, item.subject)),
        Owed.CONTEST: Button("Roll contest", Action.CONTEST(item.card, item.subject)),
        Owed.SCENE: Button("In my own words…", Action.SCENE_MENU(item.card, "deed")),
    }
    return buttons[item.owed]


def _state(who: Character) -> list[str]:
    effects = ", ".join(map(health.describe, who.effects))
    return [*track_lines(who), clip(escape(effects), 600)]


def _footnote(view: PlayerView, user: UserId) -> str:
    focus = (view.status.focus or {}).get(user)
    parts = [
        None if view.waiting or view.whispers or view.who is None else "Nothing waits on you.",
        f"You have {focus} Focus." if focus else None,
        "You are away, and get no pings." if view.away else None,
        "Pause stops play, and nobody learns who asked.",
    ]
    return f"-# {' '.join(filter(None, parts))}"


def _jobs(who: Character) -> list[Button]:
    doing = [Button("Roll…", Action.PLAYER_SKILLS(who.id, 0, 0))]
    if who.sheet.abilities:
        doing.append(Button("Ability", Action.PLAYER_ABILITIES(who.id)))
    return [
        *doing,
        Button("Gear", Action.PLAYER_GEAR(who.id)),
        Button("Stash", Action.STASH(who.id)),
        Button("Sheet", Action.PLAYER_SHEET(who.id)),
        Button("Add…", Action.PLAYER_ADD(who.id)),
        Button("Speak", Action.VOICE(who.id)),
    ]


def _own_affairs(view: PlayerView) -> list[Button]:
    buttons = [Button("Switch", Action.PLAYER_CHARACTERS(0))] if view.has_others else []
    buttons.append(Button("Journal", Action.JOURNAL(0)))
    if view.who:
        buttons.append(Button("My phrase", Action.PLAYER_PHRASE()))
    if view.has_chronicle:
        buttons.append(chronicle.button())
    buttons.append(Button("Pause", Action.PLAYER_PAUSE()))
    if view.away:
        buttons.append(Button("I am back", Action.PLAYER_AWAY(0)))
    elif view.who:
        buttons.append(Button("I am away", Action.PLAYER_AWAY(1)))
    return buttons
