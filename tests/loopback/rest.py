"""What each REST route does."""

import time
from collections.abc import Callable

from tests.loopback import payloads
from tests.loopback.faults import Request
from tests.loopback.things import APPLICATION_ID, EPHEMERAL, Channel, Interaction, Json, Message
from tests.loopback.world import World

NEW_MESSAGE, THINKING, DEFERRED_EDIT, EDIT = 4, 5, 6, 7


class Refused(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.body: Json = {"code": code, "message": message}


class Rest:
    def __init__(self, world: World) -> None:
        self._world = world
        self._nonces: dict[str, Message] = {}
        self.answer_within: float = 3
        """Seconds after which an interaction that has had no response expires."""
        self.routes: dict[str, Callable[[Request], object]] = {
            "GET users/@me": lambda _: payloads.user(world.bot),
            "GET oauth2/applications/@me": lambda _: payloads.application(world.bot),
            "GET gateway/bot": self._gateway,
            "GET applications/*/commands": lambda _: world.commands,
            "PUT applications/*/commands": self._set_commands,
            "GET applications/*/emojis": lambda _: {"items": list(world.emoji.values())},
            "POST applications/*/emojis": self._add_emoji,
            "DELETE applications/*/emojis/*": lambda request: world.emoji.pop(request.ids[1], None) and None,
            "GET guilds/*": self._guild,
            "GET channels/*": lambda request: payloads.channel(self._channel(request)),
            "POST channels/*/messages": self._send,
            "PATCH channels/*/messages/*": lambda request: self._edit(self._message(request), request.body),
            "DELETE channels/*/messages/*": lambda request: world.delete(self._message(request)),
            "POST interactions/*/*/callback": self._respond,
            "POST webhooks/*/*": self._follow_up,
            "GET webhooks/*/*/messages/@original": lambda request: payloads.message(self._original(request)),
            "PATCH webhooks/*/*/messages/@original": lambda request: self._edit(self._original(request), request.body),
            "DELETE webhooks/*/*/messages/@original": lambda request: world.delete(self._original(request)),
        }

    def _gateway(self, _: Request) -> Json:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._world.gateway.url, "shards": self._world.gateway.shards, "session_start_limit": limit}

    def _set_commands(self, request: Request) -> list[Json]:
        ours = {"application_id": str(APPLICATION_ID), "version": "1"}
        self._world.commands = [{**command, **ours, "id": str(self._world.new_id())} for command in request.body]
        return self._world.commands

    def _add_emoji(self, request: Request) -> Json:
        emoji_id = self._world.new_id()
        return self._world.emoji.setdefault(emoji_id, {"id": str(emoji_id), "name": request.body["name"]})

    def _guild(self, request: Request) -> Json:
        if request.ids[0] not in self._world.guilds:
            raise Refused(404, 10004, "Unknown Guild")
        return payloads.guild(request.ids[0], ())

    def _channel(self, request: Request) -> Channel:
        if channel := self._world.channels.get(request.ids[0]):
            return channel
        raise Refused(404, 10003, "Unknown Channel")

    def _message(self, request: Request) -> Message:
        return _existing(self._channel(request).messages.get(request.ids[1]))

    def _original(self, request: Request) -> Message:
        return _existing(_answered(request).original)

    def _send(self, request: Request) -> Json:
        """A retry that bears the same nonce gets the first one's message."""
        nonce = request.body.get("enforce_nonce") and request.body["nonce"]
        message = self._nonces.get(nonce) or self._world.post(self._channel(request), request.body)
        if nonce:
            self._nonces[nonce] = message
        return payloads.message(message)

    def _edit(self, message: Message, body: Json) -> Json:
        self._world.edit(message, body)
        return payloads.message(message)

    def _respond(self, request: Request) -> Json:
        interaction, now = request.interaction, time.perf_counter()
        if interaction and interaction.response_type:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or now - interaction.sent_at > self.answer_within:
            raise Refused(404, 10062, "Unknown interaction")
        kind, body = request.body["type"], request.body.get("data") or {}
        if kind in (NEW_MESSAGE, THINKING):
            message = self._world.post(interaction.channel, body, viewer=interaction.user)
        else:
            message = _existing(interaction.message)
        if kind == EDIT:
            self._world.edit(message, body)
        interaction.original, interaction.response_type, interaction.answered_at = message, kind, now
        interaction.answered.set()
        told = {
            "id": str(interaction.id),
            "type": 3 if interaction.message else 2,
            "response_message_id": str(message.id),
            "response_message_loading": kind == THINKING,
            "response_message_ephemeral": bool(message.flags & EPHEMERAL),
        }
        drawn = {"message": payloads.message(message)} if kind in (NEW_MESSAGE, EDIT) else {}
        return {"interaction": told, "resource": {"type": kind, **drawn}}

    def _follow_up(self, request: Request) -> Json:
        """After `thinking`, the first one fills the waiting message, and is as public as that was."""
        interaction = _answered(request)
        original = interaction.original
        if interaction.response_type == THINKING and original and not (original.content or original.components):
            return self._edit(original, request.body)
        return payloads.message(self._world.post(interaction.channel, request.body, viewer=interaction.user))


def _existing(message: Message | None) -> Message:
    if not message or message.deleted:
        raise Refused(404, 10008, "Unknown Message")
    return message


def _answered(request: Request) -> Interaction:
    if not request.interaction or not request.interaction.response_type:
        raise Refused(404, 10015, "Unknown Webhook")
    return request.interaction
