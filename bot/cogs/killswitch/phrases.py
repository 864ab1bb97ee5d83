"""The Kill Switch's commands, in a channel or in a DM."""

from functools import partial

from discord import Interaction, User
from discord.app_commands import AppCommandContext, Group

from bot.cards.common.actions import Action
from bot.cards.common.card import Card, notice
from bot.cards.killswitch import phrases as cards
from bot.cards.killswitch import views
from bot.cogs.common.access import UnconfirmedError, current_place, require_may_post, viewer_from_outside
from bot.rules import killswitch
from bot.rules.engine.play import Play
from bot.rules.killswitch import phrases
from bot.rules.model.phrase import Phrase
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError
from bot.runtime import wire
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.moves import new_phrase
from bot.runtime.responder import Responder
from bot.runtime.service import Place, at_table


def scene_place(table: Table, player: int) -> Place:
    """Choose where a phrase said by DM is played out: in the character's encounter, or at the table."""
    phrase = table.phrases.get(player)
    bearer = phrases.bearer(table, player, phrase) if phrase else None
    fights = [channel for channel, e in table.encounters.items() if bearer and bearer.id in e.combatants]
    choices = (*(fights if len(fights) == 1 else ()), *table.channels)
    channel = next(filter(table.hears, choices), table.home)
    return Place(table.id, channel, table.guild, table.hears(channel))


def unconfirmed(error: UnconfirmedError, place: Place, phrase: Phrase, doubt: str) -> Card:
    """Draw a card with a button that retries a phrase which was typed in chat.

    `doubt` says why the player may not have meant it. Pressing the button then also confirms that they did.
    """
    if doubt:
        button = Action.SAY(place.table, place.channel, phrase.id)
        return cards.try_again(f"{doubt} {error}", button, says_phrase=True)
    return cards.try_again(str(error), Action.WHICH("say", place.table), says_phrase=True, kept=phrase.text)


