"""Starting the club's bot on a database that was written in another simulation."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import discord

from tests import simulator


async def restart_on(club, source, posted_buttons=()):
    """Only Discord's ids are changed, to the club's. Returns the channel of each server match, by its id.

    Each match gets a message as its table, which bears those of `posted_buttons` that name the match.
    """
    with closing(sqlite3.connect(f"{source.as_uri()}?mode=ro&immutable=1", uri=True)) as db:
        old_channels = dict(db.execute("SELECT id, channel_id FROM matches WHERE guild_id"))
        with_table = [match_id for (match_id,) in db.execute("SELECT id FROM matches WHERE guild_id AND message_id")]
    moved = {old: club.guild.create_text_channel(f"was-{old}") for old in sorted(set(old_channels.values()))}
    channels = {match_id: moved[old] for match_id, old in old_channels.items()}
    await club.env.settle()
    tables = {}
    for match_id in with_table:
        own = [custom_id for custom_id in posted_buttons if custom_id.split(":")[1] in (match_id, "-")]
        tables[match_id] = await _post(club, channels[match_id], own)

    async def swap():
        _copy(source, club, channels, tables)

    await club.restart(swap)
    return channels


async def _post(club, channel, custom_ids):
    view = discord.ui.LayoutView(timeout=None)
    view.add_item(discord.ui.TextDisplay("An old table"))
    for custom_id in custom_ids:
        view.add_item(discord.ui.ActionRow(discord.ui.Button(label="Old", custom_id=custom_id)))
    view.stop()
    await club.bot.get_partial_messageable(channel.id).send(view=view)
    return simulator.stored(club.env, channel)[-1].id


def _copy(source, club, channels, tables):
    path = club.settings.database
    for suffix in ("-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    shutil.copy(source, path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA journal_mode = WAL")  # As the release left it, so that it is not taken for a restored copy.
        [(server,)] = db.execute("SELECT guild_id FROM servers")
        columns = "SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE c.name = 'guild_id'"
        for (table,) in db.execute(f"{columns} AND t.type = 'table'").fetchall():
            db.execute(f"UPDATE {table} SET guild_id = ? WHERE guild_id = ?", (club.guild.id, server))
        db.execute("UPDATE players SET user_id = -user_id")  # The two simulations give out the same numbers.
        for person in club.people:
            db.execute("UPDATE players SET user_id = ? WHERE name = ?", (person.id, person.name))
        db.execute("UPDATE matches SET channel_id = -channel_id, ping_id = NULL WHERE guild_id")
        for match_id, channel in channels.items():
            values = (channel.id, tables.get(match_id), match_id)
            db.execute("UPDATE matches SET channel_id = ?, message_id = ? WHERE id = ?", values)
        db.execute("DELETE FROM facts WHERE name = 'emoji'")
