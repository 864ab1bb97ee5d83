"""Servers' channels and threads: who may see each, and what Discord tells the bot of them."""

from dataclasses import dataclass, field

from tests.loopback import payloads
from tests.loopback.conditions import RefusedError
from tests.loopback.payloads import APPLICATION, WHEN

TEXT = 0
VOICE = 2
PUBLIC_THREAD = 11
PRIVATE_THREAD = 12
FORUM = 15
MANAGE_CHANNELS = 1 << 4
VIEW_CHANNEL = 1 << 10
SEND_MESSAGES = 1 << 11
EMBED_LINKS = 1 << 14
READ_HISTORY = 1 << 16
CONNECT = 1 << 20
OBFUSCATED = 1 << 17


@dataclass
class Place:
    """A channel or a thread. `allow` and `deny` are by user, or by the server's id for @everyone."""

    id: int
    guild: int
    kind: int = TEXT
    name: str = "table"
    parent: int | None = None
    allow: dict = field(default_factory=dict)
    deny: dict = field(default_factory=dict)
    members: set = field(default_factory=set)
    archived: bool = False
    deleted: bool = False
    last_message: int | None = None

    @property
    def is_thread(self):
        return self.kind in (PUBLIC_THREAD, PRIVATE_THREAD)

    def seat(self, seat):
        """Give the same user, sitting here."""
        return seat._replace(channel=self.id)


class Places:
    """A channel that is not listed here, such as a DM, is open to all. `left` holds (server, user) pairs."""

    def __init__(self):
        self.known = {}
        self.left = set()

    def __getitem__(self, channel):
        return self.known[int(channel)]

    def of(self, guild):
        return [place for place in self.known.values() if place.guild == guild and not place.deleted]

    def permissions(self, place, user):
        """Apply the overwrites for @everyone and then the user's own. A thread has its parent's."""
        channel = self.known[place.parent] if place.is_thread else place
        granted = int(payloads.PERMISSIONS)
        for whom in (channel.guild, user):
            granted = granted & ~channel.deny.get(whom, 0) | channel.allow.get(whom, 0)
        return granted

    def visible(self, place, user=APPLICATION):
        outside = place.kind == PRIVATE_THREAD and user not in place.members
        return bool(self.permissions(place, user) & VIEW_CHANNEL) and not outside

    def require_access(self, channel, *, messages=False):
        """Refuse the bot a channel that is gone or closed to it. A voice channel's chat needs Connect."""
        if (place := self.known.get(int(channel))) is None:
            return
        if place.deleted:
            raise RefusedError(404, 10003, "Unknown Channel")
        locked_out = messages and place.kind == VOICE and not self.permissions(place, APPLICATION) & CONNECT
        if locked_out or not self.visible(place):
            raise RefusedError(403, 50001, "Missing Access")

    def payload(self, place):
        """Give a channel in full, as an interaction and a fetch do."""
        last = place.last_message and str(place.last_message)
        common = {"id": str(place.id), "guild_id": str(place.guild), "type": place.kind, "name": place.name}
        common |= {"flags": 0, "last_message_id": last, "parent_id": place.parent and str(place.parent)}
        if place.is_thread:
            metadata = {"archived": place.archived, "auto_archive_duration": 60, "archive_timestamp": WHEN}
            return common | {
                "owner_id": "1",
                "message_count": 0,
                "member_count": 1,
                "thread_metadata": metadata,
            }
        overwrites = [
            _overwrite(whom, whom != place.guild, place.allow.get(whom, 0), place.deny.get(whom, 0))
            for whom in place.allow | place.deny
        ]
        return common | {"position": 0, "permission_overwrites": overwrites, "bitrate": 8000, "user_limit": 0}

    def on_the_gateway(self, place):
        """Give a channel as an event has it: one that the bot cannot view has no name and made-up readers."""
        if place.is_thread or self.visible(place):
            return self.payload(place)
        closed = [_overwrite(place.guild, False, 0, VIEW_CHANNEL)]
        hidden = {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": closed}
        return self.payload(place) | hidden | {"last_message_id": None}

    def guild(self, guild):
        """Give a server as the bot first hears of it, with no thread that is archived or closed to it."""
        places = self.of(guild)
        threads = [p for p in places if p.is_thread and not p.archived and self.visible(p)]
        return payloads.guild(guild, []) | {
            "channels": [self.on_the_gateway(place) for place in places if not place.is_thread],
            "threads": [self.payload(thread) for thread in threads],
        }

    def interaction(self, seat):
        """Give what an interaction says of its channel, and of who may do what there."""
        if (place := self.known.get(seat.channel)) is None:
            return {}
        member = payloads.member(seat.user) | {"permissions": str(self.permissions(place, seat.user))}
        granted = str(self.permissions(place, APPLICATION))
        return {"channel": self.payload(place), "member": member, "app_permissions": granted}


def _overwrite(whom, is_member, allow, deny):
    return {"id": str(whom), "type": int(is_member), "allow": str(allow), "deny": str(deny)}
