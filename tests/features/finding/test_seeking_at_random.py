"""Whoever taps Find, wherever and whenever, everyone who can be paired is."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from bot.matches.model.kinds import Status
from tests import simulator
from tests.delivery.seeing import more_channels

GAMES = {"lbf": "Little Big Fish", "monster": "Go Monster!"}
PACES = ("Fast", "Live", "Daily")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 9))])
async def test_at_most_one_is_left_waiting_blocks_and_hidden_channels_aside(club, seed):
    rng = Random(seed)
    people = [club.member(f"Seeker {number}") for number in range(12)]
    channels = await more_channels(club, 3)
    panels = {channel: await club.slash(who, "play", channel) for channel, who in zip(channels, people, strict=False)}
    pairs = [rng.sample(people, 2) for _ in range(6 * (seed % 2))]
    blocks = [set(pair) for pair in pairs]
    for pair in pairs:
        await club.block(*pair)
    blind = rng.sample(people, 3 * (seed % 2))
    for who in blind:
        await simulator.deny(club.env, channels[0], who, view_channel=False)
    by_id = {who.id: who for who in people}

    def can_see(who, channel_id):
        return who not in blind or channel_id != channels[0].id

    async def check():
        sql = "SELECT user_id, channel_id, game, pace FROM seeks JOIN players ON players.id = player ORDER BY seeks.id"
        for first, second in combinations(await club.bot.db.read(sql), 2):
            pair = {by_id[first["user_id"]], by_id[second["user_id"]]}
            if (first["game"], first["pace"]) == (second["game"], second["pace"]):
                assert pair in blocks or not all(can_see(who, first["channel_id"]) for who in pair)
        live = [
            m
            for status in (Status.OPEN, Status.PLAYING)
            for m in await club.bot.matches.on_server(club.guild.id, status)
        ]
        quick_seats = Counter(
            user_id for m in live if m.clock.is_quick and not m.clock.overdue for user_id in m.user_ids
        )
        assert set(quick_seats.values()) <= {1}
        parents = {thread.id: channel.id for channel in channels for thread in channel.threads}
        for match in live:
            seated = [by_id[user_id] for user_id in match.user_ids]
            assert len(set(seated)) == len(seated)
            assert not any(set(pair) in blocks for pair in combinations(seated, 2))
            assert all(can_see(who, parents[match.place.channel_id]) for who in seated)

    for _ in range(40):
        who = rng.choice(people)
        channel = rng.choice([channel for channel in channels if can_see(who, channel.id)])
        game = GAMES[rng.choice(list(GAMES))]
        pace = rng.choice(PACES)
        for _ in range(rng.choice([1, 1, 2])):
            await club.find(who, panels[channel], game, pace)
        await check()
        if rng.random() < 0.05:
            await club.restart()
        await club.env.advance_time(rng.choice([0, 0, 0, 20, 20, 130]))

    threads = [thread for channel in channels for thread in channel.threads]
    assert len(threads) == (await club.bot.db.read("SELECT count(*) FROM matches"))[0][0] > 5
    assert all(club.tables(thread) for thread in threads)
