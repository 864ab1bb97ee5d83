"""A spoken post, with a fault or a kill at each of its steps: its words stay, and its roll counts once."""

import itertools
import signal

import pytest

from bot.demo import portrait
from bot.rules.story import voices
from tests.loopback import payloads, webhooks
from tests.loopback.places import PUBLIC_THREAD
from tests.process.table import PHRASE, logged, opened, sit_down

LIST = "GET */channels/*/webhooks"
CREATE = "POST */channels/*/webhooks"
EXECUTE = f"POST */webhooks/*/{webhooks.TOKEN}-*"
DELETE = "DELETE */channels/*/messages/*"


class Table:
    """A table with `voices` on. Each post has a mark of its own, in its words and as its roll's label."""

    def __init__(self, discord, url):
        self.discord = discord
        self.url = url
        self.gm, self.vex = discord.seats(2)
        self.channel = self.gm.channel
        allowed = webhooks.MANAGE_WEBHOOKS | webhooks.MANAGE_MESSAGES
        discord.places[self.channel].allow[payloads.APPLICATION] = allowed
        self._marks = (f"mark{letters}z" for letters in map("".join, itertools.product("abcdefgh", repeat=2)))

    async def begin(self):
        await sit_down(self.discord, self.gm, self.vex)
        await self.discord.slash(self.gm, "table settings", voices=True, inline_rolls=True)

    def words(self):
        mark = next(self._marks)
        return mark, f"I say {mark} [[1d6 {mark}]]"

    async def post(self, seat=None, **more):
        mark, words = self.words()
        return mark, await self.discord.say(seat or self.vex, f"Vex: {words}", **more)

    def holding(self, mark, channel=None):
        return [
            m for m in self.discord.channels.history(channel or self.channel) if f"I say {mark}" in m.text
        ]

    def authors(self, mark):
        """Name who shows a post's words: its writer, a webhook or the bot."""
        names = {self.vex.user: "writer", payloads.APPLICATION: "bot"}
        return [names.get(message.author, "webhook") for message in self.holding(mark)]

    async def becomes(self, mark, *authors):
        await self.discord.until(lambda: self.authors(mark) == list(authors))

    async def spoken(self):
        """Make a post that goes well. All earlier posts have then been sent, or given up."""
        mark, _ = await self.post()
        await self.becomes(mark, "webhook")
        return self.holding(mark)[0]

    async def rolls(self, mark):
        return len(await logged(self.url, self.gm, mark))

    async def used_up_its_faults(self):
        await self.discord.until(lambda: not self.discord.conditions.faults)


@pytest.fixture
def table(discord, sqlite_url):
    return Table(discord, sqlite_url)


