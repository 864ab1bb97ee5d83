"""Every card that the bot has sent, in any channel or DM, read once each time that it changes."""

import re
from dataclasses import dataclass
from functools import cached_property

import discord
from simcord.results import to_discord_message

from bot.cards.common.actions import Action
from tests.scenes.harness import check_limits, parts, text

AMBER = 0xF1A50F


@dataclass(frozen=True)
class Control:
    """A button, or a drop-down with its (label, value) options."""

    id: str
    label: str
    options: tuple = ()

    @cached_property
    def kind(self):
        return Action(re.split("[:~]", self.id)[0])

    def number(self, place):
        return int(self.id.split(":")[place])

    def offers(self, label):
        return any(label in each for each in (self.label, *(name for name, _ in self.options)))


class Card:
    """One message as it stands. `was` is its text before the last edit, and `reader` is None in public."""

    def __init__(self, env, stored, reader, was):
        self.message = to_discord_message(env, stored)
        check_limits(self.message)
        assert not self.message.flags.loading, "a deferred reply was never finished"
        self.drawn = stored.components
        self.channel = stored.channel_id
        self.reader = reader
        self.was = was
        self.edited = stored.content, stored.embeds
        self.text = text(self.message)
        self.controls = [_control(part) for part in parts(self.message) if getattr(part, "custom_id", None)]

    def __repr__(self):
        words = re.sub(r"\s*\n\s*", " / ", self.text)
        buttons = "".join(f" [{control.label}]" for control in self.controls)
        return (
            f"{'private' if self.reader else 'public'}{', edited' * bool(self.was)}: {words[:400]}{buttons}"
        )

    @property
    def refuses(self):
        return bool(self.reader) and not self.controls and self.drawn[0].get("accent_color") == AMBER

    @property
    def is_turn_card(self):
        return not self.reader and bool(self.having(Action.END_TURN) or self.having(Action.JOIN))

    @property
    def acting(self):
        """The name that a turn card points to. A group's row does not say whose Delay has fired."""
        on_delay = re.match(r"Round \d+ · (.+?) acts now, on a Delay", self.text)
        found = on_delay or re.search(r"▶️ (.+?)(?: · |$)", self.text, re.M)
        return found and found[1]

    @property
    def all_words(self):
        names = [name for control in self.controls for name, _ in control.options]
        return "\n".join([self.text, *(control.label for control in self.controls), *names])

    def having(self, kind):
        return [control for control in self.controls if control.kind == kind]


def _control(part):
    if isinstance(part, discord.SelectMenu):
        return Control(part.custom_id, part.placeholder, tuple((o.label, o.value) for o in part.options))
    return Control(part.custom_id, part.label)


class Screen:
    def __init__(self, env, people):
        self._env = env
        self._people = people
        self._inboxes = {person.dm.channel.id: person.id for person in people}
        self._cards = {}
        self._live = {}

    def refresh(self):
        """Give the cards that are new or redrawn."""
        backend = self._env.backend
        changed = []
        sent = (m for channel in backend.messages.values() for m in channel.values())
        self._live = {key: c for key, c in self._live.items() if key in backend.messages[c.channel]}
        for stored in sent:
            old = self._cards.get(stored.id)
            same = old and old.drawn is stored.components and old.edited == (stored.content, stored.embeds)
            if stored.author_id != backend.bot_user.id or same:
                continue
            card = self._cards[stored.id] = Card(
                self._env, stored, self._reader(stored), old.text if old else ""
            )
            changed.append(card)
            self._live.pop(stored.id, None)
            if card.controls:
                self._live[stored.id] = card
        return changed

    def live(self, channel=None):
        """List the cards that have controls, the last drawn last."""
        return [card for card in self._live.values() if channel in (None, card.channel)]

    def turn_card(self, channel):
        return next((card for card in self.live(channel) if card.is_turn_card), None)

    def _reader(self, stored):
        readers = [person.id for person in self._people if stored.visible_to(person.id)]
        return self._inboxes.get(stored.channel_id) or (readers[0] if len(readers) == 1 else None)
