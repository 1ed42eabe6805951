import json
import re

import pytest

import rules_engine
from bot.hosting.commands.check import replays
from bot.runtime.time import DAY
from tests import simulator
from tests.club import labels, text, words
from tests.diagrams import lbf


async def quick_win(club, winner, loser, channel=None):
    await club.env.advance_time(DAY + 1)  # Only one such game a day is rated.
    await club.tap(loser, await club.slash(winner, "lbf start", channel, opponent=loser), "Accept")
    await club.play_turns(2, channel)
    await club.resign(loser, channel)


async def downloaded_game(club, replay):
    file = club.file(await club.tap(club.eve, replay, "Download")).decode()
    return [line for line in file.splitlines() if not line.startswith("#")]


async def test_a_rated_game_shows_its_changes_and_counts_once(club):
    await quick_win(club, club.ann, club.bob)
    assert words(club.table()).endswith("🥇 Ann · provisional rating 1105\n🥈 Bob · provisional rating 895")
    await club.restart()
    await club.tap(club.ann, club.table(), "Rematch")
    stats = text(await club.slash(club.bob, "stats", player=club.ann))
    assert "**1105** (provisional)\nAgainst people: 1 win, 0 losses, 0 draws\nAgainst you: 1 win" in stats
    assert "Against you" not in text(await club.slash(club.cy, "stats", player=club.ann))
    for _ in range(4):
        assert "provisional" in text(await club.tap(club.ann, await club.slash(club.ann, "stats"), "Last games"))
        await quick_win(club, club.ann, club.bob)
    assert re.search(r"Ann · rating \d+ \(\+\d+\)", words(club.table()))
    assert "provisional" not in text(await club.slash(club.ann, "stats"))


async def test_a_draw_leaves_equal_ratings(club):
    first, second = await club.fish()
    await club.play_turns(2)
    await club.offer(first, "Offer a draw")
    await club.tap(second, club.table(), "Accept")
    assert words(club.table()).count("rating 1000") == 2
    assert "0 wins, 0 losses, 1 draw" in text(await club.slash(first, "stats"))


async def test_a_game_with_a_computer_is_unrated_and_one_that_is_stopped_does_not_count(club):
    await club.slash(club.ann, "monster start", computer="easy")
    await club.play_turns(2)
    await club.resign(club.ann)
    await club.fish()
    await club.play_turns(2)
    await club.slash(club.mod, "end")
    assert await club.bot.db.read("SELECT * FROM ratings") == []
    stats = text(await club.slash(club.ann, "stats"))
    assert "games with a computer are not rated" in stats
    assert "Against people" not in stats
    assert "Against the easy computer: 0 wins, 1 loss" in stats


async def test_leavers_rank_last_in_the_order_they_left_and_are_rated(club):
    people = await club.monsters(3)
    await club.play_turns(2)
    await club.resign(people[2])
    await club.resign(people[0])
    seats = (await club.match()).seats
    assert [seat.place for seat in seats] == [2, 1, 3]
    assert seats[1].rating > seats[0].rating > seats[2].rating


@pytest.mark.slow
@pytest.mark.parametrize("start", ["fish", "monsters"])
async def test_a_replay_steps_to_the_end_and_downloads_as_notation(club, start):
    await getattr(club, start)()
    match = await club.play_out()
    [choice] = await club.eve.autocomplete(club.channel, "replay", "match", "ann")
    assert await club.eve.autocomplete(club.channel, "replay", "match", "zed") == []
    replay = await club.slash(club.eve, "replay", match=choice["value"])
    assert replay.ephemeral
    assert text(replay) == text(await club.tap(club.eve, club.table(), "Replay"))
    assert text(replay) == text(await club.slash(club.eve, "replay", match=choice["name"]))
    frames = [text(replay)]
    while "Next" in labels(replay):
        frames.append(text(await club.tap(club.eve, replay, "Next")))
    assert len({frame.partition("-# Replay")[0] for frame in frames}) == len(frames) > 20
    assert text(await club.tap(club.eve, replay, "Back")) == frames[-2]
    position, *moves = await downloaded_game(club, replay)
    assert rules_engine.history(position, moves, None)[-1].outcome == match.progress.state.outcome


