"""Character cards, and the form in which a sheet is typed."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.cards.characters import sheet_pages
from bot.cards.characters.changes import described
from bot.cards.characters.views.sheets import Roster, SheetView
from bot.cards.common.actions import Action, key
from bot.cards.common.card import (
    SELECT_OPTIONS,
    Button,
    Card,
    Form,
    Select,
    Tone,
    danger,
    lines,
    paged,
    primary,
    refusal,
)
from bot.cards.common.forms import keeping
from bot.cards.common.option import Option
from bot.cards.common.text import MAX_CHARACTERS, clip, escape, fits, plain, size, unmarked
from bot.formats.parts import Part
from bot.rules.model.facts.characters import Change
from bot.rules.model.names import command, counted, listed
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import Track
from bot.rules.model.traits import Trait
from bot.rules.model.values import ChannelId, replace
from bot.rules.rulesets.protocol import Ruleset

_FOOTNOTES_ROOM = 1200
MOST_READS = 8  # Each may take a row of its own.


def card(view: SheetView, remarks: Sequence[str] = (), best: Sequence[Option] = (), page: int = 0) -> Card:
    """Draw a page of a character. The first has a button for each of its `best` checks."""
    pages = sheet_pages.of(view)
    page = max(0, min(page, len(pages) - 1))
    where = f"{pages[page].title} · page {page + 1} of {len(pages)}"
    body = lines(f"### {escape(view.name)}", f"-# {where if page else plain(' · '.join(view.tags))}")
    footnotes, file = _footnotes(remarks)
    body = lines(clip(lines(body, *pages[page].lines), MAX_CHARACTERS - 10 - size(footnotes)), footnotes)
    checks = [Button(f"🎲 {each.name} {each.hint}", Action.TRY(view.id, each.name)) for each in best]
    edit = [Button("Edit", Action.EDIT(view.id))] if view.editable else []
    if view.swappable and not page:
        edit.append(Button("Swap", Action.READY()))
    if len(pages) == 1:
        buttons = [checks + edit] if _one_row(checks + edit) else [checks, edit]
        return Card(body, rows=buttons, file=file, face=view.face)
    turns = sheet_pages.turns(pages, page, partial(Action.SHEET, view.table, view.id))
    checks = checks if _one_row(checks) else checks[:1]
    rows: list[Sequence[Button] | Select] = [pages[page].reads if page else checks, turns + edit]
    if len(pages) > 3:
        every = [(f"{at + 1}. {each.title}", str(at)) for at, each in enumerate(pages)]
        start = max(0, min(page - SELECT_OPTIONS // 2, len(pages) - SELECT_OPTIONS))
        nearest = every[start : start + SELECT_OPTIONS]
        rows.append(Select("Go to a page", Action.SHEET(view.table, view.id), nearest))
    return Card(body, rows=rows, file=file, face=None if page else view.face)


def _footnotes(remarks: Sequence[str]) -> tuple[str, tuple[str, bytes] | None]:
    """Write remarks in small print. If they are too long for a card, also give a file with all of them."""
    written = lines(*(f"-# ℹ️ {plain(remark)}" for remark in remarks))
    if size(written) <= _FOOTNOTES_ROOM:
        return written, None
    cut = lines(clip(written, _FOOTNOTES_ROOM - 50), "-# The file has all of these remarks.")
    return cut, ("remarks.txt", unmarked(lines(*remarks)).encode())


def _one_row(buttons: Sequence[Button]) -> bool:
    """Tell whether buttons fit across a phone. A button's edges are as wide as five letters."""
    return sum(len(button.label) + 5 for button in buttons) <= 35


def which(views: Sequence[SheetView], channels: Mapping[ChannelId, str]) -> Card:
    """Ask, in a DM, which of the user's characters to show."""
    options = [
        (f"{view.name} · {channels[view.table]}", f"{view.table}:{view.id}:0")
        for view in views[:SELECT_OPTIONS]
    ]
    more = "-# For one that is not listed, name it in the command." if len(views) > SELECT_OPTIONS else None
    return Card(
        lines("**Whose sheet?**", more), Tone.WAITING, [Select("Whose sheet?", Action.SHEET(), options)]
    )


def parts(name: str, character: int, offered: Sequence[Part], start: int = 0) -> Card:
    """Offer the parts of a sheet that is too long for one form: as many as a menu holds, from `start`."""
    start = start if 0 <= start < len(offered) else 0
    end = start + SELECT_OPTIONS
    options = [(part.label, str(at)) for at, part in enumerate(offered[start:end], start)]
    turns = [Button("‹ Earlier parts", Action.PARTS(character, start - SELECT_OPTIONS))] if start else []
    if end < len(offered):
        turns.append(Button("More parts ›", Action.PARTS(character, end)))
    body = lines(
        f"**{escape(name)}**'s sheet is too long for one form, so it is edited in parts.",
        f"-# A new line can go in any part. For one change, {command('character set')} is quicker.",
    )
    return Card(body, Tone.WAITING, [Select("Which part?", Action.EDIT_PART(character), options), turns])


def roster(view: Roster, page: int) -> Card:
    """List characters, or for a GM the NPCs and saved sheets."""
    entries = [f"**{escape(v.name)}** · {plain(' · '.join(v.tags))}\n-# {v.health}" for v in view.characters]
    entries += [f"📄 {escape(name)} · saved sheet" for name in view.saved]
    npcs = view.npcs
    empty = (
        f"None yet. Add one with {command('npc add')}."
        if npcs
        else f"None yet. Use {command('character new')} or {command('character ready')}."
    )
    return paged("NPCs" if npcs else "Characters", entries or [empty], page, Action.ROSTER(int(npcs)))


