"""Character cards, and the form in which a sheet is typed."""

from collections.abc import Sequence

from bot.formats import sheets
from bot.rules.rulesets.protocol import Ruleset
from bot.ui.actions import Action
from bot.ui.card import Button, Card, Form, Tone, danger, lines, paged, primary, refusal
from bot.ui.text import MAX_CHARACTERS, clip, escape, plain, size
from bot.views.options import Option
from bot.views.sheets import Roster, SheetView

TEMPLATE = "Name: \nSTR 3, AGI 3, END 3\nINT 3, PER 3, WIS 3\nSPI 3, CHA 3, WLL 3\nAthletics {}"


def card(view: SheetView, remarks: Sequence[str] = (), best: Sequence[Option] = ()) -> Card:
    """Draw a character as the bot understands it, with a button for each of its `best` checks."""
    parts = [f"### {escape(view.name)}", f"-# {plain(' · '.join(view.tags))}", view.health]
    if sheet := view.sheet:
        parts.append(" · ".join(f"{name} {sheet.derived(name)}" for name in ("PD", "MD", "SD", "Initiative")))
        parts += [
            clip(f"**{heading}** {escape(line)}", 900)
            for heading, line in sheets.describe(sheet, damage=view.rolls_damage)
        ]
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


def example(ruleset: Ruleset) -> str:
    """Write a short sheet with ranks and a weapon that suit a ruleset."""
    rank, weapon = ruleset.rank_scale, "3d6" if ruleset.rolls_damage else "+1"
    return (
        f"STR 5, AGI 4, END 3, PER 3\n"
        f"Athletics {2 * rank}, Ranged Weapons {3 * rank}\nweapon Rifle: ranged {weapon}"
    )


def form(ruleset: Ruleset, custom_id: str, title: str, value: str = "") -> Form:
    """Build the form for a sheet."""
    return Form(
        title, custom_id, "Stats, skills and gear", value, example(ruleset), MAX_CHARACTERS, required=False
    )


def unreadable(reason: str, typed: str, form_id: str) -> Card:
    """Say what is wrong with a sheet, and hand its text back."""
    body = lines(clip(refusal(reason).body, 1600), "-# Nothing was saved. Here is what you typed.")
    if not fits(body, typed):
        return Card(body, Tone.WARNING, file=("sheet.txt", typed.encode()))
    return Card(body, Tone.WARNING, [[Button("Mend it", Action.MEND(form_id))]], kept=typed)


def merge_or_replace(asked: str, typed: str, character: int, shown: str) -> Card:
    """Ask what is meant by a sheet that leaves most of the old one out."""
    buttons = [
        primary("Merge", Action.MERGE(character, shown)),
        danger("Replace", Action.REPLACE(character, shown)),
        Button("Leave it", Action.DISMISS()),
    ]
    return Card(plain(asked), Tone.WARNING, [buttons], kept=typed)


def fits(body: str, typed: str) -> bool:
    """Tell whether a card has room to keep a user's text under its own."""
    return size(body) + size(escape(typed)) + 3 * typed.count("\n") < MAX_CHARACTERS - 50


def kept(name: str) -> Card:
    """Say that a saved sheet outlives its copies, unless the GM wants it gone too."""
    buttons = [primary("Keep the sheet", Action.DISMISS()), danger("Remove it too", Action.DROP_SHEET(name))]
    return Card(f"The sheet **{escape(name)}** is still saved, so `/npc add` can make more.", rows=[buttons])
