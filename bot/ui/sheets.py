"""Character cards, and the form in which a sheet is typed."""

from collections.abc import Sequence

from bot.formats import sheets
from bot.rules.views.options import Option
from bot.rules.views.sheets import Roster, SheetView
from bot.ui.actions import Action
from bot.ui.card import Button, Card, Form, Tone, lines, paged
from bot.ui.text import MAX_CHARACTERS, clip, escape, plain, size

EXAMPLE = "STR 5, AGI 4, END 3, PER 3\nAthletics 10, Ranged Weapons 12\nweapon Rifle: ranged 3d6"
TEMPLATE = "Name: \nSTR 3, AGI 3, END 3\nINT 3, PER 3, WIS 3\nSPI 3, CHA 3, WLL 3\nAthletics 2"


def card(view: SheetView, remarks: Sequence[str] = (), best: Sequence[Option] = ()) -> Card:
    """Draw a character as the bot understands it, with a button for each of its `best` checks."""
    parts = [f"### {escape(view.name)}", f"-# {plain(' · '.join(view.tags))}", view.health]
    if sheet := view.sheet:
        parts.append(" · ".join(f"{name} {sheet.derived(name)}" for name in ("PD", "MD", "SD", "Initiative")))
        parts += [clip(f"**{heading}** {escape(line)}", 900) for heading, line in sheets.describe(sheet)]
    if view.effects:
        parts.append(clip(f"**Effects** {escape(', '.join(view.effects))}", 500))
    told = clip(lines(*(f"-# ℹ️ {plain(remark)}" for remark in remarks)), 1200)
    buttons = [Button(f"🎲 {trait.name} {trait.hint}", Action.TRY(view.id, trait.name)) for trait in best]
    buttons += [Button("Edit", Action.EDIT(view.id))] * view.editable
    return Card(lines(clip(lines(*parts), MAX_CHARACTERS - 10 - size(told)), told), rows=[buttons])


def roster(view: Roster, page: int) -> Card:
    """List characters, or for a GM the NPCs and saved sheets."""
    entries = [f"**{escape(v.name)}** · {plain(' · '.join(v.tags))}\n-# {v.health}" for v in view.characters]
    entries += [f"📄 {escape(name)} · saved sheet" for name in view.saved]
    npcs = view.npcs
    empty = (
        "None yet. Add one with `/npc add`."
        if npcs
        else "None yet. Use `/character new` or `/character ready`."
    )
    return paged("NPCs" if npcs else "Characters", entries or [empty], page, Action.ROSTER(int(npcs)))


def form(custom_id: str, title: str, value: str = "") -> Form:
    """Build the form for a sheet."""
    return Form(
        title, custom_id, "Stats, skills, weapons and talents", value, EXAMPLE, MAX_CHARACTERS, required=False
    )


def unreadable(reason: str, typed: str, form_id: str) -> Card:
    """Say what is wrong with a sheet, and hand its text back."""
    body = lines(clip(plain(reason), 700), "-# Nothing was saved. Here is what you typed.")
    if size(escape(typed)) + 3 * typed.count("\n") > MAX_CHARACTERS - 800:
        return Card(body, Tone.WARNING, file=("sheet.txt", typed.encode()))
    return Card(body, Tone.WARNING, [[Button("Mend it", Action.MEND(form_id))]], kept=typed)
