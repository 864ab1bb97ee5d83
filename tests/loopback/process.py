"""A bot as a real process, which can reach only the loopback Discord."""

import asyncio
import os
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.loopback.server import TOKEN

ROOT = Path(__file__).parents[2]


def environment(discord, home, **settings):
    """Give an environment with none of this machine's settings, and its data under `home`."""
    given = {"api_url": discord.api_url, "gateway_url": discord.gateway.url} | settings
    kept = {name: value for name, value in os.environ.items() if not name.startswith("LASTWORD_")}
    own = {"DISCORD_TOKEN": TOKEN, "HOME": str(home), "XDG_DATA_HOME": str(home), "PYTHONPATH": str(ROOT)}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling the bot at each start would double its cost.
    return kept | own | {f"LASTWORD_{key.upper()}": str(value) for key, value in given.items()}


class Process:
    """Runs `python -m bot run`, or another module, and is killed on leaving the block if it still runs."""

    def __init__(self, discord, home, *arguments, env=None, **settings):
        self._discord = discord
        self._home = home
        self._command = (sys.executable, "-m", *(arguments or ("bot", "run")))
        self._env = environment(discord, home, **settings) | (env or {})

    async def __aenter__(self):
        self._identifies = self._discord.gateway.identifies
        handle, self._log = tempfile.mkstemp(".log", dir=self._home)
        self._child = await asyncio.create_subprocess_exec(
            *self._command,
            env=self._env,
            cwd=self._home,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=handle,
            stderr=handle,
        )
        os.close(handle)
        self.pid = self._child.pid
        return self

    async def __aexit__(self, *_error):
        await self.stop(signal.SIGKILL)

    @property
    def output(self):
        return Path(self._log).read_text()

    async def connected(self):
        """Wait until it has identified at the gateway."""
        async with asyncio.timeout(60):
            while self._discord.gateway.identifies == self._identifies:
                assert self._child.returncode is None, self.output
                await asyncio.sleep(0.02)
        return self

    def send_signal(self, number):
        if self._child.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def ended(self):
        async with asyncio.timeout(60):
            return await self._child.wait()

    async def stop(self, number=signal.SIGTERM):
        """Send a signal, and give the exit status."""
        self.send_signal(number)
        return await self.ended()
