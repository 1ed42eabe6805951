"""HTTPS_PROXY, with a proxy of our own in front of the loopback Discord."""

import asyncio
import base64
import re
from contextlib import suppress

import pytest

from tests.loopback import Process
from tests.process.portal import command

PASSWORD = "s3cr@t/é"
WRITTEN = "s3cr%40t%2F%C3%A9"


class Proxy:
    """Asks for a password, and relays to the loopback Discord and nowhere else."""

    def __init__(self, discord):
        self.discord = discord
        self.seen = bytearray()
        """All that its clients sent."""
        self.port = 0

    def settings(self, password=WRITTEN, no_proxy="example.org"):
        address = f"http://ann:{password}@127.0.0.1:{self.port}"
        return {"HTTPS_PROXY": address, "https_proxy": "", "NO_PROXY": no_proxy, "no_proxy": ""}

    async def serve(self, reader, writer):
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            self.seen += head
            if base64.b64encode(f"ann:{PASSWORD}".encode()) not in head:
                writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            else:
                answers, onward = await asyncio.open_connection("127.0.0.1", self.discord.port)
                onward.write(head)
                await asyncio.gather(relay(reader, onward, self.seen), relay(answers, writer, bytearray()))
        writer.close()


async def relay(reader, writer, copy):
    try:
        while data := await reader.read(1 << 16):
            copy += data
            writer.write(data)
    finally:
        writer.close()


@pytest.fixture
async def proxy(discord):
    proxy = Proxy(discord)
    async with await asyncio.start_server(proxy.serve, "127.0.0.1", 0) as proxy.server:
        proxy.port = proxy.server.sockets[0].getsockname()[1]
        yield proxy


async def test_the_api_the_gateway_and_replies_all_go_through_it(discord, room, proxy, tmp_path):
    discord.add_sprites()
    async with Process(discord, tmp_path, **proxy.settings()) as bot:
        await bot.online()
        await room.move(await room.duel())
        assert await bot.stop() == 0
    assert b"upgrade: websocket" in proxy.seen.lower()
    relayed = re.findall(rb"/api/v10/\S+ HTTP/1.1", proxy.seen)
    assert len(relayed) >= discord.bot_requests.total() + discord.interaction_requests.total() > 5
    assert "s3cr" not in bot.output


@pytest.mark.slow
async def test_check_uses_it_and_names_it_without_its_password(discord, proxy, tmp_path):
    status, output = await command(discord, tmp_path, "check", **proxy.settings())
    assert status == 0
    assert b"users/@me" in proxy.seen
    assert f"through the proxy http://127.0.0.1:{proxy.port}." in output
    assert "s3cr" not in output


@pytest.mark.slow
async def test_no_proxy_is_honoured(discord, proxy, tmp_path):
    status, _ = await command(discord, tmp_path, "check", **proxy.settings(no_proxy="example.org, 127.0.0.1"))
    assert status == 0
    assert not proxy.seen


@pytest.mark.slow
async def test_a_wrong_password_needs_the_host(discord, proxy, tmp_path):
    status, output = await command(discord, tmp_path, **proxy.settings("s3cr-wrong"))
    assert status == 2
    assert "wants another name or password" in output
    assert "s3cr" not in output


@pytest.mark.slow
async def test_a_proxy_that_is_down_invites_a_restart(discord, proxy, tmp_path):
    proxy.server.close()
    status, output = await command(discord, tmp_path, **proxy.settings())
    assert status == 1
    assert "could not be reached through the proxy" in output
    assert "s3cr" not in output
    assert not discord.bot_requests
