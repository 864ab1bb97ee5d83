"""The chronicle's cards: a session at a time, Previously…, and the summary's form."""

from collections.abc import Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Select, danger, lines, primary, question
from bot.cards.common.choosing import long_menu
from bot.cards.common.forms import Box, FieldForm
from bot.cards.common.presentation import Presentation
from bot.cards.common.registry import Registry
from bot.cards.common.text import clip, escape, plain
from bot.cards.story.recap import who_rolled
from bot.rules.engine.play import Play
from bot.rules.model.events import Recalled, SummaryOffered
from bot.rules.model.names import clean, command, counted, listed, quote, shorten
from bot.rules.model.story import MAX_TITLE, Chapter, Fight, GreatRoll, KeptPost
from bot.rules.story import chronicle, telling
from bot.rules.story.telling import Part, Passage

KEEP = "Keep in the chronicle"
TITLE = "Title"
SUMMARY = "What happened"
LATEST = -1
MOST_PASSAGES = 5
MOST_FIGHTS = 3
MOST_DEATHS = 4

KEPT = Card(plain(f"📖 Kept in {command('chronicle')}. The same menu takes it out again."))
TAKEN_OUT = Card("That post is out of the chronicle.")
_HOW_TO_KEEP = f"-# To keep a post, hold it down, and tap Apps and then {KEEP}."


def register(registry: Registry) -> None:
    registry.cue(Recalled, _recall)
    registry.cue(SummaryOffered, _offer_summary)


def _recall(cards: Presentation, event: Recalled) -> None:
    card = _previously(event)
    if event.private:
        cards.afterword.append(card)
    else:
        cards.show(card)


def _previously(event: Recalled) -> Card:
    """Draw the summary, and the deaths. If they are of two sessions, each stands under its number."""
    title = f"**{escape(event.title)}**" if event.title else None
    summary = _prose(event.summary, 2400)
    moments = lines(
        *(
            f"🕯️ **{escape(death.name)}** died. Their last words: “{escape(death.words)}”"
            for death in event.deaths[-MOST_DEATHS:]
        ),
        _who_fell([*(f"{death.name} (dead)" for death in event.deaths[:-MOST_DEATHS]), *event.fallen]),
    )
    more = f"{command('chronicle')} has the story so far."
    if moments and event.summed_up not in (None, event.last):
        earlier = lines(f"-# Session {event.summed_up}", title, summary)
        body = lines(earlier, f"\n-# Session {event.last}", clip(moments, 1000), f"-# {more}")
    else:
        footer = f"-# That was session {event.summed_up or event.last}. {more}"
        body = lines(title, summary, clip(moments, 1000), footer)
    return Card(lines("### Previously…", body))


def _who_fell(names: Sequence[str]) -> str | None:
    return f"💀 Who fell: {escape(listed(names))}" if names else None


def _offer_summary(cards: Presentation, event: SummaryOffered) -> None:
    body = lines(
        f"**Give session {event.number} a title and a few lines?**",
        f"-# Everyone reads them in {command('chronicle')}, and as the next session opens.",
    )
    cards.afterword.append(Card(body, rows=[[primary("Write a summary", Action.SUMMARY(event.number, 0))]]))


def _prose(text: str, limit: int) -> str:
    return clip("\n".join(map(escape, text.splitlines())), limit)


def summary_form(number: int, chapter: Chapter) -> FieldForm:
    fields = [
        Box(TITLE, chapter.title, "The fall of the lighthouse", MAX_TITLE, required=False),
        Box(
            SUMMARY,
            chapter.summary,
            limit=chronicle.MAX_SUMMARY,
            required=False,
            hint="Every player reads it, apart from a paragraph that starts with GM:",
        ),
    ]
    return FieldForm(f"Session {number}", Action.SUMMARY(number, chapter.revision), fields)


def take_out_question(message: int, post: KeptPost) -> Card:
    asked = f"Take this post by {post.name} out of the chronicle?\n{quote(post.text)}"
    return question(asked, danger("Take it out", Action.UNKEEP(1, message)))


def button() -> Button:
    return Button("Chronicle", Action.CHRONICLE(LATEST, 0))


def label(part: Part) -> str:
    if part.number is None:
        return "Between sessions"
    return f"Session {part.number}" if part.finished else f"Session {part.number}, so far"


def fight_words(fight: Fight) -> str:
    against = f" against {listed([foe.name for foe in fight.foes], most=4)}" if fight.foes else ""
    return f"A fight of {counted(fight.rounds, 'round')}{against}"


def roll_words(roll: GreatRoll) -> str:
    return who_rolled(roll.who.name, roll.dice, shorten(roll.what, 100))


def card(play: Play, number: int = LATEST, menu_page: int = 0) -> Card:
    """Draw the session with this number, or else the latest. `menu_page` is that of its list of posts."""
    told = telling.tell(play)
    ways_out = [primary("Download", Action.CHRONICLE_FILE())] if told.parts or told.memorials else []
    ways_out.append(Button("My panel", Action.GM() if play.is_gm else Action.PLAYER()))
    if not told.parts:
        empty = "Nothing is written yet. Each session that ends gets a chapter."
        return Card(lines("### 📖 The chronicle", empty, _HOW_TO_KEEP), rows=[ways_out])
    numbers = [part.number or LATEST for part in told.parts]
    at = numbers.index(number) if number in numbers else len(numbers) - 1
    part = told.parts[at]
    turns = [("Earlier", at - 1), ("Later", at + 1)]
    buttons = [Button(to, Action.CHRONICLE(numbers[i], 0)) for to, i in turns if 0 <= i < len(numbers)]
    if play.is_gm and part.finished:
        buttons.append(Button("Summary", Action.SUMMARY(numbers[at], 0)))
    return Card(_body(part), rows=[*_own_posts(play, part, menu_page), buttons, ways_out])


def _body(part: Part) -> str:
    chapter = part.chapter
    moments = lines(
        *(f"⚔️ {escape(fight_words(fight))}" for fight in chapter.fights[-MOST_FIGHTS:]),
        *(f"🎲 {escape(roll_words(roll))}" for roll in chapter.rolls),
        _who_fell([who.label for who in chapter.fallen]),
    )
    passages = lines(*map(_excerpt, part.passages[-MOST_PASSAGES:]))
    blocks = [_prose(chapter.summary, 1800), clip(passages, 900), clip(moments, 700)]
    return lines(
        f"### 📖 {escape(chapter.title) or label(part)}",
        f"-# {label(part)} · <t:{int(chapter.at)}:D>" if chapter.title else None,
        "\n\n".join(filter(None, blocks)) or "Nothing is written of this session.",
        "-# The download has every post and page in full." if part.passages else _HOW_TO_KEEP,
    )


def _excerpt(passage: Passage) -> str:
    heading = escape(passage.heading)
    if passage.message is None:
        return f"📜 {heading}"
    return f"💬 **{heading}:** {escape(shorten(clean(passage.text), 90))}"


def _own_posts(play: Play, part: Part, page: int) -> list[Sequence[Button] | Select]:
    """Offer the posts that the caller may take out, as a deleted message has no menu of its own."""
    offered = [
        (f"{each.heading}: {clean(each.text[:100])}", str(each.message))
        for each in part.passages
        if each.message is not None and chronicle.may_take_out(play, play.story.kept[each.message])
    ]
    turn_id = Action.CHRONICLE(part.number or LATEST)
    return long_menu("Take a post out", Action.UNKEEP(0), offered, turn_id, page)
