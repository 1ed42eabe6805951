"""The websocket: sessions, shards, and resuming with the events that were missed."""

import asyncio
import json
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.loopback import payloads
from tests.loopback.things import APPLICATION_ID, TOKEN, Json, User

# Opcodes.
DISPATCH = 0
HEARTBEAT = 1
IDENTIFY = 2
RESUME = 6
RECONNECT = 7
INVALID_SESSION = 9
HELLO = 10
HEARTBEAT_ACK = 11

# Close codes.
UNKNOWN_ERROR = 4000
AUTHENTICATION_FAILED = 4004
INVALID_SHARD = 4010

KEPT_FOR_RESUMING = 2000


@dataclass(eq=False)
class _Connection:
    """One open websocket."""

    transport: asyncio.Transport
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)
    """Frames to send, or a code to close with."""
    plugged_in: asyncio.Event = field(default_factory=asyncio.Event)

    def send(self, op: int, data: object = None) -> None:
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def pump(self, socket: web.WebSocketResponse) -> None:
        self.plugged_in.set()
        with suppress(ConnectionError):
            while isinstance(frame := await self.outbox.get(), str):
                await self.plugged_in.wait()
                await socket.send_str(frame)
            # `socket.close` would hang up before the client's answer, which the client then takes for code 1006.
            await socket.send_frame(frame.to_bytes(2), WSMsgType.CLOSE)


@dataclass(eq=False)
class _Session:
    """One shard's login. It outlives its connection, and keeps its latest events for when the bot resumes."""

    id: str
    intents: int
    connection: _Connection | None
    sequence: int = 0
    past: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=KEPT_FOR_RESUMING))

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.past.append((self.sequence, frame))
        if self.connection:
            self.connection.outbox.put_nowait(frame)


class Gateway:
    """Sends Discord's events to the bot, each on the shard of its server."""

    def __init__(self, shards: int, bot: User, guilds: Callable[[int], list[Json]]) -> None:
        self.shards = shards
        self.url = ""
        self.refuse_with = 0
        """A close code with which to answer IDENTIFY."""
        self.counts: Counter[str] = Counter()
        """Of `identify` and `resume`."""
        self.listening = asyncio.Event()
        """While it is clear, a new connection gets no answer."""
        self.listening.set()
        self._bot = bot
        self._guilds = guilds
        self._sessions: dict[int, _Session] = {}

    @property
    def online(self) -> bool:
        return len([session for session in self._sessions.values() if session.connection]) == self.shards

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.shards

    def dispatch(self, guild_id: int, event: str, data: Json, intent: int = 0) -> None:
        """An event for a shard that has no session is lost."""
        session = self._sessions.get(self.shard_of(guild_id))
        if session and session.intents & intent == intent:
            session.dispatch(event, data)

    def drop(self, how: str = "cut", shard: int = 0) -> None:
        """`cut` the wire, `close` with code 4000, ask to `reconnect`, or `invalidate` the session."""
        session = self._sessions.get(shard)
        if not session or not (connection := session.connection):
            return
        session.connection = None
        if how == "cut":
            connection.transport.abort()
        elif how == "close":
            connection.outbox.put_nowait(UNKNOWN_ERROR)
        elif how == "reconnect":
            connection.send(RECONNECT)
        else:
            del self._sessions[shard]
            connection.send(INVALID_SESSION, False)

    def go_silent(self) -> None:
        """Stop reading and sending, as when a cable is pulled: not even a close is answered."""
        for session in self._sessions.values():
            if session.connection:
                session.connection.transport.pause_reading()
                session.connection.plugged_in.clear()

    def end_silence(self) -> None:
        """All that was held up arrives, in both directions."""
        for session in self._sessions.values():
            if session.connection:
                session.connection.transport.resume_reading()
                session.connection.plugged_in.set()

    def forget_sessions(self) -> None:
        for shard in self._sessions:
            self.drop("cut", shard)
        self._sessions.clear()

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        await self.listening.wait()
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        assert request.transport
        connection = _Connection(request.transport)
        pump = asyncio.create_task(connection.pump(socket))
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    self._receive(connection, json.loads(frame.data))
        finally:
            pump.cancel()
            for session in self._sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    def _receive(self, connection: _Connection, frame: Json) -> None:
        if frame["op"] == HEARTBEAT:
            # An answer that comes before discord.py has noted its heartbeat makes it warn of a whole interval's lag.
            asyncio.get_running_loop().call_later(0.1, connection.send, HEARTBEAT_ACK)
        elif frame["op"] == IDENTIFY:
            self._identify(connection, frame["d"])
        elif frame["op"] == RESUME:
            self._resume(connection, frame["d"])

    def _close_code(self, token: str, shards: int) -> int:
        """The code with which to refuse a login, or 0 to accept it."""
        if self.refuse_with:
            return self.refuse_with
        if token != TOKEN:
            return AUTHENTICATION_FAILED
        if shards != self.shards:
            return INVALID_SHARD
        return 0

    def _identify(self, connection: _Connection, data: Json) -> None:
        shard, shards = data.get("shard", (0, 1))
        if code := self._close_code(data["token"], shards):
            connection.outbox.put_nowait(code)
            return
        self.counts["identify"] += 1
        session = self._sessions[shard] = _Session(f"s{self.counts['identify']}", data["intents"], connection)
        guilds = self._guilds(shard)
        ready = {
            "user": payloads.user(self._bot),
            "application": {"id": str(APPLICATION_ID), "flags": 0},
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shards],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild)

    def _resume(self, connection: _Connection, data: Json) -> None:
        session = next((each for each in self._sessions.values() if each.id == data["session_id"]), None)
        if not session or session.past[0][0] > data["seq"] + 1:
            connection.send(INVALID_SESSION, False)
            return
        self.counts["resume"] += 1
        session.connection = connection
        for sequence, frame in session.past:
            if sequence > data["seq"]:
                connection.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
