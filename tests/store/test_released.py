"""Each file in `released/` was written by a release, and is never rewritten. Every later one must play on from it.

`python -m tests.store.release` writes the file for a new schema version.
"""

import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from bot.hosting.commands.check import replays
from bot.hosting.commands.rescue import rescue
from bot.matches.model.kinds import Ending
from bot.matches.results import standings
from bot.store import matches as store
from bot.store.settings import Preferences
from bot.ui import routes
from tests import simulator
from tests.club import buttons, text
from tests.hosting.damage import execute, released_copy
from tests.store import release
from tests.store.rehousing import restart_on

FIRST = release.RELEASED / "1.db"
BUTTONS = json.loads(FIRST.with_suffix(".json").read_text())["buttons"]
WITH_AN_OFFER = "nmtwvrahfv"
FOR_FOUR = "hdwmcetfjz"


async def play_to_the_end(matches, match):
    matches.listeners.clear()  # Nothing is shown, and the test plays for the computers.
    while match.playing:
        move = matches.rng.choice(match.progress.state.moves())
        if match.seats[match.turn].is_person:
            match, _ = await matches.play(match.id, match.seats[match.turn].user_id, [move], match.revision)
        else:
            match = await matches.play_for_computer(match.id, move, match.revision)
    return match


@pytest.fixture(params=[*release.versions(), pytest.param("current", marks=pytest.mark.slow)])
def database(request):
    if request.param == "current":
        return release.current()
    return release.RELEASED / f"{request.param}.db"


async def test_it_opens_whole_and_plays_on(database, club):
    facts = json.loads(database.with_suffix(".json").read_text())
    await restart_on(club, database)
    matches = club.bot.matches
    found = [await matches.get(match_id) for match_id in await store.every_id(matches.db)]
    assert {match.id: release.standing(match) for match in found} == facts["matches"]
    leaders = await standings.leaders(matches.db, club.guild.id, "lbf", 0, matches.clock())
    assert [[name, rating.number] for _, name, rating in leaders.rows] == facts["leaders"]
    assert club.bot.delivery.styles.chosen(club.guild.id) == Preferences(*facts["settings"])
    assert facts.get("rows", {}).items() <= (await release.rows_kept(matches.db)).items()
    assert {routes.decode(custom_id).action for custom_id in facts["buttons"]} <= club.bot.router.buttons.keys()
    for match in found:
        if not match.is_guided:  # A lesson or a puzzle ends before its game does.
            await play_to_the_end(matches, match)
        assert await replays(matches, match.id)


async def test_the_first_leaderboard_is_shown_and_dated_by_its_last_games(club):
    await restart_on(club, FIRST)
    shown = text(await club.slash(club.ann, "leaderboard", game="lbf"))
    assert shown.index("Ann") < shown.index("Bob")
    assert "1105" in shown
    dates = await club.bot.db.read("SELECT DISTINCT played_at FROM ratings")
    assert [played_at for (played_at,) in dates] == [1767225600]


async def test_the_first_rated_games_of_an_old_database_show_provisional_ratings(club):
    await restart_on(club, FIRST)
    rated = await club.bot.db.read("SELECT provisional FROM seats WHERE rating IS NOT NULL")
    assert {provisional for (provisional,) in rated} == {1}


async def tap_posted(club, who, action):
    """Tap a button as release 1 posted it. Returns the reply, and the match before and after."""
    channels = await restart_on(club, FIRST, BUTTONS)
    [custom_id] = [each for each in BUTTONS if routes.decode(each).action == action]
    match_id = custom_id.split(":")[1].replace("-", WITH_AN_OFFER)
    before = await club.bot.matches.get(match_id)
    [table] = [each for each in simulator.stored(club.env, channels[match_id]) if each.id == before.posted.table_id]
    person = getattr(club, who)
    if action == "look":  # This one was on a private panel.
        reply = await club.forge(person, await club.slash(person, "hand", channels[match_id]), custom_id)
    else:
        reply = await club.tap(person, table, custom_id=custom_id)
    return reply, before, await club.bot.matches.get(match_id)


