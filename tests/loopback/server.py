"""The REST API, and the users who type and press."""

import asyncio
import json
from contextlib import contextmanager

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.channels import Channels, Message
from tests.loopback.conditions import PATIENCE, Clock, Conditions, Fault, Hang, RefusedError, respond
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import EPHEMERAL, LOADING, Seat
from tests.loopback.places import PRIVATE_THREAD, READ_HISTORY, Place, Places
from tests.loopback.records import Exchange, Sent
from tests.loopback.webhooks import Webhooks

TOKEN = "loopback.bot.token"
API = "/api/v10"

_CALLBACKS = {4: "reply", 5: "defer", 6: "acknowledge", 7: "update", 9: "form"}


class Discord:
    """Serves on a free loopback port. With `record` off, as under load, `sent` and `channels` stay empty.

    `installs` lists where the application may be installed: 0 is a server, and 1 a user. `rejected` lists
    the requests that were refused for their bodies, and `forbidden` those that got a 403. With
    `forces_private`, each answer to an interaction is made private, as for an app that may not post there.
    """

    def __init__(self, *, record=True, seed=0):
        self.record = record
        self.clock = Clock()
        self.conditions = Conditions(self.clock, seed)
        self.channels = Channels(self.clock, record)
        self.places = Places()
        self.gateway = Gateway(self._changed, self.places)
        self.webhooks = Webhooks(self)
        self.requests = []
        self.forces_private = False
        self.forbidden = []
        self.installs = [0]
        self.rejected = []
        self.commands = []
        self.syncs = 0
        self.sent = []
        self.latest = {}
        self._exchanges = {}
        self._news = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard])
        webhook = f"{API}/webhooks/{{application}}/interaction-token-{{interaction}}"
        messages = f"{API}/channels/{{channel}}/messages"
        app.add_routes(
            [
                web.post(f"{API}/interactions/{{interaction}}/{{token}}/callback", self._callback),
                web.get("/gateway", self.gateway.serve),
                web.get(f"{API}/{{what:users/@me|oauth2/applications/@me|gateway/bot}}", self._about),
                web.route("*", f"{API}/applications/{{application}}/commands", self._commands),
                web.post(f"{API}/users/@me/channels", self._open_dm),
                web.get(f"{API}/channels/{{channel}}", self._channel),
                web.get(f"{API}/channels/{{channel}}/thread-members/{{user}}", self._thread_member),
                web.get(f"{API}/guilds/{{guild}}", self._guild),
                web.get(f"{API}/guilds/{{guild}}/channels", self._guild_channels),
                web.get(f"{API}/guilds/{{guild}}/members/{{user}}", self._member),
                web.get(f"{API}/users/{{user:\\d+}}", self._user),
                web.get(messages, self._history),
                web.post(messages, self._post),
                web.route("*", f"{messages}/{{message}}", self._message),
                web.post(webhook, self._follow_up),
                web.route("*", f"{webhook}/messages/{{message}}", self._webhook_message),
                *self.webhooks.routes(API),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url = f"http://{address}{API}"
        self.gateway.url = f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_error):
        await self._runner.cleanup()

    async def body(self, request):
        """Read a request's JSON. If it came with files, `uploads` lists them."""
        data = await request.read()
        if request.content_type == "multipart/form-data":
            return self.webhooks.with_files(request.headers["Content-Type"], data)
        return json.loads(data)

    def seats(self, count, *, shard=0):
        """Make a server on that shard of two, with one channel, and seat new users in it."""
        guild = (self.clock.new_id() % (1 << 22)) | (1 << 60) | (shard << 22)
        channel = self.clock.new_id()
        self.gateway.guilds.add(guild)
        self.places.known[channel] = Place(channel, guild)
        return [Seat(self.clock.new_id(), channel, guild) for _ in range(count)]

    async def create(self, guild, **fields):
        """Make a channel or a thread with these fields of a `Place`, and tell the bot if it may know."""
        place = Place(self.clock.new_id(), guild, **fields)
        self.places.known[place.id] = place
        await self._announce(place, "CREATE")
        return place

    async def change(self, channel, **fields):
        """Change a channel's permissions, archive a thread, or the like."""
        place = self.places[channel]
        vars(place).update(fields)
        await self._announce(place, "UPDATE")

    async def delete(self, channel):
        """Delete a channel or a thread. A channel's threads go with it, with no event of their own."""
        place = self.places[channel]
        for each in (place, *(p for p in self.places.of(place.guild) if p.parent == place.id)):
            each.deleted = True
        await self._announce(place, "DELETE")

    async def _announce(self, place, change):
        if not place.is_thread or self.places.visible(place):
            event = f"{'THREAD' if place.is_thread else 'CHANNEL'}_{change}"
            await self.gateway.dispatch(place.guild, event, self.places.on_the_gateway(place))

    def fail(self, pattern, status, *, code=0, field=None, late=False, times=1):
        """Fail the next requests that match, such as "POST */callback". A `late` one still takes effect."""
        self.conditions.faults += [Fault(pattern, status, code, field, late)] * times

    @contextmanager
    def hanging(self, pattern):
        """Hold the next request that matches until the block ends."""
        hang = self.conditions.hangs[pattern] = Hang()
        try:
            yield hang
        finally:
            self.conditions.hangs.pop(pattern, None)
            hang.release.set()

    async def until(self, probe):
        """Wait until a probe gives something true, and give that."""
        async with asyncio.timeout(60):
            while not (found := probe()):
                self._news.clear()
                await self._news.wait()
        return found

    async def seen(self, channel, text):
        """Wait for a public message that holds this text."""
        return (await self.until(lambda: [s for s in self.public(channel) if text in s.text]))[0]

    def public(self, channel):
        return [sent for sent in self.sent if sent.channel == channel and not sent.private]

    async def start(self, seat, command, /, **options):
        """Send a slash command, and do not wait for its answer."""
        options = {key: self.places.payload(v) if isinstance(v, Place) else v for key, v in options.items()}
        return await self.deliver(self._interaction(seat, 2, payloads.command(command, options)))

    def _interaction(self, seat, kind, data):
        return payloads.interaction(self.clock.new_id(), seat, kind, data) | self.places.interaction(seat)

    async def slash(self, seat, command, /, **options):
        """Send a slash command, and give its first answer."""
        return await (await self.start(seat, command, **options)).answer()

    async def press(self, seat, card, label):
        """Press a button, and do not wait for its answer."""
        data = {"component_type": 2, "custom_id": card.buttons[label]}
        pressed = {"message": payloads.message(card.id, card.channel, card.body)}
        return await self.deliver(self._interaction(seat, 3, data) | pressed)

    async def deliver(self, payload):
        """Send an interaction, for the first time or again."""
        exchange = self._exchanges.setdefault(payload["id"], Exchange(payload))
        await self.gateway.dispatch(int(payload.get("guild_id", 0)), "INTERACTION_CREATE", payload)
        return exchange

    async def say(self, seat, text, files=None):
        """Post in chat, and give the event, which can be dispatched again. A bot that is off misses it."""
        uploads = [self.webhooks.attachment(name, data) for name, data in (files or {}).items()]
        message = self._posted(seat.channel, {"content": text, "uploads": uploads}, seat.user)
        in_server = {"guild_id": str(seat.guild), "member": payloads.member(seat.user)}
        event = message.payload | (in_server if seat.guild else {})
        place = self.places.known.get(seat.channel)
        if place is None or self.places.visible(place):
            await self.gateway.dispatch(seat.guild, "MESSAGE_CREATE", event)
        return event

    def post_as(self, webhook, channel, body):
        message = self._posted(channel, body | {"webhook_id": str(webhook)}, webhook)
        self._keep("webhook", message, body)
        return message

    async def remove(self, message):
        """Delete a message, and tell the bot."""
        self.channels.delete(message.channel, message.id)
        self._changed()
        await self._echo_delete(message)

    def _posted(self, channel, body, author=payloads.APPLICATION, replies_to=None):
        """Put a message in a channel. In a private thread, it adds whomever it notifies."""
        message = self.channels.post(channel, body, author)
        message.replies_to = replies_to
        if (place := self.places.known.get(message.channel)) and not message.private:
            place.last_message = message.id
            if place.kind == PRIVATE_THREAD:
                place.members |= message.pinged
        return message

    def _edited(self, channel, message, body):
        """Edit a message. In a private thread, that too adds whomever it is allowed to mention."""
        edited = self.channels.edit(channel, message, body)
        place = self.places.known.get(edited.channel)
        if place and place.kind == PRIVATE_THREAD and not edited.private:
            allowed = (body.get("allowed_mentions") or {}).get("users") or ()
            place.members |= {int(user) for user in allowed if f"<@{user}>" in edited.outside_embeds}
        return edited

    def _changed(self):
        self._news.set()

    def _keep(self, kind, message, body, exchange=None):
        """Record a request, as private as the message that it made or changed."""
        if message.private:
            body = body | {"flags": body.get("flags", 0) | EPHEMERAL}
        sent = Sent(kind, message.id, message.channel, body)
        if not sent.private:
            self.latest[sent.channel] = sent
        if self.record:
            self.sent.append(sent)
        if exchange:
            exchange.sent.append(sent)
        self._changed()
        return sent

    @web.middleware
    async def _guard(self, request, handler):
        async def handle(request):
            try:
                if channel := request.match_info.get("channel"):
                    self.places.require_access(channel, messages="/messages" in request.path)
                return await handler(request)
            except RefusedError as refused:
                if refused.status == 403:
                    self.forbidden.append((request.method, request.path))
                if refused.body["code"] == 50035:
                    self.rejected.append((request.method, request.path, refused.body))
                return respond(refused.body, refused.status)

        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return respond({"code": 0, "message": "401: Unauthorized"}, 401)
        if request.path == "/gateway":
            return await handler(request)
        if self.record:
            self.requests.append(f"{request.method} {request.path}")
        try:
            return await self.conditions.carry(request, handle)
        except ConnectionError:  # The bot was killed in the middle of a request.
            return web.Response(status=400)
        finally:
            self._changed()

    async def _about(self, request):
        answers = {
            "users/@me": payloads.user(payloads.APPLICATION),
            "oauth2/applications/@me": payloads.application(self.gateway.flags, self.installs),
            "gateway/bot": {"url": self.gateway.url, "shards": 1, "session_start_limit": {}},
        }
        return respond(answers[request.match_info["what"]])

    async def _commands(self, request):
        if request.method == "PUT":
            commands = await request.json()
            for index, command in enumerate(commands):
                if set(command.get("integration_types") or ()) - set(self.installs):
                    raise RefusedError(400, 50035, "Not supported", f"{index}.integration_types")
            self.commands = [payloads.registered(command) for command in commands]
            self.syncs += 1
        return respond(self.commands)

    async def _open_dm(self, request):
        user = int((await request.json())["recipient_id"])
        return respond(payloads.channel(Seat(user, user, None)))

    async def _channel(self, request):
        if int(request.match_info["channel"]) not in self.places.known:
            raise RefusedError(404, 10003, "Unknown Channel")
        return respond(self.places.payload(self.places[request.match_info["channel"]]))

    async def _thread_member(self, request):
        thread = request.match_info["channel"]
        user = request.match_info["user"]
        if int(user) not in self.places[thread].members:
            raise RefusedError(404, 10007, "Unknown Member")
        return respond({"id": thread, "user_id": user, "join_timestamp": payloads.WHEN, "flags": 0})

    async def _guild(self, request):
        return respond(payloads.guild(int(request.match_info["guild"]), []) | {"members": []})

    async def _guild_channels(self, request):
        """List a server's channels, less its threads and those that the bot cannot view."""
        places = self.places.of(int(request.match_info["guild"]))
        return respond([self.places.payload(p) for p in places if not p.is_thread and self.places.visible(p)])

    async def _member(self, request):
        guild = int(request.match_info["guild"])
        user = int(request.match_info["user"])
        if (guild, user) in self.places.left:
            raise RefusedError(404, 10007, "Unknown Member")
        return respond(payloads.member(user))

    async def _user(self, request):
        return respond(payloads.user(int(request.match_info["user"])))

    async def _history(self, request):
        place = self.places.known.get(int(request.match_info["channel"]))
        if place and not self.places.permissions(place, payloads.APPLICATION) & READ_HISTORY:
            return respond([])
        query = request.query
        found = self.channels.history(request.match_info["channel"])
        found = [m for m in found if int(query.get("after", 0)) < m.id < int(query.get("before", 1 << 64))]
        limit = int(query.get("limit", 50))
        page = found[:limit] if "after" in query else found[-limit:]
        return respond([message.payload for message in reversed(page)])

    async def _post(self, request):
        body = await self.body(request)
        if (message := self.channels.repeated(body)) is None:
            message = self._posted(request.match_info["channel"], body)
            self._keep("message", message, body)
        return respond(message.payload)

    async def _message(self, request):
        return await self.at(request, request.match_info["channel"], request.match_info["message"])

    async def at(self, request, channel, message, exchange=None):
        """Read, edit or delete one message. Only its interaction's token reaches a private one."""
        found = self.channels.find(channel, message)
        if found.private and exchange is None:
            raise RefusedError(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            await self.remove(found)
            return web.Response(status=204)
        if request.method == "PATCH":
            body = await self.body(request)
            found = self._edited(channel, message, body)
            self._keep("edit", found, body, exchange)
        return respond(found.payload)

    async def _echo_delete(self, message):
        """Tell the bot of its own delete, as Discord does, and before it has the answer."""
        if place := self.places.known.get(message.channel):
            where = {"id": str(message.id), "channel_id": str(place.id), "guild_id": str(place.guild)}
            await self.gateway.dispatch(place.guild, "MESSAGE_DELETE", where)

    async def _callback(self, request):
        body = await self.body(request)
        key = request.match_info["interaction"]
        exchange = self._exchanges.get(key) if self.record else self._exchanges.pop(key, None)
        if exchange is None or exchange.first.done():
            raise RefusedError(400, 40060, "Interaction has already been acknowledged.")
        if self.conditions.expiring and self.clock.age(key) > PATIENCE:
            exchange.expired = True
            raise RefusedError(404, 10062, "Unknown interaction")
        kind = _CALLBACKS[body["type"]]
        data = body.get("data") or {}
        channel = exchange.channel
        pressed = int(exchange.payload["message"]["id"]) if "message" in exchange.payload else None
        if body["type"] == 4:
            message = self._posted(channel, self._as_allowed(data), replies_to=pressed)
        elif body["type"] == 5:
            loading = self._as_allowed({"flags": data.get("flags", 0) | LOADING})
            message = self._posted(channel, loading, replies_to=pressed)
        elif body["type"] == 6:
            message = self.channels.find(channel, exchange.payload["message"]["id"])
        elif body["type"] == 7:
            message = self._edited(channel, exchange.payload["message"]["id"], data)
        else:
            message = Message(self.clock.new_id(), channel, data)
        exchange.original = message.id
        exchange.first.set_result(self._keep(kind, message, data, exchange))
        about = {
            "id": key,
            "response_message_id": str(message.id),
            "response_message_ephemeral": message.private,
        }
        return respond({"interaction": about, "resource": {"type": body["type"], "message": message.payload}})

    def _as_allowed(self, body):
        return body | {"flags": body.get("flags", 0) | EPHEMERAL} if self.forces_private else body

    def _answered(self, request):
        exchange = self._exchanges.get(request.match_info["interaction"])
        if exchange is None or exchange.original is None:
            raise RefusedError(404, 10015, "Unknown Webhook")
        return exchange

    async def _follow_up(self, request):
        if not self.record:
            return respond(payloads.message(self.clock.new_id(), 0, await self.body(request)))
        body = await self.body(request)
        exchange = self._answered(request)
        if self.channels.loading(exchange.channel, exchange.original):
            # The first follow-up to a defer takes its place, and is as private as that was.
            kind = "edit"
            message = self.channels.edit(exchange.channel, exchange.original, body)
        else:
            kind = "followup"
            message = self._posted(exchange.channel, self._as_allowed(body), replies_to=exchange.original)
        self._keep(kind, message, body, exchange)
        return respond(message.payload)

    async def _webhook_message(self, request):
        if not self.record:
            return respond(payloads.message(self.clock.new_id(), 0, {}))
        exchange = self._answered(request)
        message = request.match_info["message"]
        message = exchange.original if message == "@original" else message
        return await self.at(request, exchange.channel, message, exchange)
