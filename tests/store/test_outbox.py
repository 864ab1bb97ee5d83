"""The outbox: the cards that are still to be sent to a table."""

from msgspec.structs import replace

from tests.store.moves import GUILD, TABLE, move


async def test_a_card_that_is_rewritten_reads_so_at_once_and_after_a_restart(url, open_store):
    store = await open_store(url)
    await store.apply(TABLE, lambda table: replace(move()(table), outbox=(b"a", b"b", b"c")), guild=GUILD)
    (first, _), (second, _), (third, _) = await store.messages.outbox(TABLE, [0])
    store.messages.mark_sent(first)
    store.messages.rewrite(second, b"two dropped")
    expected = [(second, b"two dropped"), (third, b"c")]
    assert await store.messages.outbox(TABLE, [0]) == expected
    await store.close()
    assert await (await open_store(url)).messages.outbox(TABLE, [0]) == expected
