"""Fetches portraits from the store, as the squares that cards show."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from bot.cards.common.card import Card
from bot.formats import pictures
from bot.rules.model.story import Picture
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, CharacterId, RuleError, replace
from bot.rules.story import portraits
from bot.store import Store, StoreError


async def avatar(store: Store, table: ChannelId, picture: Picture) -> bytes:
    """Give a picture's square, or nothing if the picture is gone or cannot be read."""
    with suppress(StoreError, RuleError):
        if data := (await store.pictures(table, [picture])).get(picture):
            return await asyncio.to_thread(pictures.avatar, data)
    return b""


async def with_avatar(store: Store, card: Card, *, may_attach: bool) -> Card:
    """Fetch a card's portrait. If there is none to show, give the card without a face."""
    face = card.face
    if face is None:
        return card
    square = b""
    if may_attach:
        with suppress(StoreError):
            story = await store.story(face.table)
            if key := portraits.first_key(story, face.keys):
                square = await avatar(store, face.table, story.portraits[key].picture)
    return replace(card, face=replace(face, avatar=square) if square else None)


async def avatars(store: Store, table: Table, characters: Iterable[CharacterId]) -> dict[CharacterId, bytes]:
    """Give the squares of those of some characters who have a portrait."""
    if not table.has_portraits:
        return {}
    story = await store.story(table.id)
    faces = {key: face.picture for key in characters if (face := portraits.of(story, table.characters[key]))}
    squares = {picture: await avatar(store, table.id, picture) for picture in set(faces.values())}
    return {key: squares[picture] for key, picture in faces.items() if squares[picture]}
