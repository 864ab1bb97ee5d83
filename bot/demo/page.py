"""The demo in a browser: a front page of hints, whose links open simcord's view of a channel or a DM."""

import asyncio
import importlib.util
import secrets

from aiohttp import web
from simcord.preview import Preview

from bot.demo.hints import front_page
from bot.demo.table import DemoTable, demo_table


class Views:
    """Opens the table, a panel or a DM. simcord shows one channel at a time, so each view closes the last."""

    def __init__(self, table: DemoTable) -> None:
        self._table = table
        self._open: Preview | None = None
        self._lock = asyncio.Lock()

    async def open(self, request: web.Request) -> web.Response:
        """Send the browser to the place that a link names, as the person that it names."""
        t = self._table
        who = next(person for person in t.people if person.name == request.match_info["who"])
        place = request.match_info["place"]
        async with self._lock:
            if self._open:
                await self._open.close()
            # A link sends its command, as on a phone simcord can hide its Send button and a command's answer.
            if place == "setup":
                await t.run(who, "table setup", ruleset=t.ruleset)
            elif place == "panel":
                await t.run(who, "gm" if who is t.gm else "player")
            if place == "dm":
                view = t.env.preview(who.user.dm_channel, viewers=[who.user], layout="channel")
            else:
                others = [person for person in t.people if person is not who]
                view = t.env.preview(t.channel, viewers=[who, *others], layout="channel")
            self._open = await view.__aenter__()
            raise web.HTTPSeeOther(view.url)


async def serve(ruleset: str, *, empty: bool) -> None:
    """Serve the table until the user interrupts."""
    if not all(map(importlib.util.find_spec, ("markdown_it", "linkify_it", "PIL"))):
        raise SystemExit(
            "The demo's page needs the demo extra: run make demo, or use lastword demo --transcript."
        )
    async with demo_table(ruleset) as t:
        if not empty:
            await t.seat()
            await t.add_portraits()
            await t.write_clues()
            await t.start_clock()
            await t.speak()
            await t.ask_for_clues()
        names = [person.name for person in t.people]
        secret = secrets.token_urlsafe(9)

        async def front(_: web.Request) -> web.Response:
            return web.Response(text=front_page(ruleset, names, empty=empty), content_type="text/html")

        app = web.Application()
        app.router.add_get(f"/{secret}/", front)
        app.router.add_get(
            f"/{secret}/{{place:table|setup|panel|dm}}/{{who:{'|'.join(names)}}}", Views(t).open
        )
        runner = web.AppRunner(app)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            print(
                f"Last Word ({ruleset}) is on a simulated Discord. This page says what to try:\n\n"
                f"  http://127.0.0.1:{runner.addresses[0][1]}/{secret}/\n\n"
                "Ctrl+C stops it. Nothing is kept.",
                flush=True,
            )
            await asyncio.Event().wait()
        finally:
            await runner.cleanup()
