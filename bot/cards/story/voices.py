"""The cards and forms of speaking as a character."""

from collections.abc import Iterable, Sequence

from bot.cards.common import text
from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Tone, lines, primary, refusal
from bot.cards.common.forms import Answers, Box, Field, FieldForm, Menu, choices, open_menu
from bot.rules.model.names import command, listed
from bot.rules.model.values import ChannelId, UserId
from bot.rules.story.voices import MAX_WORDS

AS = "As"
WORDS = "Words"

NO_CHAT = refusal(
    "This bot cannot read chat, as its Message Content intent is off, so posts are left alone. "
    f"Ask whoever hosts it to switch that on. {command('say')} works without it."
)


def form(speakers: Sequence[str], chosen: str, origin: int = 0) -> FieldForm:
    """Ask what is said. `origin` is the request that first had these words, if this is a second try."""
    words = Box(WORDS, limit=MAX_WORDS)
    if len(speakers) == 1:
        return FieldForm(f"Speak as {chosen}", Action.SPEAK(origin), [words])
    others = (name for name in speakers if name != chosen)
    fields: list[Field] = [open_menu(Menu(AS, choices([chosen, *others]), [chosen])), words]
    return FieldForm("Speak", Action.SPEAK(origin), fields)


def edit_form(message: int, words: str) -> FieldForm:
    return FieldForm("Edit your post", Action.EDIT_POST(message), [Box(WORDS, words, limit=MAX_WORDS)])


def posting(answers: Answers, origin: int) -> Card:
    """Hold the words on their author's screen until they are posted."""
    return _holding("Posting…\n-# If this stays and no post appears, try again.", answers, [_again(origin)])


def not_posted(reason: str, answers: Answers, origin: int) -> Card:
    return _holding(refusal(reason).body, answers, [_again(origin)], Tone.WARNING)


def hidden(name: str, answers: Answers, origin: int) -> Card:
    asked = f"{name} is hidden from the players here. A post shows them its name and its portrait."
    buttons = [primary("Post it anyway", Action.SPEAK_HIDDEN(origin)), _again(origin, "Change it")]
    return _holding(refusal(asked).body, answers, buttons, Tone.WARNING)


def _again(origin: int, label: str = "Try again") -> Button:
    return Button(label, Action.REFILL(Action.SPEAK(origin)))


def _holding(body: str, answers: Answers, buttons: Sequence[Button], tone: Tone = Tone.PLAIN) -> Card:
    written = answers.write()
    if not text.fits(body, written):
        return Card(body, tone, file=("what-you-typed.txt", answers.text(WORDS).encode()))
    return Card(body, tone, [buttons], kept=written)


def left_as_hidden(name: str, channel: ChannelId) -> Card:
    body = lines(
        f"**{text.escape(name)}** is hidden in <#{channel}>, so I left your post there as you wrote it.",
        f"-# To post with its portrait, use {text.plain(command('say'))}, which asks first, or reveal it.",
    )
    return Card(body, Tone.WARNING)


def needs(lacking: Sequence[str], channel: ChannelId, link: str) -> Card:
    body = lines(
        f"I lack {listed(lacking)} in <#{channel}>, so posts there stay as they are written.",
        f"Someone who manages the server can [give me those permissions](<{link}>).",
        f"-# {text.plain(command('say'))} works without them.",
    )
    return Card(body, Tone.WARNING)


def written_by(authors: Iterable[UserId]) -> Card:
    return Card(f"{' or '.join(f'<@{author}>' for author in sorted(authors))} wrote that post.")


def edited(*, is_kept: bool) -> Card:
    kept = "The chronicle has the old words. To change them, take the post out and keep it again."
    return Card(lines("Your post is edited.", kept if is_kept else "", "-# An edit makes no roll."))


def deleted(*, was_kept: bool) -> Card:
    return Card("The post is deleted, and is out of the chronicle." if was_kept else "The post is deleted.")
