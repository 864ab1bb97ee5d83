"""Uploaded pictures, and the story in a table's file."""

import io
import json
import random

import pytest
from PIL import Image

from bot.formats import export, pictures
from bot.rules.model.memorial import Memorial
from bot.rules.model.story import Chapter, KeptPost, Page, Picture, Showing, Story
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError

USER = (1 << 60) + 1


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def test_a_photo_is_turned_upright_scaled_and_stripped():
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x010F] = "A camera's maker"
    kept = pictures.prepare(saved(Image.new("RGB", (2560, 1280)), "JPEG", exif=exif))
    assert opened(kept).size == (640, 1280)
    assert b"camera" not in kept
    assert opened(pictures.avatar(kept)).size == (256, 256)
    pictures.require_prepared(kept)


def test_transparency_is_kept():
    kept = pictures.prepare(saved(Image.new("P", (8, 8)), "GIF", transparency=0))
    assert opened(kept).getpixel((0, 0))[3] == 0


def test_a_bad_picture_is_refused_by_its_cause():
    for upload, cause in (
        (b"<svg/>", "not a picture"),
        (saved(Image.effect_noise((64, 64), 50))[:500], "damaged"),
        (saved(Image.new("1", (4000, 4000))), "4,000 by 4,000 pixels"),
        (bytes(pictures.MAX_UPLOAD_BYTES + 1), "over the limit"),
    ):
        with pytest.raises(RuleError, match=cause):
            pictures.prepare(upload)


@pytest.fixture
def game():
    data = pictures.prepare(saved(Image.new("RGB", (8, 8))))
    picture = Picture.of(data)
    shown = (Showing("Map", "Once", 5, (USER,)),)
    page = Page(1, "Map", "Now", USER, picture=picture, shown=shown, learned={USER: ("A clue",)})
    story = Story({1: page}, {USER: KeptPost(USER, "Vex", "12", 5)}, {2: Chapter(5, "Two")})
    return Table(0, 0, sessions=2, memorials=(Memorial("Vex", USER, "Farewell", 5),)), story, {picture: data}


def test_a_story_comes_back_from_a_file(game):
    table, story, held = game
    data, left_out = export.write_with_story(*game)
    file = export.read_table(data)
    assert (file.as_table(), file.story.story, file.story.pictures, left_out) == (table, story, held, [])
    assert json.loads(data)["story"]["pages"]["1"]["author"] == str(USER)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda story: story["pages"]["1"].update(text="x" * 20_001), "page “1”.*20000"),
        (lambda story: story["pages"]["1"].update(author=str(2**63)), "page “1”"),
        (lambda story: story["pages"]["1"].update(title=" "), "empty"),
        (lambda story: story["memorials"]["1"].update(at=1e300), "impossible"),
        (lambda story: story.update(pictures={}), "picture is missing"),
        (lambda story: story.update(kept=dict.fromkeys(range(6_000), 0)), "far more"),
        (lambda story: story.update(pages=[]), "not laid out"),
    ],
)
def test_a_spoiled_story_is_refused_by_its_cause(game, spoil, cause):
    document = json.loads(export.write_with_story(*game)[0])
    spoil(document["story"])
    with pytest.raises(RuleError, match=cause):
        export.read_table(json.dumps(document).encode())


def test_pictures_that_do_not_fit_are_named_and_the_file_still_imports():
    picture = pictures.prepare(saved(Image.new("RGB", (8, 8))))
    padded = [picture + random.Random(seed).randbytes(1_900_000) for seed in range(6)]
    pages = {n: Page(n, f"Map {n}", "", USER, picture=Picture.of(data)) for n, data in enumerate(padded)}
    data, left_out = export.write_with_story(Table(0, 0), Story(pages), {Picture.of(p): p for p in padded})
    assert left_out == ["the picture of “Map 4”", "the picture of “Map 5”"]
    story = export.read_table(data).story
    assert (len(story.story.pages), len(story.pictures)) == (6, 4)
