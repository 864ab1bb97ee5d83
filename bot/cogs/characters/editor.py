"""Editing a sheet as text: in one form, or in parts if it is long.

Play goes on while a form is open, so its id records the sheet as it was `shown`: see `form_state`. With
that, saving can keep the wounds that were taken meanwhile, and refuse to overwrite any other change.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from discord import Interaction

from bot.cards.characters import sheets as cards
from bot.cards.common.actions import Action
from bot.cards.common.text import MAX_CHARACTERS, size
from bot.cogs.characters.review import save_or_review
from bot.cogs.common import uploads
from bot.formats import parts, sheets
from bot.formats.sheets import Reading
from bot.rules.campaign import editing
from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.model.character import Character
from bot.rules.model.names import command
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.stats import TRACKS
from bot.runtime import wire
from bot.runtime.cog import GameCog, pressed


class Editor(GameCog):
    """The buttons and forms of `/character edit`."""

    @pressed(Action.EDIT, keeps=True)
    async def edit_pressed(self, interaction: Interaction, character: int) -> None:
        await open_editor(self, interaction, character)

    @pressed(Action.EDIT_SHEET)
    async def edit_typed(
        self, interaction: Interaction, character: int, shown: str, typed: str | Reading
    ) -> None:
        await save_sheet(self, interaction, editing.revise, character, shown, typed)

    @pressed(Action.MERGE)
    async def merge_pressed(self, interaction: Interaction, character: int, shown: str) -> None:
        """Change only what was typed."""
        merge = partial(editing.merge, vet=sheets.validate)
        await save_sheet(self, interaction, merge, character, shown, wire.kept(interaction.message))

    @pressed(Action.MERGE_FILE)
    async def merge_file_pressed(self, interaction: Interaction, character: int, shown: str) -> None:
        """Change only what a file gave, and keep the counts."""
        merge = partial(editing.merge_file, vet=sheets.validate)
        await save_sheet(self, interaction, merge, character, shown, wire.kept(interaction.message))

    @pressed(Action.REPLACE)
    async def replace_pressed(self, interaction: Interaction, character: int, shown: str) -> None:
        """Make what was typed the whole sheet."""
        await save_sheet(self, interaction, editing.edit, character, shown, wire.kept(interaction.message))

    @pressed(Action.MEND)
    async def mend_pressed(self, interaction: Interaction, form: str) -> None:
        """Reopen a refused sheet as it was typed."""
        await open_form(self, interaction, form, "Mend the sheet", wire.kept(interaction.message))

    @pressed(Action.PARTS)
    async def parts_pressed(self, interaction: Interaction, character: int, start: int) -> None:
        """Offer the parts that the menu had no room for."""
        who = await _editable(self, interaction, character)
        offered = await asyncio.to_thread(parts.split, who.sheet)
        await self.show(interaction, cards.parts(who.name, who.id, offered, start))

    @pressed(Action.EDIT_PART, keeps=True)
    async def part_pressed(self, interaction: Interaction, character: int, number: int) -> None:
        """Open one part of a sheet in a form."""
        who = await _editable(self, interaction, character)
        label, text, mark = await asyncio.to_thread(parts.opened, who.profile, number)
        await open_form(self, interaction, Action.PART_TYPED(who.id, *mark), f"{who.name}: {label}", text)

    @pressed(Action.PART_TYPED)
    async def part_typed(
        self,
        interaction: Interaction,
        character: int,
        length: int,
        names: str,
        said: str,
        typed: str | Reading,
    ) -> None:
        """Replace the entries that a part's form showed."""
        mark = parts.Mark(length, names, said)

        def save(play: Play, part: Profile) -> None:
            old = play.own(character)
            editing.change(play, character, lambda sheet: parts.saved(sheet, mark, part))
            new = play.own(character)
            lost = parts.shown(old.sheet, mark) is None
            if lost or (new.sheet != old.sheet and not parts.is_current(old.sheet, mark, part)):
                raise editing.StaleFormError(old, new)

        form_id = Action.PART_TYPED(character, *mark)
        try:
            async with uploads.mendable(interaction, typed, form_id):
                who = (await self.look(interaction)).own(character)
                reading = (await uploads.typed_sheet(typed, known=who.sheet)).titled(who.name)
                await save_or_review(self, interaction, typed, reading, form_id, save)
        except editing.StaleFormError as stale:
            again = parts.renewed(stale.who.sheet, mark)
            form_id = Action.PART_TYPED(character, *again)
            removes = again.length == length
            ruleset = (await self.look(interaction)).ruleset
            text = uploads.text_of(typed)
            card = cards.stale(stale.who.name, stale.changes, ruleset, text, form_id, removes=removes)
            await self.show(interaction, card)


