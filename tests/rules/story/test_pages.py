import pytest

from bot.rules.campaign import bench
from bot.rules.model.story import MAX_PLAYER_PAGES, Page
from bot.rules.model.viewer import Viewer
from bot.rules.story import gm_notes, keeping, pages, prose, showing
from bot.rules.story.pages import Draft
from tests.rules.game import AS_GM, GM, Game, M, T, V, asked, refused


def with_page(author=GM, text="Seen.\n\nGM: Unseen.", public=False):
    g = Game().do(author, keeping.put_page, Page(1, "The map", text, author, public))
    return g, 1


@pytest.mark.parametrize(
    "opening",
    [
        *("GM:", "gm :", "**GM:**", "**Gm**:", "> - _GM_:", "1. GM:", "  + GM:", "## GM:", "\u200bGM:"),
        *("- [ ] GM:", "- [x] GM:", "b) GM:", "– GM:", "🔒 GM:", "> [!note] GM:", "**GM note:**", "GM only:"),
    ],
)
def test_a_note_runs_to_the_next_blank_line(opening):
    assert gm_notes.without_notes(f"One\n{opening} a\n# b\n> c\n \nTwo\n\n{opening} d") == "One\n\nTwo"


@pytest.mark.parametrize(
    ("seen", "note"),
    [
        ("1+ Mud.", " GM: hush"),
        ("**Critical**", " **GM:** hush"),
        ("1-3", " GM: hush"),
        ("| 1 | Fog", " | GM: hush |"),
        ("## The dock", " (GM: hush)"),
    ],
)
def test_a_note_within_a_line_runs_to_its_end_and_outlasts_a_players_edit(seen, note):
    text = prose.tidy(f"{seen}{note}\r\nNext")
    assert gm_notes.without_notes(text) == f"{seen}\nNext"
    assert "hush" not in f"{prose.clues_in(text)} {prose.passages(text)}"
    edited = gm_notes.with_notes_of(text, f"{seen}\nLast")
    assert "hush" in edited
    assert gm_notes.without_notes(edited) == f"{seen}\nLast"


NOTES = [
    "**GM notes:**\n\n- hush\n- hush",
    "GM:\n\n\nhush",
    "**GM notes**\n\n1. hush\n\n   hush\n\n2. hush\nhush",
    "## Notes for the GM\n\nhush",
    "## 3. GM notes\n\nhush",
    "**GM's notes**\nhush",
    "(GM only)\n\nhush",
    "GM notes\n--------\n\nhush",
    "**GM-only**\n\n***\n\nhush",
    "**Secrets (GM only)**\n- hush",
    "Secrets (GM only):\n\n- hush\n- hush",
    "## GM secrets\n\nhush",
    "Story Guide: hush",
    "DM note: hush",
    "- hush (GM only)",
    "<!-- hush -->",
    "<!--\nhush\n\nhush --> hush",
    "## GM notes\n\nhush\n\n### hush\n\nhush",
    "## hush \\[GM only\\]\nhush\n\nhush",
    "GM: hush -->\n# hush\nhush",
]


@pytest.mark.parametrize("note", NOTES)
def test_a_note_is_known_as_people_write_one(note):
    assert gm_notes.without_notes(f"One\n\n{note}\n\n## Two\nThree") == "One\n\n## Two\nThree"


@pytest.mark.parametrize("note", NOTES)
def test_a_players_edit_keeps_the_note_and_all_of_their_own_words(note):
    edited = gm_notes.with_notes_of(f"One\n\n{note}\n\n## Two", "One\n\nNew\n\n## Two")
    assert edited.count("hush") == note.count("hush")
    assert gm_notes.without_notes(edited) == "One\n\nNew\n\n## Two"


@pytest.mark.parametrize("typed", ["<!--", "-->", "GM:", "# GM notes", "### GM notes", "```"])
def test_nothing_that_a_player_types_brings_a_note_out(typed):
    for note in NOTES:
        edited = gm_notes.with_notes_of(f"One\n\n{note}", f"One\n{typed}\n\n{typed}")
        assert "hush" not in gm_notes.without_notes(edited), note


def test_a_shown_page_keeps_its_title_when_a_clue_from_it_follows():
    g, key = with_page()
    g.do(GM, showing.show, key)
    g.do(GM, showing.show_text, g.story.pages[key], "Mud", [V], title=pages.CLUES_TITLE)
    assert list(pages.titled(g.story, Viewer(V))) == ["The map"]


