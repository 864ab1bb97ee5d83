"""The secret phrase: say it, and you succeed and die."""

from bot.rules.killswitch.moves import (
    MAX_SHARED,
    NoSessionError,
    cancel,
    choose,
    deal,
    deal_with_new_characters,
    finish,
    fire,
    rebind,
    renew,
    say,
    scenes,
    share,
)

__all__ = [
    "MAX_SHARED",
    "NoSessionError",
    "cancel",
    "choose",
    "deal",
    "deal_with_new_characters",
    "finish",
    "fire",
    "rebind",
    "renew",
    "say",
    "scenes",
    "share",
]
