"""The clues that a player has earned, and the GM's list of who knows which."""

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Tone, lines, paged, primary
from bot.cards.common.presentation import Presentation
from bot.cards.common.text import clip, escape, size
from bot.cards.story.handouts import markdown
from bot.rules.model.events import CluesAsked, CluesLearned, CluesNotKept
from bot.rules.model.names import command, counted
from bot.rules.model.story import Page
from bot.rules.model.table import Table
from bot.rules.model.values import UserId
from bot.rules.story import clues, prose

_ROOM = 3_000


def asked(cards: Presentation, event: CluesAsked) -> None:
    page = cards.play.story.pages[event.page]
    count = counted(len(prose.clues_in(page.text)), "clue")
    body = f"🔎 The rolls can earn {count} from **{escape(page.title)}**."
    cards.private.append(Card(body, rows=[[who_knows_button(page)]]))


def learned(cards: Presentation, event: CluesLearned) -> None:
    """Answer a roller with all that they know from a page, which is just what Share would show."""
    page = cards.play.story.pages[event.page]
    known = page.learned[cards.play.actor]
    text = markdown("\n\n".join(known))
    body = lines(
        f"### 🔎 You learn {counted(event.new, 'clue')}" if event.new else "### 🔎 You learn nothing new",
        clip(text, _ROOM),
        f"-# The rest is in {command('journal read')}." if size(text) > _ROOM else None,
        f"-# Kept in {command('journal read')}. Share shows the table all of this.",
    )
    cards.private.append(Card(body, Tone.GOOD, [[primary("Share", Action.SHARE_CLUES(page.id, len(known)))]]))


def not_kept(cards: Presentation, event: CluesNotKept) -> None:
    """Give the clues to the caller if they may read them. If not, the table hears only of a full journal."""
    play = cards.play
    is_roller = event.player == play.actor
    way_out = f"The {play.ruleset.gm} makes room by taking back or removing pages."
    if not (play.has_reply and (is_roller or play.is_gm)):
        full = f"The journal has no room for more clues, so it could not keep or whisper some. {way_out}"
        cards.show(Card(full, Tone.WARNING), event.channel)
        return
    learner = "You learn" if is_roller else f"{_name(cards.table, event.player)} earns"
    to_do = "copy this down" if is_roller else "pass this on yourself"
    body = lines(
        f"### 🔎 {learner} {counted(len(event.clues), 'clue')}",
        clip(markdown("\n\n".join(event.clues)), _ROOM),
        f"-# The journal has no room for more clues, so {to_do}. {way_out}",
    )
    cards.private.append(Card(body, Tone.WARNING))


def who_knows_button(page: Page) -> Button:
    return Button("Who knows what", Action.WHO_KNOWS(page.id, 0))


def who_knows(table: Table, page: Page, number: int) -> Card:
    entries = []
    for clue, players, public in clues.who_knows(page):
        needs = f"{clue.needs}+" if isinstance(clue.needs, int) else clue.needs
        names = ", ".join(_name(table, player) for player in players)
        if public:
            knowers = "Shown to the table"
        else:
            knowers = f"Known to {names}" if names else "Nobody knows this yet"
        entries.append(f"**{needs}** {clip(markdown(clue.words), 400)}\n-# {knowers}")
    return paged(escape(page.title), entries, number, Action.WHO_KNOWS(page.id))


def _name(table: Table, player: UserId) -> str:
    character = table.characters.get(table.active.get(player, 0))
    return escape(character.name) if character else f"<@{player}>"
