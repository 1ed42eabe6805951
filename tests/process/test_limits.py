"""The loopback Discord refuses what Discord refuses. The limits run on a clock that the tests move by hand."""

import asyncio
import io

import aiohttp
import discord as discord_py
import pytest
import yarl
from discord import ui

from bot.ui import sprites
from tests.loopback import TOKEN, Attachment, Guest, Process, until
from tests.loopback.things import APPLICATION_ID, COMPONENTS_V2
from tests.process.room import awaits_a_person

PLAIN = {"content": "plain"}
V2 = {"flags": COMPONENTS_V2, "components": [{"type": 17, "components": [{"type": 10, "content": "laid out"}]}]}


class Caller:
    """Makes requests with no retries, at the time that `now` says."""

    def __init__(self, session):
        self.session = session
        self.now = 0

    async def call(self, method, path, body=None):
        async with self.session.request(method, path, json=body) as response:
            await response.read()
            return response

    async def statuses(self, count, method, path, body=None):
        return [(await self.call(method, path, body)).status for _ in range(count)]

    async def edit(self, message, body):
        return await self.call("PATCH", path_of(message), body)


def path_of(message):
    return f"channels/{message.channel.id}/messages/{message.id}"


@pytest.fixture
async def caller(discord):
    base = f"http://127.0.0.1:{discord.port}/api/v10/"
    async with aiohttp.ClientSession(base, headers={"Authorization": f"Bot {TOKEN}"}) as session:
        caller = Caller(session)
        discord.limits.clock = lambda: caller.now
        yield caller


@pytest.fixture
async def client(discord, monkeypatch):
    """discord.py, logged in to the loopback."""
    monkeypatch.setattr(discord_py.http.Route, "BASE", f"http://127.0.0.1:{discord.port}/api/v10")
    async with discord_py.Client(intents=discord_py.Intents.default()) as client:
        await client.login(TOKEN)
        yield client


async def test_the_51st_request_in_a_second_is_refused(discord, caller):
    assert await caller.statuses(50, "GET", "users/@me") == [200] * 50
    caller.now = 0.75
    refusal = await caller.call("POST", f"applications/{APPLICATION_ID}/emojis", {"name": "fish"})
    body = await refusal.json()
    assert refusal.status == 429
    assert refusal.headers["X-RateLimit-Scope"] == "global"
    assert body["global"]
    assert body["retry_after"] == 0.25
    assert not discord.emoji
    assert discord.limits.refused == {"global": 1}
    caller.now = 1
    assert await caller.statuses(1, "GET", "users/@me") == [200]


async def test_the_peak_is_of_any_second_not_of_whole_ones(discord, caller):
    for caller.now, count in [(0, 1), (0.9, 30), (1.1, 30), (2.2, 5)]:
        await caller.statuses(count, "GET", "users/@me")
    assert discord.limits.peak == 60
    assert not discord.limits.refused


async def test_interactions_do_not_count(discord, room, caller):
    asked = discord.command(room.ann, room.channel, "help")
    await caller.call("POST", f"interactions/{asked.id}/t{asked.id}/callback", {"type": 4, "data": PLAIN})
    original = f"webhooks/{APPLICATION_ID}/t{asked.id}/messages/@original"
    asked.original.age = 7200
    assert await caller.statuses(60, "PATCH", original, PLAIN) == [200] * 60
    assert discord.limits.peak == 0


@pytest.mark.parametrize(
    ("method", "kind", "seconds"), [("POST", "send", 5), ("PATCH", "edit", 5), ("DELETE", "delete", 1)]
)
async def test_a_channel_takes_five_of_a_kind(discord, room, caller, method, kind, seconds):
    async def request(channel):
        path = f"channels/{channel.id}/messages" if method == "POST" else path_of(discord.post(channel, PLAIN))
        return await caller.call(method, path, PLAIN)

    for remaining in "43210":
        headers = (await request(room.channel)).headers
        assert headers["X-RateLimit-Limit"] == "5"
        assert headers["X-RateLimit-Remaining"] == remaining
        assert float(headers["X-RateLimit-Reset-After"]) == seconds
    refusal = await request(room.channel)
    assert refusal.status == 429
    assert not (await refusal.json())["global"]
    assert discord.limits.refused == {kind: 1}
    assert (await request(discord.add_channel())).ok
    caller.now = seconds
    assert (await request(room.channel)).ok


