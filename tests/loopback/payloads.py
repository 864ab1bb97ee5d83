"""What Discord sends, with the fields that discord.py needs."""

import re
from typing import NamedTuple

from discord.utils import snowflake_time

APPLICATION = 900
MESSAGE_CONTENT = 1 << 19
EPHEMERAL = 1 << 6
LOADING = 1 << 7
COMPONENTS_V2 = 1 << 15
PERMISSIONS = str(sum(1 << bit for bit in (10, 11, 14, 15, 16, 20, 38)))
WHEN = "2026-01-01T00:00:00+00:00"

_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class Seat(NamedTuple):
    """A user in a server's channel. A user's DM channel has the user's own id."""

    user: int
    channel: int
    guild: int | None

    @property
    def dm(self):
        return Seat(self.user, self.user, None)


def user(user_id):
    name = "Last Word" if user_id == APPLICATION else f"user{user_id}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == APPLICATION,
    }


def application(flags, installs):
    plain = {"name": "Last Word", "description": "", "icon": None, "verify_key": "", "owner": user(1)}
    return plain | {
        "id": str(APPLICATION),
        "bot_public": True,
        "bot_require_code_grant": False,
        "flags": flags,
        "integration_types_config": {str(kind): {} for kind in installs},
    }


def channel(seat):
    if seat.guild is None:
        return {"id": str(seat.channel), "type": 1, "recipients": [user(seat.user)]}
    return {"id": str(seat.channel), "type": 0, "name": "table", "position": 0, "permission_overwrites": []}


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": WHEN, "flags": 0, "permissions": PERMISSIONS}


def guild(guild_id, channels):
    return {
        "id": str(guild_id),
        "name": "Server",
        "unavailable": False,
        "member_count": 1,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": PERMISSIONS}],
        "members": [member(APPLICATION)],
        "channels": [channel(Seat(0, each, guild_id)) for each in channels],
    }


def message(message_id, channel_id, body, author=APPLICATION):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(author),
        "type": 0,
        "timestamp": snowflake_time(int(message_id)).isoformat(),
        "edited_timestamp": None,
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "embeds": body.get("embeds") or [],
        "flags": body.get("flags", 0),
        "mentions": [user(int(each)) for each in re.findall(r"<@!?(\d+)>", body.get("content") or "")],
        "mention_roles": [],
        "attachments": body.get("uploads") or [],
        **({"webhook_id": body["webhook_id"]} if "webhook_id" in body else {}),
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
    }


def interaction(interaction_id, seat, kind, data):
    who = (
        {"member": member(seat.user), "guild_id": str(seat.guild)}
        if seat.guild
        else {"user": user(seat.user)}
    )
    return who | {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"interaction-token-{interaction_id}",
        "version": 1,
        "data": data,
        "channel": channel(seat),
        "context": 0 if seat.guild else 1,
        "authorizing_integration_owners": {"0": str(seat.guild or 0)},
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10_000_000,
    }


def command(name, options):
    """An option may be a `Seat` for its user, or the payload of a channel or an attachment."""
    top, *below = name.split()
    listed = []
    resolved = {"users": {}, "channels": {}, "attachments": {}}
    for key, value in options.items():
        if isinstance(value, Seat):
            resolved["users"][str(value.user)] = user(value.user)
            listed.append({"name": key, "type": 6, "value": str(value.user)})
        elif isinstance(value, dict) and "filename" in value:
            resolved["attachments"][value["id"]] = value
            listed.append({"name": key, "type": 11, "value": value["id"]})
        elif isinstance(value, dict):
            resolved["channels"][value["id"]] = value | {"permissions": PERMISSIONS}
            listed.append({"name": key, "type": 7, "value": value["id"]})
        else:
            listed.append({"name": key, "type": _OPTION_TYPES[type(value)], "value": value})
    for part in below:
        listed = [{"name": part, "type": 1, "options": listed}]
    return {"id": "1", "name": top, "type": 1, "options": listed} | (
        {"resolved": resolved} if any(resolved.values()) else {}
    )


def registered(sent):
    """Give a command back as Discord keeps it: with ids, and without empty or default fields."""

    def trimmed(item):
        kept = {key: value for key, value in item.items() if value is not False and value not in (None, [])}
        return kept | ({"options": [trimmed(each) for each in kept["options"]]} if "options" in kept else {})

    added = {"id": "1", "application_id": str(APPLICATION), "version": "1", "integration_types": [0]}
    return {"description": ""} | added | trimmed(sent)
