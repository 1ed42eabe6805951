"""A Python with no root certificates trusts no server, as none trusts this one."""

import asyncio
import os
import ssl
import subprocess

import pytest

from tests.process.portal import command


def over_tls():
    from discord.http import Route

    from bot.__main__ import main

    Route.BASE = f"https://127.0.0.1:{os.environ['TLS_PORT']}/api/v10"
    main()


@pytest.fixture
def self_signed(tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    return context


@pytest.mark.slow
@pytest.mark.parametrize("name", ["run", "check"])
async def test_a_certificate_that_cannot_be_verified_gets_its_remedy(discord, tmp_path, self_signed, name):
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", ssl=self_signed) as server:
        port = str(server.sockets[0].getsockname()[1])
        target = "tests.process.test_certificates:over_tls"
        status, output = await command(discord, tmp_path, name, target=target, TLS_PORT=port)
    assert status == 1
    assert "Install Certificates.command" in output
