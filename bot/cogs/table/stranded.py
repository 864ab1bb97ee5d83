"""Finding a GM's games that have no channel left, for `/table setup` to offer."""

from contextlib import suppress

from bot.cogs.table.deletions import Deletions
from bot.rules.campaign.stranded import Stranded
from bot.rules.model.values import UserId
from bot.runtime.service import Service
from bot.store import StoreError, retention


async def games_of(service: Service, gm: UserId, guild: int, *, ask_discord: bool) -> list[Stranded]:
    """List a GM's stranded games in a server, the newest first."""
    deletions = Deletions.of(service)
    games = await _run_by(service, gm, guild)
    if ask_discord and games:
        await deletions.check(game.table for game in games)
        games = await _run_by(service, gm, guild)
    # A damaged table can make no move, and so still lists a channel that is gone.
    return [
        game
        for game in games
        if not game.table.channels or (game.damaged and all(map(deletions.is_gone, game.table.channels)))
    ]


async def _run_by(service: Service, gm: UserId, guild: int) -> list[Stranded]:
    """List all of a GM's games in a server, as the candidates."""
    store = service.store
    seats = set(await store.seats_of(gm))
    if seats:
        seats.intersection_update(await store.database.read(retention.tables_in, guild))
    games = []
    for table_id in sorted(seats, reverse=True):
        with suppress(StoreError):  # One that a newer release wrote must not stop a new game.
            remains = await store.remains(table_id)
            table = remains.table if remains else await store.get(table_id)
            if table and gm in table.gms:
                games.append(Stranded(table, damaged=remains is not None))
    return games
