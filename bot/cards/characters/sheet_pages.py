"""A sheet laid out for a phone. A long one has its numbers on the first page, then pages by topic."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.cards.characters.changes import skill
from bot.cards.characters.views.sheets import SheetView
from bot.cards.common.text import clip, escape, size
from bot.formats import sheets
from bot.rules.model.abilities import Ability
from bot.rules.model.character import Character
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import STATS
from bot.rules.model.traits import Trait, TraitKind

SHORT = 500  # The characters of gear, traits and the like that the first page takes,
FEW = 8  # and how many of them.
LONGEST_LINE = 900
PAGE = 1100  # About one screen of a phone.
PAGE_LINES = 22

_HEADINGS = {kind: f"{kind.title()}s" for kind in TraitKind}
_TOPICS = {
    "Skills": ("Skills",),
    "Gear": ("Weapons", "Items", "Counters"),
    "Traits": ("Talents", "Augmentations", "Gifts", "Burdens"),
    "Abilities": ("Abilities",),
    "Notes": ("Rolls", "Notes"),
}


class Page(NamedTuple):
    """A page's short name, and its lines of markdown."""

    title: str
    lines: list[str]


class _Entry(NamedTuple):
    heading: str
    name: str
    details: str = ""
    text: str = ""


def of(view: SheetView) -> list[Page]:
    """Lay out all that the viewer may read."""
    first = Page("Stats", [view.health])
    entries: list[_Entry] = []
    if view.sheet and view.character:
        first.lines.extend(_numbers(view.character))
        skills = ", ".join(f"{name} {skill(held)}" for name, held in view.sheet.skills.items())
        entries = _entries(view.sheet, damage=view.rolls_damage)
        if size(skills) > LONGEST_LINE:
            entries += [_Entry("Skills", name, skill(held)) for name, held in view.sheet.skills.items()]
        elif skills:
            first.lines.append(_headed("Skills", skills))
        if len(entries) <= FEW and sum(size("".join(entry[1:])) for entry in entries) <= SHORT:
            first.lines.extend(_in_brief(entries))
            entries = []
        if view.sheet.legendary:
            first.lines.append(_headed("Legendary", str(view.sheet.legendary)))
    if view.effects:
        first.lines.append(clip(_headed("Effects", ", ".join(view.effects)), 500))
    return [first, *(page for title in _TOPICS for page in _topic(title, entries))]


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
        *(("Abilities", ability) for ability in sheet.abilities),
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


def _topic(title: str, entries: list[_Entry]) -> list[Page]:
    """Fill pages with a topic's entries. A heading is repeated on each page that its entries run on to."""
    pages: list[list[str]] = []
    for heading in _TOPICS[title]:
        for at, entry in enumerate(entry for entry in entries if entry.heading == heading):
            written = _in_full(entry)
            if not pages or len(pages[-1]) >= PAGE_LINES or size("".join(pages[-1] + written)) > PAGE:
                pages.append([])
            starts_section = at == 0 or not pages[-1]
            if heading != title and starts_section:
                pages[-1].append(f"__{heading}__")
            pages[-1] += written
    return [Page(f"{title} {at}" if at > 1 else title, page) for at, page in enumerate(pages, 1)]


def _in_full(entry: _Entry) -> list[str]:
    if not entry.name:
        return [f"• {escape(entry.text)}"]
    line = f"**{escape(entry.name)}** {escape(entry.details)}".rstrip()
    return [line, f"-# {escape(entry.text)}"] if entry.text else [line]
