"""A table behind simcord. Each action also checks what simcord does not: an answer, and Discord's limits."""

import re
from dataclasses import dataclass

import discord
from simcord.actors import _component_interaction
from simcord.results import to_discord_message

from bot.app import create_bot
from bot.cards.common import widths
from bot.cards.common.text import unescape
from bot.config import Settings
from bot.demo.reading import labels, parts, words
from tests.dice import Loaded
from tests.scenes import legibility

PHRASE = "the lanterns remember us"
_VEX = "STR 5, AGI 4, END 3, INT 2, PER 4, WIS 2, SPI 1, CHA 3, WLL 2"
_MARA = "STR 3, AGI 3, END 5, INT 2, PER 3, WIS 2, SPI 2, CHA 3, WLL 2"
_GUARD = "STR 4, AGI 3, END 3, PER 2, WIS 1, CHA 2, WLL 1"
VEX = f"{_VEX}, Athletics 10, Ranged Weapons 12, weapon Rifle: ranged 3d6"
MARA = f"{_MARA}, Athletics 5, Melee Weapons 8, Charm 20, weapon Axe: melee 2d6"
GUARD = f"{_GUARD}, Melee Weapons 6, weapon Baton: melee 1d6"
D12 = {
    VEX: f"{_VEX}, Athletics 1, Ranged Weapons 1, weapon Rifle: ranged +1",
    MARA: f"{_MARA}, Athletics 1, Melee Weapons 1, Charm 1, weapon Axe: melee +1",
    GUARD: f"{_GUARD}, Melee Weapons 1, weapon Baton: melee +1",
}


def text(message):
    """A message as it reads, without markdown, and with a command's mention in backticks."""
    written = re.sub(r"(?<!\\)<(/[a-z ]+):\d+>", r"`\1`", words(message))
    return unescape(re.sub(r"(?<!\\)\*\*|^(#{1,3}|-#) ", "", written, flags=re.M))


def check_limits(message):
    found = list(parts(message))
    content = "".join(p.content for p in found if isinstance(p, discord.components.TextDisplay))
    assert len(content.encode("utf-16-le")) <= 8000
    assert len(content.encode()) <= 10_000
    assert len(message.content.encode("utf-16-le")) <= 4000
    assert all(len(embed.description.encode("utf-16-le")) <= 8192 for embed in message.embeds)
    assert len(found) <= 40
    assert not re.search(r"\\x0[23]", repr((words(message), labels(message)))), "a mark was left in"
    rows = [p for p in found if isinstance(p, discord.ActionRow)]
    assert len(rows) <= (9 if message.flags.components_v2 else 5)
    for row in rows:
        buttons = [p.label for p in row.children if isinstance(p, discord.Button)]
        room = widths.BOXED if message.flags.components_v2 else widths.CLASSIC
        assert widths.row(buttons) <= room, f"{buttons} would wrap on a phone"
    ids = [p.custom_id for p in found if getattr(p, "custom_id", None)]
    assert len(ids) == len(set(ids))
    assert all(len(each) <= 100 for each in ids)
    faults = legibility.faults(message)
    assert not faults, faults


def is_welcome(message):
    return text(message).startswith("The table is set")


def fields(seen):
    """The controls of the form that an action opened, by their labels."""
    assert seen.result.modal, f"no form opened, but: {seen.own}"
    return {field["label"]: field["component"] for field in seen.result.modal["components"]}


def _shown_in(control):
    if "options" in control:
        return [option["value"] for option in control["options"] if option.get("default")]
    return control.get("value")


def _chosen(control, starts):
    values = [option["value"] for option in control["options"]]
    chosen = []
    for start in [starts] if isinstance(starts, str) else starts:
        fitting = [value for value in values if value.startswith(start)]
        assert fitting, f"no {start!r} among {values}"
        chosen.append(start if start in fitting else fitting[0])
    return chosen


def drawn(stored):
    """All that one of simcord's stored messages shows."""
    return str((stored.content, stored.embeds, stored.components))


@dataclass
class Seen:
    """What one action put on the screen, new or redrawn."""

    result: object
    public: list
    private: list
    pinged: list

    @property
    def table(self):
        return "\n".join(map(text, self.public))

    @property
    def own(self):
        return "\n".join(map(text, self.private))

    @property
    def card(self):
        return (self.public or self.private)[0]

    @property
    def refusal(self):
        assert not self.public, self.table
        assert self.result.response.ephemeral
        return self.own

    def with_button(self, label):
        return next(m for m in (*self.private, *self.public) if any(b.startswith(label) for b in labels(m)))


