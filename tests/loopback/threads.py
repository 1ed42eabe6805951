"""The routes that make and change threads, and what Discord refuses there."""

from tests.loopback import payloads
from tests.loopback.errors import Refused
from tests.loopback.things import Channel, Json
from tests.loopback.world import World

LONGEST_NAME = 100


def create(world: World, parent: Channel, body: Json) -> Json:
    if parent.parent or not parent.guild_id:
        raise Refused(400, 50024, "Cannot execute action on this channel type")
    if parent.refuses_threads or body.get("type") != payloads.PUBLIC_THREAD:
        raise Refused(403, 50013, "Missing Permissions")
    _check_name(body["name"])
    _require_room(world, parent.guild_id)
    return payloads.channel(world.add_thread(parent, body["name"]))


def change(world: World, thread: Channel, body: Json) -> Json:
    """The bot may rename, archive and reopen a thread of its own, and change no other channel."""
    if thread.owner != world.bot or body.get("locked"):
        raise Refused(403, 50013, "Missing Permissions")
    name = body.get("name", thread.name)
    archived = body.get("archived", thread.archived)
    _check_name(name)
    if archived and name != thread.name:
        require_open(thread)
    if thread.archived and not archived:
        _require_room(world, thread.guild_id)
    world.change_thread(thread, name, archived)
    return payloads.channel(thread)


def require_open(channel: Channel) -> None:
    if channel.archived:
        raise Refused(400, 50083, "Thread is archived")


def _check_name(name: str) -> None:
    if not 1 <= len(name) <= LONGEST_NAME:
        raise Refused(400, 50035, f"Invalid Form Body: a name has 1 to {LONGEST_NAME} characters")


def _require_room(world: World, guild_id: int) -> None:
    active = [each for each in world.guilds[guild_id] if each.parent and not each.archived]
    if len(active) >= world.most_active_threads:
        raise Refused(400, 160006, "Maximum number of active threads reached")