class KillSwitch(GameCog):
    """`/killswitch`."""

    killswitch = Group(
        name="killswitch",
        description="The secret phrase: say it, and you succeed and die",
        allowed_contexts=AppCommandContext(guild=True, dm_channel=True),
    )

    @slash(
        "deal",
        killswitch,
        discreet=True,
        player="One player; by default all who have none",
        phrase="Your own words, for that one player",
    )
    async def deal(
        self, interaction: Interaction, player: User | None = None, phrase: str | None = None
    ) -> None:
        """GM: send players their phrases by DM."""
        await self.play(interaction, killswitch.deal, new_phrase, _person(player), phrase)

    @slash("list", killswitch)
    async def list_all(self, interaction: Interaction) -> None:
        """GM: see who has a phrase, without the phrases."""
        play = await self.look(interaction)
        play.require_gm("list who has a phrase")
        await self.show(
            interaction,
            notice(views.who_has_a_phrase(play.table) or ["Nobody has a character or a phrase yet."]),
        )

    @slash("finish", killswitch, player="Whose scene, if several are open")
    async def finish(self, interaction: Interaction, player: User | None = None) -> None:
        """GM: end the scene; the character dies."""
        await self.play(interaction, killswitch.finish, _person(player))

    @slash("cancel", killswitch, player="Whose scene, if several are open")
    async def cancel(self, interaction: Interaction, player: User | None = None) -> None:
        """GM: call the scene off; the character lives."""
        await self.play(interaction, killswitch.cancel, _person(player))

    @slash("show", killswitch, discreet=True)
    async def show_own(self, interaction: Interaction) -> None:
        """See your phrase, privately. This does not say it."""
        await self._own(interaction, "show", "")

    @slash("set", killswitch, discreet=True, phrase="At least two words and eight letters")
    async def set_own(self, interaction: Interaction, phrase: str) -> None:
        """Choose your own phrase. This does not say it."""
        await self._own(interaction, "set", phrases.vetted(phrase))

    @slash("share", killswitch, discreet=True, player="Who learns it, by DM")
    async def share(self, interaction: Interaction, player: User) -> None:
        """Tell another player your phrase. It still works only from you."""
        await self._own(interaction, "share", str(_person(player)))

    @slash("say", killswitch, discreet=True, phrase="Your phrase")
    async def say(self, interaction: Interaction, phrase: str) -> None:
        """Say your phrase: your character succeeds, and dies."""
        await self._own(interaction, "say", phrase)

    @pressed(Action.WHICH)
    async def which_pressed(self, interaction: Interaction, verb: str, table: int) -> None:
        """Carry on at the table that was picked in a DM, or try there again."""
        await self._own(interaction, verb, wire.kept(interaction.message), table)

    @pressed(Action.DEAL, discreet=True)
    async def deal_pressed(self, interaction: Interaction) -> None:
        """Deal a phrase to each player who has none."""
        await self.play(interaction, killswitch.deal, new_phrase)

    @pressed(Action.SAY)
    async def say_pressed(self, interaction: Interaction, table: int, channel: int, phrase: int) -> None:
        """Say the phrase after all, having been asked."""
        found = await self.service.store.get(table)
        if found is None:
            raise RuleError("That table has been deleted, and your phrase with it.")
        user = interaction.user.id
        try:
            place = await current_place(self.service, found, channel)
            await require_may_post(self.service.bot, place, user)
        except UnconfirmedError as error:
            card = cards.try_again(str(error), Action.SAY(table, channel, phrase), says_phrase=True)
            await Responder.of(interaction).private(card, fresh=True)
            return
        move = partial(killswitch.fire, phrase_id=phrase, confirmed=True)
        await self.service.move(place, user, move, Responder.of(interaction))

    @pressed(Action.REBIND)
    async def rebind_pressed(self, interaction: Interaction, character: int) -> None:
        """Move the caller's phrase to the character that they now play."""
        await self.play(interaction, killswitch.rebind, character)

    @pressed(Action.RENEW)
    async def renew_pressed(self, interaction: Interaction, player: int) -> None:
        """Deal a new phrase after a death."""
        await self.play(interaction, killswitch.renew, new_phrase, player)

    @pressed(Action.FINISH)
    async def finish_pressed(self, interaction: Interaction, phrase: int) -> None:
        await self.play(interaction, killswitch.finish, phrase_id=phrase)

    @pressed(Action.CANCEL)
    async def cancel_pressed(self, interaction: Interaction, phrase: int) -> None:
        await self.play(interaction, killswitch.cancel, phrase_id=phrase)

    async def _own(self, interaction: Interaction, verb: str, text: str, picked: int | None = None) -> None:
        """Show, set, share or say the caller's phrase, as `verb` has it.

        `text` is the phrase, or for sharing a user's id. `picked` is the table that was chosen in a DM.
        """
        if at_table(interaction):
            place = await self.service.place_of(interaction)
        elif found := await self._place_from_dm(interaction, verb, text, picked):
            place = found
        else:
            return
        if verb == "show":
            await self._show_phrases(interaction, place)
            return

        def move(play: Play) -> None:
            if verb == "set":
                killswitch.choose(play, text)
            elif verb == "share":
                killswitch.share(play, int(text))
            elif verb == "say":
                killswitch.say(play, text)

        reply = Responder.of(interaction)
        try:
            await self.service.move(place, interaction.user.id, move, reply)
        except killswitch.NoSessionError as asked:
            await reply.private(cards.confirm(str(asked), place.table, place.channel, asked.phrase))

    async def _place_from_dm(
        self, interaction: Interaction, verb: str, text: str, picked: int | None
    ) -> Place | None:
        """Find the table that a DM means. Give None after asking which, or offering to try again."""
        user = interaction.user.id
        reply = Responder.of(interaction)
        tables = [table for table in await self.service.store.tables_of(user) if picked in (None, table.id)]
        tables = phrases.tables_for(tables, user, verb, text)
        if len(tables) > 1:
            await reply.private(cards.which(verb, text, self.service.table_names(tables, user)))
            return None
        place = scene_place(tables[0], user)
        if verb in ("say", "share"):
            try:
                await require_may_post(self.service.bot, place, user)
            except UnconfirmedError as error:
                button = Action.WHICH(verb, place.table)
                card = cards.try_again(str(error), button, says_phrase=verb == "say", kept=text[:400])
                await reply.private(card, fresh=True)  # Redrawing the same card would show nothing.
                return None
        return place

    async def _show_phrases(self, interaction: Interaction, place: Place) -> None:
        """Show the first few phrases that the caller may read, those of seated players first."""
        user = interaction.user.id
        table = (await self.service.look(place, user)).table
        if at_table(interaction):
            viewer = (await self.service.look_with_sight(interaction, table)).viewer
        else:
            viewer = await viewer_from_outside(self.service.bot, table, user)
        known = views.known_phrases(table, viewer)
        first = {user, *table.seated()}
        for phrase in sorted(known, key=lambda each: each.owner not in first)[:5]:
            await self.show(interaction, cards.secret(phrase, table.home, user, self.service.bot.reads_chat))


def _person(player: User | None) -> int | None:
    if player and player.bot:
        raise RuleError("That is a bot. Name a player.")
    return player.id if player else None
