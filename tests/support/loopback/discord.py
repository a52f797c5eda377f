"""Discord's REST API and gateway on one loopback port."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

from aiohttp import web

from tests.support.loopback import payloads
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.people import People

TOKEN = "NDI0Mg.loopback.not-a-real_token"
_DEFERRALS = 5, 6


class Discord(People):
    def __init__(self, servers=1):
        self.servers = [payloads.server_id(number) for number in range(servers)]
        self.gateway = Gateway(TOKEN, self.servers)
        self.api_url = ""
        self.application = payloads.application()
        self.recommended_shards = 1
        self.commands = []
        self.syncs = 0
        self.sync_takes = 0  # seconds
        self.failures = {}  # by the end of a path, the statuses that its next requests get
        self.surprises = []  # requests that Discord would have found fault with
        self._exchanges = {}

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
                web.put("/applications/{id}/commands", self._sync),
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.patch("/webhooks/{id}/{token}/messages/@original", self._follow_up),
                web.post("/webhooks/{id}/{token}", self._follow_up),
            ]
        )
        app = web.Application()
        app.add_subapp("/api/v10", api)
        app.router.add_get("/gateway", self.gateway.serve)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        here = f"127.0.0.1:{runner.addresses[0][1]}"
        self.api_url, self.gateway.url = f"http://{here}/api/v10", f"ws://{here}/gateway"
        try:
            yield self
        finally:
            await self.gateway.cut()
            await runner.cleanup()

    async def deliver(self, exchange):
        self._exchanges[exchange.sent["token"]] = exchange
        session = self.gateway.session_for(int(exchange.sent["guild_id"]))
        await session.dispatch("INTERACTION_CREATE", exchange.sent)
        return exchange

    @web.middleware
    async def _screen(self, request, handler):
        if request.match_info.http_exception:
            self.surprises.append(f"{request.method} {request.path}")
        for ending, statuses in self.failures.items():
            if request.path.endswith(ending) and statuses:
                return _json({"message": "Not now", "retry_after": 0.05, "code": 0}, statuses.pop(0))
        if "token" not in request.match_info and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            return await handler(request)
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)

    async def _me(self, request):
        return _json(payloads.BOT)

    async def _application(self, request):
        return _json(self.application)

    async def _where_to_connect(self, request):
        return _json({"url": self.gateway.url, "shards": self.recommended_shards, "session_start_limit": {}})

    async def _member(self, request):
        return _json(payloads.member(payloads.user(request.match_info["id"])))

    async def _commands(self, request):
        return _json(self.commands)

    async def _sync(self, request):
        self.syncs += 1
        await asyncio.sleep(self.sync_takes)
        ours = {"application_id": str(payloads.APPLICATION)}
        self.commands = [one | ours | {"id": str(payloads.new_id())} for one in await request.json()]
        return _json(self.commands)

    async def _callback(self, request):
        exchange, said = self._exchanges[request.match_info["token"]], await _payload(request)
        if exchange.acknowledged_at:
            self.surprises.append(f"interaction {exchange.id} was acknowledged twice")
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        exchange.acknowledged_at = time.perf_counter()
        resource = {"type": said["type"]}
        if said["type"] in _DEFERRALS:
            exchange.deferred = True
        else:
            exchange.answer(said["data"])
            resource |= {"message": exchange.message} if exchange.choices is None else {}
        return _json({"interaction": {"id": str(exchange.id)}, "resource": resource})

    async def _follow_up(self, request):
        exchange, said = self._exchanges[request.match_info["token"]], await _payload(request)
        if not exchange.acknowledged_at:
            self.surprises.append(f"interaction {exchange.id} was followed up before it was acknowledged")
        if said.get("embeds") and exchange.message is None:  # anything else only points to the answer
            exchange.answer(said)
        return _json(payloads.message(exchange.sent["channel"]["id"], said))


async def _payload(request):
    if request.content_type == "application/json":
        return await request.json()
    return json.loads((await request.post())["payload_json"])


def _json(body, status=200):
    """discord.py wants exactly this content type, and takes a 429 without `Via` for a ban."""
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
