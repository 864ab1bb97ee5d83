"""An adventure of our own, as Foundry would export it."""

import json

from tests.formats.test_casts import actor
from tests.formats.test_journals import clue_table

BELFRY = (
    "<p>The bell of Eelmarket has not rung for three nights.</p>"
    "<blockquote><p>Wet footprints climb the belfry stairs.</p></blockquote>"
    '<section class="secret"><p>@UUID[Actor.a]{Sexton Orrel} sank the bell.</p></section>'
) + clue_table(
    "Investigation",
    one="The rope was cut, not frayed.",
    three="Tar on the sill came from a ferry.",
    critical="The knife was left-handed.",
    fail="Surely it was gulls.",
)
RIVER = [{"range": [1, 3], "text": "Fog"}, {"range": [4, 6], "name": "[[1d4]] eel boats"}]
ADVENTURE = {
    "name": "The Drowned Bell",
    "actors": [actor("Sexton Orrel")],
    "journal": [{"name": "Bell", "pages": [{"name": "Belfry", "type": "text", "text": {"content": BELFRY}}]}],
    "tables": [{"name": "On the river", "formula": "1d6", "results": RIVER}],
}
FILE = ("drowned-bell.json", json.dumps(ADVENTURE).encode())
CLUES = "Belfry: Investigation"
