"""Pages from Markdown and from Foundry's files, and pages as roll tables."""

import json

import pytest

from bot.formats import roll_tables
from bot.formats.journals import read_adventure, read_anything, read_journal
from bot.rules.model.story import Page
from bot.rules.model.values import RuleError
from bot.rules.story import prose
from bot.rules.story.gm_notes import without_notes
from tests.formats.test_casts import actor


def clue_table(subject, **rows):
    needs = {"one": "1+", "three": "3+", "critical": "Critical", "fail": "Fail"}
    cells = "".join(
        f"<tr><td><p><b>{needs[key]}</b></p></td><td>{text}</td></tr>" for key, text in rows.items()
    )
    return (
        f"<table><tbody><tr><td><strong>Successes</strong></td><td>{subject}</td></tr>{cells}</tbody></table>"
    )


def entry(*htmls):
    pages = [
        {"name": "Mill", "type": "text", "sort": -n, "text": {"content": h}} for n, h in enumerate(htmls)
    ]
    return json.dumps({"name": "Entry", "pages": pages}).encode()


def read(data, name="file"):
    return {page.title: page.text for page in read_journal(name, data).pages}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_markdown_is_split_at_its_top_headings_but_not_in_code_or_a_note(encoding):
    text = "Café\n\n##\xa0**Mill**\n### Loft\n```\n## code\n```\nGM: a\n## secret\n\nMill\n---\nTwo"
    assert read(text.replace("\n", "\r\n").encode(encoding), "salt_road.md") == {
        "salt road": "Café",
        "Mill": "### Loft\n```\n## code\n```\nGM: a\n## secret",
        "Mill 2": "Two",
    }


def test_a_long_page_goes_on_in_another_and_no_note_is_cut():
    note = "GM: " + "secret\n" * 1000
    found = read(f"# Long\n{'word ' * 3000}\n\n{note}\nEnd".encode(), "a.md")
    assert list(found) == ["Long", "Long, continued"]
    assert without_notes(found["Long, continued"]) == "End"


@pytest.mark.parametrize(
    "around",
    ["{}", "<ul><li>a {}</li></ul>", "<table><tr><td>{}</td></tr></table>", "<blockquote>{}</blockquote>"],
)
def test_a_secret_block_is_a_note_wherever_it_stands(around):
    secret = '<section class="secret"><p>hush</p><h2>hush</h2><p>hush<br><br>hush</p></section>'
    told = '<section class="secret revealed">Ask @UUID[Actor.x]{Oda} or @Actor[y]{Pim}</section>'
    (text,) = read(entry(around.format(secret) + told)).values()
    assert text.count("hush") == 4
    assert "hush" not in without_notes(text)
    assert without_notes(text).endswith("Ask Oda or Pim")


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"Seen\x0bGM: hush", "a.md"),
        (b"# Seen (GM: hush)\nMore", "a.md"),
        (json.dumps({"pages": [{"text": {"markdown": "Seen\rGM: hush"}}]}).encode(), "a.json"),
        (entry('<p>Seen &#xe000; here</p><section class="secret">hush</section>'), "a.json"),
        (
            entry(f'Seen<div class="secret">{clue_table("A", one="Mud <i class=secret>hush</i>")}</div>'),
            "a.json",
        ),
    ],
)
def test_an_import_turns_no_note_into_text_or_a_title(data, name):
    found = read(data, name)
    assert "hush" in str(found.values())
    assert "hush" not in str({title: without_notes(text) for title, text in found.items()})


@pytest.mark.parametrize(
    "note", ["## GM notes\n\n### hush\n\nhush", "<!--\n\n# hush\n\nhush\n-->", "**GM notes**\n\n# hush\nhush"]
)
@pytest.mark.parametrize("before", ["", "### Mill\n\nOne\n\n"])
def test_a_heading_inside_a_note_starts_no_page(before, note):
    found = read(f"{before}{note}".encode(), "a.md")
    assert str(found.values()).count("hush") == 2
    assert "hush" not in str({title: without_notes(text) for title, text in found.items()})


@pytest.mark.parametrize("note", ["## GM notes\nhush", "hush (GM only)", "<!-- hush -->"])
def test_a_heading_straight_after_a_note_starts_a_page(note):
    assert read(f"# Mill\n{note}\n# Inn\nTwo".encode(), "a.md") == {"Mill": note, "Inn": "Two"}


