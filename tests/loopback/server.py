"""The HTTP server: reads a request, counts it, applies the rate limits and any fault, and hands it to its route."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, Self

from aiohttp import BodyPartReader, web

from tests.loopback.errors import Refused
from tests.loopback.faults import Fault, Request
from tests.loopback.limits import Limits
from tests.loopback.rest import Rest
from tests.loopback.things import TOKEN, Attachment
from tests.loopback.world import World

_NO_FAULT = Fault()
_CHUNK_BYTES = 1 << 16


class Discord(World):
    """The loopback Discord. It listens on a free port of 127.0.0.1 for as long as its `async with` lasts."""

    def __init__(self, shards: int = 1, name: str = "Little Big Monster") -> None:
        super().__init__(shards, name)
        self.rest = Rest(self)
        self.limits = Limits()
        self.port = 0
        self.bot_requests: Counter[str] = Counter()
        """By route, the requests that bore the bot's token, and so count towards its rate limits."""
        self.interaction_requests: Counter[str] = Counter()
        self.rejected: Counter[int] = Counter()
        """By Discord's error code, the requests that were refused for another reason than a rate limit or a fault."""
        self.failed_in_outages: Counter[str] = Counter()
        """By route, the requests that came while `api_is_down`. They are counted nowhere else."""
        self.unknown_routes: set[str] = set()
        self.trespasses: list[str] = []
        """The routes of the requests that bore the bot's own token in a place where it is only a guest."""
        self.in_flight = 0
        self.fault: Callable[[Request], Fault | None] = lambda _: None
        """Sees every request that the rate limits admit, as it arrives."""
        self.reply_delay = 0.0
        """Seconds that every reply takes, once its request has taken effect."""

    async def __aenter__(self) -> Self:
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.forget_sessions()
        await self._runner.cleanup()

    def skip(self, seconds: float) -> None:
        super().skip(seconds)
        self.limits.all_refused_until -= seconds

    async def _serve(self, http: web.BaseRequest) -> web.StreamResponse:
        try:
            if http.path == "/":
                return await self.gateway.serve(http)
            return await self._serve_rest(http)
        except ConnectionError:
            return web.Response(status=400)  # Its sender died halfway through it.

    async def _serve_rest(self, http: web.BaseRequest) -> web.Response:
        headers: dict[str, str] = {}
        self.in_flight += 1
        try:
            request = await self._read(http)
            if self.api_is_down:
                self.failed_in_outages[request.route] += 1
                return web.Response(status=503, text="upstream connect error or disconnect/reset before headers")
            headers = self._admit(request, http.headers.get("Authorization"))
            return await self._answer(request, headers)
        except Refused as refused:
            if refused.status != 429:
                self.rejected[refused.body["code"]] += 1
            return _reply(refused.body, refused.status, headers | refused.headers)
        finally:
            self.in_flight -= 1

    async def _read(self, http: web.BaseRequest) -> Request:
        parts = http.path.split("/")[3:]  # After /api/v10.
        interaction = None
        if parts[0] in ("interactions", "webhooks"):
            interaction = self.interactions.get(int(parts[2].removeprefix("t")))
            parts[2] = "*"
        ids = [int(part) for part in parts if part.isdigit()]
        path = "/".join("*" if part.isdigit() else part for part in parts)
        body, files = await _body_and_files(http)
        return Request(f"{http.method} {path}", ids, body, interaction, files, http.query)

    def _admit(self, request: Request, authorization: str | None) -> dict[str, str]:
        """Count the request. Returns the rate-limit headers for its reply, or raises Refused."""
        if not request.by_bot_token:
            self.interaction_requests[request.route] += 1
            return {}
        self.bot_requests[request.route] += 1
        if authorization != f"Bot {TOKEN}":
            raise Refused(401, 0, "401: Unauthorized")
        if self._is_in_guest_place(request):
            self.trespasses.append(request.route)
            raise Refused(403, 50001, "Missing Access")
        if " channels/*" not in request.route:
            return self.limits.admit(request.route)
        channel = self.channels.get(request.ids[0])
        if channel is None:
            return self.limits.admit(request.route, request.ids[0])
        message = channel.messages.get(request.ids[-1])
        renames = request.route == "PATCH channels/*" and request.body.get("name", channel.name) != channel.name
        return self.limits.admit(request.route, channel.id, message.age if message else 0, channel.guild_id, renames)

    def _is_in_guest_place(self, request: Request) -> bool:
        if " guilds/*" in request.route:
            return any(each.guest and each.guild_id == request.ids[0] for each in self.channels.values())
        channel = self.channels.get(request.ids[0]) if " channels/*" in request.route else None
        return bool(channel and channel.guest)

    async def _answer(self, request: Request, headers: Mapping[str, str]) -> web.Response:
        if request.route not in self.rest.routes:
            self.unknown_routes.add(request.route)
            raise Refused(404, 0, "404: Not Found")
        fault = self.fault(request) or _NO_FAULT
        if fault.held_until:
            await fault.held_until.wait()
        if fault.before:
            await asyncio.sleep(fault.before)
        result = None
        if fault.applied or not fault.status:
            result = self.rest.routes[request.route](request)
        if fault.status:
            result = {"message": "A fault", "code": 0, "retry_after": fault.retry_after, "global": False}
        reply = _reply(result, fault.status or 200, headers)
        if delay := fault.after + self.reply_delay:
            await asyncio.sleep(delay)
        return reply


async def _body_and_files(http: web.BaseRequest) -> tuple[Any, tuple[Attachment, ...]]:
    if http.content_type != "multipart/form-data":
        return json.loads(await http.read() or "null"), ()
    body = None
    files = []
    async for part in await http.multipart():
        assert isinstance(part, BodyPartReader)
        data = bytearray()
        while not part.at_eof():
            data += await part.read_chunk(_CHUNK_BYTES)
        if part.name == "payload_json":
            body = json.loads(data)
        else:
            files.append(Attachment(part.filename or "", bytes(data)))
    return body, tuple(files)


def _reply(body: object, status: int, headers: Mapping[str, str]) -> web.Response:
    if body is None:
        return web.Response(status=204, headers=headers)
    # Without Via, discord.py takes a 429 for a ban and does not try again.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback", **headers}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
