"""The pages of the builder. Each control carries its draft's id, a `Step`, a number and a name."""

from collections.abc import Iterable
from enum import StrEnum

from bot.cards.characters import sheet_pages
from bot.cards.characters.views.builder import DraftView
from bot.cards.common import sentences
from bot.cards.common.actions import Action
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Form, Select, Tone, lines, primary
from bot.cards.common.registry import Rows
from bot.cards.common.text import clip, escape, plain
from bot.rules.campaign.archetypes import ARCHETYPES, TRAITS
from bot.rules.campaign.building import TALENT_RELIEF
from bot.rules.campaign.fit import with_body
from bot.rules.model.names import MAX_NAME, fold, listed
from bot.rules.model.rolls import signed
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.stats import DERIVED, SKILLS, STATS, TRACKS, Defence, spelled_out
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.rulesets.protocol import Ruleset


class Page(StrEnum):
    """What a card shows. Old cards keep these words."""

    HOME = "home"
    ARCHETYPES = "leanings"
    STATS = "stats"
    SKILLS = "skills"
    GIFTS = "gifts"


class Step(StrEnum):
    """What a press does, other than turn to a `Page`. Old cards keep these words."""

    ARCHETYPE = "lean"
    STAT = "stat"
    RANK = "rank"
    SPECIALISE = "specialise"
    WEAPON = "weapon"
    TALENT = "talent"
    ADD_GIFT = "add_gift"
    ADD_BURDEN = "add_burden"
    GIFT = "gift"
    BURDEN = "burden"
    TYPE = "type"
    DONE = "done"


NONE = "-" * (MAX_NAME + 1)
"""The choice of no weapon or talent, or of a gift that is not listed. It is too long to be a name."""

LONGEST_LIST = 1400  # So that the fullest draft leaves room for its points.

_TALENT_HINT = "-# Under stress, a low roll fails by itself. A talent makes that rarer for one skill."

USES = {
    "STR": "lifting, brawling",
    "AGI": "dodging, sneaking",
    "END": "taking hits",
    "INT": "tech, medicine",
    "PER": "spotting, aiming",
    "WIS": "judgement, lore",
    "SPI": "rites, art",
    "CHA": "charming, lying",
    "WLL": "nerve, resisting",
}


def card(view: DraftView, ruleset: Ruleset, page: Page, picked: str = "", note: str | None = None) -> Card:
    """Draw a page of the builder. `picked` is the stat, skill or trait that its + and − buttons change."""
    match page if view.draft.leaning else Page.ARCHETYPES:
        case Page.HOME:
            body, rows = _home(view, ruleset)
        case Page.ARCHETYPES:
            body, rows = _archetypes(view)
        case Page.STATS:
            body, rows = _stats(view, ruleset, picked)
        case Page.SKILLS:
            body, rows = _skills(view, ruleset, picked)
        case Page.GIFTS:
            body, rows = _gifts(view, ruleset, picked)
    if view.draft.respent:
        note = f"This table now plays {ruleset.name}, so your points were spent anew, from your role."
    tone = Tone.WARNING if view.warnings and view.draft.leaning else Tone.WAITING
    return Card(lines(note and f"ℹ️ {plain(note)}", body), tone, rows)


def name_form(draft: int, step: Step, title: str, about: str = "") -> Form:
    """Ask for a name: the character's, or that of a specialisation, a gift or a burden."""
    return Form(title, Action.BUILD_NAME(draft, step, about), "Name", limit=MAX_NAME)


def _archetypes(view: DraftView) -> tuple[str, Rows]:
    begun = view.draft.leaning is not None
    body = lines(
        "### Start afresh" if begun else "### Your character",
        "Pick a role to start from. It fills in your stats and skills, and you can then change them.\n",
        *(f"**{name}** · {archetype.line}" for name, archetype in ARCHETYPES.items()),
        "⚠️ Picking one replaces your draft, all but its name." if begun else None,
    )
    other = _back(view) if begun else Button("Type a sheet instead", _id(view, Step.TYPE))
    return body, [
        _menu(view, Step.ARCHETYPE, "Pick a role", ((name, name) for name in ARCHETYPES)),
        [other],
    ]