def example(ruleset: Ruleset) -> str:
    """Write a short sheet with ranks and a weapon that suit a ruleset. A placeholder holds 100 characters."""
    rank = ruleset.rank_scale
    weapon = "3d6" if ruleset.rolls_damage else "+1"
    return (
        f"STR 5, AGI 4, END 3\nAthletics {2 * rank}, Ranged Weapons {3 * rank}\nweapon Rifle: ranged {weapon}"
    )


def template(ruleset: Ruleset) -> str:
    """Give the plain sheet that a form for a new character starts from."""
    stats = "STR 3, AGI 3, END 3\nINT 3, PER 3, WIS 3\nSPI 3, CHA 3, WLL 3"
    return f"Name: \n{stats}\nAthletics {2 * ruleset.rank_scale}"


def form(ruleset: Ruleset, custom_id: str, title: str, value: str = "") -> Form:
    label = "Paste what you have: stats, skills, gear"
    placeholder = f"Any layout, like:\n{example(ruleset)}"
    return Form(title, custom_id, label, value, placeholder, MAX_CHARACTERS, required=False)


def unreadable(reason: str, typed: str, form_id: str | None = None) -> Card:
    """Say why a typed sheet was refused, and show its text. With a `form_id`, a button reopens the form."""
    body = lines(clip(refusal(reason).body, 1600), "-# Nothing was saved. Here is what you typed.")
    return keeping(body, typed, [Button("Mend it", Action.MEND(form_id))] if form_id else [], "sheet.txt")


def stale(
    name: str, changes: Sequence[Change], ruleset: Ruleset, typed: str, form_id: str, *, removes: bool = True
) -> Card:
    """Refuse a form whose sheet changed after it was opened, and say what it would now change."""
    reason = lines(
        f"{name}'s sheet has changed since you were shown it, or has entries that it did not show.",
        f"Your text would now make these changes: {described(changes, ruleset, 500)}." if changes else None,
        None
        if removes
        else f"Lines that you took out would stay: remove them with {command('character set')}.",
        "Put right any that you do not mean, and send it again.",
    )
    return unreadable(reason, typed, form_id)


def merge_or_replace(
    asked: str, typed: str, character: int, shown: str, seen: str, way_out: str, merge: Action = Action.MERGE
) -> Card:
    """Ask whether a typed sheet that leaves out most of the old one should be merged with it or replace it.

    The card keeps the `typed` text for its buttons. If that does not fit, it gives `way_out` instead.
    `shown` and `seen` are the form states for Merge and Replace: `seen` always has a checksum of the sheet,
    so that a late Replace cannot wipe what was gained since.
    """
    if not fits(plain(asked), typed):
        body = lines(plain(asked), f"That is too long for me to hold, so nothing was saved. {way_out}")
        return Card(body, Tone.WARNING, file=("sheet.txt", typed.encode()))
    buttons = [
        primary("Merge", merge(character, shown)),
        danger("Replace", Action.REPLACE(character, seen)),
        Button("Leave it", Action.DISMISS()),
    ]
    return Card(plain(asked), Tone.WARNING, [buttons], kept=typed)


def kept_from_play(entries: Sequence[Weapon | Trait], file: str, character: int, seen: str) -> Card:
    """List what an import kept of the old sheet, and offer to take the file as it is instead."""
    footnotes = clip(plain(f"Kept from play: {listed(map(_with_count, entries), most=30)}."), 1200)
    body = lines(footnotes, "-# Replace drops that, and takes the file as it is:")
    if not fits(body, file):
        way_out = (
            f"-# To take the file as it is, use {command('character import')} again, "
            "with replace in its mode option."
        )
        return Card(lines(footnotes, way_out))
    return Card(body, rows=[[danger("Replace", Action.REPLACE(character, seen))]], kept=file)


def _with_count(entry: Weapon | Trait) -> str:
    if isinstance(entry, Weapon) and entry.ammo:
        return f"{entry.name} ({entry.ammo - entry.fired} of {counted(entry.ammo, 'shot')})"
    return entry.name if entry.count is None else f"{entry.name} ({entry.count:,})"


def kept(name: str) -> Card:
    """Ask whether to remove a saved sheet too, now that the NPCs made from it are gone."""
    buttons = [primary("Keep the sheet", Action.DISMISS()), danger("Remove it too", Action.DROP_SHEET(name))]
    return Card(
        f"The sheet **{escape(name)}** is still saved, so {command('npc add')} can make more.", rows=[buttons]
    )


def saved_card(view: SheetView, remarks: Sequence[str]) -> Card:
    """Show a sheet that was saved without making an NPC, with the parser's `remarks`."""
    warnings = []
    if view.character and view.character.kind != "spirit" and not view.character.maximum(Track.BODY):
        warnings.append("It has no Body, so attacks cannot hurt it. Give it STR, AGI and END, or Body.")
    footnotes, file = _footnotes((*warnings, *remarks))
    footer = lines(
        footnotes,
        f"\nSaved, for {command('npc add')} and {command('encounter prepare')}. No NPC was made.",
    )
    onward = [Button("Add", Action.NPCS_ADD(key(view.name))), Button("NPCs", Action.GM_NPCS())]
    return replace(whole(view, onward, footer=footer), file=file)


def whole(view: SheetView, buttons: Sequence[Button], about: str | None = None, footer: str = "") -> Card:
    """Draw as much of a sheet as fits one card, which turns no pages. `about` stands under the name."""
    pages = sheet_pages.of(view)
    sheet = lines(f"### {escape(view.name)}", about, *sheet_pages.in_full(pages))
    reads = [button for page in pages for button in page.reads][:MOST_READS]
    return Card(lines(clip(sheet, MAX_CHARACTERS - 10 - size(footer)), footer), rows=[reads, buttons])