@pytest.mark.parametrize(
    "note",
    [
        "### GM notes\n\n" + "hush\n\n#### hush\n\n" * 3000,
        "<!--\n\n" + "hush\n\n" * 8000 + "-->\n\n",
        "word " * 3000 + "\n\n**GM notes**\n\n" + "hush " * 2000 + "\n\n",
    ],
    ids=["section", "comment", "label"],
)
def test_a_note_that_goes_on_in_another_page_is_a_note_there_too(note):
    pages = read(f"# Long\n{note}### End".encode(), "a.md").values()
    assert "".join(pages).count("hush") == note.count("hush")
    seen = "".join(map(without_notes, pages))
    assert "hush" not in seen
    assert seen.endswith("### End")


@pytest.mark.parametrize(
    "secret",
    [
        "<p></p>",
        '<img src="map.png">',
        "<p>hush</p><h3>GM notes</h3><p>hush</p>",
        "<p>hush</p><p><b>GM only</b></p>",
        "<p>hush &lt;!-- hush</p>",
    ],
)
def test_a_secret_block_hides_nothing_after_it(secret):
    (text,) = read(entry(f'<p>One</p><section class="secret">{secret}</section><p>Two</p>')).values()
    assert text.count("hush") == secret.count("hush")
    assert without_notes(text) == "One\n\nTwo"


def test_a_heading_in_a_secret_block_does_not_end_the_notes_round_it():
    html = 'One<h2>GM notes</h2><section class="secret"><p>hush</p><h2>hush</h2></section><p>hush</p>'
    assert without_notes(read(entry(html))["Mill"]) == "One"


def test_tables_headed_successes_become_pages_of_clues():
    html = clue_table("Tracks", one="<p>Mud</p><p>Wet</p>", critical="a limp") + clue_table(
        "Tracks", three="Two"
    )
    found = read(entry("<p>Later</p>", f"<p>Before</p>{html}<p>After</p>"))
    assert list(found) == ["Mill", "Mill: Tracks", "Mill: Tracks 2", "Mill 2"]
    assert prose.clues_in(found["Mill: Tracks"]) == [(1, "Mud Wet"), ("Critical", "a limp")]
    assert "GM: The clues are on “Mill: Tracks 2”." in found["Mill"]
    assert without_notes(found["Mill"]) == "Before\n\nAfter"


def test_old_entries_and_both_kinds_of_roll_table_are_read():
    results = [
        {"range": [7, 12], "name": "Eels", "description": "<p>[[/r 1d4]] of them</p>"},
        {"range": [2, 6], "text": "Fog"},
    ]
    adventure = {
        "journal": [{"name": "Old", "content": "<p>Text</p>"}],
        "tables": [{"name": "River", "formula": "2d6", "results": results}],
    }
    assert read(json.dumps(adventure).encode()) == {
        "Old": "Text",
        "River": "2d6\n2-6: Fog\n7-12: Eels: [[1d4]] of them",
    }


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" ", "empty"),
        (b"%PDF-1.4\x00\xff\xfe", "no plain text"),
        (entry("<p>a</p>")[:-5], "broken at line 1"),
        (b'{"pages":' + b"[" * 100_000, "nested too deeply"),
        (entry("<div>" * 500), "nested too deeply"),
        (entry("<br>" * 10_001), "10,000 HTML tags"),
        (entry(*["<br>" * 10_001] * 12), "120,000 HTML tags"),
        (entry(*["<div>" * 101] * 201), "200 pages"),
        (b'{"results": [{"range": "a"}]}', "not as Foundry writes it"),
        (b'{"name": "Oda"}', "no page"),
        (b"# A\nb\n" * 201, "200 pages"),
        (b"word " * 5000, "no blank line"),
        (b"a" * 5_000_000, "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(RuleError, match=cause):
        read(data)


def test_a_json_file_that_begins_badly_is_not_taken_for_a_page_of_text():
    with pytest.raises(RuleError, match="broken at line 1"):
        read(b"// Mine\n" + entry("<p>a</p>"), "a.json")


def test_an_adventure_needs_only_characters_or_pages():
    cast, drafts = read_adventure("a.json", entry("<p>Text</p>"))
    assert (len(cast.npcs), len(drafts.pages)) == (0, 1)
    faulty = {"actors": [actor("Eel")], "journal": [json.loads(entry("<div>" * 500))]}
    with pytest.raises(RuleError, match=r"nested too deeply.*Nothing came in"):
        read_adventure("a.json", json.dumps(faulty).encode())


class Faces:
    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, _lowest, sides):
        assert self.faces[0] <= sides
        return self.faces.pop(0)