def _home(view: DraftView, ruleset: Ruleset) -> tuple[str, Rows]:
    draft = view.draft
    sheet = view.draft.sheet
    has_stress = "stress" not in ruleset.lacks
    held = [weapon.name for weapon in sheet.weapons]
    body = lines(
        f"### {escape(draft.name or 'Your character')} · {draft.leaning}",
        "Change what you like, then tap **Done**. Your draft is kept until then.",
        sheet_pages.grid(sheet),
        f"**Skills** {_ranks(sheet)}",
        *(f"**Weapon** {w.name} · {w.hint}" for w in view.weapons if w.name in held),
        _traits(sheet.all_traits, ruleset),
        _TALENT_HINT if has_stress and not sheet.talents else None,
        _points(view, ruleset),
    )
    weapons = [*((f"{w.name} · {w.hint}", w.name) for w in view.weapons), ("No weapon", NONE)]
    pages = [Button(page.title(), _id(view, page)) for page in (Page.STATS, Page.SKILLS, Page.GIFTS)]
    ends = [
        primary("Done", _id(view, Step.DONE)),
        Button("Restart", _id(view, Page.ARCHETYPES)),
        Button("Type it", _id(view, Step.TYPE)),
    ]
    menus: Rows = [_menu(view, Step.WEAPON, "Pick a weapon", weapons)]
    if has_stress:
        menus.append(_talent_menu(view))
    return body, [*menus, pages, ends]


def _talent_menu(view: DraftView) -> Select:
    """Offer a talent for each of the draft's best skills."""
    sheet = view.draft.sheet
    best = sorted((name for name in sheet.skills if name in SKILLS), key=sheet.rank, reverse=True)
    options = [(f"{name} · {TALENT_RELIEF} less stress", name) for name in best[: SELECT_OPTIONS - 1]]
    return _menu(view, Step.TALENT, "Pick a free talent", [*options, ("No talent", NONE)])


def _stats(view: DraftView, ruleset: Ruleset, picked: str) -> tuple[str, Rows]:
    sheet = view.draft.sheet
    body = lines(
        "### Stats",
        "Pick a stat below, then tap + or −.\n",
        *(f"**{STATS[name]} {sheet.stat(name)}** · {use}" for name, use in USES.items()),
        f"\n**Health**\n{_derived(with_body(Profile(sheet)).sheet, TRACKS)}",
        sheet_pages.defences([str(sheet.derived(name)) for name in Defence]),
        f"-# {ruleset.points.stat_terms}",
        _points(view, ruleset),
    )
    options = ((f"{full} ({name}) {sheet.stat(name)}", name) for name, full in STATS.items())
    rows: Rows = [_menu(view, Page.STATS, "Pick a stat to change", options)]
    if picked not in STATS:
        return body, [*rows, [_back(view)]]
    feeds = listed(spelled_out(number) for number, stats in DERIVED.items() if picked in stats)
    body = lines(body, f"\n👉 **{STATS[picked]} {sheet.stat(picked)}** adds to {feeds}")
    return body, [*rows, [*_steppers(view, Step.STAT, picked, sheet.stat(picked)), _back(view)]]


def _skills(view: DraftView, ruleset: Ruleset, picked: str) -> tuple[str, Rows]:
    sheet = view.draft.sheet
    names = list(SKILLS)
    body = lines(
        "### Skills",
        "Pick a skill below, then tap + or −.\n",
        _ranks(sheet),
        f"-# You roll a skill with one of its stats. {ruleset.points.skill_terms}",
        _points(view, ruleset),
    )
    early = [name for name in names if name < "L"]
    late = [name for name in names if name >= "L"]
    special = [name for name in sheet.skills if name not in SKILLS]
    groups = {"Skills from A to K": early, "Skills from L to Z": late, "Your specialisations": special}
    rows: Rows = [
        _menu(view, Page.SKILLS, title, ((_skill(sheet, name), name) for name in group), number)
        for number, (title, group) in enumerate(groups.items())
        if group
    ]
    if picked not in view.ratings:
        return body, [*rows, [_back(view)]]
    body = lines(body, f"\n👉 **{escape(picked)} {sheet.rank(picked)}** rolls {view.ratings[picked]}")
    last = [_back(view)]
    if ruleset.points.specialises and picked in SKILLS:
        last.append(Button("Specialise", _id(view, Step.SPECIALISE, picked)))
    return body, [*rows, _steppers(view, Step.RANK, picked, sheet.rank(picked), ruleset.rank_scale), last]


