"""Patches that let simcord 3.2.1's page, made for one channel, move between places. They use its private names."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import simcord
from aiohttp import web
from simcord.preview import Preview, _component_projection, _markdown, _messages

from bot.demo import places, simulator
from bot.runtime.time import DAY, HOUR

STATIC = Path(__file__).with_name("static")
_TAGS = '<link rel="stylesheet" href="/demo/demo.css"><script type="module" src="/demo/demo.js"></script>'
_FILES = {"demo.css": "text/css", "demo.js": "application/javascript"}
_SKIPS = {"hour": HOUR, "day": DAY}

Players = Sequence[simcord.MemberActor]


@contextmanager
def with_short_links(env: simcord.Env) -> Iterator[None]:
    """Show each link to a place as the place's name, for the length of the block."""

    def tokens(text: str | None, profile: str = "message", **options: Any) -> list[dict[str, Any]]:
        if text and _markdown._FIELD_POLICIES[profile]["links"]:
            text = places.with_short_links(env, text)
        return _markdown.markdown_tokens(text, profile, **options)

    with (
        patch.object(_messages, "markdown_tokens", tokens),
        patch.object(_component_projection, "markdown_tokens", tokens),
    ):
        yield


@contextmanager
def serving_our_script(
    preview: Preview,
    players: Players,
    news: Callable[[simcord.MemberActor], dict[str, Any]],
    invite: Callable[[], None],
) -> Iterator[None]:
    """Make a preview that starts in the block serve `static/` too, whose script reads `news` and calls `invite`."""
    server = preview._server
    headers = server._SECURITY_HEADERS
    original_index = server._index
    original_runner = web.AppRunner

    async def index(request: web.Request) -> web.Response:
        response: web.Response = await original_index(request)
        response.text = str(response.text).replace("</head>", f"{_TAGS}</head>")
        return response

    async def get_file(request: web.Request) -> web.Response:
        name = request.path.removeprefix("/demo/")
        return web.Response(text=(STATIC / name).read_text("utf-8"), content_type=_FILES[name], headers=headers)

    async def get_news(request: web.Request) -> web.Response:
        if not server._authorized(request):
            raise web.HTTPUnauthorized
        page = preview._pages.get(request.headers.get("X-Simcord-Context", ""))
        if not page:
            raise web.HTTPGone
        where = {"viewer": str(page.viewer.id), "here": str(page.channel_id)}
        return web.json_response(news(_player(players, page.viewer)) | where, headers=headers)

    async def post_members(request: web.Request) -> web.Response:
        if not server._authorized(request):
            raise web.HTTPUnauthorized
        invite()
        return web.Response(status=204, headers=headers)

    async def post_skip(request: web.Request) -> web.Response:
        if not server._authorized(request):
            raise web.HTTPUnauthorized
        await simulator.skip_ahead(preview.env, _SKIPS[request.match_info["unit"]])
        return web.Response(status=204, headers=headers)

    def runner(app: web.Application, **options: Any) -> web.AppRunner:
        app.add_routes([web.get(f"/demo/{name}", get_file) for name in _FILES])
        app.add_routes([web.get("/demo/news", get_news), web.post("/demo/members", post_members)])
        app.add_routes([web.post("/demo/skip/{unit:hour|day}", post_skip)])
        return original_runner(app, **options)

    with patch.object(server, "_index", index), patch.object(web, "AppRunner", runner):
        yield


@contextmanager
def moving_between_places(preview: Preview, players: Players) -> Iterator[None]:
    """Give each page a place of its own, for the length of the block.

    A page moves by simcord's action that jumps to a message, with `PLACE/MESSAGE` or `PLACE/` for the message's id.
    """
    home = preview.channel
    original_action = preview._action
    original_prepare = preview._prepare_action
    original_open_page = preview._open_page

    async def action(context_id: str | None, body: Any) -> dict[str, Any]:
        if isinstance(body, dict) and body.get("kind") == "focus" and "/" in str(body.get("target_id")):
            body = body | {"link": str(body["target_id"]), "target_id": None}
        try:
            return await original_action(context_id, body)
        finally:
            if preview._active_action is None:
                preview.channel = home

    def find(player: simcord.MemberActor, place_id: int) -> simcord.ChannelHandle:
        for place in places.of(player, home):
            if place.id == place_id:
                return place
        raise simcord.SetupError("no such place")

    def prepare(page: Any, kind: str, body: Any) -> Any:
        if "link" in body:
            player = _player(players, page.viewer)
            place_id, message_id = str(body["link"]).split("/")
            return _move(preview, page, player, find(player, int(place_id)), int(message_id or 0))
        if kind == "viewer" and isinstance(page.viewer, simcord.UserHandle):  # From one's DM to the other's.
            player = preview._viewer(body.get("viewer_id"))
            return _move(preview, page, player, player.user.dm_channel)
        # simcord acts in the preview's channel, and for one page at a time.
        preview.channel = find(_player(players, page.viewer), page.channel_id)
        return original_prepare(page, kind, body)

    def open_page(*arguments: Any) -> Any:
        with patch.object(preview, "channel", home):
            return original_open_page(*arguments)

    with (
        patch.object(preview, "_action", action),
        patch.object(preview, "_prepare_action", prepare),
        patch.object(preview, "_open_page", open_page),
    ):
        yield


def _player(players: Players, viewer: simcord.MemberActor | simcord.UserHandle) -> simcord.MemberActor:
    return next(player for player in players if player.id == viewer.id)


def _move(
    preview: Preview, page: Any, player: simcord.MemberActor, place: simcord.ChannelHandle, message_id: int = 0
) -> Any:
    """Return a simcord plan that shows the player that message or, if it is not there, the place's last."""

    async def plan(action: Any, cursor: int) -> dict[str, Any]:
        page.viewer = player if place.guild else player.user
        page.channel_id = place.id
        is_there = message_id in preview.env.backend.messages.get(place.id, {})
        page.target_id = message_id if is_there else preview._initial_target(page.viewer, place.id)
        page.window_end_id = page.target_id
        page.modal = page.modal_handle = None
        page.generation += 1
        preview._reset_queries(page)
        result = preview._finish_action(page, action, "settled", cursor)
        preview._publish(page, reason="navigation")
        return result

    return plan