def rolled(text, *faces, bonus=0):
    page = Page(1, "Table", text, 1)
    known = {"Table": page, "Fish": Page(2, "Fish", "1. pike\n2. eels", 1)}
    return roll_tables.roll(page, Faces(*faces), bonus, known.__getitem__).words


def test_rows_dice_bonuses_and_nested_rolls():
    assert rolled("01-50 Sun\n51–00 Rain\n\nGM: no\n100 secret", 100) == "Rain"
    assert rolled("| 1 | Sun |\n| 2-3 | Rain |", 3, bonus=-9) == "Sun"
    assert rolled("2d6\n- **2-6** Sun\n7-12: Rain", 6, 6, bonus=9) == "Rain"
    assert rolled("d66\n11-36 Sun\n41-66 Rain", 4, 1) == "Rain"
    assert rolled("1d4 + 1\n2-4 Sun\n5 Rain", 4) == "Rain"
    assert rolled("d6" + "+1" * 200 + " is no formula\n1 Sun\n2 Rain", 2) == "Rain"
    assert rolled("1 [[2d6]] [[Fish]]\n2 None", 1, 3, 4, 2) == "7 eels"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-2 a\n5 b", "no row for 3 to 4"),
        ("1-3 a\n3 b", "two rows for 3"),
        ("2 a\n3 b", "starts at 2"),
        ("d8\n1-3 a\n4-6 b", "no row for 7 to 8"),
        ("d%\n1-50 a\n51-90 b", "no row for 91 to 100"),
        ("2d6\n3-6 a\n7-12 b", "no row for 2"),
        ("d4\n| 1 | a | 3 | c |\n| 2 | b | 4 | d |", "no row for 3 to 4"),
        ("00-09 a\n10-89 b", "no row for 90 to 99"),
        ("00-10 a\n10-99 b", "two rows for 10"),
        ("00-10 a\n11-100 b", "starts at 0"),
        ("0-2 a\n3-5 b", "starts at 0"),
        ("1,2 a\n3,4 b", "no rows"),
        ("1,000 men came.\n2,000 left.", "no rows"),
        ("Prose", "no rows"),
        ("1-2 a\nGM: reroll\n3-4 b", "rows inside a GM note"),
        ("1 [[Table]]\n2 b", "5 deep"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        rolled(text, *[1] * 9)


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("| **2d6** | Sky |\n|-|-|\n| **2-6** | Sun |\n| 7-12 | Rain |", (3, 4)),
        ("By the river.\n\n| 2d6 | Sky |\n|-|-|\n| 2-6 | Sun |\n| 7-12 | Rain |", (3, 4)),
        ("2d6\tSky\n2-6\tSun\n7-12\tRain", (3, 4)),
        ("Roll 2d6:\n2-6 Sun\n7-12 Rain", (3, 4)),
        ("1d6:\n1-3 Sun\n4-6 Rain", (4,)),
        ("1-3 Sun\n4-5 Fog\n6+ Rain", (6,)),
        ("1-3 Sun\n\n4-5 Fog\n\n6+ Rain", (6,)),
        ("1,Sun\n2;Rain", (2,)),
        ("2d6\n2-5 Sun\n6-9 Fog\n10+ Rain", (6, 6)),
        ("2d6\n4 or less Rain\n5-9 Fog\n10 or more Sun", (1, 1)),
        ("d100\n0 or less Doom\n1-50 Sun\n51+ Rain", (51,)),
        ("d10\n1-9 Sun\n0 Rain", (10,)),
        ("d10\n1-8 Sun\n9-0 Rain", (10,)),
        ("1 to 3 Sun\n4 to 6 Rain", (6,)),
        ("• 1−3\xa0Sun\n• 4‑6\xa0Rain", (6,)),
        ("1\\-3 Sun\n4\\-6 Rain", (6,)),
        ("1—Sun\n2—Rain", (2,)),
        ("1-3,Sun\n4-6,Rain", (6,)),
        ("d8\n1 - 3,Sun\n4 to 5,Fog\n6 or more,Rain", (8,)),
        ("2d6,Sky\n2-6,Sun,\n7-12, Rain,", (3, 4)),
        ('"Roll","Sky"\n"1","Sun"\n"2","Rain"', (2,)),
        ("2d6;Sky\n2-6;Sun\n7-12;Rain", (3, 4)),
        ("1 Sun\n2 Rain\n\n2, they say, is likelier.", (2,)),
    ],
)
def test_a_table_is_read_as_books_and_editors_write_it(text, faces):
    assert rolled(text, *faces) == "Rain"


