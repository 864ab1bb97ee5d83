"""`/character`: making, reading, importing and handing over characters.

The buttons of `/character build` are in `builder`, and the forms of `/character edit` in `editor`.
"""

import asyncio
import re
from contextlib import suppress
from functools import partial
from typing import Literal, TypeAlias

from discord import Attachment, Interaction, User
from discord.app_commands import AppCommandContext, Group, Transform

from bot.cards.characters import readymade as readymade_cards
from bot.cards.characters import sheets as cards
from bot.cards.characters.views import builder
from bot.cards.characters.views import sheets as sheet_view
from bot.cards.checks.views import skills
from bot.cards.common.actions import Action
from bot.cards.common.card import Card
from bot.cards.common.option import Option
from bot.cogs.characters.builder import change_draft
from bot.cogs.characters.editor import form_state, open_editor, open_form, save_sheet
from bot.cogs.characters.portraits import show_or_give
from bot.cogs.characters.review import save_or_review
from bot.cogs.common import elsewhere, uploads
from bot.cogs.common.moves import play_and_show
from bot.cogs.common.options import Anyone, Own, OwnTargets, Suggested
from bot.formats import sheets
from bot.formats.changes import changed
from bot.formats.sheets import Reading
from bot.rules import checks
from bot.rules.campaign import building, casts, characters, copying, differences, editing, handover, readymade
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.names import MAX_TEXT, command, matches, quote
from bot.rules.model.sheet import Kind, Profile, Sheet, Weapon
from bot.rules.model.traits import Trait
from bot.rules.model.values import ConfirmationNeededError, RuleError
from bot.rules.story import portraits
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.service import at_table

COMPANION = "+companion"  # In a form's id, after the kind.
NO_NAMESAKE = "none"  # In the place of a form's state, for a file that makes a new character.
_MODES: dict[str, editing.ImportMode] = {"merge": "merge", "replace": "replace"}

OwnElsewhere: TypeAlias = Transform[str, elsewhere.FromElsewhere(copying.own_characters, as_gm=False)]
ReadyMade: TypeAlias = Transform[
    str, Suggested(lambda play, typed: [Option(o.name) for o in readymade.on_offer(play)])
]
Pregen: TypeAlias = Transform[str, Suggested(lambda play, typed: map(Option, play.table.pregens))]
Portrayed: TypeAlias = Transform[str, Suggested(lambda play, typed: map(Option, portraits.changeable(play)))]


class _SheetChangedError(RuleError):
    """Another move changed the sheet while the changes to it were being parsed."""


