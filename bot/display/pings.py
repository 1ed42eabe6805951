"""Pings: a new plain message each, since an edit notifies nobody and components show no text in a notification."""

import discord

from bot.display.failures import Failure, kind_of
from bot.display.messages import Arguments, plain_message
from bot.display.sync_state import SyncState
from bot.matches.match import Match
from bot.matches.scene import PublicMatch, public
from bot.store import messages as store
from bot.store.database import Database
from bot.ui import menus
from bot.ui.look import Look


def arguments(match: PublicMatch, look: Look) -> Arguments:
    """The ping for the match's notice."""
    return plain_message(menus.ping(match, look), [seat.user_id for seat in match.pinged_seats if seat.user_id])


# Kept for programs written against release 1. The bot itself pings through `Courier`.


def settled(match: Match) -> bool:
    return not match.posted.lacks(match.ping) and bool(match.ping.notice or not match.posted.ping_id)


async def delete(channel: discord.PartialMessageable, message_id: int) -> None:
    try:
        await channel.get_partial_message(message_id).delete()
    except discord.HTTPException as error:
        if kind_of(error) not in (Failure.MESSAGE_GONE, Failure.CHANNEL_GONE):
            raise


async def catch_up(
    db: Database, channel: discord.PartialMessageable, match: Match, look: Look, debt: SyncState
) -> None:
    if match.posted.ping_id:
        await delete(channel, match.posted.ping_id)
    sent = await channel.send(**arguments(public(match), look)) if match.ping.notice else None
    await store.set_ping(db, match.id, sent.id if sent else None, match.ping.number, match.posted.table_id)
