"""`/journal`, and the buttons of its pages. Every reply is private, as a title can be a secret."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Annotated, TypeAlias

from discord import Attachment, Interaction
from discord.app_commands import Group, Range

from bot.cards.common.actions import Action
from bot.cards.common.card import Card
from bot.cards.common.forms import Answers
from bot.cards.common.presentation import Presentation
from bot.cards.story import journal as cards
from bot.cards.story import previews
from bot.cogs.common import importing, uploads
from bot.cogs.common.moves import play_and_show
from bot.cogs.common.options import Modifier, Party
from bot.cogs.common.page_options import OwnPage, PageName, PartName
from bot.cogs.story import roll_tables
from bot.rules.campaign.casts import Cast
from bot.rules.engine.play import Play
from bot.rules.model import names
from bot.rules.model.story import MAX_TITLE, Page
from bot.rules.model.values import RuleError, UserId
from bot.rules.story import pages, prose, showing
from bot.runtime.cog import GameCog, pressed, slash, submitted
from bot.runtime.moves import Move
from bot.runtime.responder import Responder

_PICTURE_LATER = "Save it without the picture, and then tap Edit to add that."

Users: TypeAlias = Annotated[list[int], lambda picked: [int(user) for user in picked.split(",")]]


class Journal(GameCog):
    """Writing, reading and showing pages."""

    journal = Group(name="journal", description="Notes, handouts and whispers")

    @slash(
        "add",
        journal,
        discreet=True,
        title="What the page is called",
        text="Markdown. Leave it out to write in a form",
        picture="A picture for the page",
        private="Only you and the GM can read it. A GM's page always starts so",
    )
    async def add(
        self,
        interaction: Interaction,
        title: Range[str, 1, MAX_TITLE],
        text: str = "",
        picture: Attachment | None = None,
        private: bool = False,
    ) -> None:
        """Write a page: a note, a handout or a secret."""
        play = await self.look_with_story(interaction)
        pages.require_writer(play)
        if not (text or picture):
            await self.show(interaction, cards.add_form(play, title, private=private))
            return
        data = await uploads.picture(picture) if picture else None

        def write(play: Play) -> Page:
            draft = pages.Draft(title, text, play.add_picture(data) if data else None)
            return pages.write(play, draft, public=pages.starts_public(play) and not private)

        with uploads.refusing_questions(picture, _PICTURE_LATER):
            await self._write(interaction, write, picture=data)

    @slash("read", journal, discreet=True, page="A page's title, or words to search for")
    async def read(self, interaction: Interaction, page: PageName | None = None) -> None:
        """Read and search the journal, privately."""
        if page is None:
            await self.list_pressed(interaction, 0)
            return
        play = await self.look_with_story(interaction)
        known = pages.titled(play.story, play.viewer)
        match names.matches(page, known):
            case [title]:
                await self.page_pressed(interaction, known[title].id, 0)
            case _:
                await self.found_pressed(interaction, page, 0)

    @slash(
        "show",
        journal,
        discreet=True,
        page="The page to show",
        to="Whisper it to the players of these characters, split by commas; by default everyone sees it",
        part="Show only this heading or quoted passage",
    )
    async def show_page(
        self, interaction: Interaction, page: OwnPage, to: Party | None = None, part: PartName | None = None
    ) -> None:
        """Show a page to the table, or whisper it to some players."""
        play = await self.look_with_story(interaction)
        found = pages.find_managed(play, page, "show")
        users = showing.listeners(play, to) if to else None
        labels = {passage.label: passage.label for passage in prose.passages(found.text)}
        if labels and part is None:
            audience = previews.audience_code(play.table, users)
            await self.show(interaction, previews.which_part(play, found, audience))
            return
        label = play.resolve(lambda typed: names.find(typed, labels, "part"), part) if part else None
        await self._send(interaction, found.id, previews.part_code(found, label), users)

    @slash(
        "roll",
        journal,
        discreet=True,
        page="A page whose lines start with a number or a range, such as 1-3 Rain",
        bonus="Added to the roll",
    )
    async def roll(self, interaction: Interaction, page: PageName, bonus: Modifier = 0) -> None:
        """Roll on a page as a table."""
        await roll_tables.roll(self, interaction, page, bonus)

    @slash(
        "import",
        journal,
        discreet=True,
        file="Markdown or text, split at its top headings, or Foundry VTT's journals and roll tables",
    )
    async def import_file(self, interaction: Interaction, file: Attachment) -> None:
        """GM: bring a file's pages into the journal, privately."""
        from bot.formats.journals import read_journal

        (await self.look(interaction)).require_gm("import pages")
        await importing.bring(self, interaction, Cast(), await uploads.journal(file, read_journal))

    @pressed(Action.JOURNAL)
    async def list_pressed(self, interaction: Interaction, at: int) -> None:
        await self._open(interaction, lambda play: cards.listing(play, at))

    @pressed(Action.JOURNAL_SEARCH)
    async def search_pressed(self, interaction: Interaction) -> None:
        await self.show(interaction, cards.search_form())

    @submitted(Action.JOURNAL_SEARCH)
    async def search_filled(self, interaction: Interaction, answers: Answers) -> None:
        await self.found_pressed(interaction, answers.text(cards.WANTED), 0)

    @pressed(Action.JOURNAL_FOUND)
    async def found_pressed(self, interaction: Interaction, wanted: str, at: int) -> None:
        await self._open(interaction, lambda play: cards.found(play, wanted, at))

    @pressed(Action.JOURNAL_OPEN)
    async def page_picked(self, interaction: Interaction, key: int) -> None:
        await self.page_pressed(interaction, key, 0)

    @pressed(Action.JOURNAL_PAGE)
    async def page_pressed(self, interaction: Interaction, key: int, part: int) -> None:
        play = await self.look_with_story(interaction)
        page = pages.find(play, key)
        picture = await self._picture(play, page) if part == 0 else None
        if not showing.is_unread(page, play.actor):
            await self.show(interaction, cards.page_card(play, page, part, picture))
            return
        await self._act(
            interaction,
            lambda play: showing.mark_read(play, key),
            lambda play: cards.page_card(play, pages.find(play, key), part, picture),
        )

    @pressed(Action.JOURNAL_SHOWN)
    async def read_on_pressed(self, interaction: Interaction, key: int, shown: int, part: int) -> None:
        play = await self.look_with_story(interaction)
        page = play.story.pages.get(key)
        readable = pages.shown_to(page, play.viewer) if page else []
        found = next((each for each in readable if each.id == shown), None)
        if found is None:
            raise RuleError(f"That was taken back, or shown anew. See {names.command('journal read')}.")
        await self.show(interaction, cards.shown_card(key, found, part))

    @pressed(Action.JOURNAL_ADD)
    async def add_pressed(self, interaction: Interaction) -> None:
        play = await self.look_with_story(interaction)
        pages.require_writer(play)
        await self.show(interaction, cards.add_form(play))

    @submitted(Action.JOURNAL_ADD)
    async def add_filled(self, interaction: Interaction, answers: Answers) -> None:
        draft = pages.Draft(answers.text(cards.TITLE), answers.text(cards.TEXT))
        public = answers.text(cards.READERS) == cards.EVERYONE
        await self._write(interaction, lambda play: pages.write(play, draft, public=public))

    @pressed(Action.JOURNAL_EDIT)
    async def edit_pressed(self, interaction: Interaction, key: int, revision: int, part: int) -> None:
        """Open the page as it is now. A form that is mended still holds the text of its first `revision`."""
        play = await self.look_with_story(interaction)
        page = pages.find_managed(play, key, "edit")
        if Responder.of(interaction).refill is None:
            revision = page.revision
        await self.show(interaction, cards.edit_form(play, page, revision, part))

    @submitted(Action.JOURNAL_EDIT)
    async def edit_filled(
        self, interaction: Interaction, key: int, revision: int, part: int, answers: Answers
    ) -> None:
        title = answers.text(cards.TITLE)
        typed = answers.text(cards.TEXT)
        picture = uploads.in_form(interaction)
        data = await uploads.picture(picture) if picture else None

        def edit(play: Play) -> None:
            pages.edit(play, key, revision, part, title, typed, play.add_picture(data) if data else None)

        try:
            with uploads.refusing_questions(picture, _PICTURE_LATER):
                await self._change_page(interaction, key, edit, part, data)
        except pages.ChangedError as error:
            await self.page_pressed(interaction, key, part)
            await self.show(interaction, cards.changed_meanwhile(str(error), f"{title}\n\n{typed}"))

    @pressed(Action.JOURNAL_PUBLIC)
    async def public_pressed(self, interaction: Interaction, key: int, public: int) -> None:
        await self._change_page(interaction, key, lambda play: pages.set_public(play, key, bool(public)))

    @pressed(Action.JOURNAL_TAKE_BACK)
    async def take_back_pressed(self, interaction: Interaction, key: int) -> None:
        await self._change_page(interaction, key, lambda play: showing.take_back(play, key))

    @pressed(Action.JOURNAL_REMOVE)
    async def remove_pressed(self, interaction: Interaction, key: int) -> None:
        await self._act(interaction, lambda play: pages.remove(play, key), cards.listing)

    @pressed(Action.JOURNAL_PARTS)
    async def parts_pressed(self, interaction: Interaction, key: int, to: str, at: int) -> None:
        await self._open(
            interaction, lambda play: previews.which_part(play, pages.find_managed(play, key, "show"), to, at)
        )

    @pressed(Action.JOURNAL_PREVIEW)
    async def preview_pressed(self, interaction: Interaction, key: int, to: str, part: str) -> None:
        def draw(play: Play) -> Card:
            page = pages.find_managed(play, key, "show")
            return previews.preview(play, page, to, previews.part_label(page, part))

        await self._open(interaction, draw)

    @pressed(Action.JOURNAL_SHOW)
    async def show_pressed(self, interaction: Interaction, key: int, to: str, part: str) -> None:
        await self._send(interaction, key, part, previews.audience((await self.look(interaction)).table, to))

    @pressed(Action.JOURNAL_WHISPER)
    async def whisper_picked(self, interaction: Interaction, key: int, part: str, users: Users) -> None:
        await self._send(interaction, key, part, users)

    async def _send(self, interaction: Interaction, key: int, part: str, to: Sequence[UserId] | None) -> None:
        def show(play: Play) -> None:
            showing.show(play, key, previews.part_label(pages.find_managed(play, key, "show"), part), to)

        await self._act(interaction, show, lambda play: previews.sent(play.story.pages[key], to))

    async def _open(self, interaction: Interaction, draw: Callable[[Play], Card]) -> None:
        await self.show(interaction, await asyncio.to_thread(draw, await self.look_with_story(interaction)))

    async def _act(self, interaction: Interaction, move: Move, draw: Callable[[Play], Card]) -> None:
        """Make a move, and answer with a card that is drawn as the move left things."""

        def finish(presentation: Presentation) -> None:
            presentation.private.insert(0, draw(presentation.play))

        await play_and_show(self, interaction, move, finish=finish)

    async def _write(
        self, interaction: Interaction, write: Callable[[Play], Page], picture: bytes | None = None
    ) -> None:
        """Add a page, and show it."""
        written: list[Page] = []  # The store may run a move again, and the last run counts.
        await self._act(
            interaction,
            lambda play: written.append(write(play)),
            lambda play: cards.page_card(play, written[-1], 0, picture),
        )

    async def _change_page(
        self, interaction: Interaction, key: int, move: Move, part: int = 0, picture: bytes | None = None
    ) -> None:
        """Change a page, and show it. `picture` is one that the move gives it."""
        before = await self.look_with_story(interaction)
        if picture is None and part == 0:
            picture = await self._picture(before, pages.find(before, key))
        await self._act(
            interaction, move, lambda play: cards.page_card(play, pages.find(play, key), part, picture)
        )

    async def _picture(self, play: Play, page: Page) -> bytes | None:
        reading = pages.read(page, play.viewer)
        if reading is None or reading.picture is None:
            return None
        return (await self.service.store.pictures(play.table.id, [reading.picture])).get(reading.picture)
