"""Discord's gateway: identify, heartbeats, numbered events, and resuming with those that were missed."""

import asyncio
import json
import time
import zlib
from collections import deque
from contextlib import suppress
from enum import Enum, auto

from aiohttp import WSMsgType, web

from tests.support.loopback import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11


class Outage(Enum):
    """What one try to connect meets in place of a working gateway."""

    BAD_GATEWAY = auto()  # a 502 in place of a WebSocket
    CLOSE_BEFORE_HELLO = auto()
    DROP_BEFORE_HELLO = auto()  # with no close frame
    GARBAGE_BEFORE_HELLO = auto()
    CLOSE_AFTER_HELLO = auto()  # in answer to the identify or the resume
    INVALID_SESSION = auto()  # likewise


class Line:
    """One WebSocket."""

    def __init__(self, request):
        self.socket = web.WebSocketResponse()
        self.transport = request.transport
        self._zlib = zlib.compressobj(1) if request.query.get("compress") == "zlib-stream" else None

    async def send(self, op, data=None, **rest):
        text = json.dumps({"op": op, "d": data, **rest})
        with suppress(ConnectionError):
            if self._zlib:
                packed = self._zlib.compress(text.encode()) + self._zlib.flush(zlib.Z_SYNC_FLUSH)
                await self.socket.send_bytes(packed)
            else:
                await self.socket.send_str(text)


class Session:
    def __init__(self, line, shard):
        self.id = str(payloads.new_id())
        self.line = line
        self.shard, self.shard_count = shard
        self._sequence = 0
        self._sent = deque(maxlen=100)

    def holds(self, server):
        return (server >> 22) % self.shard_count == self.shard

    async def dispatch(self, event, data):
        self._sequence += 1
        self._sent.append((self._sequence, event, data))
        await self.line.send(DISPATCH, data, t=event, s=self._sequence)

    async def resume(self, line, heard):
        self.line = line
        for sequence, event, data in list(self._sent):
            if sequence > heard:
                await line.send(DISPATCH, data, t=event, s=sequence)
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, token, servers):
        self.token, self.servers = token, servers
        self.url = ""
        self.up = True
        self.outages = deque()  # one `Outage` for each of the next tries to connect
        self.tried_at = []  # the time of every try to connect
        self.resume_url = None  # where sessions are told to resume, if not at `url`
        self.close_with = None  # a close code to answer every identify with
        self.sessions = {}  # by shard
        self.identified, self.resumed, self.closed = [], [], []  # shards, shards and close codes
        self.lines = set()

    def session_for(self, server):
        return next(session for session in self.sessions.values() if session.holds(server))

    async def serve(self, request):
        self.tried_at.append(time.monotonic())
        outage = None
        if self.outages:
            outage = self.outages.popleft()
        if not self.up or outage is Outage.BAD_GATEWAY:
            raise web.HTTPBadGateway
        line = Line(request)
        await line.socket.prepare(request)
        if outage:
            await _fail(line, outage)
            return line.socket
        self.lines.add(line)
        try:
            await line.send(HELLO, {"heartbeat_interval": 41250})
            while (frame := await line.socket.receive()).type is WSMsgType.TEXT:
                await self._hear(line, **frame.json())
            if frame.type is WSMsgType.CLOSE and any(one.line is line for one in self.sessions.values()):
                self.closed.append(frame.data)
        finally:
            self.lines.discard(line)
        return line.socket

    async def _hear(self, line, op, d):
        if op == HEARTBEAT:
            await line.send(ACK)
        elif op == IDENTIFY:
            await self._identify(line, d)
        elif op == RESUME:
            session = next((one for one in self.sessions.values() if one.id == d["session_id"]), None)
            if session is None:
                await line.send(INVALID_SESSION, False)
            else:
                await session.resume(line, d["seq"])
                self.resumed.append(session.shard)

    async def _identify(self, line, said):
        if code := self.close_with or (said["token"] != self.token and 4004):
            await line.socket.close(code=code)
            return
        assert said["intents"] == 1, "only the guilds intent is needed"
        session = Session(line, said.get("shard", [0, 1]))
        held = list(filter(session.holds, self.servers))
        ready = {
            "user": payloads.BOT,
            "session_id": session.id,
            "resume_gateway_url": self.resume_url or self.url,
            "shard": [session.shard, session.shard_count],
            "guilds": [{"id": str(server), "unavailable": True} for server in held],
        }
        await session.dispatch("READY", ready)
        for server in held:
            await session.dispatch("GUILD_CREATE", payloads.guild(server))
        self.sessions[session.shard] = session
        self.identified.append((session.shard, session.shard_count))

    async def cut(self):
        """Drop every connection without a word, as a network does."""
        for line in list(self.lines):
            line.transport.abort()
        await asyncio.sleep(0)


async def _fail(line, outage):
    if outage is Outage.DROP_BEFORE_HELLO:
        line.transport.abort()
        return
    if outage is Outage.GARBAGE_BEFORE_HELLO:
        await line.socket.send_str("<html>upstream connect error</html>")
    if outage in (Outage.CLOSE_AFTER_HELLO, Outage.INVALID_SESSION):
        await line.send(HELLO, {"heartbeat_interval": 41250})
        async for frame in line.socket:
            if frame.json()["op"] in (IDENTIFY, RESUME):
                break
    if outage is Outage.INVALID_SESSION:
        await line.send(INVALID_SESSION, False)
    await line.socket.close(code=4000)
