"""Discord's REST API and gateway on one loopback port. It is as strict as Discord, and fails on request."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web

from tests.support.limits import FRAME, TEXT, check_body, texts_of
from tests.support.loopback import payloads
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.people import FORM, PATIENCE, People

TOKEN = "NDI0Mg.loopback.not-a-real_token"
ALLOWED = 3  # seconds in which Discord wants an interaction acknowledged
_THINKING, _DEFERRED_UPDATE, _UPDATE, _OPEN_FORM = 5, 6, 7, 9


@dataclass(frozen=True)
class Fault:
    """What one request gets in place of its answer."""

    status: int | None = None  # None closes the connection
    code: int = 0
    after: bool = False  # the request has been carried out all the same
    retry_after: float = 0.05
    everywhere: bool = False  # a global rate limit


class Discord(People):
    def __init__(self, servers=1):
        self.servers = [payloads.server_id(number) for number in range(servers)]
        self.gateway = Gateway(TOKEN, self.servers)
        self.commands_only = set()  # the servers that have the commands without the bot's user
        self.api_url = ""
        self.application = payloads.application()
        self.recommended_shards = 1
        self.commands = []
        self.syncs = 0
        self.sync_takes = 0  # seconds
        self.upload_takes = 0  # seconds, for a request with a file
        self.allows = PATIENCE  # `ALLOWED` where that is the point; elsewhere a busy machine is not a failure
        self.strict = True  # whether every message is checked against Discord's limits
        self.failures = {}  # by the end of a path, the statuses or `Fault`s that its next requests get
        self.surprises = []  # requests that Discord would have found fault with
        self.posted = []  # messages that were sent straight to a channel
        self.edits = []  # and changes to messages, made in the same way
        self.pinned = []  # the ids of messages
        self.token_edits = []  # changes to messages that were made through an interaction's token
        self._expired_tokens = set()
        self.non_members = set()  # the ids of users who are on none of the servers
        self._channels = {}  # the channels and threads that a test has added, by id
        self._joined_threads = set()  # the ids of the private threads that the bot has been added to
        self._exchanges, self._files = {}, {}

    @asynccontextmanager
    async def listening(self):
        api = web.Application(middlewares=[self._screen])
        api.add_routes(
            [
                web.get("/users/@me", self._me),
                web.get("/oauth2/applications/@me", self._application),
                web.get("/gateway/bot", self._where_to_connect),
                web.get("/guilds/{server}/members/{id}", self._member),
                web.get("/applications/{id}/commands", self._commands),
                web.get("/applications/{id}/guilds/{server}/commands", self._commands_of_server),
                web.put("/applications/{id}/commands", self._sync),
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.get("/webhooks/{id}/{token}/messages/@original", self._original),
                web.patch("/webhooks/{id}/{token}/messages/@original", self._follow_up),
                web.patch("/webhooks/{id}/{token}/messages/{message}", self._follow_up),
                web.post("/webhooks/{id}/{token}", self._follow_up),
                web.post("/channels/{channel}/messages", self._in_channel),
                web.patch("/channels/{channel}/messages/{id}", self._in_channel),
                web.put("/channels/{channel}/messages/pins/{id}", self._pin),
            ]
        )
        app = web.Application(client_max_size=10 << 20)
        app.add_subapp("/api/v10", api)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/files/{id}", self._download)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
        here = f"127.0.0.1:{runner.addresses[0][1]}"
        self.api_url, self.gateway.url = f"http://{here}/api/v10", f"ws://{here}/gateway"
        try:
            yield self
        finally:
            await self.gateway.cut()
            await runner.cleanup()

    async def deliver(self, exchange):
        self._exchanges[exchange.sent["token"]] = exchange
        server = int(exchange.sent.get("guild_id", 0))  # A direct message goes to the first shard.
        if not self._bot_can_view(exchange.sent["channel"]):
            exchange.sent["app_permissions"] = "0"
        await self.gateway.session_for(server).dispatch("INTERACTION_CREATE", exchange.sent)
        return exchange

    async def put_channel(self, channel):
        """Create a channel from `payloads.new_channel`, or change the channel that has the same id."""
        event = "CHANNEL_CREATE"
        if channel["id"] in self._channels:
            event = "CHANNEL_UPDATE"
        self._channels[channel["id"]] = channel
        await self._tell_bot(event, payloads.as_the_bot_sees(channel))
        return channel

    async def add_thread(self, thread):
        """Create a thread from `payloads.new_thread`. The bot hears only of a thread that it can read."""
        self._channels[thread["id"]] = thread
        if self._bot_can_read(thread):
            await self._tell_bot("THREAD_CREATE", thread | {"newly_created": True})
        return thread

    async def mention_bot_in(self, thread):
        """A mention adds the bot to a private thread."""
        self._joined_threads.add(thread["id"])
        await self._tell_bot("THREAD_CREATE", thread)

    async def set_archived(self, thread, archived):
        thread["thread_metadata"]["archived"] = archived
        await self._tell_bot("THREAD_UPDATE", thread)

    def expire_tokens(self):
        """Let fifteen minutes pass for every interaction so far."""
        self._expired_tokens.update(self._exchanges)

    async def _tell_bot(self, event, channel):
        await self.gateway.session_for(int(channel["guild_id"])).dispatch(event, channel)

    def _bot_can_view(self, channel):
        if "thread_metadata" in channel:
            channel = self._channels.get(channel["parent_id"], {})
        return payloads.can_view(payloads.APPLICATION, channel)

    def _bot_can_read(self, channel):
        if channel["type"] == payloads.PRIVATE_THREAD and channel["id"] not in self._joined_threads:
            return False
        return self._bot_can_view(channel)

    def _refusal_in(self, channel_id):
        """The error that the bot's own token gets for a change in a channel, if any."""
        channel = self._channels.get(channel_id)
        if channel is None:
            if int(channel_id) - 1 in self.servers:  # a server's first channel
                return None
            return _error(403, 50001, "Missing Access")
        if not self._bot_can_read(channel):
            return _error(403, 50001, "Missing Access")
        if channel.get("thread_metadata", {}).get("archived"):
            return _error(400, 50083, "Thread is archived")
        return None

    def upload(self, data):
        """A file to give to a command's option."""
        file_id = str(payloads.new_id())
        self._files[file_id] = data
        url = f"{self.api_url.removesuffix('/api/v10')}/files/{file_id}"
        return {"id": file_id, "filename": "file", "size": len(data), "url": url, "proxy_url": url}

    @web.middleware
    async def _screen(self, request, handler):
        if request.match_info.http_exception:
            self.surprises.append(f"{request.method} {request.path}")
        due = next((due for end, due in self.failures.items() if due and request.path.endswith(end)), None)
        fault = due and due.pop(0)
        try:
            if fault:
                return await _fail(request, handler, Fault(fault) if isinstance(fault, int) else fault)
            if "token" not in request.match_info and request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _error(401, 0, "401: Unauthorized")
            return await handler(request)
        except AssertionError as breach:
            self.surprises.append(f"{request.method} {request.path}: {breach!r}")
            return _error(400, 50035, "Invalid Form Body")
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)

    async def _me(self, request):
        return _json(payloads.BOT)

    async def _application(self, request):
        return _json(self.application)

    async def _where_to_connect(self, request):
        return _json({"url": self.gateway.url, "shards": self.recommended_shards, "session_start_limit": {}})

    async def _member(self, request):
        if int(request.match_info["server"]) not in self.servers:
            return _error(404, 10004, "Unknown Guild")
        if int(request.match_info["id"]) in self.non_members:
            return _error(404, 10007, "Unknown Member")
        return _json(payloads.member(payloads.user(request.match_info["id"])))

    async def _commands(self, request):
        return _json(self.commands)

    async def _commands_of_server(self, request):
        if int(request.match_info["server"]) not in {*self.servers, *self.commands_only}:
            return _error(403, 50001, "Missing Access")
        return _json([])

    async def _sync(self, request):
        self.syncs += 1
        await asyncio.sleep(self.sync_takes)
        ours = {"application_id": str(payloads.APPLICATION)}
        self.commands = [one | ours | {"id": str(payloads.new_id())} for one in await request.json()]
        return _json(self.commands)

    async def _download(self, request):
        return web.Response(body=self._files[request.match_info["id"]])

    async def _callback(self, request):
        exchange, (said, files) = self._exchanges[request.match_info["token"]], await self._read(request)
        if exchange.acknowledged_at:
            return _error(400, 40060, "Interaction has already been acknowledged.")
        if time.perf_counter() - exchange.sent_at > self.allows:
            exchange.expired = True
            return _error(404, 10062, "Unknown interaction")
        kind = said["type"]
        assert (exchange.sent["type"], kind) != (FORM, _OPEN_FORM), "a form cannot answer a form"
        exchange.acknowledged_at = time.perf_counter()
        exchange.files += files
        resource = {"type": kind}
        if kind in (_THINKING, _DEFERRED_UPDATE):
            exchange.deferred, exchange.flags = True, said.get("data", {}).get("flags", 0)
        elif kind != _UPDATE or _is_another_card(exchange, said["data"]):
            exchange.answer(said["data"])
            resource |= {"message": exchange.message} if exchange.message else {}
        return _json({"interaction": exchange.receipt, "resource": resource})

    async def _original(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        return _json(exchange.message or payloads.message(exchange.sent["channel"]["id"], {}))

    async def _follow_up(self, request):
        exchange, (said, files) = self._exchanges[request.match_info["token"]], await self._read(request)
        if not exchange.acknowledged_at:
            return _error(404, 10015, "Unknown Webhook")
        if request.match_info["token"] in self._expired_tokens:
            return _error(401, 50027, "Invalid Webhook Token")
        if request.method == "PATCH":
            self.token_edits.append(said)
        exchange.files += files
        is_edit = request.method == "PATCH"
        if said.get("content"):  # progress, or a pointer to the answer
            exchange.notes.append(said["content"])
        elif not is_edit:
            exchange.answer(said)
        elif _is_another_card(exchange, said):
            exchange.answer(said | {"flags": exchange.flags | said["flags"]})
        else:  # any progress of a click is above the clicked card
            exchange.notes += [part["content"] for part in said["components"] if part["type"] == TEXT]
        return _json(payloads.message(exchange.sent["channel"]["id"], said))

    async def _in_channel(self, request):
        channel, (said, _) = int(request.match_info["channel"]), await self._read(request)
        refusal = self._refusal_in(request.match_info["channel"])
        if refusal is not None:
            return refusal
        message = payloads.message(channel, said) | {"nonce": said.get("nonce")}
        if request.method == "PATCH" and "components" not in said:
            return _json(self._last_seen(request.match_info["id"]) or message)
        if request.method == "PATCH":
            self.edits.append(message | {"id": request.match_info["id"]})
        elif not said.get("enforce_nonce") or all(one["nonce"] != said["nonce"] for one in self.posted):
            self.posted.append(message)
        return _json(message)

    def _last_seen(self, message_id):
        replies = [message for exchange in self._exchanges.values() for message in exchange.messages]
        versions = [
            message for message in [*replies, *self.posted, *self.edits] if message["id"] == message_id
        ]
        return versions[-1] if versions else None

    async def _pin(self, request):
        refusal = self._refusal_in(request.match_info["channel"])
        if refusal is not None:
            return refusal
        self.pinned.append(request.match_info["id"])
        return web.Response(status=204)

    async def _read(self, request):
        """A request's JSON, and its files."""
        if request.content_type == "application/json":
            said, files = await request.json(), []
        else:
            parts = await request.post()
            said = json.loads(parts["payload_json"])
            files = [part.file.read() for name, part in parts.items() if name.startswith("files")]
            await asyncio.sleep(self.upload_takes)
        if self.strict:
            check_body(said)
        return said, files


def _is_another_card(exchange, said):
    """Whether an edit does more than change the clicked card's buttons, or the note above that card."""

    def card_text(message):
        return [texts_of(part) for part in message.get("components", []) if part["type"] == FRAME]

    return card_text(said) != card_text(exchange.sent.get("message", {})) or "attachments" in said


async def _fail(request, handler, fault):
    if fault.after:
        await handler(request)
    if fault.status is None:
        await request.read()
        request.transport.close()
        return web.Response()
    limit = {"retry_after": fault.retry_after, "global": fault.everywhere}
    return _json({"message": "Not now", "code": fault.code} | limit, fault.status)


def _error(status, code, message):
    return _json({"message": message, "code": code}, status)


def _json(body, status=200):
    """discord.py wants exactly this content type, and takes a 429 without `Via` for a ban."""
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
