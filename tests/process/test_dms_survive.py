"""A DM is neither lost nor doubled, wherever in its sending the bot is killed."""

import asyncio
import signal

import pytest

from bot.features.personal.dm_sender import DM_COOLDOWN_SECONDS
from tests.loopback import Fault, clock, until
from tests.process.room import buttons, restart, stored

pytestmark = pytest.mark.slow

SEND = "POST channels/*/messages"
DELETE = "DELETE channels/*/messages/*"
MOMENTS = {
    "before it arrives": (SEND, Fault(after=5, status=503)),
    "before the reply": (SEND, Fault(after=5)),
    "before the old one is deleted": (DELETE, Fault(after=5, status=503)),
}


@pytest.fixture
def target():
    return clock.TARGET


@pytest.mark.parametrize("moment", MOMENTS)
async def test_kill(discord, room, bot, moment):
    me = await discord.command(room.ann, room.channel, "me").reply()
    discord.click(room.ann, me, next(each for each in buttons(me, "own_pings") if each.endswith(":dm")))
    await until(lambda: "**My pings:** By DM" in me.text)
    dms = discord.dms[room.ann.id]
    [first] = dms.messages
    ever_sent = {first}
    discord.watchers.append(lambda message: message.channel is dms and ever_sent.add(message.id))
    await bot.skip(DM_COOLDOWN_SECONDS + 1)

    route, fault = MOMENTS[moment]
    caught = []
    discord.fault = lambda request: (
        caught.append(request) or fault if (request.route, request.ids[:1]) == (route, [dms.id]) else None
    )
    discord.command(room.bob, room.channel, "lbf start", opponent=room.ann, pace="daily")
    await until(lambda: caught)
    await asyncio.sleep(0.1)
    await bot.stop(signal.SIGKILL)
    discord.fault = lambda request: None
    discord.rest.forget_nonces()
    await restart(discord, bot)

    await until(lambda: stored(bot, f"SELECT 1 FROM mailboxes WHERE message_id > {first} AND replaced_id IS NULL"))
    await bot.skip(DM_COOLDOWN_SECONDS + 1)
    await asyncio.sleep(1)
    [latest] = dms.messages.values()
    assert "challenge for you" in latest.text
    assert ever_sent == {first, latest.id}
    assert not any(f"<@{room.ann.id}>" in message.text for message in room.channel.messages.values())
