"""What each REST route does."""

import math
import time
from collections.abc import Callable

from tests.loopback import payloads, threads
from tests.loopback.errors import Refused
from tests.loopback.faults import Request
from tests.loopback.things import (
    APPLICATION_ID,
    EPHEMERAL,
    THREAD_RENAMED,
    Attachment,
    Channel,
    Interaction,
    Json,
    Message,
    User,
)
from tests.loopback.validation import check_files, check_message
from tests.loopback.world import World

# Types of response to an interaction.
NEW_MESSAGE = 4
THINKING = 5
DEFERRED_EDIT = 6
EDIT = 7
SUGGESTIONS = 8

ACTIVITY_ENTRY = 4
"""The type of the command that an application has when Activities are on."""
TOKEN_SECONDS = 15 * 60
MAX_IN_A_HISTORY = 100
MAX_FOLLOW_UPS = 5
"""For each interaction, where the bot is a guest."""


class Rest:
    """The routes that the bot uses. Each takes a request, and returns the reply's body or raises Refused."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._nonces: dict[str, Message] = {}
        self.answer_within: float = 3
        """Seconds after which an interaction that has had no response expires."""
        self.routes: dict[str, Callable[[Request], object]] = {
            "GET users/@me": lambda _: payloads.user(world.bot),
            "GET oauth2/applications/@me": lambda _: payloads.application(world.bot),
            "GET gateway": lambda _: {"url": world.gateway.url},
            "GET gateway/bot": self._gateway,
            "GET applications/*/commands": lambda _: world.commands,
            "PUT applications/*/commands": self._set_commands,
            "GET applications/*/emojis": lambda _: {"items": list(world.emoji.values())},
            "POST applications/*/emojis": self._add_emoji,
            "DELETE applications/*/emojis/*": self._delete_emoji,
            "GET guilds/*": self._guild,
            "GET guilds/*/members/*": self._member,
            "GET channels/*": lambda request: payloads.channel(self._channel(request)),
            "PATCH channels/*": lambda request: threads.change(world, self._channel(request), request.body),
            "POST channels/*/threads": lambda request: threads.create(world, self._channel(request), request.body),
            "POST users/@me/channels": self._open_dm,
            "GET channels/*/messages": self._history,
            "POST channels/*/messages": self._send,
            "PATCH channels/*/messages/*": self._edit_message,
            "DELETE channels/*/messages/*": self._delete_message,
            "POST interactions/*/*/callback": self._respond,
            "POST webhooks/*/*": self._follow_up,
            "GET webhooks/*/*/messages/@original": lambda request: payloads.message(self._original(request)),
            "PATCH webhooks/*/*/messages/@original": self._edit_original,
            "DELETE webhooks/*/*/messages/@original": lambda request: world.delete(self._original(request)),
            "PATCH webhooks/*/*/messages/*": self._edit_follow_up,
            "DELETE webhooks/*/*/messages/*": lambda request: world.delete(self._follow_up_in(request)),
        }

    def _gateway(self, _: Request) -> Json:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._world.gateway.url, "shards": self._world.gateway.shards, "session_start_limit": limit}

    def _set_commands(self, request: Request) -> list[Json]:
        kept = {command.get("id") for command in request.body}
        if any(each.get("type") == ACTIVITY_ENTRY and each["id"] not in kept for each in self._world.commands):
            raise Refused(400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.")
        ours = {"application_id": str(APPLICATION_ID), "version": "1", "description": ""}
        self._world.commands = [{**ours, "id": str(self._world.new_id()), **command} for command in request.body]
        return self._world.commands

    def _add_emoji(self, request: Request) -> Json:
        return self._world.add_emoji(request.body["name"])

    def _delete_emoji(self, request: Request) -> None:
        self._world.emoji.pop(request.ids[1], None)

    def _guild(self, request: Request) -> Json:
        if request.ids[0] not in self._world.guilds:
            raise Refused(404, 10004, "Unknown Guild")
        return payloads.guild(request.ids[0], ())

    def _member(self, request: Request) -> Json:
        """Everyone is on every server, and stays."""
        return payloads.member(self._world.users.get(request.ids[1]) or User(request.ids[1], "Someone"))

    def _open_dm(self, request: Request) -> Json:
        user = self._world.users[int(request.body["recipient_id"])]
        if user.id not in self._world.dms:
            self._world.dms[user.id] = self._world.add_channel()
        return payloads.channel(self._world.dms[user.id]) | {"recipients": [payloads.user(user)]}

    def _history(self, request: Request) -> list[Json]:
        """The newest first. With `after`, the `limit` keeps those just after it, and otherwise the latest."""
        query = {name: int(value) for name, value in request.query.items()}
        limit = query.get("limit", 50)
        if not 1 <= limit <= MAX_IN_A_HISTORY:
            raise Refused(400, 50035, f"Invalid Form Body: limit is from 1 to {MAX_IN_A_HISTORY}")
        messages = self._channel(request).messages.values()
        found = [each for each in messages if query.get("after", 0) < each.id < query.get("before", math.inf)]
        return [payloads.message(each) for each in reversed(found[:limit] if "after" in query else found[-limit:])]

    def forget_nonces(self) -> None:
        """As Discord does after a few minutes."""
        self._nonces.clear()

    def _channel(self, request: Request) -> Channel:
        channel = self._world.channels.get(request.ids[0])
        if not channel:
            raise Refused(404, 10003, "Unknown Channel")
        if not channel.bot_can_see:
            raise Refused(403, 50001, "Missing Access")
        return channel

    def _message(self, request: Request) -> Message:
        return _existing(self._channel(request).messages.get(request.ids[1]))

    def _answered(self, request: Request) -> Interaction:
        if not request.interaction or not request.interaction.response_type:
            raise Refused(404, 10015, "Unknown Webhook")
        if time.perf_counter() - request.interaction.sent_at > TOKEN_SECONDS:
            raise Refused(401, 50027, "Invalid Webhook Token")
        return request.interaction

    def _follow_up_in(self, request: Request) -> Message:
        """A token reaches only the follow-ups that were sent with it."""
        follow_ups = {message.id: message for message in self._answered(request).follow_ups}
        return _existing(follow_ups.get(request.ids[-1]))

    def _original(self, request: Request) -> Message:
        return _existing(self._answered(request).original)

    def _post(self, channel: Channel, body: Json, files: tuple[Attachment, ...], viewer: User | None = None) -> Message:
        check_files(files, self._world.attachment_limit)
        check_message(body)
        if channel.deleted:
            raise Refused(404, 10003, "Unknown Channel")
        return self._world.post(channel, body, viewer=viewer, files=files)

    def _edit(self, message: Message, body: Json, files: tuple[Attachment, ...]) -> Message:
        check_files(files, self._world.attachment_limit)
        check_message(body, message)
        if not message.viewer:
            threads.require_open(message.channel)
        self._world.edit(message, body, files=files)
        return message

    def _send(self, request: Request) -> Json:
        """A retry that bears the same nonce gets the first one's message."""
        nonce = request.body.get("enforce_nonce") and request.body["nonce"]
        channel = self._channel(request)
        message = self._nonces.get(nonce) or self._post(channel, request.body, request.files)
        if nonce:
            self._nonces[nonce] = message
        return payloads.message(message)

    def _edit_message(self, request: Request) -> Json:
        return payloads.message(self._edit(self._message(request), request.body, request.files))

    def _delete_message(self, request: Request) -> None:
        message = self._message(request)
        if message.type == THREAD_RENAMED:
            raise Refused(400, 50021, "Cannot execute action on a system message")
        self._world.delete(message)

    def _edit_original(self, request: Request) -> Json:
        message = self._edit(self._original(request), request.body, request.files)
        self._answered(request).deferred = False
        self._answered(request).filled_in.set()
        return payloads.message(message)

    def _edit_follow_up(self, request: Request) -> Json:
        return payloads.message(self._edit(self._follow_up_in(request), request.body, request.files))

    def _respond(self, request: Request) -> Json:
        interaction = request.interaction
        now = time.perf_counter()
        if interaction and interaction.response_type:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or now - interaction.sent_at > self.answer_within:
            raise Refused(404, 10062, "Unknown interaction")

        kind = request.body["type"]
        body = request.body.get("data") or {}
        if kind == SUGGESTIONS:
            interaction.choices = body["choices"]
        elif kind in (NEW_MESSAGE, THINKING):
            interaction.original = self._post(interaction.channel, body, request.files, interaction.user)
        elif kind == EDIT:
            interaction.original = self._edit(_existing(interaction.message), body, request.files)
        else:
            interaction.original = _existing(interaction.message)
        interaction.response_type = kind
        interaction.deferred = kind in (THINKING, DEFERRED_EDIT)
        interaction.answered_at = now
        interaction.answered.set()
        return _receipt(interaction)

    def _follow_up(self, request: Request) -> Json:
        """After `thinking`, the first one fills the waiting message, and is as public as that was."""
        interaction = self._answered(request)
        if interaction.response_type == THINKING and interaction.deferred:
            return self._edit_original(request)
        if interaction.channel.guest and len(interaction.follow_ups) >= MAX_FOLLOW_UPS:
            raise Refused(400, 40094, "This interaction has hit the maximum number of follow up messages")
        message = self._post(interaction.channel, request.body, request.files, interaction.user)
        interaction.follow_ups.append(message)
        interaction.deferred = False
        interaction.filled_in.set()
        return payloads.message(message)


def _receipt(interaction: Interaction) -> Json:
    """What Discord replies to an interaction's first response."""
    about: Json = {"id": str(interaction.id), "type": interaction.type}
    resource: Json = {"type": interaction.response_type}
    if message := interaction.original:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = interaction.response_type == THINKING
        about["response_message_ephemeral"] = bool(message.flags & EPHEMERAL)
        if not interaction.deferred:
            resource["message"] = payloads.message(message)
    return {"interaction": about, "resource": resource}


def _existing(message: Message | None) -> Message:
    if not message or message.deleted:
        raise Refused(404, 10008, "Unknown Message")
    return message
