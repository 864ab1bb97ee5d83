"""What can go wrong in storage, in words fit for a player."""

import enum
import logging
import ssl

from sqlalchemy import exc

from bot.rules.model.names import command

log = logging.getLogger(__name__)


class Fault(enum.Enum):
    """A kind of failure, with what a player is told."""

    FULL = "The bot's disk is full, so nothing changed. Ask its host to free some space, then try again."
    DISK = (
        "The bot could not use its disk, which may be full or read-only, so nothing changed. "
        "Ask its host to check it, then try again."
    )
    LOCKED = (
        "The bot's database is locked by another program, so nothing changed. "
        "Try again in a moment, and tell the bot's host if it goes on."
    )
    CORRUPT = "The bot's database is damaged, so nothing changed. Ask its host to restore a backup."
    UNREACHABLE = (
        "The bot lost touch with its database, so that was probably not saved. "
        f"Check {command('log')} in a moment, and tell the bot's host if it goes on."
    )
    UNTRUSTED = (
        "The bot could not make a secure connection to its database, so nothing changed. Tell its host."
    )
    UNREADABLE = (
        "This table's saved game cannot be read, so nothing changed. Its GM can get its last good state "
        f"with {command('undo')}, or erase it with {command('table delete')}. "
        "The bot's host may also have a backup."
    )
    NO_UNDO = (
        "The saved state before the latest move is damaged, so undo stops here. The game itself is whole. "
        "Set things right with ordinary commands, which can be undone as usual."
    )
    NEWER = (
        "This game was saved by a newer release of the bot, so nothing changed. Ask its host to update it."
    )
    MISSING = f"There is no game here any more, so nothing changed. Start one with {command('table setup')}."
    CONTENDED = "This table is changing too fast to save that, so nothing changed. Try again."
    HALF_FORGOTTEN = (
        "You were erased from every table that can be read, but one cannot, and it is unchanged. "
        f"Ask its GM or the bot's host to restore it, then use {command('forget')} again."
    )
    PARTLY_FORGOTTEN = (
        "Some of your data was erased, and then the bot could save no more. "
        f"Use {command('forget')} again, and tell the bot's host if it goes on."
    )
    PARTLY_DELETED = (
        "Some of the table's log was erased, and then the bot could save no more. "
        f"Use {command('table delete')} again, and tell the bot's host if it goes on."
    )
    DUPLICATE = "That was already done."
    OTHER = "The bot could not save that, so nothing changed. Try again, and tell its host if it goes on."


CANNOT_READ = (Fault.UNREADABLE, Fault.NEWER)
"""The faults of one stored value, and not of the database."""


class StoreError(Exception):
    """A failure of storage. Its text is for a player, and `detail` for the host. Neither holds game data."""

    def __init__(self, fault: Fault = Fault.OTHER, detail: str = "") -> None:
        super().__init__(fault.value)
        self.fault = fault
        self.detail = detail


class DuplicateRequestError(StoreError):
    """The same interaction was delivered again, and was not applied again."""

    def __init__(self) -> None:
        super().__init__(Fault.DUPLICATE)


# Prefixes of SQLite's result names and of PostgreSQL's SQLSTATE codes.
_CODES = {
    Fault.FULL: ("SQLITE_FULL", "53100"),
    Fault.DISK: ("SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "58", "25006"),
    Fault.LOCKED: ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"),
    Fault.CORRUPT: ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"),
    Fault.CONTENDED: ("23505", "40"),
    Fault.UNREACHABLE: ("08", "28", "3D", "53300", "57"),
}


def explain(error: Exception) -> StoreError:
    """Turn a driver's error into ours, keeping only its code, since its text may quote a game.

    Raise the result outside the `except` block, so that the original is not chained to it.
    """
    if isinstance(error, StoreError):
        return error
    cause = getattr(error, "orig", None) or error
    if reason := _tls_problem(cause):
        return StoreError(Fault.UNTRUSTED, reason)
    code = str(getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or "")
    fault = next((fault for fault, codes in _CODES.items() if code.startswith(codes)), Fault.OTHER)
    if isinstance(error, OSError | exc.TimeoutError) or getattr(error, "connection_invalidated", False):
        fault = Fault.UNREACHABLE
    return StoreError(fault, f"{type(cause).__name__} {code}".strip())


def _tls_problem(cause: BaseException) -> str | None:
    """Say why TLS could not be set up, if that is what failed. asyncpg has no code for two of the cases."""
    if isinstance(cause, ssl.SSLCertVerificationError):
        return cause.verify_message
    if "root certificate file" in str(cause):
        return "no root certificate is named"
    if isinstance(cause, ConnectionError) and "rejected SSL upgrade" in str(cause):
        return "the server offers no TLS"
    return None


def report(error: StoreError, doing: str) -> StoreError:
    """Log a failure for the host, and return it to be raised."""
    log.warning("Could not %s: %s (%s)", doing, error.fault.name.lower(), error.detail)
    return error