async def test_old_messages_take_three_edits_in_six_seconds(discord, room, caller):
    old = discord.post(room.channel, PLAIN)
    old.age = 3601
    assert await caller.statuses(3, "PATCH", path_of(old), PLAIN) == [200] * 3
    refusal = await caller.edit(old, {"content": "changed"})
    assert refusal.status == 429
    assert (await refusal.json())["code"] == 30046
    assert old.text == "plain"
    assert discord.limits.refused == {"old edit": 1}
    assert (await caller.edit(discord.post(room.channel, PLAIN), PLAIN)).ok
    caller.now = 6
    assert (await caller.edit(old, PLAIN)).ok


async def test_switched_off_the_limits_only_count(discord, caller):
    discord.limits.enforced = False
    assert await caller.statuses(60, "GET", "users/@me") == [200] * 60
    assert discord.limits.peak == 60


async def test_discord_py_reads_the_headers_and_waits_its_turn(discord, room, client):
    """This one takes a real second."""
    channel = client.get_partial_messageable(room.channel.id)
    for _ in range(6):
        await channel.get_partial_message(discord.post(room.channel, PLAIN).id).delete()
    assert not room.channel.messages
    assert not discord.limits.refused


@pytest.mark.parametrize("body", [V2 | PLAIN, {"components": V2["components"]}, {"content": "x" * 2001}])
async def test_an_invalid_message_is_not_sent(discord, room, caller, body):
    assert await caller.statuses(1, "POST", f"channels/{room.channel.id}/messages", body) == [400]
    asked = discord.command(room.ann, room.channel, "help")
    callback = f"interactions/{asked.id}/t{asked.id}/callback"
    assert await caller.statuses(1, "POST", callback, {"type": 4, "data": body}) == [400]
    assert not room.channel.messages
    assert discord.rejected == {50035: 2}


@pytest.mark.parametrize(
    ("first", "edit", "status", "text"),
    [
        (V2, PLAIN, 400, "laid out"),
        (V2, PLAIN | {"flags": 0, "components": []}, 400, "laid out"),
        (V2, {"components": [{"type": 10, "content": "again"}]}, 200, "again"),
        (PLAIN, V2, 400, "plain"),
        (PLAIN, V2 | {"content": None}, 200, "laid out"),
        (PLAIN, V2 | {"content": ""}, 200, "laid out"),
    ],
)
async def test_editing_between_plain_and_v2(discord, room, caller, first, edit, status, text):
    message = discord.post(room.channel, first)
    assert (await caller.edit(message, edit)).status == status
    assert message.text == text


async def test_discord_py_can_turn_a_plain_message_into_a_v2_one(room, client):
    sent = await client.get_partial_messageable(room.channel.id).send("plain")
    view = ui.LayoutView().add_item(ui.TextDisplay("laid out"))
    await sent.edit(content=None, view=view)
    assert room.channel.messages[sent.id].text == "laid out"


async def test_a_file_is_kept_up_to_the_limit(discord, room, client):
    channel = client.get_partial_messageable(room.channel.id)
    data = bytes(discord.attachment_limit)
    sent = await channel.send(file=discord_py.File(io.BytesIO(data), "fits.bin"))
    message = room.channel.messages[sent.id]
    await sent.edit(content="the file stays")
    assert list(message.attachments.values()) == [Attachment("fits.bin", data)]
    with pytest.raises(discord_py.HTTPException, match="40005"):
        await sent.edit(attachments=[discord_py.File(io.BytesIO(data + b"!"), "large.bin")])
    await sent.edit(attachments=[discord_py.File(io.BytesIO(b"new"), "new.txt")])
    assert list(message.attachments.values()) == [Attachment("new.txt", b"new")]


async def answered(discord, caller, user, channel):
    """A command that has had its response, and the path of its token."""
    asked = discord.command(user, channel, "help")
    await caller.call("POST", f"interactions/{asked.id}/t{asked.id}/callback", {"type": 4, "data": PLAIN})
    return asked, f"webhooks/{APPLICATION_ID}/t{asked.id}"


@pytest.mark.parametrize("kind", Guest)
async def test_a_guest_has_five_follow_ups_and_no_token_of_its_own(discord, room, caller, kind):
    channel = discord.add_guest_channel(kind, room.ann)
    asked, token = await answered(discord, caller, room.ann, channel)
    assert await caller.statuses(6, "POST", token, PLAIN) == [200] * 5 + [400]
    assert await caller.statuses(1, "POST", f"channels/{channel.id}/messages", PLAIN) == [403]
    assert (await caller.edit(asked.original, PLAIN)).status == 403
    assert discord.rejected == {40094: 1, 50001: 2}
    assert len(discord.trespasses) == 2


