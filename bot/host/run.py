"""`lastword run`: the bot's process, from login to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress
from pathlib import Path

from bot.app import LastWord, create_bot
from bot.cogs.table.redelivery import Redelivery
from bot.config import Settings
from bot.host import credentials, health, lock, logs, problems
from bot.runtime.permissions import invite_link
from bot.store import StoreError

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)


def run(settings: Settings) -> None:
    """Run the bot until it is told to stop."""
    token = credentials.find(settings) or credentials.ask()
    logs.set_up(settings.log_level, token.text)
    with lock.sole_bot(settings.database_url):
        run_loop(_serve(settings, token))


async def _serve(settings: Settings, token: credentials.Token) -> None:
    client = create_bot(settings)
    heartbeat = health.heartbeat_path(settings)
    try:
        async with client:
            playing = asyncio.create_task(_play(client, token))
            beating = asyncio.create_task(_beat(client, heartbeat))
            with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task.
                for number in (signal.SIGTERM, signal.SIGINT):
                    asyncio.get_running_loop().add_signal_handler(number, _stop, playing)
            try:
                with suppress(asyncio.CancelledError):
                    await playing
            finally:
                beating.cancel()
                await asyncio.wait([beating])
    except StoreError as error:
        raise problems.about_database(error, client.store.database) from None
    except problems.DISCORD_ERRORS as error:
        raise problems.about_discord(error, token.source) from None
    log.info("Stopped")


def _stop(task: asyncio.Task[None]) -> None:
    """Cancel a task until it ends. Python 3.11 can lose a cancellation that comes as the gateway opens."""
    if task.cancel():
        task.get_loop().call_later(1, _stop, task)


async def _play(client: LastWord, token: credentials.Token) -> None:
    await client.login(token.text)
    credentials.keep(token)
    assert client.application_id is not None
    print(f"Logged in as {client.user}. Games are kept in {client.store.database}")
    print(f"Invite the bot: {invite_link(client.application_id)}", flush=True)
    tune_python()
    await client.connect()


def tune_python() -> None:
    """Make garbage collections rarer and shorter, and let the event loop interrupt threads sooner."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 2, 4)
    sys.setswitchinterval(0.0005)  # A move waits this long at each step while a thread works out a file.


async def _beat(client: LastWord, path: Path) -> None:
    await client.wait_until_ready()
    log.info("Ready in %d server(s)", len(client.guilds))
    redelivery = client.get_cog(Redelivery.__name__)
    assert isinstance(redelivery, Redelivery)
    try:
        while True:
            try:
                await client.store.ping()
                if not any(shard.is_closed() for shard in client.shards.values()):
                    health.beat(path, redelivery.service.delivery.seconds_stuck())
            except StoreError:
                pass  # The store has logged it, and the file now grows old.
            except OSError as error:
                log.warning("Could not write %s: %s", path, error.strerror)
            await asyncio.sleep(health.BEAT_SECONDS)
    finally:
        with suppress(OSError):
            await asyncio.to_thread(path.unlink)