async def test_a_replay_leaves_out_what_was_undone(club):
    first, second = await club.fish(lbf("Sd1"))
    await club.slash(first, "lbf move", move="d1 f1")
    await club.tap(first, club.table(), "Undo")
    await club.slash(first, "lbf move", move="d1 c1")
    await club.resign(second)
    replay = await club.slash(club.eve, "replay")
    assert (await downloaded_game(club, replay))[1:] == ["d1-c1"]


async def test_what_there_is_not_gets_a_plain_private_sentence(club):
    async def says(why, who, command, channel=None, **options):
        reply = await club.slash(who, command, channel, **options)
        assert reply.ephemeral
        assert why in text(reply)

    await says("No game has counted", club.ann, "stats")
    await says("Nobody has finished", club.ann, "leaderboard")
    await says("nothing to replay", club.ann, "replay")
    await says("no record of that match", club.ann, "replay", match="nonsense ' \ud83d")
    await club.monsters()
    await says("not been played to its end", club.ann, "replay", match=(await club.match()).id)
    await club.resign(club.ann)
    away = club.env.create_guild("Away")
    there = away.create_text_channel("games")
    visitor = away.add_member(club.ann.user)
    await club.env.settle()
    await says("somewhere else", visitor, "replay", there, match=(await club.match()).id)
    await says("No game has counted", visitor, "stats", there)
    assert await visitor.autocomplete(there, "replay", "match", "") == []
    await club.slash(club.ann.user, "lbf start")
    await club.resign(club.ann.user)
    await says("somewhere else", club.bob.user, "replay", match=(await club.match(club.ann.user.dm_channel)).id)
    await says("nothing to replay", club.bob.user, "replay")


async def test_an_export_holds_moves_of_finished_matches_only(club):
    await quick_win(club, club.ann, club.bob)
    await club.monsters()
    await club.tap_something()
    await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")
    raw = club.file(club.private(club.ann)[-1])
    data = json.loads(raw)
    assert data["user_id"] == str(club.ann.id)
    assert data["names"][0]["name"] == "Ann"
    assert data["ratings"][0]["games"] == 1
    assert {match["status"]: "moves" in match for match in data["matches"]} == {"finished": True, "playing": False}
    assert not any(secret in raw for secret in (b"hands=", b"Bob", str(club.bob.id).encode()))


async def test_erasing_resigns_and_leaves_no_byte_while_opponents_keep_their_records(club):
    club.people[0] = ann = club.ann = club.member("Zephyrine")
    table_for_three = club.guild.create_text_channel("three")
    await quick_win(club, ann, club.bob)
    finished = await club.match()
    await club.fish()
    await club.monsters(3, channel=table_for_three)
    await club.slash(ann.user, "lbf start", computer="easy")

    def traces():
        stored = b"".join(file.read_bytes() for file in club.settings.database.parent.rglob("*.*"))
        ids = (ann.id, ann.user.dm_channel.id)
        return [each for each in (b"Zephyrine", *(n.to_bytes(8) for n in ids), str(ann.id).encode()) if each in stored]

    page = await club.tap(ann, await club.slash(ann, "privacy"), "Erase")
    assert len(traces()) == 3
    await club.tap(ann, page, "Yes, erase everything")
    assert "erased from my database" in text(page)
    assert traces() == []
    assert "Bob wins\nFormer player resigned" in text(club.table())
    assert "Against people: 0 wins, 1 loss" in text(await club.slash(club.bob, "stats"))
    assert "Former player" in text(await club.slash(club.bob, "replay", match=finished.id))
    assert "No game has counted" in text(await club.slash(ann, "stats"))
    assert await replays(club.bot.matches, (await club.play_out(table_for_three)).id)
    assert traces() == []
    assert not any("Zephyrine" in text(each) for each in simulator.stored(club.env, table_for_three)[-3:])
