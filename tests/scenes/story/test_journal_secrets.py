"""Seeded play with the journal, in which no player may ever see a word that was not meant for them.

Every title, passage, note and clue is a word of its own. The test keeps its own account of who was given
which, and looks for all the others in everything that reaches each player.
"""

import random
import re
from collections import defaultdict
from dataclasses import dataclass

import pytest

from bot.demo.reading import labels
from tests.scenes.harness import drawn, fields
from tests.scenes.helpers import private_thread

SECRET = re.compile(r"(?:title|passage|note|clue)\d+x")
NOTE_MARKS = ("GM:", "**gm:**", "> GM:", "- *Gm*:")


@dataclass
class Written:
    title: str
    passages: list
    clue: str
    note: str


class Story:
    def __init__(self, t, den, seed):
        self.t = t
        self.den = den
        self.rng = random.Random(seed)
        self.players = (t.vex, t.mara, t.tam)
        self.pages = []
        self.given = defaultdict(set)
        self.count = 0

    def word(self, kind):
        self.count += 1
        return f"{kind}{self.count}x"

    def note(self, word):
        return f"{self.rng.choice(NOTE_MARKS)} hush\n## {word}"

    def give(self, players, *words):
        for player in players:
            self.given[player.id].update(words)


async def write(s):
    page = Written(s.word("title"), [s.word("passage"), s.word("passage")], s.word("clue"), s.word("note"))
    sections = [f"# {word}\nText.\n{s.note(page.note)}" for word in page.passages]
    await s.t.gm("journal add", title=page.title, text="\n\n".join([f"3+ {page.clue}", *sections]))
    s.pages.append(page)


async def show_a_part(s):
    page = s.rng.choice(s.pages)
    part = s.rng.choice(page.passages)
    gm, to, readers = s.rng.choice(
        [(s.t.gm, {}, s.players), (s.t.gm, {"to": "Mara"}, [s.t.mara]), (s.t.gm.at(s.den), {}, [s.t.vex])]
    )
    assert re.search("Shown|Whispered", (await gm("journal show", page=page.title, part=part, **to)).own)
    s.give(readers, page.title, part)


async def whisper_it_whole(s):
    page = s.rng.choice(s.pages)
    preview = await s.t.gm.tap(await s.t.gm("journal show", page=page.title, to="Vex"), "The whole page")
    asked = await s.t.gm.tap(preview, "Whisper it")
    if s.rng.random() < 0.5:
        await s.t.gm.tap(asked, "Give them all")
        s.give([s.t.vex], page.title, page.clue, *page.passages)


async def edit_after_showing(s):
    page = s.rng.choice(s.pages)
    form = await s.t.gm.tap(await s.t.gm("journal read", page=page.title), "Edit")
    page.title = s.word("title")
    page.passages.append(s.word("passage"))
    longer = f"{fields(form)['Text']['value']}\n\n# {page.passages[-1]}"
    await s.t.gm.fill_in(form, {"Title": page.title, "Text": longer})


async def annotate_a_players_page(s):
    title = s.word("title")
    await s.t.mara("journal add", title=title, text="Mine.", private=True)
    s.give([s.t.mara], title)
    form = await s.t.gm.tap(await s.t.gm("journal read", page=title), "Edit")
    await s.t.gm.fill_in(form, {"Text": f"Mine.\n{s.note(s.word('note'))}"})
    form = await s.t.mara.tap(await s.t.mara("journal read", page=title), "Edit")
    assert fields(form)["Text"]["value"] == "Mine."
    await s.t.mara.tap(await s.t.mara.fill_in(form, {"Text": "Still mine."}), "Show…")


async def roll_for_a_clue(s):
    page = s.rng.choice(s.pages)
    secret = s.rng.random() < 0.5
    asked = await s.t.gm("ask", what="PER", difficulty=40, who="Mara", clues=page.title, secret=secret)
    die = s.rng.choice([45, 95, 95])
    s.t.dice.load(die)
    answer = await s.t.mara.tap(asked, "Roll")
    if die == 95 and not secret:
        s.give([s.t.mara], page.clue)
        if s.rng.random() < 0.5:
            await s.t.mara.tap(answer, "Share")
            s.give(s.players, page.clue)


ACTS = [
    roll_for_a_clue,
    roll_for_a_clue,
    write,
    show_a_part,
    show_a_part,
    whisper_it_whole,
    edit_after_showing,
    annotate_a_players_page,
]


async def all_seen_by(s, player):
    """Have a player look everywhere, and give all that has reached them."""
    seen = await player.suggest("journal read", "page")
    for title in list(seen):
        await player("journal read", page=title)
    for page in s.pages:
        seen += await player.suggest("journal show", "part", page=page.title)
        # The words are cut short, as the answer repeats what was typed.
        assert "No page" in (await player("journal read", page=page.note[:-1])).own
        await player("journal show", page=page.title[:-1])
    await player("journal read", page="passage")
    if "Read whisper" in labels((panel := await player("player")).card):
        await player.tap(panel, "Read whisper")
    seen.append(await player.whole_log())
    await player("chronicle")
    for reader in (player, s.t.gm):  # A GM shares theirs with everyone.
        file = (await reader("chronicle", download=True)).card.attachments[0]
        seen.append((await file.read()).decode())
    channels = [s.t.channel, player.actor.user.dm_channel, *([s.den] if player is s.t.vex else [])]
    for channel in channels:
        stored = s.t.env.backend.messages.get(channel.id, {}).values()
        seen += [drawn(message) for message in stored if message.visible_to(player.id)]
    return "\n".join(seen)


@pytest.mark.parametrize("seed", [1, 2])
async def test_no_player_sees_a_note_or_a_title_or_a_clue_that_is_not_theirs(t, seed):
    s = Story(t, await private_thread(t, t.gm, t.vex), seed)
    for act in [write, write, *s.rng.sample(ACTS * 2, 2 * len(ACTS))]:
        await act(s)
    for player in s.players:
        assert set(SECRET.findall(await all_seen_by(s, player))) == s.given[player.id]
