"""The channels that a server's tables use are found without reading a game."""

from bot.rules.model.links import Links
from bot.store import Post, posts
from tests.store.moves import GUILD, OTHER, TABLE, move

DICE = TABLE + 10
THREAD = TABLE + 11


async def test_a_servers_tables_are_listed_with_their_links_and_their_cards_threads(store):
    await store.apply(TABLE, move(links=Links({DICE: True})), guild=GUILD)
    store.messages.place(TABLE, 1, Post(THREAD, 5))
    await store.apply(OTHER, move(), guild=GUILD + 1)
    assert await store.database.read(posts.channels_in_guild, GUILD) == {TABLE: {TABLE, DICE, THREAD}}
    assert await store.database.read(posts.channels_in_guild, GUILD + 2) == {}
