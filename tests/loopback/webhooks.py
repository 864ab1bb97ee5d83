"""Channels' webhooks, and the files that messages carry."""

import json
from dataclasses import dataclass

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.conditions import RefusedError, respond

MANAGE_MESSAGES = 1 << 13
MANAGE_WEBHOOKS = 1 << 29
MOST_IN_A_CHANNEL = 15
TOKEN = "webhook-secret"


@dataclass
class Webhook:
    id: int
    channel: int
    creator: int = payloads.APPLICATION

    @property
    def payload(self):
        own = {"token": f"{TOKEN}-{self.id}"} if self.creator == payloads.APPLICATION else {}
        where = {"id": str(self.id), "channel_id": str(self.channel)}
        return where | own | {"type": 1, "name": "Hook", "user": payloads.user(self.creator)}


class Webhooks:
    """`known` has each webhook by its id: take one out to delete it. `files` has each upload's bytes."""

    def __init__(self, discord):
        self._discord = discord
        self.known = {}
        self.files = {}

    def routes(self, api):
        own = f"{api}/webhooks/{{webhook}}/{TOKEN}-{{token}}"
        return [
            web.route("*", f"{api}/channels/{{channel}}/webhooks", self._of_channel),
            web.post(own, self._execute),
            web.route("*", f"{own}/messages/{{message}}", self._message),
            web.get(f"{api}/attachments/{{file}}/{{name}}", self._file),
        ]

    def add(self, channel, creator=payloads.APPLICATION):
        webhook = Webhook(self._discord.clock.new_id(), channel, creator)
        self.known[webhook.id] = webhook
        return webhook

    def attachment(self, name, data):
        """Keep a file, and give it as a message or an option has it."""
        key = str(self._discord.clock.new_id())
        self.files[key] = data
        url = f"{self._discord.api_url}/attachments/{key}/{name}?signed=1"
        return {"id": key, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    def with_files(self, content_type, data):
        """Read a form's JSON, with its files kept and each `attachment://` made an address."""
        boundary = b"--" + content_type.partition("boundary=")[2].encode()
        first, *files = (part.partition(b"\r\n\r\n") for part in data.split(boundary)[1:-1])
        written = first[2].decode()
        kept = []
        for headers, _, content in files:
            name = headers.partition(b'filename="')[2].partition(b'"')[0].decode()
            kept.append(self.attachment(name, content.removesuffix(b"\r\n")))
            written = written.replace(f"attachment://{name}", kept[-1]["url"])
        return json.loads(written) | {"uploads": kept}

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["file"]])

    async def _of_channel(self, request):
        places = self._discord.places
        place = places[request.match_info["channel"]]
        if place.is_thread or not places.permissions(place, payloads.APPLICATION) & MANAGE_WEBHOOKS:
            raise RefusedError(403, 50013, "Missing Permissions")
        there = [webhook.payload for webhook in self.known.values() if webhook.channel == place.id]
        if request.method == "GET":
            return respond(there)
        if len(there) >= MOST_IN_A_CHANNEL:
            raise RefusedError(400, 30007, "Maximum number of webhooks reached (15)")
        return respond(self.add(place.id).payload)

    def _target(self, request):
        """Give the webhook that a request is to, and the channel or thread that it means."""
        webhook = self.known.get(int(request.match_info["webhook"]))
        if webhook is None:
            raise RefusedError(404, 10015, "Unknown Webhook")
        return webhook, int(request.query.get("thread_id", webhook.channel))

    async def _execute(self, request):
        webhook, channel = self._target(request)
        body = await self._discord.body(request)
        if any(word in body["username"].lower() for word in ("clyde", "discord")):
            raise RefusedError(400, 50035, "Username cannot contain that", "username")
        return respond(self._discord.post_as(webhook.id, channel, body).payload)

    async def _message(self, request):
        _, channel = self._target(request)
        return await self._discord.at(request, channel, request.match_info["message"])
