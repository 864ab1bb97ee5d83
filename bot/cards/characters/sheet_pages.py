"""A sheet laid out for a phone. A long one has its numbers on the first page, then pages by topic."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from bot.cards.characters.changes import skill
from bot.cards.characters.views.sheets import SheetView
from bot.cards.common import excerpts, read_buttons
from bot.cards.common.actions import Action, key
from bot.cards.common.card import Button, Card, lines, paged
from bot.cards.common.text import MAX_CHARACTERS, clip, escape, size
from bot.formats import sheets
from bot.rules.model.abilities import Ability
from bot.rules.model.character import Character
from bot.rules.model.names import command
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import STATS
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError

SHORT = 500  # The characters of gear, traits and the like that the first page takes,
FEW = 8  # and how many of them.
LONGEST_LINE = 900
PAGE = 1100  # About one screen of a phone.
PAGE_LINES = 22
PIECE = 700  # Of a text that needs several cards. However much of it is escaped, a piece fits a page.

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

    @property
    def key(self) -> str:
        return read_buttons.entry_key(self.heading, self.name or self.text)


def of(view: SheetView) -> list[Page]:
    """Lay out all that the viewer may read."""
    first = Page("Stats", [view.health], [])
    entries: list[_Entry] = []
    if view.sheet and view.character:
        first.lines.extend(_numbers(view.character))
        skills = ", ".join(f"{name} {skill(held)}" for name, held in view.sheet.skills.items())
        entries = _entries(view.sheet, damage=view.rolls_damage)
        if size(skills) > LONGEST_LINE:
            entries += [_Entry("Skills", name, skill(held)) for name, held in view.sheet.skills.items()]
        elif skills:
            first.lines.append(_headed("Skills", skills))
        if _are_brief(entries):
            first.lines.extend(_in_brief(entries))
            entries = []
        if view.sheet.legendary:
            first.lines.append(_headed("Legendary", str(view.sheet.legendary)))
    if view.effects:
        first.lines.append(clip(_headed("Effects", ", ".join(view.effects)), 500))
    return [first, *(page for title in _TOPICS for page in _topic(view, title, entries))]


def whole_entry(view: SheetView, pressed: str, page: int) -> Card:
    """Show the entry whose Read button was pressed, with all of its text."""
    entries = _entries(view.sheet, damage=view.rolls_damage) if view.sheet else []
    entry = next((entry for entry in entries if entry.key == pressed), None)
    if entry is None:
        raise RuleError(f"That is no longer on the sheet. See it with {command('character show')}.")
    title = escape(entry.name or "Note")
    about = escape(" · ".join(filter(None, [view.name, entry.details])))
    body = lines(f"### {title}", f"-# {about}", escape(entry.text))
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
    if len(entries) > FEW or any(excerpts.is_long(entry.text) for entry in entries):
        return False
    return sum(size(entry.name + entry.details + entry.text) for entry in entries) <= SHORT


def _numbers(who: Character) -> list[str]:
    sheet = who.sheet
    now = who.numbers()
    derived = (_with_base(n, who.derived(n), sheet.written(n)) for n in ("PD", "MD", "SD", "Initiative"))
    names = [name for name in {**STATS, **sheet.stats} if name in sheet.stats or now.stat(name)]
    stats = ", ".join(_with_base(name, now.stat(name), sheet.stat(name)) for name in names)
    return [" · ".join(derived), *([clip(_headed("Stats", stats), LONGEST_LINE)] if stats else [])]


def _with_base(name: str, now: int, written: int) -> str:
    return f"{name} {now}" if now == written else f"{name} {now} (base {written})"


def _entries(sheet: Sheet, *, damage: bool) -> list[_Entry]:
    headed: list[tuple[str, Weapon | Trait | Ability]] = [
        *(("Weapons", weapon) for weapon in sheet.weapons),
        *((_HEADINGS[trait.kind], trait) for trait in sheet.all_traits),
        *((read_buttons.ABILITIES, ability) for ability in sheet.abilities),
    ]
    return [
        *(_Entry(heading, e.name, sheets.details(e, damage=damage), e.text) for heading, e in headed),
        *(_Entry("Rolls", name, dice) for name, dice in sheet.rolls.items()),
        *(_Entry("Notes", "", text=note) for note in sheet.notes),
    ]


def _headed(heading: str, text: str) -> str:
    return f"**{heading}** {escape(text)}"


def _in_brief(entries: list[_Entry]) -> Iterable[str]:
    """Write a line for each heading, with its entries' texts in small print below."""
    for heading in (heading for headings in _TOPICS.values() for heading in headings):
        under = [entry for entry in entries if entry.heading == heading]
        if heading == "Notes":
            yield from (_headed("Note", entry.text) for entry in under)
        elif under:
            yield _headed(
                heading, ", ".join(f"{e.name} ({e.details})" if e.details else e.name for e in under)
            )
            for entry in (entry for entry in under if entry.text):
                yield f"-# {escape(f'{entry.name}: {entry.text}' if len(under) > 1 else entry.text)}"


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
                page.lines.append(f"__{heading}__")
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
    line = f"**{escape(entry.name)}** {escape(entry.details)}".rstrip()
    return [line, f"-# {text}"] if text else [line]
