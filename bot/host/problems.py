"""Why the bot cannot start or a command cannot finish, as one line for the host."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.runtime import internals
from bot.store import files
from bot.store.errors import Fault, StoreError

RETRY = 1
"""The exit status when trying again may help."""

MEND = 78
"""The exit status when the host must change something first, so a supervisor should not restart the bot."""

_ADVICE = {
    Fault.FULL: "the disk is full. Free some space",
    Fault.DISK: "the file cannot be opened or written. Check the folder, its permissions and the free space",
    Fault.LOCKED: "it is locked by another program. Close that program",
    Fault.CORRUPT: "it is damaged, or is not a database. Find a backup with `lastword db list`, and "
    "bring it back with `lastword db restore`",
    Fault.UNREACHABLE: "the server is down or refused the login. Check it, and database_url",
    Fault.UNTRUSTED: "TLS failed. In database_url, check sslmode, and set sslrootcert to the file of the "
    "provider's root certificate, or to `system`",
    Fault.NEWER: "it was written by a newer release. Update Last Word",
}
_CLOSED = {
    4004: "Discord rejected the token. Reset it under Bot in the Developer Portal, and use the new one.",
    4010: "Discord rejected the shards. Check shard_count and shard_ids.",
    4011: "Discord requires more shards for this many servers. Raise shard_count.",
}
# OpenSSL's codes for a certificate that is not yet valid or has expired, and for a chain with no known root.
_OUT_OF_DATE = (9, 10)
_NO_ROOT = (2, 18, 19, 20, 21)

DISCORD_ERRORS = (discord.DiscordException, aiohttp.ClientError, OSError)


class HostError(Exception):
    """A problem that is shown to the host as it is, with no traceback."""

    def __init__(self, text: str, status: int = MEND) -> None:
        super().__init__(text)
        self.status = status


def about_database(error: StoreError, name: object) -> HostError:
    """Say what is wrong with a database."""
    advice = _ADVICE.get(error.fault)
    reason = f"{advice} ({error.detail})" if advice else error.detail
    status = RETRY if error.fault in (Fault.LOCKED, Fault.UNREACHABLE) else MEND
    return HostError(f"Cannot use {name}: {reason}. Nothing was changed.", status)


@contextmanager
def blaming(name: object) -> Iterator[None]:
    """Turn a failure of storage into a HostError about the database or file that is named."""
    try:
        yield
    except StoreError as error:
        raise about_database(error, name) from None
    except OSError as error:
        raise about_database(files.disk_fault(error), name) from None


def about_discord(error: Exception, token_source: str) -> HostError:
    """Say what went wrong between here and Discord."""
    match error:
        case discord.LoginFailure():
            return HostError(
                f"Discord rejected the token from {token_source}. "
                "Reset it under Bot in the Developer Portal, and use the new one."
            )
        case discord.PrivilegedIntentsRequired():
            return HostError(
                "Discord refused the Message Content intent. Switch it on, or start again.", RETRY
            )
        case discord.ConnectionClosed(code=code):
            return HostError(_CLOSED.get(code, f"Discord closed the connection with code {code}."))
        case discord.HTTPException(status=status):
            return HostError(f"Discord answered with HTTP {status}. Try again in a few minutes.", RETRY)
        case aiohttp.ClientConnectorCertificateError(
            certificate_error=ssl.SSLCertVerificationError() as cause
        ):
            return _about_certificate(cause)
    host = internals.api_host()
    return HostError(f"Cannot reach Discord at {host} ({type(error).__name__}). Check the network.", RETRY)


def _about_certificate(error: ssl.SSLCertVerificationError) -> HostError:
    failed = f"Cannot verify the certificate of {internals.api_host()} ({error.verify_message.rstrip('.')})."
    if error.verify_code in _NO_ROOT:
        return HostError(
            f"{failed} Python is missing root certificates. On Linux, install the ca-certificates package. "
            'On macOS, run "Install Certificates.command" in Python\'s folder under Applications. '
            "Behind a proxy that inspects TLS, set SSL_CERT_FILE to the file of its root certificate."
        )
    check = "this machine's date" if error.verify_code in _OUT_OF_DATE else "api_url, and any proxy"
    return HostError(f"{failed} Check {check}.", RETRY)