@pytest.mark.parametrize(
    ("text", "sides", "suns"),
    [
        ("00-09 Sun\n10-89 Fog\n90–99 Rain", 100, 10),
        ("d100\n00-09 Sun\n10-89 Fog\n90+ Rain", 100, 10),
        ("d%,Sky\n0-9,Sun\n10-89,Fog\n90-99,Rain", 100, 10),
        ("d10\n0-1 Sun\n2-8 Fog\n9 Rain", 10, 2),
        ("0 Sun\n1-8 Fog\n9 Rain", 10, 1),
    ],
)
def test_a_table_that_counts_from_zero_gives_each_number_one_face(text, sides, suns):
    results = [rolled(text, face) for face in range(1, sides + 1)]
    assert results == ["Sun"] * suns + ["Fog"] * (sides - suns - sides // 10) + ["Rain"] * (sides // 10)
    assert roll_tables.read(Page(1, "Table", text, 1))[0] == f"1d{sides}-1"


def test_a_csv_file_keeps_the_commas_and_numbers_of_its_results():
    saved = 'd4,Met\r\n1,"Rain, and ""hail"""\r\n2,3 wolves\r\n3,Fog, thick\r\n4,[[2d6]] crows,far off\r\n'
    (page,) = read_journal("met.csv", saved.encode()).pages
    assert roll_tables.has_rows(page.text)
    results = [rolled(page.text, face, 1, 2) for face in (1, 2, 3, 4)]
    assert results == ['Rain, and "hail"', "3 wolves", "Fog, thick", "3 crows, far off"]


@pytest.mark.parametrize(
    ("text", "highest"),
    [
        ("d10\n0 Doom\n1-5 Sun\n6-10 Rain", 10),
        ("d10\n0 or less Doom\n1-5 Sun\n6-10 Rain", 10),
        ("d10\n-2-0 Doom\n1-5 Sun\n6-0 Rain", 10),
        ("d100\n0 Doom\n1-50 Sun\n51-00 Rain", 100),
        ("d100\n0 Doom\n1-99 Sun\n00 Rain", 100),
        ("d100\n0-5 Doom\n6-50 Sun\n51-00 Rain", 100),
    ],
)
def test_a_row_for_a_roll_with_a_penalty_keeps_its_zero(text, highest):
    assert rolled(text, 1, bonus=-1) == "Doom"
    assert rolled(text, highest) == "Rain"


def test_a_csv_cell_may_have_several_lines():
    saved = '1,"Sun, and\n3 wolves"\n2,Rain'
    assert [row.words for row in roll_tables.read(Page(1, "Table", saved, 1))[1]] == [
        "Sun, and 3 wolves",
        "Rain",
    ]


def test_a_clue_is_no_row():
    assert not roll_tables.has_rows("1+ Mud\n2+ A glove\n3+ A name")
    assert rolled("1 Sun\n2 Rain\n\n3+ A glove", 2, bonus=1) == "Rain"
    assert rolled("1 Sun\n2 Rain\n1+ Mud", 1) == "Sun"


@pytest.mark.parametrize("inline", ["[[/r 1d6*10]]", "[[1d6*10]]", "[[/roll 1d6*10 # coins]]{Count}"])
def test_a_roll_inside_a_foundry_result_is_made(inline):
    table = {"name": "Purse", "formula": "1d2", "results": [{"range": [1, 2], "text": f"{inline} coins"}]}
    assert rolled(read(json.dumps(table).encode())["Purse"], 1, 4) == "40 coins"


@pytest.mark.parametrize("first", ["[[Mill]] is near", "[ ] Buy rope", "{{date}}"])
def test_text_that_opens_with_a_bracket_is_no_json(first):
    assert read(first.encode(), "notes.txt") == {"notes": first}


def test_front_matter_may_have_spaces_at_its_line_ends_and_a_title_two_lines():
    assert read(b"--- \ntags: a \n--- \nOld\nMill\n===\nText", "a.md") == {"Old Mill": "Text"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_adventure_keeps_its_characters_in_any_encoding(encoding):
    adventure = {"actors": [actor("Eel")], "journal": [json.loads(entry("<p>Text</p>"))]}
    cast, drafts = read_anything("a.json", json.dumps(adventure).encode(encoding))
    assert ([npc.name for npc in cast.npcs], [page.title for page in drafts.pages]) == (["Eel"], ["Mill"])
