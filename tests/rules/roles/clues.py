from bot.rules.campaign import page_imports
from bot.rules.campaign.page_imports import Draft, Drafts
from bot.rules.model.values import replace
from bot.rules.story import clues
from tests.rules import situations as at
from tests.rules.roles import GM_ONLY, USERS, only, row

TRACKS = Drafts((Draft("Tracks", "1+ Mud"),))


def imported():
    return at.calm().do(USERS["gm"], page_imports.offer, TRACKS)


def waiting():
    return imported().do(USERS["gm"], page_imports.offer, Drafts((Draft("Tracks", "1+ Sand"),)))


def learned():
    g = imported()
    (page,) = g.story.pages.values()
    g.story = replace(g.story, pages={page.id: replace(page, learned={USERS["owner"]: ("Mud",)})})
    return g


ROWS = [
    row(at.calm, GM_ONLY, page_imports.offer, TRACKS),
    row(waiting, GM_ONLY, page_imports.save_waiting, lambda g: g.table.staged.serial, True),
    row(imported, GM_ONLY, clues.for_ask, "Tracks"),
    row(imported, GM_ONLY, clues.pages_of),
    row(learned, only("owner", rest="^Those clues are not in"), clues.share, lambda g: min(g.story.pages), 1),
]
