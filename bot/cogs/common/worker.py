"""Reading uploads off the event loop, one at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from bot.rules.model.values import RuleError

P = ParamSpec("P")
T = TypeVar("T")


class Worker:
    """One thread. More would finish no sooner, and the memory of their jobs would add up."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "lastword-worker")

    async def run(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a pure function, after any that came before it."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, _without_traceback, partial(job, *args, **kwargs))


def _without_traceback(job: Callable[[], T]) -> T:
    """Run a job, and drop the traceback of a refusal, which would keep all that the job built in memory."""
    try:
        return job()
    except RuleError as error:
        error.__context__ = None
        raise error.with_traceback(None) from None
