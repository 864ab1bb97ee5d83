"""The result of a roll on a page."""

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, lines, primary
from bot.cards.common.text import clip, escape
from bot.cards.story.handouts import markdown
from bot.formats.roll_tables import Drawn


def public(drawn: Drawn) -> Card:
    return Card(lines(_heading(drawn), markdown(drawn.words)))


def private(drawn: Drawn, bonus: int) -> Card:
    """Keep the result on the card, where Show reads it back."""
    again = Button("Roll again", Action.ROLL_PAGE(drawn.pages[0].id, bonus))
    show = primary("Show", Action.SHOW_RESULT(drawn.pages[0].id))
    body = lines(_heading(drawn), "-# Show posts only the words below.")
    return Card(body, rows=[[show, again]], kept=drawn.words or "…")


def shown(words: str) -> Card:
    return Card(f"🎲 {markdown(words)}")


def _heading(drawn: Drawn) -> str:
    return f"### {escape(drawn.pages[0].title)}\n-# 🎲 {clip(escape(' · '.join(drawn.working)), 400)}"
