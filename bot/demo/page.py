"""The demo as a page on this machine."""

import importlib.util

from bot.demo.table import demo_table

FIRST_TRY = {
    "d100": (
        "/check with what: Athletics, difficulty: 15 and stress: True. On a die of 10 or less, tap Focus."
    ),
    "d12": "/check with what: Athletics, and tap one of the offers to spend Mind.",
}


async def serve(ruleset: str) -> None:
    """Serve the table until the page is closed or the user interrupts."""
    if not all(map(importlib.util.find_spec, ("markdown_it", "linkify_it", "PIL"))):
        raise SystemExit(
            "The demo's page needs the demo extra: run make demo, or use lastword demo --transcript."
        )
    async with demo_table(ruleset) as t:
        await t.seat()
        async with t.env.preview(t.channel, viewers=[t.vex, t.mara, t.gm], layout="channel") as preview:
            print(
                f"Last Word ({ruleset}) is on a simulated Discord. Open:\n\n  {preview.url}\n\n"
                "You are Vex; the page's viewer menu makes you Mara or the GM. Three things to try:\n\n"
                f"  1. Type {FIRST_TRY.get(ruleset, '/check with what: Athletics.')}\n"
                "  2. As the GM, /encounter start. "
                "Tap Join as each person, then Begin, and play from the card.\n"
                "  3. As Vex, /killswitch show, then type the phrase in the channel.\n\n"
                "Ctrl+C stops it. Nothing is kept.",
                flush=True,
            )
            await preview.wait_closed()
