"""What each channel and DM holds now, and the bodies that Discord would not accept."""

from collections import defaultdict
from dataclasses import dataclass, field

from tests.loopback import payloads
from tests.loopback.conditions import RefusedError
from tests.loopback.payloads import COMPONENTS_V2, EPHEMERAL, LOADING
from tests.loopback.records import Shown


@dataclass
class Message(Shown):
    """A message as it stands. `pinged` holds those whom it notified, which an edit never changes.

    The answer to a press `replies_to` the pressed message, and a follow-up to the interaction's first answer.
    """

    id: int
    channel: int
    body: dict
    author: int = payloads.APPLICATION
    pinged: set = field(default_factory=set)
    replies_to: int | None = None

    @property
    def payload(self):
        return payloads.message(self.id, self.channel, self.body, self.author)


def _check(body):
    users = [str(user) for user in (body.get("allowed_mentions") or {}).get("users") or ()]
    if len(set(users)) < len(users):
        raise RefusedError(400, 50035, "The set already contains this value", "allowed_mentions.users")
    for key in ("content", "embeds"):
        if body.get(key) and body.get("flags", 0) & COMPONENTS_V2:
            raise RefusedError(400, 50035, "This field cannot be used with Components V2", key)
    if len(body.get("content") or "") > 2000:
        raise RefusedError(400, 50035, "Must be 2000 or fewer in length.", "content")
    if len(str(body.get("nonce", ""))) > 25:
        raise RefusedError(400, 50035, "Must be 25 or fewer characters long.", "nonce")


class Channels:
    """With `record` off, as under load, nothing is checked or kept.

    `blocked` maps a word to the code with which a message of the bot's is refused for holding it.
    """

    def __init__(self, clock, record):
        self._clock = clock
        self._record = record
        self._messages = defaultdict(dict)
        self._nonces = {}
        self.blocked = {}

    def showing(self, channel):
        """List the bot's messages that everyone in a channel sees, oldest first."""
        return [each for each in self.history(channel) if each.author == payloads.APPLICATION]

    def broken_replies(self, channel):
        """List the public messages that reply to one which was deleted, or which others cannot load."""
        public = {each.id for each in self.history(channel)}
        return [each for each in self.showing(channel) if each.replies_to and each.replies_to not in public]

    def history(self, channel):
        return [each for each in self._messages[int(channel)].values() if not each.private]

    def find(self, channel, message):
        try:
            return self._messages[int(channel)][int(message)]
        except KeyError:
            if self._record:
                raise RefusedError(404, 10008, "Unknown Message") from None
            return Message(int(message), int(channel), {})

    def loading(self, channel, message):
        """Tell whether a message is a defer's "thinking…", which nothing has yet replaced."""
        found = self._messages[channel].get(message)
        return found is not None and bool(found.body.get("flags", 0) & LOADING)

    def repeated(self, body):
        """Give the message that was already made with this body's nonce, if it asks for that."""
        made = self._nonces.get(str(body.get("nonce"))) if body.get("enforce_nonce") else None
        return made if made and self._clock.age(made.id) < 120 else None

    def post(self, channel, body, author=payloads.APPLICATION):
        message = Message(self._clock.new_id(), int(channel), body, author)
        if self._record:
            _check(body)
            if author == payloads.APPLICATION:
                self._filter(body)
            allowed = (body.get("allowed_mentions") or {}).get("users") or ()
            message.pinged = {int(user) for user in allowed if f"<@{user}>" in message.outside_embeds}
            self._messages[message.channel][message.id] = message
            if "nonce" in body:
                self._nonces[str(body["nonce"])] = message
        return message

    def edit(self, channel, message, changes):
        found = self.find(channel, message)
        before = found.body.get("flags", 0)
        flags = changes.get("flags", before)
        if before & COMPONENTS_V2 and not flags & COMPONENTS_V2:
            raise RefusedError(400, 50035, "Components V2 cannot be taken off a message", "flags")
        body = found.body | changes | {"flags": flags & ~(EPHEMERAL | LOADING) | before & EPHEMERAL}
        _check(body)
        self._filter(body)
        found.body = body
        return found

    def _filter(self, body):
        for word, code in self.blocked.items():
            if word in str(body):
                raise RefusedError(400, code, "Message was blocked")

    def delete(self, channel, message):
        self._messages[int(channel)].pop(self.find(channel, message).id, None)
