"""Where games are kept: each table's state, log, undo snapshots and outbox. Start at store.py."""

from bot.store.errors import DuplicateRequestError, StoreError
from bot.store.history import Logged, LogPage
from bot.store.posts import OutboxKey, Post
from bot.store.store import Store

__all__ = ["DuplicateRequestError", "LogPage", "Logged", "OutboxKey", "Post", "Store", "StoreError"]
