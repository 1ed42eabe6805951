"""`check --channel ID`."""

import re

import pytest

from tests.loopback import Fault
from tests.loopback.errors import Refused
from tests.process.portal import command

POST = "POST channels/*/messages"
EDIT = "PATCH channels/*/messages/*"
DELETE = "DELETE channels/*/messages/*"


@pytest.fixture
def trial(discord, room, tmp_path):
    discord.limits.enforced = False
    return lambda channel=room.channel.id: command(discord, tmp_path, "check", "--channel", str(channel))


def refuse(discord, route, error, when=lambda _: True):
    accept = discord.rest.routes[route]

    def answer(request):
        if when(request):
            raise error
        return accept(request)

    discord.rest.routes[route] = answer


@pytest.mark.sweep
@pytest.mark.parametrize("uploaded", [True, False], ids=["with its sprites", "before the first start"])
async def test_every_message_is_posted_edited_and_deleted(discord, room, trial, tmp_path, uploaded):
    if uploaded:
        discord.add_sprites()
    emoji = dict(discord.emoji)
    shown = []
    discord.watchers.append(lambda message: shown.append((message.text, message.content, len(message.buttons))))

    status, output = await trial(f"https://discord.com/channels/{room.channel.guild_id}/{room.channel.id}")

    assert status == 0
    assert "Channel: ok. Discord accepted 10 of 10 trials." in output
    assert [discord.bot_requests[route] for route in (POST, EDIT, DELETE)] == [9, 9, 9]
    assert max(len(re.findall(r"<:\w{4}:\d+>", text)) for text, _, _ in shown) >= 81
    assert max(buttons for _, _, buttons in shown) >= 25
    pings = [content for _, content, _ in shown if content]
    assert f"<@{discord.bot.id}>" in pings[-1]  # The loopback's application is its own owner.
    assert sum("to try this channel" in text for text, _, _ in shown) >= 2
    [thread] = [each for each in discord.guilds[room.channel.guild_id] if each.parent]
    assert (thread.archived, thread.posts, thread.has_had_a_post) == (True, [], True)
    assert ("stands in" in output) != uploaded
    assert room.channel.posts == []
    assert discord.emoji == emoji
    assert not (tmp_path / "bot.db").exists()


@pytest.mark.slow
async def test_a_style_that_is_refused_is_named_and_the_others_are_tried(discord, room, trial):
    refuse(discord, POST, Refused(400, 50035, "Invalid Form Body"), lambda request: "<:test:" in str(request.body))
    status, output = await trial()
    assert status == 1
    assert len(re.findall(r"in sprites .*NOT posted.*50035", output)) == 2
    assert "accepted 8 of 10" in output


@pytest.mark.slow
async def test_a_message_that_cannot_be_edited_is_still_deleted(discord, room, trial):
    refuse(discord, EDIT, Refused(403, 50013, "Missing Permissions"))
    status, output = await trial()
    assert status == 1
    assert output.count("NOT edited") == 9
    assert "Give the bot View Channel and Send Messages" in output
    assert room.channel.posts == []


@pytest.mark.slow
async def test_the_host_is_told_of_a_message_that_is_left_behind(discord, room, trial):
    faults = [Fault(status=503)]
    discord.fault = lambda request: faults.pop() if faults and request.route == DELETE else None
    status, output = await trial()
    assert status == 1
    assert output.count("delete it by hand") == 1
    assert len(room.channel.posts) == 1


@pytest.mark.slow
async def test_a_channel_that_does_not_exist_or_cannot_be_seen(discord, trial):
    status, output = await trial(discord.new_id())
    assert status == 1
    assert "Channel: PROBLEM. There is no channel" in output
    refuse(discord, "GET channels/*", Refused(403, 50001, "Missing Access"))
    status, output = await trial()
    assert status == 1
    assert "invite it to that server" in output
    assert discord.bot_requests[POST] == 0


@pytest.mark.slow
async def test_a_thread_that_is_refused_names_the_permission(room, trial):
    room.channel.refuses_threads = True
    status, output = await trial()
    assert status == 1
    assert re.search("A thread: NOT opened.*Create Public Threads", output)
    assert "accepted 8 of 9" in output


@pytest.mark.slow
async def test_within_a_thread_only_the_tables_and_the_ping_are_tried(discord, room, trial):
    status, output = await trial(discord.add_thread(room.channel, "Chat").id)
    assert status == 0
    assert "they were not tried" in output
    assert "accepted 7 of 7" in output