async def open_form(
    cog: GameCog, interaction: Interaction, custom_id: str, title: str, value: str = ""
) -> None:
    """Open the form in which a sheet is typed, filled in with `value`."""
    await cog.show(interaction, cards.form((await cog.look(interaction)).ruleset, custom_id, title, value))


async def open_editor(cog: GameCog, interaction: Interaction, character: int) -> None:
    """Open a sheet in a form, or offer its parts."""
    who = await _editable(cog, interaction, character)
    profile = who.profile
    text = sheets.write(profile)
    if size(text) > MAX_CHARACTERS:
        offered = await asyncio.to_thread(parts.split, who.sheet)
        await cog.show(interaction, cards.parts(who.name, who.id, offered))
        return
    wounds = [str(who.sheet.derived(t) - profile.current[t]) if t in profile.current else "" for t in TRACKS]
    await open_form(cog, interaction, _form_id(who, wounds), f"{who.name}'s sheet", text)


async def save_sheet(
    cog: GameCog,
    interaction: Interaction,
    move: Callable[[Play, int, Profile, dict[str, int]], None],
    character: int,
    shown: str,
    typed: str | Reading,
) -> None:
    """Read a typed sheet and apply it with `move`, which replaces the old sheet or merges with it.

    If the text cannot be read, would drop most of the sheet, or would overwrite a change made since the form
    opened, the caller gets it back with a question. `shown` is a `form_state`. It is empty for a command,
    and has no checksum on an old card.
    """
    fields = shown.split(",")
    wounds = fields[: len(TRACKS)]
    checksums = fields[len(TRACKS) :]  # One, or none.
    before: dict[str, int] = {t: int(lost) for t, lost in zip(TRACKS, wounds, strict=False) if lost}

    def save(play: Play, profile: Profile) -> None:
        old = play.own(character)
        move(play, character, profile, before)
        new = play.own(character)
        stale = checksums and checksums != [parts.checksum(old.sheet)]
        if stale and new.sheet != old.sheet:
            raise editing.StaleFormError(old, new)

    try:
        async with uploads.mendable(interaction, typed, Action.EDIT_SHEET(character, shown)):
            who = (await cog.look(interaction)).own(character)
            seen = shown if checksums else form_state(who.sheet)
            reading = (await uploads.typed_sheet(typed, who.sheet)).titled(who.name)
            await save_or_review(cog, interaction, typed, reading, Action.EDIT_SHEET(character, seen), save)
    except editing.SheetLossError as asked:
        way_out = (
            "Make these changes a piece at a time, "
            f"with {command('character set')} or the sheet's Edit button."
        )
        await cog.show(
            interaction,
            cards.merge_or_replace(str(asked), uploads.text_of(typed), character, shown, seen, way_out),
        )
    except editing.StaleFormError as stale:
        ruleset = (await cog.look(interaction)).ruleset
        text = uploads.text_of(typed)
        card = cards.stale(stale.who.name, stale.changes, ruleset, text, _form_id(stale.who, wounds))
        await cog.show(interaction, card)


async def _editable(cog: GameCog, interaction: Interaction, character: int) -> Character:
    play = await cog.look(interaction)
    who = play.own(character)
    harm.require_undoomed(play, who)
    return who


def _form_id(who: Character, wounds: list[str]) -> str:
    return Action.EDIT_SHEET(who.id, form_state(who.sheet, wounds))


def form_state(sheet: Sheet, wounds: Sequence[str] = ()) -> str:
    """Encode a sheet for a form's id: the points lost from each track, then a checksum, split by commas."""
    return ",".join([*(wounds if any(wounds) else [""] * len(TRACKS)), parts.checksum(sheet)])
