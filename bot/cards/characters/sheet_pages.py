"""A sheet laid out for a phone. A long one has its numbers on the first page, then pages by topic."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.cards.characters.changes import skill
from bot.cards.characters.views.sheets import SheetView
from bot.cards.common import excerpts, read_buttons, sentences
from bot.cards.common.actions import Action, key
from bot.cards.common.card import Button, Card, lines, paged
from bot.cards.common.plain_text import dotted
from bot.cards.common.text import MAX_CHARACTERS, clip, escape, size
from bot.cards.health import views as health
from bot.rules.model.character import Character
from bot.rules.model.names import command
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import STATS, TRACKS, Defence, spelled_out
from bot.rules.model.traits import TraitKind
from bot.rules.model.values import RuleError
from bot.rules.rulesets.protocol import Ruleset

FIRST_PAGE_ENTRIES = 8  # With more gear, traits and the like than this, they get pages of their own.
FIRST_PAGE_ROOM = 500  # The same goes for more characters of their text than this.
LONGEST_LINE = 900
PAGE = 1100  # About one screen of a phone.
PAGE_LINES = 22
PIECE = 700  # Of a text that needs several cards. However much of it is escaped, a piece fits a page.
_CELL = 8  # The width of a stat in the grid.

_HEADINGS = {kind: f"{kind.title()}s" for kind in TraitKind}
_TOPICS = {
    "Skills": ("Skills",),
    "Gear": ("Weapons", "Items", "Counters"),
    "Traits": ("Talents", "Augmentations", "Gifts", "Burdens"),
    "Abilities": (read_buttons.ABILITIES,),
    "Notes": ("Rolls", "Notes"),
}


class Page(NamedTuple):
    """A page's short name, its lines of markdown, and a button for each text that it shortens."""

    title: str
    lines: list[str]
    reads: list[Button]


class _Entry(NamedTuple):
    heading: str
    name: str
    details: str = ""
    text: str = ""
    sentence: str = ""  # What an ability does.

    @property
    def key(self) -> str:
        return read_buttons.entry_key(self.heading, self.name or self.text)


def of(view: SheetView) -> list[Page]:
    """Lay out all that the viewer may read."""
    first = Page("Stats", track_lines(view.character) if view.character else [view.health], [])
    if view.effects:
        first.lines.append(clip(_headed("Effects", ", ".join(view.effects)), 500))
    entries: list[_Entry] = []
    if view.sheet and view.character:
        first.lines.extend(_numbers(view.character))
        if view.sheet.legendary:
            first.lines.append(_headed("Legendary", str(view.sheet.legendary)))
        skills = ", ".join(f"{name} {skill(held)}" for name, held in view.sheet.skills.items())
        entries = _entries(view.sheet, view.ruleset)
        if size(skills) > LONGEST_LINE:
            entries += [_Entry("Skills", name, skill(held)) for name, held in view.sheet.skills.items()]
        elif skills:
            first.lines.extend([_heading("Skills"), escape(skills)])
        if _are_brief(entries):
            first.lines.extend(_in_brief(entries))
            entries = []
    return [first, *(page for title in _TOPICS for page in _topic(view, title, entries))]


def turns(pages: Sequence[Page], page: int, id_of: Callable[[int], str]) -> list[Button]:
    """Give the buttons to a page's neighbours. `id_of` makes the id that shows a page."""
    buttons = [Button("‹ Back", id_of(page - 1))] if page else []
    if page + 1 < len(pages):
        buttons.append(Button(f"{pages[page + 1].title} ›", id_of(page + 1)))
    return buttons


def in_full(pages: Sequence[Page]) -> list[str]:
    """Give the lines of every page, for a card that turns no pages."""
    first, *later = pages
    written = list(first.lines)
    for page in later:
        lacks_heading = page.title in _TOPICS.get(page.title, ())  # A page leaves out one that is its title.
        if lacks_heading:
            written.append(_heading(page.title))
        written += page.lines
    return written


def outline(view: SheetView) -> list[str]:
    """Give the first page, then only the names of the entries that later pages hold."""
    first, *later = of(view)
    entries = _entries(view.sheet, view.ruleset) if later and view.sheet else []
    if view.sheet and any(page.title == "Skills" for page in later):
        first.lines.append(_headed("Skills", ", ".join(view.sheet.skills)))
    for heading in dict.fromkeys(entry.heading for entry in entries):
        names = [entry.name for entry in entries if entry.heading == heading]
        first.lines.append(_headed(heading, ", ".join(names) if all(names) else str(len(names))))
    return first.lines


def grid(sheet: Sheet) -> str:
    """Write the nine stats in three aligned columns."""
    cells = [f"{name} {sheet.stat(name)}".ljust(_CELL) for name in STATS]
    rows = (" ".join(cells[at : at + 3]).rstrip() for at in (0, 3, 6))
    return lines("```", *rows, "```")


def defences(values: Sequence[str]) -> str:
    """Write the values of the three defences under one heading."""
    named = (f"{spelled_out(name).split()[0]} {value}" for name, value in zip(Defence, values, strict=True))
    return lines("**Defenses**", " · ".join(named))


