"""Where games are kept: one versioned document a table, its log and its undo images."""

from bot.store.errors import DuplicateRequestError, StoreError
from bot.store.history import Logged, LogPage
from bot.store.posts import OutboxKey, Post
from bot.store.store import Store

__all__ = ["DuplicateRequestError", "LogPage", "Logged", "OutboxKey", "Post", "Store", "StoreError"]