async def test_a_token_lasts_fifteen_minutes(discord, room, caller):
    _, token = await answered(discord, caller, room.ann, room.channel)
    discord.skip(14 * 60)
    assert await caller.statuses(1, "PATCH", f"{token}/messages/@original", PLAIN) == [200]
    discord.skip(61)
    assert await caller.statuses(1, "PATCH", f"{token}/messages/@original", PLAIN) == [401]
    assert discord.rejected == {50027: 1}


async def test_replies_are_private_to_someone_without_external_apps(discord, room, caller):
    channel = discord.add_guest_channel(Guest.SERVER, room.ann)
    channel.without_external_apps.add(room.ann)
    asked, token = await answered(discord, caller, room.ann, channel)
    await caller.call("POST", token, PLAIN)
    assert asked.original.viewer == room.ann
    assert asked.follow_ups[0].viewer == room.ann
    assert not channel.messages


@pytest.mark.slow
async def test_with_the_sprites_there_the_bot_uploads_none(discord, room, tmp_path):
    discord.add_sprites()
    async with Process(discord, tmp_path) as bot:
        await bot.online()
        await until(lambda: discord.bot_requests["GET applications/*/emojis"])
        table = await room.duel()
    assert "<:" in table.text
    assert len(discord.emoji) == len(sprites.images())


async def test_a_game_runs_in_a_dm_and_autocomplete_is_answered(discord, room, bot):
    dm = discord.add_channel()
    table = await discord.command(room.ann, dm, "lbf start", computer="easy").reply()
    await until(lambda: awaits_a_person(table))
    typing = discord.autocomplete(room.ann, dm, "lbf move", "move", "")
    await until(typing.answered.is_set)
    assert typing.choices


async def new_thread(caller, parent, name="Game"):
    return await caller.call("POST", f"channels/{parent.id}/threads", {"name": name, "type": 11})


async def change_thread(caller, thread, **changes):
    return await caller.call("PATCH", f"channels/{thread.id}", changes)


async def code_of(response):
    return (await response.json()).get("code")


async def test_a_server_gets_fifty_threads_in_five_minutes(discord, room, caller):
    channels = [room.channel, discord.add_channel(room.channel.guild_id)]
    for caller.now in range(50):
        made = await new_thread(caller, channels[caller.now % 2])
        assert made.headers["X-RateLimit-Remaining"] == str(49 - caller.now)
    refusal = await new_thread(caller, room.channel)
    assert (await refusal.json())["retry_after"] == 251
    assert discord.limits.refused == {"new thread": 1}
    assert (await new_thread(caller, discord.add_channel(discord.add_guild()))).ok
    caller.now = 300
    assert (await new_thread(caller, room.channel)).ok


async def test_a_thread_needs_a_name_a_willing_channel_and_room(discord, room, caller):
    assert await code_of(await new_thread(caller, room.channel, "")) == 50035
    assert await code_of(await new_thread(caller, room.channel, "n" * 101)) == 50035
    assert (await new_thread(caller, room.channel, "n" * 100)).ok
    [thread] = discord.threads
    assert await code_of(await new_thread(caller, thread)) == 50024
    discord.most_active_threads = 1
    assert await code_of(await new_thread(caller, room.channel)) == 160006
    await change_thread(caller, thread, archived=True)
    assert (await new_thread(caller, room.channel)).ok
    assert await code_of(await change_thread(caller, thread, archived=False)) == 160006
    room.channel.refuses_threads = True
    assert (await new_thread(caller, room.channel)).status == 403


async def test_a_thread_is_renamed_twice_in_ten_minutes(discord, room, caller):
    thread = discord.add_thread(room.channel, "Game")
    assert [(await change_thread(caller, thread, name=name)).status for name in "abc"] == [200, 200, 429]
    assert (await change_thread(caller, thread, archived=True)).ok
    caller.now = 600
    assert (await change_thread(caller, thread, name="c", archived=False)).ok
    assert thread.name == "c"