class Characters(GameCog):
    """`/character`."""

    character = Group(
        name="character",
        description="Your characters at this table",
        # DMs are for `show` alone, but Discord sets this for a whole group.
        allowed_contexts=AppCommandContext(guild=True, dm_channel=True),
    )

    @slash("edit", character, discreet=True, sheet="The whole new sheet; leave it out to edit in a form")
    async def edit(
        self, interaction: Interaction, character: Own | None = None, sheet: str | None = None
    ) -> None:
        """Change a sheet."""
        who = (await self.look(interaction)).own(character)
        if sheet is None:
            await open_editor(self, interaction, who.id)
        else:
            await save_sheet(self, interaction, editing.revise, who.id, "", sheet)

    @slash("build", character, discreet=True, name="What they are called; you can leave this for last")
    async def build(self, interaction: Interaction, name: str | None = None) -> None:
        """Make a character step by step, or go on with your draft."""
        await change_draft(self, interaction, lambda play: building.begin(play, name))

    @slash(
        "new",
        character,
        discreet=True,
        name="What they are called; leave it out if the sheet says",
        companion="A sidekick or a pet, played beside your own character",
    )
    async def new(
        self,
        interaction: Interaction,
        name: str | None = None,
        sheet: str | None = None,
        kind: Kind | None = None,
        companion: bool = False,
    ) -> None:
        """Make a character. With no sheet, a form opens."""
        sort = f"{kind or ''}{COMPANION if companion else ''}"
        if sheet is not None:
            await self.new_typed(interaction, sort, name or "", sheet)
        elif name is None:
            await open_form(self, interaction, Action.NEW_SHEET(sort, ""), "Your character")
        else:
            name = characters.free_name(await self.look(interaction), name)
            await open_form(self, interaction, Action.NEW_SHEET(sort, name), f"{name}'s sheet")

    @slash("ready", character, discreet=True, name="The one to take; leave it out to see them all")
    async def ready(self, interaction: Interaction, name: ReadyMade | None = None) -> None:
        """Take a ready-made character, and start playing."""
        if name is None:
            await self.ready_pressed(interaction)
        else:
            await self.take_pressed(interaction, name)

    @slash("bring", character, discreet=True, character="One of your own, at another table")
    async def bring(self, interaction: Interaction, character: OwnElsewhere) -> None:
        """Copy one of your characters from another table."""
        others = await elsewhere.tables(self.service, interaction, as_gm=False)
        await self.play(interaction, copying.bring_character, others, character)

    @pressed(Action.READY)
    async def ready_pressed(self, interaction: Interaction) -> None:
        """Offer the ready-made characters."""
        await self.show(interaction, readymade_cards.choice(builder.ready(await self.look(interaction))))

    @pressed(Action.PREVIEW)
    async def preview_pressed(self, interaction: Interaction, page: int, name: str) -> None:
        """Show a page of a ready-made character's sheet, before it is taken."""
        play = await self.look(interaction)
        offer = readymade.named(play, name)
        view = sheet_view.of_profile(play.table, offer.name, offer.profile)
        await self.show(interaction, readymade_cards.preview(view, offer.line, page))

    @pressed(Action.TAKE)
    async def take_pressed(self, interaction: Interaction, name: str) -> None:
        await self.play(interaction, characters.adopt, name)

    @pressed(Action.NEW_SHEET)
    async def new_typed(self, interaction: Interaction, sort: str, name: str, typed: str | Reading) -> None:
        """Make a character from typed text. `sort` is its kind, then `COMPANION` if it is one."""
        form_id = Action.NEW_SHEET(sort, uploads.name_for_form(name))
        create = partial(characters.create, companion=sort.endswith(COMPANION))
        async with uploads.mendable(interaction, typed, form_id):
            kind = sort.removesuffix(COMPANION)
            reading = uploads.named(interaction, await uploads.typed_sheet(typed), name, kind)
            await save_or_review(self, interaction, typed, reading, form_id, create, asks_name=True)

    @slash(
        "pregens",
        character,
        remove="One to stop offering, or all",
        post="Post the card from which players pick",
    )
    async def pregens(
        self, interaction: Interaction, remove: Pregen | None = None, post: bool = False
    ) -> None:
        """GM: list the ready-made characters that you imported, remove one, or post them for players."""
        if remove is not None:
            await self.play(interaction, casts.remove_pregen, remove)
        if post:
            await self.post_pressed(interaction)
        elif remove is None:
            await self.show(
                interaction, readymade_cards.listing(builder.pregens(await self.look(interaction)))
            )

    @pressed(Action.PREGENS, keeps=True)
    async def post_pressed(self, interaction: Interaction) -> None:
        """Post the pregens for the table to pick from."""
        card = readymade_cards.posted(builder.pregens(await self.look(interaction)))
        await play_and_show(self, interaction, casts.pregens, public_card=lambda _: card)

    @slash(
        "portrait",
        character,
        discreet=True,
        picture="A PNG, JPEG, WebP or GIF; leave it out to see or remove the portrait",
        character="Whose it is; by default your active character. A GM may name a saved sheet",
    )
    async def portrait(
        self, interaction: Interaction, picture: Attachment | None = None, character: Portrayed | None = None
    ) -> None:
        """Give a character a face, for their sheet, their turns and their posts."""
        await show_or_give(self, interaction, picture, character)

    @slash("use", character, character="One of your own")
    async def use(self, interaction: Interaction, character: Own) -> None:
        """Choose which character you are playing."""
        await self.play(interaction, characters.use, character)

    @slash("list", character)
    async def list_all(self, interaction: Interaction) -> None:
        """List the characters at this table."""
        await self.roster_pressed(interaction, 0, 0)

    @slash(
        "fate",
        character,
        character="Whose fate it is",
        fate="A dead character cannot act, and its sheet is kept",
    )
    async def fate(self, interaction: Interaction, character: Anyone, fate: Literal["dead", "alive"]) -> None:
        """GM: mark a character dead or alive. At death's door, its player answers with this."""
        await self.play(interaction, characters.fate, character, fate == "dead")

    @slash(
        "give",
        character,
        discreet=True,
        character="A character, or an NPC that is not hidden",
        player="Who plays it from now",
    )
    async def give(self, interaction: Interaction, character: Anyone, player: User) -> None:
        """GM: hand a character over to a player."""
        if player.bot:
            raise RuleError("A bot cannot play a character. Name a person.")
        await self.play(interaction, handover.give, character, player.id)

    @slash(
        "delete",
        character,
        character="Who is deleted: a name, or a list such as Rook, Guard 1-3",
        all_theirs="Also delete every other character of the same player",
    )
    async def delete(self, interaction: Interaction, character: OwnTargets, all_theirs: bool = False) -> None:
        """Delete characters."""
        await self.play(interaction, characters.delete, character, all_theirs)

    @pressed(Action.ROSTER)
    async def roster_pressed(self, interaction: Interaction, npcs: int, page: int) -> None:
        """Show a page of the characters, or of the NPCs."""
        await self.show(
            interaction, cards.roster(sheet_view.roster(await self.look(interaction), bool(npcs)), page)
        )

    @slash("show", character)
    async def show_sheet(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """See a sheet, privately. In a DM, see your own."""
        if at_table(interaction):
            play = await self.look(interaction)
            await self.show(
                interaction, _page(play, play.own(None) if character is None else play.find(character))
            )
        else:
            await self.show(interaction, await self._own_sheet(interaction.user.id, character))

    @slash("set", character, discreet=True, changes="Such as: Charm +5, STR 4, item Rope, remove Lantern")
    async def set_some(self, interaction: Interaction, changes: str, character: Own | None = None) -> None:
        """Change only what you name on a sheet."""
        try:
            await self._set(interaction, changes, character)
        except RuleError as error:
            is_easy_to_retype = len(changes) <= MAX_TEXT
            if is_easy_to_retype or isinstance(error, ConfirmationNeededError):
                raise
            await self.show(interaction, cards.unreadable(str(error), changes))

    @slash(
        "import",
        character,
        discreet=True,
        file="Text, Markdown, CSV, TSV, a workbook (.xlsx, .ods) or a Foundry VTT actor",
        mode="If that character exists: merge adds the file to their sheet; replace starts afresh",
    )
    async def import_file(
        self, interaction: Interaction, file: Attachment, mode: editing.ImportMode | None = None
    ) -> None:
        """Make a character from a file."""
        await self.service.place_of(interaction)  # A DM is refused before the download.
        await self.file_read(interaction, mode or "", "", await uploads.sheet(file))

    @pressed(Action.FILE_SHEET)
    async def file_read(self, interaction: Interaction, mode: str, shown: str, reading: Reading) -> None:
        """Make or update a character from a file.

        After a review, `shown` is the `form_state` that the character had when the file was uploaded.
        """
        text = uploads.text_of(reading)
        play = await self.look(interaction)
        form_id = Action.NEW_SHEET("", "")
        state = NO_NAMESAKE
        if old := editing.namesake(play.table, play.actor, reading.profile):
            form_id = "" if mode == "merge" else Action.EDIT_SHEET(old.id, "")  # No form merges.
            state = form_state(old.sheet)
        kept: list[Weapon | Trait] = []

        def load(play: Play, profile: Profile) -> None:
            own = editing.namesake(play.table, play.actor, profile)
            if own and shown and shown != form_state(own.sheet):
                raise RuleError(
                    f"{own.name}'s sheet has changed since you uploaded that file. "
                    f"To put the file over it, use {command('character import')} again."
                )
            editing.load(play, profile, _MODES.get(mode), vet=sheets.validate)
            if old and not mode:
                kept[:] = differences.beyond(profile.sheet, play.own(old.id).sheet)

        try:
            async with uploads.mendable(interaction, text, form_id):
                again = Action.FILE_SHEET(mode, shown or state)
                await save_or_review(self, interaction, reading, reading, again, load)
        except editing.SheetLossError as asked:
            way_out = f"Use {command('character import')} again, and answer in its mode option."
            question = cards.merge_or_replace(
                str(asked),
                text,
                asked.character,
                "",
                form_state(play.own(asked.character).sheet),
                way_out,
                Action.MERGE_FILE,
            )
            await self.show(interaction, question)
        if old and kept:
            seen = form_state((await self.look(interaction)).own(old.id).sheet)
            await self.show(interaction, cards.kept_from_play(kept, text, old.id, seen))

    @slash("export", character)
    async def export(self, interaction: Interaction, character: Own | None = None) -> None:
        """Download a sheet as text."""
        who = (await self.look(interaction)).own(character)
        name = re.sub(r"[^A-Za-z0-9]+", "_", who.name).strip("_") or "character"
        file = (f"{name}.txt", sheets.write(who.profile).encode())
        await self.show(
            interaction,
            Card(f"{command('character import')} reads this back, here or at any table.", file=file),
        )

    @pressed(Action.SHEET)
    async def page_pressed(self, interaction: Interaction, table: int, character: int, page: int) -> None:
        """Turn to a page of a sheet, as the caller may see it now. Only a DM needs to be told the table."""
        if at_table(interaction):
            play = await self.look(interaction)
            await self.show(interaction, _page(play, play.find(character), page))
            return
        view = sheet_view.own_view(await self.service.store.get(table), interaction.user.id, character)
        await self.show(interaction, cards.card(view, page=page))

    @pressed(Action.TRY, keeps=True)
    async def try_pressed(self, interaction: Interaction, character: int, what: str) -> None:
        """Roll a skill from the sheet's card."""
        await self.play(interaction, checks.check, what, character=character)

    async def _set(self, interaction: Interaction, changes: str, character: str | None) -> None:
        """Parse the changes in a thread and apply them. Start again if the sheet has changed meanwhile."""
        while True:
            play = await self.look(interaction)
            who = play.own(character)
            profile = await asyncio.to_thread(changed, changes, who.sheet, play.choose, who.name)
            with suppress(_SheetChangedError):
                await self.play(
                    interaction, editing.change, who.id, partial(_unless_changed, who.sheet, profile)
                )
                return

    async def _own_sheet(self, user: int, name: str | None) -> Card:
        """Draw a user's sheet for a DM. If several of their characters fit `name`, ask which."""
        tables = await self.service.store.tables_of(user)
        own = sheet_view.own_views(tables, user)
        if not own:
            raise RuleError(
                f"You have no character yet. Take one with {command('character ready')}, in a game's channel."
            )
        if name is not None:
            named = matches(name, (view.name for view in own))
            own = [view for view in own if view.name in named]
            if not own:
                raise RuleError(
                    f"You have no character called {quote(name)}. Leave the name out to pick one."
                )
        if len(own) == 1:
            return cards.card(own[0])
        channels = {table.id: self.service.bot.known_channels.name(table.home) for table in tables}
        names = {
            key: f"#{known}" if known else f"Table {at}"
            for at, (key, known) in enumerate(channels.items(), 1)
        }
        return cards.which(own, names)


def _unless_changed(seen: Sheet, profile: Profile, sheet: Sheet) -> Profile:
    if sheet != seen:
        raise _SheetChangedError
    return profile


def _page(play: Play, who: Character, page: int = 0) -> Card:
    best = skills.best(play, who) if who.player == play.actor else []
    return cards.card(sheet_view.view(play.table, who, play.viewer), best=best, page=page)
