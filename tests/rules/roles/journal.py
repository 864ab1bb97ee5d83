from bot.rules.story import pages, showing
from tests.rules.game import Game, V
from tests.rules.roles import ANYONE, only, row

DRAFT = pages.Draft("Diary", "Day one.")
WRITERS = only("gm", "owner", "other", rest="^Only those who play here")
AUTHOR = only("gm", "owner", rest="^Only its author")


def vexs_page():
    return Game().do(V, pages.write, DRAFT, public=True)


def key(g):
    return max(g.story.pages)


def revision(g):
    return g.story.pages[key(g)].revision


ROWS = [
    row(vexs_page, WRITERS, pages.require_writer),
    row(vexs_page, WRITERS, pages.write, pages.Draft("Map", ""), public=True),
    row(vexs_page, ANYONE, pages.starts_public),
    row(vexs_page, ANYONE, pages.find, "Diary"),
    row(vexs_page, AUTHOR, pages.find_managed, "Diary", "edit"),
    row(vexs_page, AUTHOR, pages.edit, key, revision, 0, "Diary", "Day two."),
    row(vexs_page, AUTHOR, pages.set_public, key, False),
    row(vexs_page, AUTHOR | dict.fromkeys(("gm", "owner"), "^Remove “Diary”"), pages.remove, key),
    row(vexs_page, AUTHOR, showing.show, key),
    row(vexs_page, ANYONE, showing.listeners, "Mara"),
    row(vexs_page, ANYONE, showing.mark_read, key),
    row(vexs_page, only(rest="^Only the GM can", gm="^Take back all"), showing.take_back, key),
]