class Person:
    def __init__(self, scene, actor, channel=None):
        self.scene = scene
        self.actor = actor
        self.id = actor.id
        self._channel = channel
        self.mention = f"<@{actor.id}>"

    def at(self, channel):
        return Person(self.scene, self.actor, channel)

    @property
    def dm(self):
        return Person(self.scene, self.actor.user, self.actor.user.dm_channel)

    @property
    def channel(self):
        return self._channel or self.scene.channel

    @property
    def inbox(self):
        return [m for m in self.actor.user.dm_channel.history() if m.author.bot]

    async def __call__(self, command, /, **options):
        self.scene.take_time(command)
        options = {key: value.actor if isinstance(value, Person) else value for key, value in options.items()}
        where = [self.channel] if hasattr(self.actor, "guild") else []
        return await self.watch(self.actor.slash(*where, command, **options))

    async def whole_log(self):
        """The newest page of the log and its download, since a page leaves out the detail."""
        page = await self("log")
        file = await (await self("log", download=True)).card.attachments[0].read()
        return f"{page.own}\n{unescape(file.decode())}"

    async def tap(self, message, label):
        message = self._current(message, label)
        exact = (
            label
            if label in labels(message)
            else next((b for b in labels(message) if b.startswith(label)), None)
        )
        assert exact, f"no {label!r} among {labels(message)} on {text(message)!r}"
        return await self.watch(self.actor.click(message, label=exact))

    async def press_id(self, message, custom_id):
        """Press a button that has since left its message or the channel, as a slow client can."""
        stored = self.scene.ever[message.id]
        return await self.watch(
            _component_interaction(self.actor, stored, {"custom_id": custom_id, "component_type": 2})
        )

    async def pick(self, seen, *chosen):
        for message in (*seen.private, *seen.public):
            for menu in (p for p in parts(message) if isinstance(p, discord.SelectMenu)):
                if values := [o.value for o in menu.options if o.label.startswith(chosen)][: menu.max_values]:
                    return await self.watch(self.actor.select(message, values, custom_id=menu.custom_id))
        raise AssertionError(f"no {chosen} to pick")

    async def fill(self, seen, typed):
        box = seen.result.modal["components"][0]["component"]["custom_id"]
        return await self.watch(self.actor.submit_modal(seen.result, {box: typed}))

    async def fill_in(self, seen, answers=()):
        """Send a form with several fields. `answers` go by the start of a label, and so do choices.

        A field with no answer is sent as the form showed it.
        """
        shown = fields(seen)
        values = {label: _shown_in(control) for label, control in shown.items()}
        for start, answer in dict(answers).items():
            label = next((label for label in shown if label.startswith(start)), None)
            assert label, f"no {start!r} among {list(shown)}"
            values[label] = _chosen(shown[label], answer) if "options" in shown[label] else str(answer)
        sent = {shown[label]["custom_id"]: value for label, value in values.items() if value}
        return await self.watch(self.actor.submit_modal(seen.result, sent))

    async def say(self, content):
        sent = (
            self.actor.send(self.channel, content)
            if hasattr(self.actor, "guild")
            else self.actor.send_dm(content)
        )
        return await self.watch(sent)

    async def suggest(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(0 < len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in choices)
        return [choice["name"] for choice in choices]

    def latest_with_controls(self, most):
        stored = [m for m in self._screen().values() if "custom_id" in str(m.components)]
        return [to_discord_message(self.scene.env, message) for message in stored[-most:]]

    def _current(self, message, label):
        message = message.with_button(label) if isinstance(message, Seen) else message
        return to_discord_message(self.scene.env, self._screen()[message.id])

    def _screen(self):
        """The bot's messages that this person sees, as simcord stores them: its history() is slow."""
        backend = self.scene.env.backend
        stored = backend.messages.get(self.channel.id, {}).values()
        self.scene.ever |= {m.id: m for m in stored}
        return {m.id: m for m in stored if m.author_id == backend.bot_user.id and m.visible_to(self.id)}

    async def watch(self, action):
        env = self.scene.env
        before = {key: drawn(m) for key, m in self._screen().items()}
        requests = len(env.http_requests)
        result = await action
        assert getattr(result, "acknowledged", True), "the interaction was not answered"
        changed = [
            to_discord_message(env, m) for key, m in self._screen().items() if before.get(key) != drawn(m)
        ]
        for message in changed:
            check_limits(message)
            assert not message.flags.loading, "a deferred reply was never finished"
        changed = [m for m in changed if not (m.id in before and is_welcome(m))]  # Read it with `now`.
        public, private = ([m for m in changed if m.flags.ephemeral == kind] for kind in (False, True))
        return Seen(result, public, private, pings(env.http_requests[requests:]))


def pings(requests):
    """Who Discord would really notify, which it never does on an edit."""
    users = []
    for request in requests:
        body = request.json if isinstance(request.json, dict) else {}
        editing = request.method == "PATCH" or body.get("type") == 7
        body = body.get("data") or body
        if ("components" in body or "content" in body) and "title" not in body:
            allowed = body["allowed_mentions"].get("users", [])
            assert not body["allowed_mentions"].get("parse")
            assert len(set(allowed)) == len(allowed), "Discord rejects a repeat"
            if not editing:
                assert all(
                    f"<@{user}>" in (body.get("content") or str(body["components"])) for user in allowed
                )
                users += map(int, allowed)
    return users


class Scene:
    def __init__(self, folder, **settings):
        self.dice = Loaded()
        self.path = folder / "game.db"
        self.settings = Settings(
            database_url=f"sqlite+aiosqlite:///{self.path}",
            **{"flood_burst": 10_000, "backup_folder": "off", **settings},
        )
        self.ruleset = "d100"
        self.ever = {}

    def bot(self):
        return create_bot(self.settings, self.dice)

    def open(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.vex, self.mara, self.tam = map(self.person, ("gm", "vex", "mara", "tam"))

    def person(self, name, **options):
        return Person(self, self.guild.add_member(self.env.create_user(name), **options))

    def take_time(self, command):
        """Let a moment pass before a command that is refused just after someone else's."""
        if command in ("encounter next", "skip", "undo"):
            self.env.backend.advance_clock(2.5)

    def sheet(self, sheet):
        return D12[sheet] if self.ruleset == "d12" else sheet

    async def seat(self, ruleset="d100"):
        """A GM, Vex and Mara, in an open session."""
        self.ruleset = ruleset
        await self.gm("table setup", ruleset=ruleset)
        await self.vex("character new", name="Vex", sheet=self.sheet(VEX))
        await self.mara("character new", name="Mara", sheet=self.sheet(MARA))
        await self.gm("session start")
        return self

    async def fight(self, channel=None, **guard):
        """Round 1: Vex at 11, Mara at 9, Guard at 7."""
        gm, vex, mara = (person.at(channel) for person in (self.gm, self.vex, self.mara))
        await gm("encounter start")
        await vex("encounter join")
        await mara("encounter join")
        await gm("npc add", **{"name": "Guard", "sheet": self.sheet(GUARD), **guard})
        return await gm("encounter begin")

    def turn_card(self, channel=None):
        """The one live turn card."""
        live = [
            m
            for m in (channel or self.channel).history(viewer=self.tam.actor)
            if {"End turn", "Join"} & set(labels(m))
        ]
        assert len(live) == 1, [text(m) for m in live]
        return live[0]

    async def thread(self, name, parent=None, kind=discord.ChannelType.public_thread):
        parent = parent or self.channel
        where = self.env.bot.get_channel(parent.id)
        if isinstance(where, discord.ForumChannel):
            await where.create_thread(name=name, content=name)
        else:
            await where.create_thread(name=name, type=kind)
        await self.env.settle()
        return next(thread for thread in parent.threads if thread.name == name)

    async def stored(self):
        return await self.env.bot.store.get(self.channel.id)

    async def character(self, name):
        return next(c for c in (await self.stored()).characters.values() if c.name == name)

    def now(self, message):
        """A message as it stands now."""
        return to_discord_message(self.env, self.env.backend.get_message(message.channel.id, message.id))

    def manager(self):
        role = self.guild.create_role("mods", permissions=discord.Permissions(manage_channels=True))
        return self.person("mod", roles=[role])

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(self.bot())
        await old.store.close()

    def everything(self, person, channel=None):
        return "\n".join(map(text, (channel or self.channel).history(viewer=person.actor)))
