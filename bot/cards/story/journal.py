"""The journal's private cards: its list, a page, and the forms that write one."""

from collections.abc import Mapping, Sequence

from bot.cards.common import text
from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Select, back, lines, page_turns, primary, refusal
from bot.cards.common.choosing import long_menu
from bot.cards.common.forms import Box, FieldForm, Menu, Upload, choices, keeping
from bot.cards.story.clues import who_knows_button
from bot.cards.story.handouts import heading, markdown, with_picture
from bot.formats.roll_tables import has_rows
from bot.rules.engine.play import Play
from bot.rules.model.names import counted, listed, quote
from bot.rules.model.story import MAX_TITLE, Page, Showing
from bot.rules.story import gm_notes, pages, prose, showing

TITLE = "Title"
TEXT = "Text"
WANTED = "Words to look for"
READERS = "Who can read it"
EVERYONE = "Everyone at the table"
MOST_LISTED = 8
MAX_SEARCH = 38  # It must fit a button's id, where a character may count twice.
_FORM_TEXT = 4_000


def listing(play: Play, at: int = 0) -> Card:
    """List the pages that the caller knows of. `at` is the page of a long list."""
    known = pages.titled(play.story, play.viewer)
    empty = "Nothing is here yet. Keep notes, write handouts, or whisper a secret."
    tools = [primary("Write a page", Action.JOURNAL_ADD())]
    if known:
        tools.append(Button("Search", Action.JOURNAL_SEARCH()))
    if play.is_gm:
        tools.append(Button("Import", Action.IMPORT_PAGES()))
    tools.append(back(Action.GM() if play.is_gm else Action.PLAYER()))
    body = lines("### Journal", _titles(play, known) or empty)
    return Card(body, rows=[*_menus(known, Action.JOURNAL(), at), tools])


def found(play: Play, wanted: str, at: int = 0) -> Card:
    wanted = wanted.replace(":", " ")[:MAX_SEARCH]
    hits = pages.search(play.story, play.viewer, wanted)
    none = "No page that you can read has those words."
    body = lines(f"### Pages with {text.escape(quote(wanted))}", _titles(play, hits) or none)
    turn_id = Action.JOURNAL_FOUND(wanted)
    tools = [Button("Search again", Action.JOURNAL_SEARCH()), back(Action.JOURNAL(0))]
    return Card(body, rows=[*_menus(hits, turn_id, at), tools])


def _titles(play: Play, known: Mapping[str, Page]) -> str:
    """List the newest pages, after any with an unread whisper."""
    ranked = sorted(
        known, key=lambda title: (not showing.is_unread(known[title], play.actor), -known[title].id)
    )
    told = [f"**{text.escape(title)}** · {_state(play, known[title])}" for title in ranked[:MOST_LISTED]]
    more = len(known) - len(told)
    return lines(*told, f"-# … and {counted(more, 'older page')}." if more else None)


def _state(play: Play, page: Page) -> str:
    if showing.is_unread(page, play.actor):
        return "🤫 a new whisper"
    if page.public:
        return "for everyone"
    if not pages.manages(page, play.viewer):
        return "shown to you"
    if not (page.shown and play.is_gm):
        return "private"
    return "shown" if _is_all_shown(page, page.shown) else "partly shown"


def _is_all_shown(page: Page, showings: Sequence[Showing]) -> bool:
    """Tell whether some showings hold every line that players could read of a page as it is now."""
    seen = {line.strip() for each in showings for line in each.text.splitlines()}
    return all(
        line.strip() in seen for line in gm_notes.without_notes(page.text).splitlines() if line.strip()
    )


def _menus(known: Mapping[str, Page], turn_id: str, at: int) -> list[Sequence[Button] | Select]:
    options = [(title, str(page.id)) for title, page in known.items()]
    return long_menu("Read a page…", Action.JOURNAL_OPEN(), options, turn_id, at)


def page_card(play: Play, page: Page, part: int, picture: bytes | None) -> Card:
    """Draw one part of what the caller may read of a page."""
    reading = pages.read(page, play.viewer)
    assert reading is not None
    parts = prose.parts(reading.text)
    part = min(part, len(parts) - 1)
    number = f"Part {part + 1} of {len(parts)}." if parts[1:] else None
    footnote = " ".join(filter(None, [number, *_readers(play, page)]))
    body = lines(heading(reading.title), markdown(parts[part]), footnote and f"-# {footnote}")
    rows = [
        page_turns(Action.JOURNAL_PAGE(page.id), part, len(parts)),
        _uses(play, page),
        *_controls(play, page, part),
    ]
    return with_picture(Card(body, rows=rows), reading.title, picture)


def shown_card(key: int, shown: Showing, part: int) -> Card:
    """Draw a further part of what the table was shown."""
    parts = prose.parts(shown.text)
    part = min(part, len(parts) - 1)
    body = lines(heading(shown.title), markdown(parts[part]), f"-# Part {part + 1} of {len(parts)}.")
    return Card(body, rows=[page_turns(Action.JOURNAL_SHOWN(key, shown.id), part, len(parts))])


