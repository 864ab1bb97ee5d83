"""Draw every kind of card at a phone's width: `python -m tests.gallery FOLDER [START OF A NAME]...`."""

import asyncio
import sys
from pathlib import Path

from tests.gallery.scripts import SCRIPTS
from tests.gallery.studio import studio


async def draw(name, folder):
    async with studio(with_camera=True) as scene:
        await SCRIPTS[name](scene)
    print(*scene.save(folder, name), sep="\n")


def main(folder, *wanted):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name in SCRIPTS:
        if name.startswith(wanted or ""):
            asyncio.run(draw(name, Path(folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])
