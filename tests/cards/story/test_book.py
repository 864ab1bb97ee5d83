import random
import re
from html.parser import HTMLParser

from bot.cards.story import book
from bot.rules.engine.play import Play
from bot.rules.model.memorial import Memorial
from bot.rules.model.story import Chapter, KeptPost, Page, Picture, Showing, Story
from bot.rules.model.table import Table
from bot.rules.story import telling

MARKUP = '<img src=//x.test> ![a](https://x.test/a.png) [b](javascript:b) [c](data:text/html,c) "><script>'


def written(story, held=(), **table):
    play = Play(Table(1, 1, **table), 1, 1, 100, random.Random(0))
    play.begin_story(story)
    card = book.card(MARKUP, telling.tell(play), dict(held))
    return card.body, card.file[1].decode()


def tags(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def test_what_users_wrote_stays_text_and_loads_nothing():
    story = Story(
        pages={1: Page(1, "", "", 1, shown=(Showing(MARKUP, MARKUP, 5),))},
        kept={1: KeptPost(1, MARKUP, MARKUP, 5)},
        chapters={1: Chapter(9, MARKUP, MARKUP)},
    )
    _, html = written(story, memorials=(Memorial(MARKUP, 1, MARKUP, 5, deed=MARKUP, felled=(MARKUP,)),))
    found = tags(html)
    assert not {"img", "script", "link"} & {tag for tag, _ in found}
    assert {attributes["href"] for tag, attributes in found if tag == "a"} == {"https://x.test/a.png"}


def test_a_spoiler_is_covered_and_discords_tags_are_words():
    summary = "A ||<b> **c**\n\n`d`|| at <t:86400:R> in <#5>, `||e||` and || <i>"
    _, html = written(Story(chapters={1: Chapter(9, "", summary)}))
    assert re.findall('class="spoiler" tabindex="0">(.*?)</span>', html) == ["&lt;b&gt; ", "c", "d"]
    assert "</span> at 1970-01-02 00:00 UTC in a channel, <code>||e||</code> and || &lt;i&gt;" in html


def test_only_what_was_shown_to_everyone_is_in_it():
    shown = (
        Showing("Letter", "for-all", 5),
        Showing("Letter", "for-all", 6),
        Showing("Letter", "whispered", 5, to=(2,)),
        Showing("Letter", "in-a-thread", 5, room=7),
    )
    story = Story(pages={1: Page(1, "unshown-title", "unshown-text", 1, shown=shown)})
    _, html = written(story, memorials=(Memorial("Vex", 2, "said-apart", 5, room=7),))
    assert html.count("for-all") == 1
    assert [word for word in ("whispered", "in-a-thread", "unshown", "said-apart") if word in html] == []


def test_the_oldest_pictures_make_way_in_a_file_that_would_be_too_large():
    held = {Picture.of(data): data for data in (bytes([n]) * 1_000_000 for n in range(10))}
    pages = {
        n: Page(n, "", "", 1, shown=(Showing(f"Map {n}", "", n, picture=picture),))
        for n, picture in enumerate(held)
    }
    body, html = written(Story(pages=pages), held)
    assert "did not fit" in body
    assert len(html.encode()) <= book.MAX_FILE_BYTES
    assert html.index("Map 0") < html.index("Map 5") < html.index("<img") < html.index("Map 6")