POSTED = {
    "agree": ("bob", lambda reply, before, after: after.ending == Ending.AGREED),
    "refuse": (
        "bob",
        lambda reply, before, after: before.proposal.offer and not after.proposal.offer and after.playing,
    ),
    "play": ("cy", lambda reply, before, after: after.revision > before.revision),
    "undo": ("cy", lambda reply, before, after: after.revision > before.revision),
    "hint": ("cy", lambda reply, before, after: "⭐" in str(reply.components)),
    "more": ("cy", lambda reply, before, after: buttons(reply, "resign")),
    "hand": ("cy", lambda reply, before, after: reply.ephemeral and buttons(reply, "look", "play")),
    "look": ("cy", lambda reply, before, after: reply.ephemeral and buttons(reply, "play")),
    "join": ("eve", lambda reply, before, after: not after.seats[1].invited or after.playing),
    "leave": ("dee", lambda reply, before, after: not after.live or after.seat_of(before.seats[0].user_id) is None),
    "add_computer": ("dee", lambda reply, before, after: len(after.seats) == 4),
    "set_computer": ("dee", lambda reply, before, after: not any(seat.computer for seat in after.seats)),
    "start": ("dee", lambda reply, before, after: after.playing),
    "cancel": (
        "ann",
        lambda reply, before, after: after.version == before.version,
    ),  # The challenge was accepted long ago.
    "decline": ("bob", lambda reply, before, after: after.version == before.version),
    "offer": ("bob", lambda reply, before, after: "offer is already" in text(reply)),
    "resign": ("ann", lambda reply, before, after: after.playing and "Yes, resign" in str(reply.components)),
    "history": ("ann", lambda reply, before, after: reply.ephemeral and "Bob" in text(reply)),
    "rematch": ("ann", lambda reply, before, after: any(seat.wants_rematch for seat in after.seats)),
    "replay": ("ann", lambda reply, before, after: reply.ephemeral and buttons(reply)),
    "rules": ("ann", lambda reply, before, after: reply.ephemeral and "five enemy fish" in text(reply)),
}
"""By action, who taps it, and what must then be true."""


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("action", [routes.decode(custom_id).action for custom_id in BUTTONS])
async def test_a_button_that_the_first_release_posted_still_works(club, action):
    who, expected = POSTED[action]
    reply, before, after = await tap_posted(club, who, action)
    assert expected(reply, before, after), text(reply)


@pytest.mark.sweep
@pytest.mark.parametrize("match_id", [WITH_AN_OFFER, FOR_FOUR])
async def test_a_match_that_was_rescued_without_its_log_is_played_finished_and_replayed(club, tmp_path, match_id):
    damaged = released_copy(tmp_path / "damaged.db")
    execute(damaged, "DELETE FROM log")
    rescued = tmp_path / "rescued.db"
    await rescue(damaged, rescued)
    with closing(sqlite3.connect(rescued)) as db:
        assert db.execute("SELECT 1 FROM log WHERE kind = 'lost' AND match_id = ?", (match_id,)).fetchone()
    channel = (await restart_on(club, rescued))[match_id]
    await club.slash(club.ann, "board", channel)

    await club.play_turns(2, channel)
    match = await play_to_the_end(club.bot.matches, await club.match(channel))

    assert match.finished
    assert await replays(club.bot.matches, match_id)
    replay = await club.slash(club.ann, "replay", channel, match=match_id)
    first_step = text(replay)
    await club.tap(club.ann, replay, custom_id=buttons(replay, "step")[-1]["custom_id"])
    assert text(replay) != first_step


async def test_release_2s_lesson_goes_on_and_its_solved_puzzle_can_be_shared(club):
    await restart_on(club, release.RELEASED / "2.db")
    found = await club.bot.db.read("SELECT purpose, id, task, grade FROM exercises JOIN matches ON id = match_id")
    tries = {purpose: rest for purpose, *rest in found}
    lesson_id, *lesson = tries["lesson"]
    puzzle_id, *puzzle = tries["puzzle"]
    assert (lesson, puzzle) == ([0, None], [date(2026, 1, 1).toordinal(), "right"])
    panel = await club.slash(club.cy, "learn", game="lbf")
    assert "1/8" in text(panel)
    assert {button["custom_id"].split(":")[1] for button in buttons(panel)} == {lesson_id}
    shared = await club.forge(club.eve, await club.slash(club.eve, "help"), f"1:{puzzle_id}:0:share_puzzle:")
    assert "2026-01-01" in text(shared)
    assert not shared.ephemeral