def whole_entry(view: SheetView, pressed: str, page: int) -> Card:
    """Show the entry whose Read button was pressed, with all of its text."""
    entries = _entries(view.sheet, view.ruleset) if view.sheet else []
    entry = next((entry for entry in entries if entry.key == pressed), None)
    if entry is None:
        raise RuleError(f"That is no longer on the sheet. See it with {command('character show')}.")
    title = escape(entry.name or "Note")
    about = escape(dotted(view.name, entry.details))
    body = lines(f"### {title}", f"-# {about}", escape(entry.sentence), escape(entry.text))
    if size(body) <= MAX_CHARACTERS:
        return Card(body)
    pieces = textwrap.wrap(entry.text, PIECE, break_on_hyphens=False)
    return paged(title, map(escape, pieces), page, _read_id(view, entry))


def _read_id(view: SheetView, entry: _Entry) -> str:
    """Make the id that shows an entry, without its page. A saved sheet is no character, and has no id."""
    if view.id:
        return Action.READ(view.table, view.id, entry.key)
    return Action.READ_SAVED(key(view.name), entry.key)


def _are_brief(entries: list[_Entry]) -> bool:
    """Tell whether the first page has room for these entries, with all of their text."""
    if len(entries) > FIRST_PAGE_ENTRIES or any(excerpts.is_long(entry.text) for entry in entries):
        return False
    needed = sum(size(entry.name + entry.details + entry.sentence + entry.text) for entry in entries)
    return needed <= FIRST_PAGE_ROOM


def track_lines(who: Character) -> list[str]:
    """Draw each track with its bar first, so that the bars line up."""
    drawn = []
    for track in filter(who.maximum, TRACKS):
        cells, numbers = health.bar(who.track(track), who.maximum(track)).split()
        drawn.append(f"{cells} {track} **{numbers}**")
    if state := health.fallen_word(who):
        drawn.append(f"**{state}**")
    return drawn


def _numbers(who: Character) -> list[str]:
    sheet = who.sheet
    now = who.numbers()
    own = [name for name in sheet.stats if name not in STATS]
    changed = [name for name in STATS if now.stat(name) != sheet.stat(name)]
    others = ", ".join(f"{name} {_with_base(now.stat(name), sheet.stat(name))}" for name in (*changed, *own))
    derived = {name: _with_base(who.derived(name), sheet.written(name)) for name in (*Defence, "Initiative")}
    return [
        lines(grid(now), clip(escape(others), LONGEST_LINE)),
        defences([derived[name] for name in Defence]),
        _headed("Initiative", derived["Initiative"]),
    ]


def _with_base(now: int, written: int) -> str:
    return str(now) if now == written else f"{now} (base {written})"


def _entries(sheet: Sheet, ruleset: Ruleset) -> list[_Entry]:
    entries = [_Entry("Weapons", w.name, sentences.weapon(w, ruleset), w.text) for w in sheet.weapons]
    for trait in sheet.all_traits:
        entries.append(_Entry(_HEADINGS[trait.kind], trait.name, sentences.trait(trait, ruleset), trait.text))
    for ability in sheet.abilities:
        price = sentences.ability_price(ability)
        does = sentences.ability_sentence(ability, ruleset)
        entries.append(_Entry(read_buttons.ABILITIES, ability.name, price, ability.text, does))
    entries += [_Entry("Rolls", name, dice) for name, dice in sheet.rolls.items()]
    return entries + [_Entry("Notes", "", text=note) for note in sheet.notes]


def _heading(heading: str) -> str:
    """Start a section, after an empty line."""
    return f"\n-# **{heading.upper()}**"


def _headed(heading: str, text: str) -> str:
    return f"**{heading}** {escape(text)}"


def _in_brief(entries: list[_Entry]) -> Iterable[str]:
    """Write the entries of all topics, each topic under its heading."""
    for title, headings in _TOPICS.items():
        under = [entry for heading in headings for entry in entries if entry.heading == heading]
        if under:
            yield _heading(title)
        for entry in under:
            yield from _written(entry)


def _topic(view: SheetView, title: str, entries: list[_Entry]) -> list[Page]:
    """Fill pages with a topic's entries. A heading is repeated on each page that its entries run on to."""
    pages: list[Page] = []
    for heading in _TOPICS[title]:
        for at, entry in enumerate(entry for entry in entries if entry.heading == heading):
            written = _written(entry)
            if not pages or not _has_room(pages[-1], written):
                pages.append(Page(f"{title} {len(pages) + 1}" if pages else title, [], []))
            page = pages[-1]
            starts_section = at == 0 or not page.lines
            if heading != title and starts_section:
                page.lines.append(_heading(heading))
            page.lines.extend(written)
            if excerpts.is_long(entry.text):
                label = entry.name or entry.text
                page.reads.append(read_buttons.read_button(label, f"{_read_id(view, entry)}:0"))
    return pages


def _has_room(page: Page, written: list[str]) -> bool:
    return len(page.lines) < PAGE_LINES and size("".join(page.lines + written)) <= PAGE


def _written(entry: _Entry) -> list[str]:
    text = escape(excerpts.excerpt(entry.text))
    if not entry.name:
        return [f"• {text}"]
    line = dotted(f"**{escape(entry.name)}**", escape(entry.details))
    return [line, *(f"-# {small}" for small in (escape(entry.sentence), text) if small)]