async def test_an_archived_thread_is_sealed_until_a_message_reopens_it(discord, room, caller):
    thread = discord.add_thread(room.channel, "Game")
    message = discord.post(thread, PLAIN)
    await change_thread(caller, thread, archived=True)
    assert await code_of(await caller.edit(message, PLAIN)) == 50083
    assert await code_of(await change_thread(caller, thread, name="Other")) == 50083
    await caller.call("POST", f"channels/{thread.id}/messages", PLAIN)
    assert (await caller.edit(message, PLAIN)).ok


async def test_the_bot_cannot_change_a_thread_that_is_not_its_own_or_is_deleted(discord, room, caller):
    thread = discord.add_thread(room.channel, "Chat", owner=room.ann)
    assert (await change_thread(caller, thread, archived=True)).status == 403
    discord.delete_thread(thread)
    assert await code_of(await change_thread(caller, thread, archived=True)) == 10003


@pytest.mark.slow
async def test_in_an_outage_requests_fail_and_commands_are_lost(discord, room, bot, caller):
    discord.api_is_down = True
    lost = discord.command(room.ann, room.channel, "lbf start")
    assert await caller.statuses(1, "GET", "gateway") == [503]
    assert discord.gateway.online
    discord.api_is_down = False
    assert await caller.statuses(1, "GET", "gateway") == [200]
    await discord.command(room.ann, room.channel, "help").reply()
    assert not lost.answered.is_set()
    assert discord.failed_in_outages == {"GET gateway": 1}


async def test_an_imposed_limit_is_global_and_spares_interactions(discord, room, caller):
    discord.limits.refuse_all_for(6)
    caller.now = 2
    refusal = await caller.call("GET", "users/@me")
    body = await refusal.json()
    assert (refusal.status, body["global"], body["retry_after"]) == (429, True, 4)
    assert refusal.headers["Via"]
    interaction = discord.command(room.ann, room.channel, "help")
    path = f"interactions/{interaction.id}/t{interaction.id}/callback"
    assert await caller.statuses(1, "POST", path, {"type": 4, "data": PLAIN}) == [200]
    discord.skip(4)
    assert await caller.statuses(1, "GET", "users/@me") == [200]


async def test_a_hidden_channel_is_obfuscated_and_refuses_the_bot(discord, room, client, caller, monkeypatch):
    thread = discord.add_thread(room.channel, "Game")
    discord.set_hidden(room.channel, True)
    monkeypatch.setattr(discord_py.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway.url))
    connection = asyncio.create_task(client.connect())
    cached = await until(lambda: client.get_channel(room.channel.id))
    assert cached.name == "___hidden___"
    assert not cached.permissions_for(cached.guild.me).view_channel
    assert not cached.threads
    for place in (room.channel, thread):
        assert await code_of(await caller.call("POST", f"channels/{place.id}/messages", PLAIN)) == 50001

    discord.set_hidden(room.channel, False)
    await until(lambda: cached.threads)
    assert cached.permissions_for(cached.guild.me).view_channel
    assert (await caller.call("POST", f"channels/{thread.id}/messages", PLAIN)).ok
    await client.close()
    await connection


async def test_starting_and_renaming_a_thread_each_leave_a_line(discord, room, client):
    parent = await client.fetch_channel(room.channel.id)
    thread = await parent.create_thread(name="Game", type=discord_py.ChannelType.public_thread)
    await thread.edit(name="Other")
    [started] = [message async for message in parent.history()]
    [renamed] = [message async for message in thread.history()]
    assert (started.type, started.author) == (discord_py.MessageType.thread_created, client.user)
    assert (renamed.type, renamed.content) == (discord_py.MessageType.channel_name_change, "Other")
    with pytest.raises(discord_py.HTTPException, match="50021"):
        await renamed.delete()


async def test_a_tap_reopens_an_archived_thread(discord, room):
    thread = discord.add_thread(room.channel, "Game")
    message = discord.post(thread, PLAIN)
    discord.change_thread(thread, thread.name, archived=True)
    discord.click(room.ann, message, "any")
    assert not thread.archived


async def test_history_is_paged(discord, room, caller):
    ids = [discord.post(room.channel, PLAIN).id for _ in range(5)]
    for query, places in [("", [4, 3]), (f"before={ids[3]}", [2, 1]), (f"after={ids[0]}", [2, 1])]:
        page = await (await caller.call("GET", f"channels/{room.channel.id}/messages?limit=2&{query}")).json()
        assert [ids.index(int(each["id"])) for each in page] == places
