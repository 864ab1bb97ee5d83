"""The page of `/gm` that says who plays whom, and has the bench."""

from bot.cards.common.actions import Action
from bot.cards.common.card import Card, Select, back, lines
from bot.cards.common.choosing import paginate
from bot.cards.common.text import bracketed, clip, escape
from bot.cards.panels.views import gm_home as views
from bot.rules.engine.play import Play
from bot.rules.model.names import listed

ON_A_PAGE = 12
BENCH_EXPLAINED = (
    "-# Bench someone who has gone. Their character is kept, and is out of the party, "
    "your asks and reminders until they are back."
)


def page(play: Play, number: int = 0) -> Card:
    everyone = views.players(play)
    if not everyone:
        return Card("### Players\nNobody has a character yet.", rows=[[back(Action.GM)]])
    shown, number, turns = paginate(everyone, ON_A_PAGE, number, Action.GM_PLAYERS())
    present = [(player.characters[0], str(player.user)) for player in shown if not player.benched]
    benched = [(player.characters[0], str(player.user)) for player in shown if player.benched]
    menus = [
        Select("Bench someone…", Action.GM_BENCH(number, 1), present),
        Select("Bring someone back…", Action.GM_BENCH(number, 0), benched),
    ]
    body = lines("### Players", *map(_line, shown), BENCH_EXPLAINED)
    return Card(body, rows=[*(menu for menu in menus if menu.options), [*turns, back(Action.GM)]])


def _line(player: views.PlayerView) -> str:
    state = "away" if player.away else ""
    if player.benched:
        state = "on the bench"
    return f"<@{player.user}>{bracketed(state)} · {clip(escape(listed(player.characters, most=3)), 160)}"
