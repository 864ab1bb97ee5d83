"""The offline demo: the real bot, on a temporary database, behind a simulated Discord."""


def main(transcript: bool, ruleset: str, *, empty: bool = False) -> None:
    """Print a scene, or serve a page to play on."""
    import asyncio
    import contextlib

    from bot.demo.page import serve
    from bot.demo.transcript import play

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(play(ruleset) if transcript else serve(ruleset, empty=empty))
