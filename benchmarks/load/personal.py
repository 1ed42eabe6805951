"""A thousand DMs that fall due together while other games go on, and `/stats` for someone who has played a lot."""

import asyncio
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles

import rules_engine
from benchmarks.load import measures, report, restart, seeding
from benchmarks.load.rig import NO_SHAPES, Rig, buttons, milliseconds, player, rig
from benchmarks.load.seeding import DIRECT_MESSAGES, FIRST_CHANNEL, FIRST_USER, numbered
from bot.runtime.time import DAY, HOUR
from tests.loopback import Channel, Interaction, Message, until

DMS = 1000
FISH_GAMES = 100
SECONDS = 40
"""Of play, both before the DMs fall due and from that moment."""
TO_START = 15
"""Seconds that are allowed for the bot to come online."""
FEW_GAMES = 500
MANY_GAMES = 5000


def _make_dms_due(bot: Rig, due_at: float) -> dict[int, Channel]:
    """The first matches become daily, and reach their warning at `due_at`. Whoever is on turn has asked for DMs."""
    conversations = {}
    theirs = f"channel_id < {FIRST_CHANNEL + DMS}"
    bot.db.execute("BEGIN")
    bot.db.execute(
        f"UPDATE matches SET pace = 'daily', reminders = 1, active_at = ?, deadline = ?, wake_at = ? WHERE {theirs}",
        (due_at - 20 * HOUR, due_at + 4 * HOUR, due_at),
    )
    for channel_id, position in bot.db.execute(f"SELECT channel_id, position FROM matches WHERE {theirs}").fetchall():
        user_id = numbered(channel_id - FIRST_CHANNEL).first_user + rules_engine.parse(position).turn
        sql = "INSERT INTO players (user_id, guild_id, name) VALUES (?, ?, '')"
        row_id = bot.db.execute(sql, (user_id, DIRECT_MESSAGES)).lastrowid or 0
        conversations[row_id] = channel = bot.discord.add_channel()
        bot.db.execute("INSERT INTO own_settings (player, pings) VALUES (?, 'dm')", (row_id,))
        bot.db.execute("INSERT INTO mailboxes (player, channel_id, locale) VALUES (?, ?, 'en')", (row_id, channel.id))
    bot.db.execute("COMMIT")
    return conversations


async def _play(bot: Rig) -> tuple[list[float], list[float]]:
    """In milliseconds: the replies to Little Big Fish moves, and how long Go Monster! tables took to follow."""
    tables = asyncio.create_task(restart.time_tables(bot, SECONDS))
    fish = bot.fish[-FISH_GAMES:]
    replies = []
    while not tables.done():
        replies.append(milliseconds(await bot.any_move(fish)))
        await asyncio.sleep(0.05)
    return replies, [1000 * seconds for moves in tables.result() for seconds in moves]


def _compare(what: str, busy: list[float], idle: list[float]) -> None:
    for name, figure in (("Median", median), ("95th percentile of", lambda times: quantiles(times, n=20)[18])):
        figures = f"{figure(busy):.1f} ms against {figure(idle):.1f} idle"
        report.row(f"{name} {what}", figures, f"{figure(busy) / figure(idle):.2f} ×")
    report.row(f"Slowest {what}", f"{max(busy):.0f} ms against {max(idle):.0f} idle, of {len(busy)}", "")


async def _dms(folder: Path) -> None:
    live = DMS + 2 * FISH_GAMES
    database = folder / "dms.db"
    await seeding.seed(database, map(numbered, range(live)))
    conversations: dict[int, Channel] = {}
    due_at = 0.0

    def prepare(bot: Rig) -> None:
        nonlocal due_at
        due_at = time.time() + TO_START + SECONDS
        conversations.update(_make_dms_due(bot, due_at))

    async with rig(folder, live, NO_SHAPES, database, rate_limits=True, prepare=prepare) as bot:
        idle_replies, idle_tables = await _play(bot)
        # Only now, or the bot would have edited these as it started.
        earlier = [
            (bot.discord.post(channel, {"content": "Earlier"}).id, key) for key, channel in conversations.items()
        ]
        bot.db.execute("BEGIN IMMEDIATE")
        bot.db.executemany("UPDATE mailboxes SET message_id = ? WHERE player = ?", earlier)
        bot.db.execute("COMMIT")
        sent: list[Message] = []
        bot.discord.watchers.append(lambda each: sent.append(each) if not each.channel.guild_id else None)
        if time.time() > due_at:
            raise RuntimeError("The DMs fell due before the idle measure was over.")
        await asyncio.sleep(due_at - time.time())
        replies, tables = await _play(bot)
        await until(lambda: len(sent) >= DMS, 10 * SECONDS)
        took = time.time() - due_at
        await asyncio.sleep(3)

        once = [channel for channel, count in Counter(each.channel for each in sent).items() if count == 1]
        replaced = [channel for channel in once if len(channel.messages) == 1]
        limits = bot.discord.limits
        report.row(
            f"{DMS:,} DMs fall due at once",
            f"the last after {took:.0f} s",
            f"{len(replaced):,} sent once, in place of the one before",
        )
        report.row("Replies of 429", f"at most {limits.peak} requests in a second", str(limits.refused.total()))
        _compare("reply to a move", replies, idle_replies)
        _compare("wait for a table to follow", tables, idle_tables)


async def _stats(bot: Rig) -> Interaction:
    return await bot.command("stats", ":last_games:")


async def _stats_in_a_dm(bot: Rig) -> Interaction:
    sent = bot.discord.command(player(FIRST_USER), bot.discord.add_channel(), "stats")
    if not buttons(await sent.reply(), "rating_graph"):
        raise RuntimeError("/stats showed no server's record.")
    return sent


async def _last_games(bot: Rig) -> Interaction:
    stats = await (await _stats(bot)).reply()
    click = bot.discord.click(player(FIRST_USER), stats, buttons(stats, "last_games")[0])
    if not buttons(await click.reply(), "replay"):
        raise RuntimeError("Last games listed none.")
    return click


async def _history(folder: Path) -> None:
    """All the finished games are one pair's, on one server."""
    for count in (MANY_GAMES, FEW_GAMES):
        finished = [numbered(0)._replace(game=seeding.GAMES[n % 2], ended_ago=n * DAY / 10) for n in range(count)]
        await seeding.seed(folder / f"{count}.db", [numbered(0), *finished])
    async with (
        rig(folder, 1, NO_SHAPES, folder / f"{MANY_GAMES}.db") as large,
        rig(folder, 1, NO_SHAPES, folder / f"{FEW_GAMES}.db") as small,
    ):
        actions = (
            ("`/stats`", _stats, 500),
            ("`/stats` in a DM", _stats_in_a_dm, 500),
            ("Last games", _last_games, 50),
        )
        for name, action, count in actions:
            more, fewer = await measures.median_times([large, small], action, count)
            figures = f"{more:.2f} ms against {fewer:.2f}"
            report.row(f"{MANY_GAMES:,} finished games against {FEW_GAMES}: {name}", figures, f"{more / fewer:.2f} ×")


async def run(folder: Path) -> None:
    report.heading("`--only personal`", "Figures", "Result")
    await _dms(folder)
    await _history(folder)
