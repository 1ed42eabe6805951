"""The HTTP server: reads a request, counts it, applies any fault, and hands it to its route."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable
from typing import Any, Self

from aiohttp import web

from tests.loopback.faults import Fault, Request
from tests.loopback.rest import Refused, Rest
from tests.loopback.things import TOKEN
from tests.loopback.world import World

_HEADERS = {"Content-Type": "application/json", "Via": "1.1 loopback"}
_NO_FAULT = Fault()


class Discord(World):
    """It has no rate limits of its own."""

    def __init__(self, shards: int = 1, name: str = "Little Big Monster") -> None:
        super().__init__(shards, name)
        self.rest = Rest(self)
        self.port = 0
        self.bot_requests: Counter[str] = Counter()
        """By route, the requests that bore the bot's token, and so would count towards its rate limits."""
        self.interaction_requests: Counter[str] = Counter()
        self.unknown_routes: set[str] = set()
        self.in_flight = 0
        self.fault: Callable[[Request], Fault | None] = lambda _: None
        """Sees every request as it arrives."""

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

    async def _serve(self, http: web.BaseRequest) -> web.StreamResponse:
        self.in_flight += (rest := http.path != "/")
        try:
            return await (self._answer(http) if rest else self.gateway.serve(http))
        except Refused as refused:
            return _reply(refused.body, refused.status)
        except ConnectionError:
            return web.Response(status=400)  # Its sender died halfway through it.
        finally:
            self.in_flight -= rest

    async def _answer(self, http: web.BaseRequest) -> web.Response:
        request = self._request(http, await _body(http))
        (self.bot_requests if request.by_bot_token else self.interaction_requests)[request.route] += 1
        if request.by_bot_token and http.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refused(401, 0, "401: Unauthorized")
        if request.route not in self.rest.routes:
            self.unknown_routes.add(request.route)
            raise Refused(404, 0, "404: Not Found")
        fault = self.fault(request) or _NO_FAULT
        if fault.before:
            await asyncio.sleep(fault.before)
        result = self.rest.routes[request.route](request) if fault.applied or not fault.status else None
        if fault.status:
            result = {"message": "A fault", "code": 0, "retry_after": fault.retry_after, "global": False}
        reply = _reply(result, fault.status or 200)
        if fault.after:
            await asyncio.sleep(fault.after)
        return reply

    def _request(self, http: web.BaseRequest, body: Any) -> Request:
        parts, ids, interaction = http.path.split("/")[3:], [], None
        if parts[0] in ("interactions", "webhooks"):
            interaction, parts[2] = self.interactions.get(int(parts[2][1:])), "*"
        for index, part in enumerate(parts):
            if part.isdigit():
                ids.append(int(part))
                parts[index] = "*"
        return Request(f"{http.method} {'/'.join(parts)}", ids, body, interaction)


async def _body(http: web.BaseRequest) -> Any:
    if http.content_type == "multipart/form-data":
        return json.loads(str((await http.post())["payload_json"]))
    return json.loads(await http.read() or "null")


def _reply(body: object, status: int) -> web.Response:
    if body is None:
        return web.Response(status=204)
    return web.Response(body=json.dumps(body).encode(), status=status, headers=_HEADERS)
