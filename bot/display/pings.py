"""Pings: a new message each, since an edit notifies nobody."""

from contextlib import suppress

import discord

from bot.display.backlog import Debt
from bot.display.messages import THREAD_ARCHIVED, code, message
from bot.matches.match import Match
from bot.store import messages as store
from bot.store.database import Database
from bot.ui import menus
from bot.ui.look import Look


def settled(match: Match) -> bool:
    return match.ping_no == match.notice_no and bool(match.notice or not match.ping_id)


async def delete(channel: discord.PartialMessageable, message_id: int) -> None:
    """A message that is gone already, or sealed in an archived thread, is left."""
    try:
        with suppress(discord.NotFound):
            await channel.get_partial_message(message_id).delete()
    except discord.HTTPException as error:
        if code(error) != THREAD_ARCHIVED:
            raise


async def catch_up(db: Database, channel: discord.PartialMessageable, match: Match, look: Look, debt: Debt) -> None:
    """Delete the ping that no longer holds, and send the one that does."""
    ping_id = None
    if match.ping_id:
        await delete(channel, match.ping_id)
    if users := [seat.user_id for seat in match.called if seat.user_id]:
        ping_id = (await channel.send(**message(menus.ping(match, look), users))).id
    debt.writes.append(lambda: store.set_ping(db, match.id, ping_id, match.notice_no))