@pytest.mark.slow
async def test_words_outlast_a_fault_at_each_step(discord, launch, table, tmp_path):
    bot = await launch(flood_burst=1000, log_level="DEBUG")
    await table.begin()
    await table.spoken()

    # With its webhook known, a post takes two requests, and posts keep their order behind a slow one.
    before = len(discord.requests)
    await discord.say(table.vex, "Note: ordinary chat")
    with discord.hanging(EXECUTE) as slow:
        for number in range(3):
            await discord.say(table.vex, f"Vex: I say number{number}")
        await slow.came.wait()
    for number in range(3):
        await table.becomes(f"number{number}", "webhook")
    assert [m.text for m in table.holding("number")] == [f"I say number{n}" for n in range(3)]
    assert (
        len(
            [
                line
                for line in discord.requests[before:]
                if line != f"POST /api/v10/channels/{table.channel}/messages"
            ]
        )
        == 6
    )

    expected = {}
    for step, fault, authors in [
        *((step, {"status": 429}, ["webhook"]) for step in (LIST, CREATE, EXECUTE, DELETE)),
        *((step, {"status": 503}, ["writer"]) for step in (LIST, CREATE, EXECUTE)),
        (CREATE, {"status": 503, "late": True}, ["writer"]),
        (EXECUTE, {"status": 503, "late": True}, ["writer", "webhook"]),
        (EXECUTE, {"status": 404, "code": 10015}, ["webhook"]),
        (EXECUTE, {"status": 404, "code": 10015, "times": 2}, ["bot"]),
        (DELETE, {"status": 503}, ["webhook"]),
        (DELETE, {"status": 503, "times": 2}, ["writer", "webhook"]),
        (DELETE, {"status": 503, "late": True}, ["webhook"]),  # The next try finds it gone, as below.
        (DELETE, {"status": 502, "late": True}, ["webhook"]),  # discord.py makes this next try by itself.
        (DELETE, {"status": 404, "code": 10015}, ["writer", "webhook"]),
    ]:
        if step in (LIST, CREATE):
            discord.webhooks.known.clear()
        discord.fail(step, **fault)
        mark, event = await table.post()
        await table.used_up_its_faults()
        await table.becomes(mark, *authors)
        await discord.gateway.dispatch(table.vex.guild, "MESSAGE_CREATE", event)
        await table.spoken()
        expected[mark] = authors

    # A moderator takes the original meanwhile, and the copy goes too.
    with discord.hanging(EXECUTE) as slow:
        mark, event = await table.post()
        await slow.came.wait()
        discord.channels.delete(table.channel, event["id"])
    await discord.until(lambda: any(line.startswith("DELETE /api/v10/webhooks") for line in discord.requests))
    await table.becomes(mark)

    # A file is copied, and a thread uses its parent's webhook.
    thread = await discord.create(table.gm.guild, kind=PUBLIC_THREAD, parent=table.channel)
    mark, _ = await table.post(thread.seat(table.vex), files={"map.txt": b"X marks it"})
    await discord.until(
        lambda: [m.author != table.vex.user for m in table.holding(mark, thread.id)] == [True]
    )
    (copied,) = table.holding(mark, thread.id)[0].body["uploads"]
    assert discord.webhooks.files[copied["id"]] == b"X marks it"

    # A portrait is carried by one post, and by another once that is deleted.
    face = discord.webhooks.attachment("vex.png", portrait.draw())
    await discord.slash(table.vex, "character portrait", picture=face)
    await discord.until(lambda: any("This portrait shows" in sent.text for sent in discord.sent))
    for _ in range(2):
        mark, _ = await table.post()
        await table.becomes(mark, "bot")
        (carrier,) = table.holding(mark)
        assert (await table.spoken()).body["avatar_url"] == carrier.body["uploads"][0]["url"].partition("?")[
            0
        ]
        await discord.remove(carrier)
        await discord.slash(table.vex, "character use", character="Vex")  # Queues behind the deletion.

    # /say keeps its words on their author's screen, and a channel with no room for a webhook gets them too.
    await discord.slash(table.gm, "say", text="I say first")
    await table.becomes("first", "webhook")
    discord.fail(EXECUTE, 503)
    failed = await discord.start(table.gm, "say", text="I say second")
    await discord.until(lambda: any("did not confirm" in sent.text for sent in failed.sent))
    assert "I say second" in discord.channels.find(table.channel, failed.original).text
    discord.webhooks.known.clear()
    for _ in range(webhooks.MOST_IN_A_CHANNEL):
        discord.webhooks.add(table.channel, creator=1)
    await discord.slash(table.gm, "say", text="I say third")
    await table.becomes("third", "bot")

    await bot.stop()
    assert {mark: table.authors(mark) for mark in expected} == expected
    log = "\n".join(await logged(table.url, table.gm))
    assert {mark: log.count(mark) for mark in expected} == dict.fromkeys(expected, 1)
    assert not any(
        webhooks.TOKEN.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()
    )


@pytest.mark.slow
async def test_words_outlast_a_kill_at_each_step(discord, launch, table):
    bot = await launch(flood_burst=1000)
    await table.begin()

    async def killed_at(step, action):
        nonlocal bot
        with discord.hanging(step) as hang:
            done = await action
            await hang.came.wait()
            await bot.stop(signal.SIGKILL)
        bot = await launch(flood_burst=1000)
        return done

    for step in (LIST, CREATE, EXECUTE, DELETE):
        if step == CREATE:
            discord.webhooks.known.clear()
        mark, event = await killed_at(step, table.post())
        assert table.holding(mark)
        if step == EXECUTE:  # The bot never learned this copy's id, and still knows who wrote it.
            async with opened(table.url) as store:
                story = await store.story(table.channel)
            assert voices.authors(story, table.holding(mark)[1].id, table.channel, "Vex") == {table.vex.user}
        await discord.gateway.dispatch(table.vex.guild, "MESSAGE_CREATE", event)
        await table.spoken()
        assert table.holding(mark)
        assert await table.rolls(mark) == 1

    # Every move of a post is committed before it is sent, and not only the first.
    await killed_at(EXECUTE, discord.say(table.vex, "Vex: I say [[STR]] and [[1d6 secondmove]]"))
    assert (await table.rolls("STR"), await table.rolls("secondmove")) == (1, 1)

    await discord.slash(table.vex, "killswitch set", phrase=PHRASE)
    said = await killed_at(EXECUTE, discord.start(table.vex, "say", text=f"I say {PHRASE}"))
    assert PHRASE in discord.channels.find(table.channel, said.original).text
    await discord.seen(table.channel, "will succeed")
    await discord.deliver(said.payload)
    await table.spoken()
    assert len([m for m in discord.channels.showing(table.channel) if "will succeed" in m.text]) == 1