def _gifts(view: DraftView, ruleset: Ruleset, picked: str) -> tuple[str, Rows]:
    held = view.draft.sheet.other_traits
    body = lines(
        "### Gifts and burdens",
        "A **gift** helps you in one kind of situation. Each level costs 1 spare point.",
        "A **burden** hinders you in one. Each level earns you 1 spare point.",
        f"-# {ruleset.points.gift_terms}",
        f"\n{_traits(held, ruleset)}" if held else None,
        _points(view, ruleset),
    )
    rows: Rows = []
    for kind, step in ((TraitKind.GIFT, Step.ADD_GIFT), (TraitKind.BURDEN, Step.ADD_BURDEN)):
        known = TRAITS[kind] | {trait.name: trait.when or "" for trait in held if trait.kind is kind}
        options = [(f"{name} · when {when}", name) for name, when in known.items()]
        rows.append(_menu(view, step, f"Pick a {kind}", [*options, ("One of my own", NONE)]))
    trait = next((each for each in held if fold(each.name) == fold(picked)), None)
    if trait is None:
        return body, [*rows, [_back(view)]]
    level = ruleset.points.level(trait, ruleset.rank_scale)
    body = lines(body, f"\n👉 **{escape(trait.name)}** is at level {level}. Lower it to 0 to remove it.")
    return body, [*rows, [*_steppers(view, Step(trait.kind), trait.name, level), _back(view)]]


def _points(view: DraftView, ruleset: Ruleset) -> str:
    left = view.left
    anywhere = ruleset.points.spare_buys_sums
    return lines(
        f"\n**Points left:** {left.stats} stat, {left.skills} skill, {left.spare} spare".replace("-", "−"),
        *(f"-# {reason}" for reason in ruleset.points.free_so_far(view.draft.sheet)),
        f"-# Spare points buy gifts{', stats or skills' if anywhere else ''}." if left.spare > 0 else None,
        *(f"⚠️ {plain(warning)}" for warning in view.warnings),
        *(f"ℹ️ {plain(remark)}" for remark in with_body(Profile(view.draft.sheet)).remarks),
    )


def _ranks(sheet: Sheet) -> str:
    best = sorted(sheet.skills, key=sheet.rank, reverse=True)
    return clip(escape(", ".join(f"{name} {sheet.rank(name)}" for name in best)), LONGEST_LIST) or "None yet."


def _skill(sheet: Sheet, name: str) -> str:
    rank = f" {sheet.rank(name)}" if sheet.rank(name) else ""
    return f"{name}{rank} · {' or '.join(SKILLS[name]) if name in SKILLS else sheet.general(name)}"


def _traits(held: Iterable[Trait], ruleset: Ruleset) -> str:
    written = (f"**{t.kind.title()}** {escape(f'{t.name}: {sentences.trait(t, ruleset)}')}" for t in held)
    return clip(lines(*written), LONGEST_LIST)


def _derived(sheet: Sheet, names: Iterable[str]) -> str:
    return " · ".join(f"{name} {sheet.derived(name)}" for name in names)


def _id(view: DraftView, word: Page | Step, name: str = "", number: int = 0) -> str:
    return Action.BUILD(view.draft.id, word, number, name)


def _menu(
    view: DraftView, word: Page | Step, asked: str, options: Iterable[tuple[str, str]], number: int = 0
) -> Select:
    return Select(asked, Action.BUILD(view.draft.id, word, number), list(options))


def _back(view: DraftView) -> Button:
    return primary("Back", _id(view, Page.HOME))


def _steppers(view: DraftView, step: Step, name: str, now: int, stride: int = 1) -> list[Button]:
    """Make the + and − buttons. Each carries the new value, so that a double tap changes it once."""
    changes = sorted({-stride, -1, 1, stride})
    return [Button(signed(change), _id(view, step, name, now + change)) for change in changes]
