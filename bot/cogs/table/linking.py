"""What `/table link` and `/table unlink` do, between two channels' tables."""

from typing import TypeAlias

from discord import Interaction
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.cards.table import tables as cards
from bot.cogs.table.deletions import Deletions, tell_gms
from bot.rules.campaign import links
from bot.rules.model.names import command
from bot.rules.model.values import RuleError
from bot.runtime.responder import Responder
from bot.runtime.service import Place, Service, follows_parent

Named: TypeAlias = AppCommandChannel | AppCommandThread


async def link(service: Service, interaction: Interaction, named: Named, phrases: bool | None) -> None:
    """Link the interaction's channel to the table at which the named one plays."""
    here, user = await service.place_of(interaction), interaction.user.id
    if follows_parent(interaction.channel):
        raise RuleError(
            f"A thread cannot be linked by itself. Use {command('table link')} in its channel, to link both."
        )
    table = await service.store.get(await _table_of(service, named, here.guild))
    if table is None or table.guild != here.guild or user not in table.gms:
        raise RuleError(links.NOT_YOURS)
    if here.linked and here.table != table.id:
        raise RuleError(f"This channel is linked to another table. Use {command('table unlink')} here first.")
    displaced = None if here.linked else await service.store.get(here.channel)
    if links.is_full(table):  # A channel that was deleted unseen makes room.
        await Deletions.of(service).check([table])
    await service.move(
        Place(table.id, here.channel, here.guild),
        user,
        lambda play: links.link(play, phrases, displaced),
        Responder.of(interaction),
        public_card=lambda after: cards.linked(after.home, after.hears(here.channel)),
    )


async def unlink(service: Service, interaction: Interaction) -> None:
    """Unlink the interaction's channel, even from a table that cannot be read."""
    place, user = await service.place_of(interaction), interaction.user.id
    manager, reply = interaction.permissions.manage_channels, Responder.of(interaction)
    if place.linked != place.channel:
        raise RuleError(links.NOT_LINKED)
    if remains := await service.store.remains(place.table):
        links.require_unlinkable(service.begin(remains.table, user, place.channel), manager)
        await reply.make_sure()
        await service.store.cut(place.table, place.channel)
        await reply.private(cards.UNLINKED)
    else:
        await service.move(
            place,
            user,
            lambda play: links.unlink(play, manager),
            reply,
            public_card=lambda after: cards.UNLINKED if after.channels else cards.LAST_UNLINKED,
        )
        table = await service.store.get(place.table)
        if table and not table.channels:
            await tell_gms(service, table)


async def _table_of(service: Service, named: Named, guild: int) -> int:
    """Find the table of a channel that an option names. A thread with none plays at its parent's."""
    own = await service.place(None, named.id, guild)
    if isinstance(named, AppCommandThread) and not own.linked and not await service.store.holds(named.id):
        return (await service.place(None, named.parent_id, guild)).table
    return own.table