def _readers(play: Play, page: Page) -> list[str]:
    """Tell a page's author or a GM who can read it. Nobody else learns who was told what."""
    if not pages.manages(page, play.viewer):
        return []
    gm = play.ruleset.gm
    if page.public:
        told = ["Everyone can read this."]
    elif page.author in play.table.gms:
        told = [f"This page is the {gm}'s."]
    else:
        author = "you" if page.author == play.actor else f"<@{page.author}>"
        told = [f"Private: {author} and the {gm} can read this."]
    if not play.is_gm:
        return told  # A GM may have whispered it to someone.
    posted = [each for each in page.shown if each.to is None]
    told += _shown(page, "shown to", [("the table", each) for each in posted if not each.room])
    told += _shown(page, "shown in", [(f"<#{each.room}>", each) for each in posted if each.room])
    told += _shown(
        page, "whispered to", [(f"<@{user}>", each) for each in page.shown for user in each.to or ()]
    )
    if gm_notes.has_notes(page.text):
        told.append("Players never see its GM notes.")
    return told


def _shown(page: Page, how: str, showings: Sequence[tuple[str, Showing]]) -> list[str]:
    """Say which readers have all of a page, and which only a part. Each showing comes with its reader."""
    readers = sorted({reader for reader, _ in showings})
    whole = [
        reader for reader in readers if _is_all_shown(page, [each for to, each in showings if to == reader])
    ]
    partly = [reader for reader in readers if reader not in whole]
    sentences = ((how.capitalize(), whole), (f"Partly {how}", partly))
    return [f"{verb} {listed(names)}." for verb, names in sentences if names]


def _uses(play: Play, page: Page) -> list[Button]:
    """Give the buttons of a page that is a roll table, or has clues."""
    buttons = []
    if pages.reads_whole(page, play.viewer) and has_rows(page.text):
        buttons.append(Button("Roll", Action.ROLL_PAGE(page.id, 0)))
    if play.is_gm and prose.clues_in(page.text):
        buttons.append(who_knows_button(page))
    if learned := page.learned.get(play.actor):
        buttons.append(Button("Share", Action.SHARE_CLUES(page.id, len(learned))))
    return buttons


def _controls(play: Play, page: Page, part: int) -> list[list[Button]]:
    leave = back(Action.JOURNAL(0))
    if not pages.manages(page, play.viewer):
        return [[leave]]
    doing = [primary("Show…", Action.JOURNAL_PARTS(page.id, "", 0))]
    doing.append(Button("Edit", Action.JOURNAL_EDIT(page.id, page.revision, part)))
    if page.shown and play.is_gm:
        doing.append(Button("Take back", Action.JOURNAL_TAKE_BACK(page.id)))
    sharing = Button(
        "Make private" if page.public else "Let all read",
        Action.JOURNAL_PUBLIC(page.id, int(not page.public)),
    )
    return [doing, [sharing, Button("Remove", Action.JOURNAL_REMOVE(page.id)), leave]]


def search_form() -> FieldForm:
    return FieldForm("Search the journal", Action.JOURNAL_SEARCH(), [Box(WANTED, limit=MAX_SEARCH)])


def add_form(play: Play, title: str = "", *, private: bool = False) -> FieldForm:
    gm = play.ruleset.gm
    alone = f"Only the {gm}, until it is shown" if play.is_gm else f"Only you and the {gm}"
    chosen = EVERYONE if pages.starts_public(play) and not private else alone
    readers = Menu(READERS, choices([EVERYONE, alone]), [chosen])
    return FieldForm("Write a page", Action.JOURNAL_ADD(), [*_boxes(play, title, ""), readers])


def edit_form(play: Play, page: Page, revision: int, part: int) -> FieldForm:
    parts = prose.parts(page.text if play.is_gm else gm_notes.without_notes(page.text))
    part = min(part, len(parts) - 1)
    title = f"Edit part {part + 1} of {len(parts)}" if parts[1:] else "Edit the page"
    boxes = _boxes(play, page.title, parts[part].strip())
    picture = Upload("Another picture" if page.picture else "A picture", required=False)
    return FieldForm(title, Action.JOURNAL_EDIT(page.id, revision, part), [*boxes, picture])


def _boxes(play: Play, title: str, body: str) -> list[Box]:
    reader = "stays yours" if play.is_gm else f"is seen by the {play.ruleset.gm} alone, and not by you"
    hint = f"Markdown works. A paragraph that starts with GM: {reader}."
    return [Box(TITLE, title, limit=MAX_TITLE), Box(TEXT, body, limit=_FORM_TEXT, required=False, hint=hint)]


def changed_meanwhile(reason: str, typed: str) -> Card:
    """Give back what was typed into a form for a page that has changed."""
    body = lines(refusal(reason).body, "-# Here is what you typed. Copy it, and edit the page as it is now.")
    return keeping(body, typed)