def test_a_line_that_only_mentions_the_gm_is_no_note():
    text = "Ask the GM: now\nGMT: noon\n## Story Guide\nThe GM notes it.\nA --> B"
    assert gm_notes.without_notes(text) == text


def test_passages_are_sections_and_quotations_without_notes():
    text = "# Dock\nFog.\n> It is\n> cold.\n\nGM: a\n## Trap\n\n## Hut\nDry.\n# Dock\nAgain."
    assert prose.passages(text) == [
        ("Dock", "# Dock\nFog.\n> It is\n> cold.\n\n## Hut\nDry."),
        ("“It is cold.”", "> It is\n> cold."),
        ("Hut", "## Hut\nDry."),
        ("Dock (4)", "# Dock\nAgain."),
    ]


@pytest.mark.parametrize("text", ["word " * 3999 + "end", "😀" * 9000, "A line.\n\n" * 2000 + "end", ""])
def test_parts_fit_and_lose_nothing(text):
    parts = prose.parts(text)
    assert "".join(parts) == text
    assert all(len(part.encode()) <= prose.PART_BYTES for part in parts)
    assert all(prose.with_part(text, at, part.strip()) == text for at, part in enumerate(parts))


def test_a_players_edit_keeps_the_notes_and_hides_none_of_their_words():
    g, key = with_page(V, "GM: first\n\nOne\nGM: second\n\nTwo\n\nGM: third")
    g.do(V, pages.edit, key, g.story.pages[key].revision, 0, "The map", "One\nand more\n\nThree")
    page = g.story.pages[key]
    assert page.text == "GM: first\n\nOne\nand more\n\nGM: second\n\nThree\n\nGM: third"
    assert pages.read(page, Viewer(V)).text == "One\nand more\n\nThree"
    assert pages.read(page, AS_GM).text == page.text


def test_a_page_that_cannot_be_read_is_as_one_that_is_not_there():
    def refusal(g, ref):
        with pytest.raises(pages.RuleError) as error:
            g.do(V, pages.find, ref)
        return str(error.value)

    g, key = with_page()
    for ref in ("The map", "The mop", "The", key):
        assert refusal(g, ref) == refusal(Game(), ref)
    g.do(V, pages.write, Draft("The map", "Mine."), public=True)
    assert list(pages.titled(g.story, Viewer(V))) == ["The map"]
    assert list(pages.titled(g.story, AS_GM)) == ["The map", "The map (2)"]
    with refused("already a page"):
        g.do(V, pages.write, Draft("the MAP", ""), public=True)


def test_players_keep_what_was_shown_until_it_is_taken_back():
    g, key = with_page()
    g.do(GM, showing.show, key, to=[V]).do(GM, showing.show, key, to=[V])
    assert (g.outcome.entry, len(g.story.pages[key].shown)) == (None, 1)
    g.do(GM, pages.edit, key, g.story.pages[key].revision, 0, "The forgery", "Changed.")
    assert pages.read(g.story.pages[key], Viewer(V)) == ("The map", "Seen.", None)
    assert pages.read(g.story.pages[key], Viewer(M)) is None
    g.do(GM, showing.take_back, key, answer="Take it back")
    assert pages.read(g.story.pages[key], Viewer(V)) is None


def test_clues_are_given_away_only_after_a_question():
    g, key = with_page(text="**1+** A scratch.\nCritical: A name.")
    with asked("has clues"):
        g.do(GM, showing.show, key)
    with asked("has clues"):
        g.do(GM, pages.set_public, key, True)


def test_limits_on_writers():
    with refused("Only those who play here"):
        Game().do(T, pages.write, Draft("The map", ""), public=True)
    g = Game()
    for number in range(MAX_PLAYER_PAGES):
        g.do(V, pages.write, Draft(f"Page {number}", ""), public=True)
    with refused("A player can have 20 pages"):
        g.do(V, pages.write, Draft("One more", ""), public=True)


def test_a_whisper_to_the_party_leaves_out_the_benched_unless_they_are_named():
    g = Game().do(GM, bench.bench, M)
    assert showing.listeners(g.play(GM), "party") == [V]
    assert showing.listeners(g.play(GM), "party, Mara") == [V, M]
