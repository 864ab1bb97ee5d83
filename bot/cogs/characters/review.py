"""Saving a sheet that a user brought: at once if it was read whole, or else after they have reviewed it.

A waiting sheet records the id of the form that saves it. The buttons of its card call that form's handler
again, with a `Reading` in the place of typed text, so it meets every check that a typed sheet does.
"""

import asyncio
from collections.abc import Callable, Sequence

from discord import Interaction

from bot.cards.characters import review as cards
from bot.cards.characters.sheets import form
from bot.cards.characters.views import sheets as sheet_view
from bot.cards.common.actions import Action
from bot.cards.common.card import Card, notice
from bot.cards.common.text import MAX_CHARACTERS
from bot.cogs.common import uploads
from bot.cogs.common.moves import play_and_show
from bot.formats import sheets
from bot.formats.sheets import Reading
from bot.formats.sheets.faults import Fault
from bot.rules.campaign import characters, reviews
from bot.rules.engine.play import Play
from bot.rules.model.review import Review
from bot.rules.model.sheet import Profile
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.runtime.cog import GameCog, pressed
from bot.runtime.requests import Press
from bot.runtime.responder import Responder

_ANSWERS = (Action.REVIEW_SAVE, Action.REVIEW_MEANT, Action.REVIEW_MENDED, Action.REVIEW_NAMED)


class Reviews(GameCog):
    """The buttons and the form of a review's card."""

    @pressed(Action.REVIEW_SAVE)
    async def save_pressed(self, interaction: Interaction, key: int) -> None:
        """Go on, with the unread lines as notes."""
        review = reviews.waiting(await self.look(interaction), key)
        reading = Reading(review.profile, tuple(Fault("", text=text) for text in review.unread))
        settled = Reading(await asyncio.to_thread(reading.with_unread_as_notes), doubts=review.doubts)
        await self.service.router.press(interaction, review.form, settled)

    @pressed(Action.REVIEW_MEANT)
    async def meant_pressed(self, interaction: Interaction, key: int, adds: int) -> None:
        """Settle the first number in doubt: it `adds` to what the stats give, or is the whole."""
        review = reviews.waiting(await self.look(interaction), key)
        profile = sheets.as_adjustment(review.profile, review.doubts[0]) if adds else review.profile
        await self.service.router.press(interaction, review.form, Reading(profile, doubts=review.doubts[1:]))

    @pressed(Action.REVIEW_MEND)
    async def mend_pressed(self, interaction: Interaction, key: int) -> None:
        """Open the sheet as it was typed. Of a file or a longer text, open only the unread lines."""
        play = await self.look(interaction)
        review = reviews.waiting(play, key)
        title = "Mend the sheet" if review.typed else "Mend what was not read"
        text = review.typed or "\n".join(_for_one_form(review.unread)[0])
        await self.show(interaction, form(play.ruleset, Action.REVIEW_MENDED(key), title, text))

    @pressed(Action.REVIEW_MENDED)
    async def mended_typed(self, interaction: Interaction, key: int, typed: str) -> None:
        """Go on with what was mended."""
        review = None
        async with uploads.mendable(interaction, typed, ""):
            review = reviews.waiting(await self.look(interaction), key)
        if review is None:
            return
        async with uploads.mendable(interaction, typed, Action.REVIEW_MENDED(key)):
            sheet = typed if review.typed else await _with_mended(review, typed)
            await self.service.router.press(interaction, review.form, sheet)

    @pressed(Action.REVIEW_NAME)
    async def name_pressed(self, interaction: Interaction, key: int) -> None:
        reviews.waiting(await self.look(interaction), key)
        await self.show(interaction, cards.name_form(key))

    @pressed(Action.REVIEW_NAMED)
    async def name_typed(self, interaction: Interaction, key: int, typed: str) -> None:
        """Go on with a sheet that lacked only its name."""
        play = await self.look(interaction)
        review = reviews.waiting(play, key)
        named = replace(review.profile, name=characters.free_name(play, typed))
        await self.service.router.press(interaction, review.form, Reading(named))

    @pressed(Action.REVIEW_LEAVE)
    async def leave_pressed(self, interaction: Interaction, key: int) -> None:
        await play_and_show(
            self,
            interaction,
            lambda play: reviews.close(play, key),
            private_card=lambda _: notice(["Nothing was saved."]),
        )


async def save_or_review(
    cog: GameCog,
    interaction: Interaction,
    typed: str | Reading,
    reading: Reading,
    form_id: str,
    move: Callable[[Play, Profile], object],
    private_card: Callable[[Table], Card] | None = None,
    *,
    asks_name: bool = False,
) -> None:
    """Make `move` with the `reading` of what was `typed`, or hold it and show its review.

    `form_id` names the handler that comes back here once the author has answered. With `asks_name`, a sheet
    with no name is held too.
    """
    reply = Responder.of(interaction)
    asked = reply.request.asked
    answered = reply.card if isinstance(asked, Press) and asked.action in _ANSWERS else None
    is_whole = not (reading.unread or reading.doubts)
    is_ready = is_whole and not (asks_name and not reading.profile.name)
    text = typed if isinstance(typed, str) and len(typed) <= MAX_CHARACTERS else ""
    held: list[int] = []  # The store may run `step` again, and the last run counts.

    def step(play: Play) -> None:
        if answered is not None:
            reviews.close(play, answered)
        if is_ready:
            move(play, reading.profile)
            return
        unread = tuple(fault.text for fault in reading.unread)
        review = Review(play.actor, form_id, reading.profile, unread, reading.doubts, text)
        held.append(reviews.hold(play, review))

    def review_card(table: Table) -> Card:
        if is_whole:
            return cards.nameless(held[-1])
        view = sheet_view.of_profile(table, "", reading.profile)
        return cards.card(held[-1], reading, view, mends_whole=bool(text))

    await play_and_show(cog, interaction, step, private_card=private_card if is_ready else review_card)


def _for_one_form(unread: Sequence[str]) -> tuple[list[str], list[str]]:
    """Split unread lines into those that a form holds, and those that wait for the next review."""
    shown: list[str] = []
    later: list[str] = []
    room = MAX_CHARACTERS
    for text in unread:
        if len(text) < room:
            shown.append(text)
            room -= len(text) + 1
        else:
            later.append(text)
    return shown, later


async def _with_mended(review: Review, typed: str) -> Reading:
    """Add mended lines to what was read before."""
    old = review.profile
    text = "\n".join([typed, *_for_one_form(review.unread)[1]])
    part = (await uploads.typed_sheet(text, known=old.sheet)).titled(old.name)
    new = part.profile
    whole = Profile(
        old.sheet.merged(new.sheet),
        new.name or old.name,
        new.kind or old.kind,
        old.current | new.current,
        (*new.remarks, *old.remarks),
    )
    await asyncio.to_thread(sheets.validate, whole)
    doubts = [name for name in review.doubts if name not in new.sheet.tweaks]
    return replace(part, profile=whole, doubts=(*doubts, *part.doubts))
